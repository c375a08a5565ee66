package experiments

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
)

// Run runs the experiments of c, and writes each one's results to a
// folder of its name under o.Out. Trouble with one job or one experiment does
// not stop the others: it is in the error that Run returns at the end.
//
// When ctx ends, Run returns at once with an error that wraps ctx.Err(), and
// the unfinished experiment's folder stays as it was. Finished jobs are in the
// cache, so the same call goes on from there.
func Run(ctx context.Context, c Config, o Options) error {
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	build, err := currentBuild()
	if err != nil {
		return err
	}
	if len(o.Sweep) > 0 {
		return explained(runSweep(ctx, c, build, o))
	}
	all, err := selectAll(c, o)
	if err != nil {
		return inputError{err}
	}
	if err := checkFolders(all, o); err != nil {
		return err
	}
	r, release, err := o.runner(ctx, build)
	if err != nil {
		return err
	}
	defer release()
	r.SaveModels = o.SaveModels
	var errs []error
	for together := range slices.Chunk(all, r.Width(len(all))) {
		errs = append(errs, runTogether(ctx, together, r, o))
		if ctx.Err() != nil {
			break
		}
	}
	return explained(errors.Join(errs...))
}

func checkFolders(all []selected, o Options) error {
	if o.DryRun {
		return nil
	}
	for _, s := range all {
		if err := checkResultFolder(s.folder(o)); err != nil {
			return err
		}
	}
	return checkCache(o.Cache)
}

func (s selected) folder(o Options) string { return filepath.Join(o.Out, s.Experiment.Name) }

func runTogether(ctx context.Context, all []selected, r runner.Runner, o Options) error {
	var errs []error
	var planned []selected
	var plans []*runner.Plan
	var names []string
	for _, s := range all {
		plan, err := s.plan(ctx, r, o)
		if errs = append(errs, err); err == nil {
			planned, plans, names = append(planned, s), append(plans, plan), append(names, s.Experiment.Name)
		} else if ctx.Err() != nil {
			return errors.Join(errs...)
		}
	}
	if o.DryRun {
		return errors.Join(append(errs, r.Preview(ctx, o.Stdout, plans...))...)
	}
	if err := execute(ctx, r, plans...); err != nil {
		return errors.Join(append(errs, fmt.Errorf("%s: stopped: %w", strings.Join(names, ", "), err))...)
	}
	for i, s := range planned {
		errs = append(errs, s.conclude(ctx, plans[i], r, o))
	}
	return errors.Join(errs...)
}

func (s selected) plan(ctx context.Context, r runner.Runner, o Options) (*runner.Plan, error) {
	name := s.Experiment.Name
	plan, err := r.Plan(ctx, s.Selection)
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s: stopped before its first job: %w", name, ctx.Err())
	case err != nil:
		return nil, inputError{err}
	case plan.Empty() && !s.implied:
		return nil, inputError{fmt.Errorf("%s: none of its data is here: %s", name, plan.Data[0].Missing)}
	}
	if err := foresee(s.folder(o), s.batch(plan, r.Build, o), r.Build, o.Stderr); err != nil {
		return nil, err
	}
	fmt.Fprintln(o.Stderr, plan)
	if o.DryRun {
		return plan, plan.Print(o.Stdout)
	}
	return plan, nil
}

// conclude writes and prints the results of a plan that has been executed.
func (s selected) conclude(ctx context.Context, plan *runner.Plan, r runner.Runner, o Options) error {
	name := s.Experiment.Name
	batch := s.batch(plan, r.Build, o)
	folder, err := publish(ctx, s.folder(o), batch, r.Build, o.Stderr)
	if err != nil {
		return fmt.Errorf("%s: writing the results: %w", name, err)
	}
	if err := report.Print(o.Stdout, folder); err != nil {
		return err
	}
	fmt.Fprintf(o.Stderr, "%s: results are in %s\n", name, s.folder(o))
	return errors.Join(writeOverview(ctx, o.Out, o.Stderr), failures(name, batch.Jobs), shortfalls(name, folder, o.Strict))
}

func failures(name string, jobs []result.Job) error {
	failed := slices.DeleteFunc(slices.Clone(jobs), func(j result.Job) bool { return j.Failure == "" })
	if len(failed) == 0 {
		return nil
	}
	first := failed[0]
	return fmt.Errorf("%s: %d of %d jobs failed; the first is %s %s run %d: %s",
		name, len(failed), len(jobs), first.Dataset, first.Method, first.Run, first.Cause())
}

func shortfalls(name string, folder *result.Folder, strict bool) error {
	if rows := folder.Shortfalls(); strict && len(rows) > 0 {
		return fmt.Errorf("%s: -strict: these results fall short:\n  %s", name, strings.Join(rows, "\n  "))
	}
	return nil
}
