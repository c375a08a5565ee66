package runner

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Fulfil carries out a task's orders, which are for one run of the one data set
// that v selects. It returns why each failed, or "" if its result is in the cache.
// An error means that this machine would not make what was ordered, unless ctx has ended.
func (r Runner) Fulfil(ctx context.Context, v Variant, orders []Order) (failures []string, err error) {
	release, err := r.UseCache(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	first := orders[0]
	slurm.Refresh(store.Features(r.Data.Cache, "").Folder())
	slurm.Refresh(r.jobs().Folder())
	v.onlyRun = first.Run
	p, err := r.Plan(ctx, v)
	if err != nil {
		return nil, err
	}
	if err := sameData(p.entries[0].data, first); err != nil {
		return nil, err
	}
	if first.Key == "" {
		p.prepareAhead(ctx)
		return []string{""}, ctx.Err()
	}
	jobs := make([]*job, len(orders))
	for i, o := range orders {
		at := slices.IndexFunc(p.jobs, func(j *job) bool { return j.Key == o.Key })
		if at < 0 {
			return nil, fmt.Errorf("the method %s is not as it was when it was submitted, as when its program has been edited since; "+
				"run the same command again, and leave its files alone until it ends", o.Methods[0])
		}
		jobs[i] = p.jobs[at]
	}
	fmt.Fprintln(r.Log, p)
	if err := p.execute(ctx); err != nil {
		return nil, err
	}
	return p.outcomes(ctx, jobs)
}

func sameData(here result.Data, ordered Order) error {
	const remedy = "put the data where every node sees it under the same path, and leave it alone until the run ends"
	switch {
	case here.Missing != "":
		return fmt.Errorf("the data set %s is missing, though it was found where the jobs were submitted; %s", here.ID, remedy)
	case here.Checksum != ordered.Checksum:
		return fmt.Errorf("the data set %s is not as it was where and when the jobs were submitted; %s", here.ID, remedy)
	}
	return nil
}

func (p *Plan) outcomes(ctx context.Context, jobs []*job) ([]string, error) {
	failures := make([]string, len(jobs))
	for i, j := range jobs {
		stored := job{Job: result.Job{Key: j.Key}, spec: j.spec}
		if failures[i] = j.Failure; j.Failure == "" && !p.runner.collect(&stored) {
			failures[i] = "its result could not be cached, and so cannot leave its node; its task's log says why"
		}
		// Slurm signals every process of a task, and a job's program may die of it before we hear.
		if j.Failure != "" && j.startsProcesses() {
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
	}
	return failures, ctx.Err()
}
