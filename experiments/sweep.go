package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/sweep"
)

// sweeping is a call of Run with Options.Sweep, every point of it checked.
type sweeping struct {
	base   selected
	o      Options
	grid   sweep.Grid
	points []runner.Variant
}

func runSweep(ctx context.Context, c Config, build runner.Build, o Options) error {
	s, err := newSweeping(c, o)
	if err != nil {
		return inputError{err}
	}
	if !o.DryRun {
		if err := cmp.Or(checkWritable(s.folder(), "-out"), checkCache(o.Cache)); err != nil {
			return err
		}
	}
	r, release, err := o.runner(ctx, build)
	if err != nil {
		return err
	}
	defer release()
	return s.run(ctx, r)
}

func newSweeping(c Config, o Options) (*sweeping, error) {
	grid, err := sweep.Parse(o.Sweep)
	if err != nil {
		return nil, err
	}
	if err := checkSweepOptions(c, grid, o); err != nil {
		return nil, err
	}
	base, err := selectAll(c, o)
	if err != nil {
		return nil, err
	}
	s := &sweeping{base: base[0], o: o, grid: grid}
	identities := make([]string, grid.Size())
	for point := range identities {
		at := o
		at.Set = slices.Concat(o.Set, grid.Assignments(point))
		all, err := selectAll(c, at)
		if err != nil {
			return nil, blamePoint(grid.Assignments(point), err)
		}
		if !slices.Equal(all[0].cells(), s.base.cells()) {
			return nil, blamePoint(grid.Assignments(point), errors.New("a sweep cannot change which methods run on which data sets; "+
				"list them all in the config, and choose with -methods and -datasets"))
		}
		s.points = append(s.points, runner.Variant{Selection: all[0].Selection, Label: grid.Label(point)})
		identities[point] = all[0].Identity()
	}
	return s, grid.CheckDistinct(identities)
}

// cells lists each selected method on each data set that it runs on, sorted.
func (s selected) cells() (cells []string) {
	for _, d := range s.Datasets {
		for _, m := range config.On(d.ID, s.Methods) {
			cells = append(cells, d.ID+" "+m.ID)
		}
	}
	slices.Sort(cells)
	return cells
}

func checkSweepOptions(c Config, grid sweep.Grid, o Options) error {
	switch {
	case len(c.entries) > 1:
		return fmt.Errorf("-sweep takes one experiment, and %d are named; name one", len(c.entries))
	case o.Strict:
		return errors.New("-strict means nothing to a sweep, which has no verdicts; leave it out")
	case o.SaveModels:
		return errors.New("a sweep saves no models; run the point that you want with -set and -save-models")
	case o.Seed != nil && grid.Has("seed"):
		return errors.New("-seed would override every value of -sweep seed; give one of them")
	case grid.Has("name"), grid.Has("task"):
		return errors.New("name and task cannot be swept, as a sweep is of one experiment; run each by itself")
	}
	for _, set := range o.Set {
		if key, _, _ := strings.Cut(set, "="); grid.Has(key) {
			return fmt.Errorf("%s is in both -set and -sweep; give it in one", key)
		}
	}
	return nil
}

// blamePoint names the point, and not a -set that the user never typed.
func blamePoint(assignments []string, err error) error {
	point := "-sweep at " + strings.Join(assignments, ", ")
	if e, ok := errors.AsType[*config.Error](err); ok {
		e.Cause = strings.TrimSuffix(e.Cause, " (once -set is applied)")
		if slices.Contains(assignments, strings.TrimPrefix(e.File, "-set ")) {
			e.File = point
			return e
		}
	}
	return fmt.Errorf("%s: %w", point, err)
}

// folder holds the experiment's sweeps, each in a folder of its own.
func (s *sweeping) folder() string { return filepath.Join(s.o.Out, "sweep", s.base.Experiment.Name) }

func (s *sweeping) run(ctx context.Context, r runner.Runner) error {
	name := s.base.Experiment.Name
	plan, err := r.PlanVariants(ctx, s.points)
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s: stopped before its first job: %w", name, ctx.Err())
	case err != nil:
		return inputError{err}
	case plan.Empty():
		data, _ := plan.Outcome(0)
		return inputError{fmt.Errorf("%s: none of its data is here: %s", name, data[0].Missing)}
	}
	fmt.Fprintln(s.o.Stderr, plan)
	if s.o.DryRun {
		return errors.Join(plan.Print(s.o.Stdout), r.Preview(ctx, s.o.Stdout, plan.Plan))
	}
	if err := execute(ctx, r, plan.Plan); err != nil {
		return fmt.Errorf("%s: stopped: %w", name, err)
	}
	return s.publish(ctx, plan, provenance(r.Build, s.base.entry, s.o))
}

func (s *sweeping) publish(ctx context.Context, plan *runner.Variants, p result.Provenance) error {
	e := s.base.Experiment
	results := sweep.Results{Grid: s.grid, Base: e, Datasets: s.base.Datasets, Methods: s.base.Methods, Provenance: p}
	for i, point := range s.points {
		data, jobs := plan.Outcome(i)
		results.Points = append(results.Points, sweep.Point{Runs: point.Experiment.Runs, Data: data, Jobs: jobs})
	}
	dir, err := results.Write(ctx, s.folder(), s.base.inputs(), s.o.Stderr)
	if err != nil {
		return fmt.Errorf("%s: writing the sweep: %w", e.Name, err)
	}
	table, err := results.Table()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(s.o.Stdout, table); err != nil {
		return err
	}
	fmt.Fprintf(s.o.Stderr, "%s: the sweep is in %s\n", e.Name, dir)
	return s.failures(plan.Jobs(), results.Points)
}

// failures counts a job once, however many points share it.
func (s *sweeping) failures(jobs []result.Job, points []sweep.Point) error {
	err := failures(s.base.Experiment.Name, jobs)
	if err == nil {
		return nil
	}
	first := jobs[slices.IndexFunc(jobs, func(j result.Job) bool { return j.Failure != "" })]
	at := slices.IndexFunc(points, func(p sweep.Point) bool {
		return slices.ContainsFunc(p.Jobs, func(j result.Job) bool { return j.Key == first.Key })
	})
	return fmt.Errorf("%w (at %s)", err, s.grid.Label(at))
}
