package experiments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	var requests []request
	if len(o.Sweep) > 0 {
		requests, err = loadSweep(c, o)
	} else {
		requests, err = loadRuns(c, o)
	}
	if err != nil {
		return inputError{err}
	}
	return serve(ctx, requests, o)
}

// A request is one experiment to run, sweep or tune. These differ only in their
// variants, and in what they write.
type request struct {
	variants []runner.Variant
	// optional experiments came with a set, so their data may be absent.
	optional bool
	// folders must be writable.
	folders []string
	// foresee, if set, looks at the folder before the first job.
	foresee func(*runner.Plan, runner.Build) error
	write   func(context.Context, *runner.Plan, runner.Build) error
}

func (q request) name() string { return q.variants[0].Experiment.Name }

// serve is the one path of every request: plan, run, write.
func serve(ctx context.Context, requests []request, o Options) error {
	if err := checkFolders(requests, o); err != nil {
		return err
	}
	r, release, err := o.runner(ctx)
	if err != nil {
		return err
	}
	defer release()
	width := 1 // This machine keeps the data of one experiment in memory, and a cluster takes all at once.
	if r.Slurm != nil {
		width = len(requests)
	}
	var errs []error
	for together := range slices.Chunk(requests, width) {
		if errs = append(errs, serveTogether(ctx, together, r, o)...); ctx.Err() != nil {
			break
		}
	}
	return explained(errors.Join(errs...))
}

func serveTogether(ctx context.Context, requests []request, r runner.Runner, o Options) (errs []error) {
	var planned []request
	var plans []*runner.Plan
	var names []string
	for _, q := range requests {
		plan, err := q.plan(ctx, r, o)
		if errs = append(errs, err); err == nil {
			planned, plans, names = append(planned, q), append(plans, plan), append(names, q.name())
		} else if ctx.Err() != nil {
			return errs
		}
	}
	if o.DryRun {
		if r.Slurm != nil {
			errs = append(errs, r.Slurm.Preview(ctx, o.Stdout, plans...))
		}
		return errs
	}
	if err := r.Execute(ctx, plans...); err != nil {
		return append(errs, fmt.Errorf("%s: stopped: %w", strings.Join(names, ", "), err))
	}
	for i, q := range planned {
		errs = append(errs, q.write(ctx, plans[i], r.Build))
	}
	return errs
}

func (q request) plan(ctx context.Context, r runner.Runner, o Options) (*runner.Plan, error) {
	plan, err := r.Plan(ctx, q.variants...)
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s: stopped before its first job: %w", q.name(), ctx.Err())
	case err != nil:
		return nil, inputError{err}
	case plan.Empty() && !q.optional:
		data, _ := plan.Results(0)
		return nil, inputError{fmt.Errorf("%s: none of its data is here: %s", q.name(), data[0].Missing)}
	case q.foresee != nil:
		if err := q.foresee(plan, r.Build); err != nil {
			return nil, inputError{err}
		}
	}
	fmt.Fprintln(o.Stderr, plan)
	if o.DryRun {
		return plan, plan.Print(o.Stdout)
	}
	return plan, nil
}
