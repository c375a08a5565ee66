package experiments

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/runner"
)

type sweeping struct {
	base   selected
	o      Options
	dir    string
	grid   config.Grid
	points []runner.Variant
}

// loadSweep asks for one experiment at every point of o.Sweep.
func loadSweep(c Config, o Options) ([]request, error) {
	grid, err := config.ParseSweep(o.Sweep)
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
	s := &sweeping{base: base[0], o: o, grid: grid, dir: filepath.Join(o.Out, "sweep", base[0].Experiment.Name)}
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
		all[0].Label = grid.Label(point)
		s.points = append(s.points, all[0].Variant)
		identities[point] = all[0].Identity()
	}
	return []request{{variants: s.points, folders: []string{s.dir}, write: s.write}}, grid.CheckDistinct(identities)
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

func checkSweepOptions(c Config, grid config.Grid, o Options) error {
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

// write puts the sweep into a folder of its own in dir.
func (s *sweeping) write(ctx context.Context, plan *runner.Plan, build runner.Build) error {
	e := s.base.Experiment
	results := report.Sweep{Grid: s.grid, Base: e, Datasets: s.base.Datasets, Methods: s.base.Methods, Provenance: provenance(build, s.base.entry, s.o)}
	for i, point := range s.points {
		data, jobs := plan.Results(i)
		results.Points = append(results.Points, report.SweepPoint{Runs: point.Experiment.Runs, Data: data, Jobs: jobs})
	}
	dir, err := results.Write(ctx, s.dir, s.base.inputs(), s.o.Stderr)
	if err != nil {
		return fmt.Errorf("%s: writing the sweep: %w", e.Name, err)
	}
	if _, err := io.WriteString(s.o.Stdout, results.Table()); err != nil {
		return err
	}
	fmt.Fprintf(s.o.Stderr, "%s: the sweep is in %s\n", e.Name, dir)
	return plan.Failures()
}
