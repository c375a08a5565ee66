package runner

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Slurm has jobs run by the tasks of a cluster, which share our cache.
type Slurm struct {
	Cluster   slurm.Cluster
	AllowExec bool
}

// Recipe is all that a task needs to plan its jobs as the submitter did.
type Recipe struct {
	Source    config.Source
	Overrides config.Overrides
	Build     Build

	Data, Cache                  string
	Force, SaveModels, AllowExec bool
}

// Order asks a task for one job or, if it has no Key, for the cached features
// of some methods.
type Order struct {
	Dataset  string
	Checksum string // of the data
	Methods  []string
	Run      int    `json:",omitempty"`
	Key      string `json:",omitempty"`
}

// submits tells whether a job goes to the cluster. A fusion stays here: it takes
// milliseconds once its members have finished.
func (r Runner) submits(j *job) bool { return r.Slurm != nil && j.wave == 0 }

func (s *Slurm) execute(ctx context.Context, plans []*Plan) error {
	units, err := s.units(plans)
	if err != nil {
		return err
	}
	return s.Cluster.Run(ctx, units)
}

// submission gathers the units of several plans.
type submission struct {
	units []*slurm.Unit
	// jobs holds the jobs of each unit: plans may have some in common.
	jobs map[string][]*job
	// leaders holds the first stage on each data set's content. Later ones wait
	// for it, and find most of their work done.
	leaders map[string]*slurm.Unit
}

// Preview lists what Execute would submit.
func (s *Slurm) Preview(ctx context.Context, w io.Writer, plans ...*Plan) error {
	units, err := s.units(plans)
	if err != nil {
		return err
	}
	return s.Cluster.Print(ctx, w, units)
}

func (s *Slurm) units(plans []*Plan) ([]*slurm.Unit, error) {
	all := submission{jobs: map[string][]*job{}, leaders: map[string]*slurm.Unit{}}
	for _, p := range plans {
		r := p.runner
		submitted := slices.DeleteFunc(p.pending(), func(j *job) bool { return !r.submits(j) })
		for _, jobs := range groupBy(submitted, func(j *job) *entry { return j.origin }) {
			from := jobs[0].origin
			recipe, err := json.Marshal(Recipe{
				Source: from.Source, Overrides: from.Overrides, Build: r.Build, Data: r.Data.Root, Cache: r.Data.Cache,
				Force: r.Force, SaveModels: r.SaveModels, AllowExec: s.AllowExec,
			})
			if err == nil {
				err = all.add(p, recipe, jobs)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return all.units, nil
}

// add makes the units for jobs of one origin.
func (s *submission) add(p *Plan, recipe []byte, jobs []*job) (err error) {
	data := Order{Dataset: jobs[0].Dataset, Checksum: jobs[0].origin.data.Checksum}
	stage := &slurm.Unit{Name: fmt.Sprintf("%s %s features", p.name, data.Dataset), Recipe: recipe, After: s.leaders[data.Checksum]}
	stageOrder, served := data, []string{}
	var units []*slurm.Unit
	for _, j := range jobs {
		id := j.identity()
		if s.jobs[id] = append(s.jobs[id], j); len(s.jobs[id]) > 1 {
			continue
		}
		u := s.unit(p, j, id)
		order := data
		order.Methods, order.Run, order.Key = []string{j.Method}, j.Run, j.Key
		if u.Order, err = json.Marshal(order); err != nil {
			return err
		}
		if j.work.Group != "" {
			u.Group = fmt.Sprintf("%p %d %s", j.origin, j.Run, j.work.Group)
		}
		if j.work.Ahead != nil {
			cores := float64(min(max(p.runner.Slurm.Cluster.Options.CPUs, 1), j.origin.Experiment.Runs))
			u.After, stage.Bytes, served = stage, max(stage.Bytes, resident(j.work.AheadBytes+float64(cores*j.work.CoreBytes))), append(served, id)
			if !slices.Contains(stageOrder.Methods, j.Method) {
				stageOrder.Methods = append(stageOrder.Methods, j.Method)
			}
		}
		u.Recipe, units = recipe, append(units, u)
	}
	if len(served) > 0 {
		stage.ID = "features-" + hex.EncodeToString(digest(served...))
		if stage.Order, err = json.Marshal(stageOrder); err != nil {
			return err
		}
		if s.units = append(s.units, stage); stage.After == nil {
			s.leaders[data.Checksum] = stage
		}
	}
	s.units = append(s.units, units...)
	return nil
}

func (s *submission) unit(p *Plan, j *job, id string) *slurm.Unit {
	return &slurm.Unit{
		ID: id, Name: p.name + " " + j.name(), Bytes: resident(j.arrays()), Redo: p.runner.Force,
		Collect: func() bool {
			if !p.runner.collect(j) {
				return false
			}
			for _, twin := range s.jobs[id][1:] {
				twin.Job, twin.finished = j.Job, true
			}
			return true
		},
		Fail: func(cause string) {
			for _, twin := range s.jobs[id] {
				twin.Failure, twin.finished = cause, true
			}
		},
	}
}

// collect finishes the job if the cache has it by now.
func (r Runner) collect(j *job) bool {
	slurm.Refresh(r.jobs().Folder())
	if j.spec.Save {
		slurm.Refresh(filepath.Dir(r.modelPath(j)))
	}
	r.Force = false
	r.recall(j)
	return j.finished
}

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
		prepareAhead(ctx, p.pending())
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
	if err := runHere(ctx, p); err != nil {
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
