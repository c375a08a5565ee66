package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Runner holds what is the same for every experiment of a command.
type Runner struct {
	Build   Build
	Data    dataset.Env // its folders are absolute; its Log is not used
	Workers int
	Memory  int64 // the bytes to keep to; 0 means what the process may use
	Force   bool  // ignore finished jobs
	Log     io.Writer
	// SaveModels gives a Model to each job that can have one.
	SaveModels bool
	// Slurm, unless nil, takes the jobs in the place of this machine.
	Slurm *Slurm
}

// Selection is the part of an experiment to run.
type Selection struct {
	Experiment *config.Experiment
	Datasets   []config.Dataset
	Methods    []config.Method
	// Source and Overrides are what Experiment was loaded from.
	Source    config.Source
	Overrides config.Overrides

	onlyRun int // 0 selects all
}

// Plan is the jobs of a selection, those found in the cache already finished.
type Plan struct {
	// Data describes the selected data sets, those that are missing included.
	Data []result.Data

	runner Runner
	name   string
	jobs   []*job
}

type job struct {
	result.Job
	finished bool
	seeds    seeds
	origin   origin
	// stageBytes estimates the memory of making work.ahead on a cluster.
	stageBytes float64
	work       computation
	// wave orders the jobs: each is in a later wave than its members.
	wave int
	// variant names the trial, or the point of a sweep, that the job is for, if not for all.
	variant string
	// hidden jobs are members of a selected method, but not selected themselves.
	hidden bool
	// awaited jobs are never abandoned, because they have processes to end.
	awaited bool
	// save asks for the job's model.
	save bool
	// demand is not set for a job that was found in the cache.
	demand demand
	// params are the settings of its model.
	params config.Settings
	// unclaim lets other processes run a job that this one has taken.
	unclaim func()
}

func (j *job) name() string {
	if j.variant != "" {
		return fmt.Sprintf("%s %s run %d (%s)", j.Dataset, j.Method, j.Run, j.variant)
	}
	return fmt.Sprintf("%s %s run %d", j.Dataset, j.Method, j.Run)
}

// Plan reads every selected data set and draws its splits, so that bad input
// is found before any training. An error is the input's, unless ctx has ended.
func (r Runner) Plan(ctx context.Context, s Selection) (*Plan, error) {
	open, err := r.taskOf(s.Experiment)
	if err != nil {
		return nil, err
	}
	return r.plan(ctx, s, open)
}

func (r Runner) plan(ctx context.Context, s Selection, open task) (*Plan, error) {
	var logging sync.Mutex
	r.Data.Log = func(line string) {
		logging.Lock()
		defer logging.Unlock()
		fmt.Fprintf(r.Log, "%s: %s\n", s.Experiment.Name, line)
	}
	r.noteUnsaved(s)
	data, jobs := make([]result.Data, len(s.Datasets)), make([][]*job, len(s.Datasets))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Workers)
	for i, d := range s.Datasets {
		group.Go(func() error {
			err := work.Panic(func() (err error) {
				data[i], jobs[i], err = r.planDataset(ctx, s, d, open)
				return err
			})
			if err != nil {
				return fmt.Errorf("%s: data set %s: %w", s.Experiment.Name, d.ID, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return &Plan{Data: data, runner: r, name: s.Experiment.Name, jobs: slices.Concat(jobs...)}, nil
}

func (r Runner) planDataset(ctx context.Context, s Selection, d config.Dataset, open task) (result.Data, []*job, error) {
	e := s.Experiment
	s.Methods = config.On(d.ID, s.Methods)
	seeds := seeds{base: e.Seed, dataset: d.ID}
	study, err := open(ctx, d, r.Data, seeds)
	if missing, ok := errors.AsType[*dataset.MissingError](err); ok {
		r.Data.Log(fmt.Sprintf("%s is not run: %v", d.ID, missing))
		return result.Data{ID: d.ID, Missing: r.portable(missing.Error())}, nil, nil
	}
	if err != nil {
		return result.Data{}, nil, err
	}
	defer study.close()
	if err := r.admit(study, e, d.ID, s.Methods); err != nil {
		return result.Data{}, nil, err
	}

	data := study.data()
	data.Note = r.portable(data.Note)
	var jobs []*job
	for run := 1; run <= e.Runs; run++ {
		if s.onlyRun != 0 && run != s.onlyRun {
			continue
		}
		planned := runPlan{Runner: r, selection: &s, experiment: e, dataset: d, study: study, seeds: seeds, run: run}
		for _, m := range s.Methods {
			planned.job(m).hidden = false
		}
		jobs = append(jobs, planned.jobs...)
		split, err := study.split(ctx, run)
		if err != nil {
			return result.Data{}, nil, err
		}
		data.Splits = append(data.Splits, split)
	}
	return data, jobs, nil
}

// runPlan gathers the jobs of one run of one data set.
type runPlan struct {
	Runner
	selection  *Selection // of the experiment
	experiment *config.Experiment
	dataset    config.Dataset
	study      study
	seeds      seeds
	run        int
	jobs       []*job
}

// job returns the one job of a method. A new one starts hidden.
func (p *runPlan) job(m config.Method) *job {
	key := p.Build.key(p.experiment, p.dataset, p.study.data().Checksum, m, p.run)
	if i := slices.IndexFunc(p.jobs, func(j *job) bool { return j.Key == key }); i >= 0 {
		return p.jobs[i]
	}
	j := &job{Job: result.Job{Dataset: p.dataset.ID, Method: m.ID, Run: p.run, Key: key}, seeds: p.seeds, hidden: true}
	j.save, j.params = p.saves(p.experiment, m, p.dataset.ID), m.Setups[p.dataset.ID].Params
	if p.recall(j); !j.finished {
		j.work, j.wave = p.work(m)
		if !p.submits(j) {
			j.work.hold()
		}
		j.measure(p.study, m.Setups[p.dataset.ID])
		_, j.awaited = method.CommandOf(m.Setups[p.dataset.ID].Params)
	}
	j.origin, j.stageBytes = origin{p.selection, j.Dataset, p.study.data().Checksum}, p.stageBytes(m)
	p.jobs = append(p.jobs, j)
	return j
}

func (p *runPlan) work(m config.Method) (w computation, wave int) {
	setup := m.Setups[p.dataset.ID]
	fuser, fused := setup.Params.(method.Fuser)
	pairs, verifying := p.study.(paired)
	if !fused || !verifying {
		return p.study.work(setup, p.run), 0
	}
	var members []*job
	for _, member := range p.experiment.Members(m, p.dataset.ID) {
		j := p.job(member)
		members, wave = append(members, j), max(wave, j.wave+1)
	}
	return fusionWork(fuser, pairs.trial(p.run), members), wave
}

// portable takes this machine's folders out of a text bound for a result folder.
func (r Runner) portable(text string) string {
	root, cache := []string{r.Data.Root, "$REPRODUCE_DATA"}, []string{r.Data.Cache, "$REPRODUCE_CACHE"}
	if len(r.Data.Cache) > len(r.Data.Root) { // One may lie inside the other.
		root, cache = cache, root
	}
	return strings.NewReplacer(append(root, cache...)...).Replace(text)
}

// Jobs returns the selected jobs, with the outcomes of those that have run.
func (p *Plan) Jobs() []result.Job {
	var jobs []result.Job
	for _, j := range p.jobs {
		if !j.hidden {
			jobs = append(jobs, j.Job)
		}
	}
	return jobs
}

// Empty tells that none of the data is here.
func (p *Plan) Empty() bool { return len(p.jobs) == 0 }

func (p *Plan) pending() []*job {
	return slices.DeleteFunc(slices.Clone(p.jobs), func(j *job) bool { return j.finished })
}

// String counts the jobs.
func (p *Plan) String() string {
	pending := len(p.pending())
	return fmt.Sprintf("%s: %d cached, %d to run", p.name, len(p.jobs)-pending, pending)
}

// Print lists the jobs, and says of each whether it is cached.
func (p *Plan) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "EXPERIMENT\tDATASET\tMETHOD\tRUN\tSTATE")
	for _, j := range p.jobs {
		state := "to-run"
		if j.finished {
			state = "cached"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\n", p.name, j.Dataset, j.Method, j.Run, state)
	}
	return table.Flush()
}
