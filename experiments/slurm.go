package experiments

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/slurm"
)

// RunSlurmTask runs the jobs of the task that Slurm started this process for.
// The folder is the argument after Slurm.TaskArgs. Of o, only Models, Jobs and
// Stderr count: the rest is as the submitter had it.
func RunSlurmTask(ctx context.Context, folder string, o Options) error {
	task, err := slurm.OpenTask(folder)
	if err != nil {
		return inputError{err}
	}
	failures, err := fulfil(ctx, task, o)
	switch {
	case ctx.Err() != nil:
		return errors.New("the task was stopped before its end; its finished jobs are cached")
	case err != nil:
		return errors.Join(inputError{err}, task.Refuse(err))
	}
	if err := task.Finish(failures); err != nil {
		return err
	}
	if failed := slices.DeleteFunc(slices.Clone(failures), func(cause string) bool { return cause == "" }); len(failed) > 0 {
		return fmt.Errorf("%d of this task's %d jobs failed", len(failed), len(failures))
	}
	return nil
}

func fulfil(ctx context.Context, task *slurm.Task, given Options) (failures []string, err error) {
	var recipe runner.Recipe
	if err := json.Unmarshal(task.Recipe, &recipe); err != nil {
		return nil, err
	}
	o := Options{
		Quick: recipe.Overrides.Quick, Set: recipe.Overrides.Set, Seed: recipe.Overrides.Seed, AllowExec: recipe.AllowExec,
		Cache: recipe.Cache, Models: given.Models, Jobs: given.Jobs, Stderr: given.Stderr,
	}
	orders := make([]runner.Order, len(task.Orders))
	for i, text := range task.Orders {
		if err := json.Unmarshal(text, &orders[i]); err != nil {
			return nil, err
		}
		o.Datasets, o.Methods = []string{orders[i].Dataset}, append(o.Methods, orders[i].Methods...)
	}
	if o, err = o.withDefaults(); err != nil {
		return nil, err
	}
	build, err := currentBuild()
	if err != nil {
		return nil, err
	}
	if recipe.Build.Kernels = build.Kernels; build != recipe.Build {
		return nil, errors.New("this is not the program that submitted the jobs; submit them again")
	}
	all, err := selectAll(Config{entries: []entry{{source: recipe.Source}}}, o)
	if err != nil {
		return nil, err
	}
	env := o.dataEnv()
	env.Root, env.Offline = recipe.Data, true // The root may be absent, which withDefaults would refuse.
	r := runner.Runner{Tasks: tasks, Build: recipe.Build, Data: env, Workers: o.Jobs, Force: recipe.Force, SaveModels: recipe.SaveModels, Log: o.Stderr}
	return r.Fulfil(ctx, all[0].Variant, orders)
}
