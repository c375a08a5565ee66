package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/internal/dense"
)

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
	width := 1
	if r.TakesAllAtOnce() {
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

// runner returns what runs the jobs of a command, and holds the cache for it
// until release is called.
func (o Options) runner(ctx context.Context) (r runner.Runner, release func(), err error) {
	build, err := currentBuild()
	if err != nil {
		return r, nil, err
	}
	env, err := o.fetchEnv()
	if err != nil {
		return r, nil, err
	}
	if o.Fetch && env.Offline {
		fmt.Fprintln(o.Stderr, "REPRODUCE_OFFLINE is set, so -fetch downloads nothing")
	}
	r = runner.Runner{Tasks: tasks, SaveModels: o.SaveModels, Build: build, Data: env, Workers: o.Jobs, Memory: o.Memory, Force: o.Force, Log: o.Stderr}
	if r.Slurm, err = o.cluster(build); err != nil {
		return r, nil, err
	}
	if o.DryRun {
		return r, func() {}, nil
	}
	release, err = r.UseCache(ctx)
	return r, release, err
}

// cluster returns the cluster that o asks for, or nil.
func (o Options) cluster(b runner.Build) (*runner.Slurm, error) {
	s := o.Slurm
	if s == nil {
		return nil, nil
	}
	if len(s.TaskArgs) == 0 {
		return nil, inputError{errors.New("the tasks of Slurm run this very program; set Slurm.TaskArgs to the arguments that make it call RunSlurmTask")}
	}
	c := slurm.Cluster{
		Options: slurm.Options{Partition: s.Partition, Account: s.Account, Time: s.Time, Memory: s.Memory, CPUs: s.CPUs, Extra: s.Options},
		Dir:     filepath.Join(o.Cache, submissionsFolder), Args: s.TaskArgs, Log: o.Stderr,
		Env: []string{dense.Variable + "=" + b.Forced},
	}
	err := c.Check()
	if err == nil && !o.DryRun {
		err = slurm.Available()
	}
	if err != nil {
		return nil, inputError{err}
	}
	return &runner.Slurm{Cluster: c, AllowExec: o.AllowExec}, nil
}

// checkFolders finds out whether results could be written, and finished jobs be kept.
func checkFolders(requests []request, o Options) error {
	if o.DryRun {
		return nil
	}
	for _, q := range requests {
		for _, dir := range q.folders {
			if err := checkWritable(dir, "-out"); err != nil {
				return err
			}
		}
	}
	return cmp.Or(checkWritable(o.Cache, "-cache"), checkWritable(store.Jobs(o.Cache, "").Folder(), "-cache"))
}
