package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Runner holds what is the same for every experiment of a command.
type Runner struct {
	Tasks   []Task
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

// Variant is some of the cells of an experiment, under one setting of it. A run
// has one variant, a sweep one for each point, and a search one for each trial.
type Variant struct {
	Experiment *config.Experiment
	Datasets   []config.Dataset
	Methods    []config.Method
	// Source and Overrides are what Experiment was loaded from.
	Source    config.Source
	Overrides config.Overrides
	// Label names it in messages, if there may be others.
	Label string
	// ValidationOnly keeps the test splits from its jobs.
	ValidationOnly bool

	onlyRun int // 0 selects all
}

// Identity is equal for two variants exactly when they ask for the same jobs.
func (v Variant) Identity() string {
	parts := []string{strconv.Itoa(v.Experiment.Runs)}
	for _, d := range v.Datasets {
		for _, m := range config.On(d.ID, v.Methods) {
			parts = append(parts, Build{}.key(v.Experiment, d, config.Canonical(d.Format), m, v.run(d, 1)))
		}
	}
	return string(digest(parts...))
}

func (v Variant) run(d config.Dataset, number int) Run {
	return Run{d.ID, v.Experiment.Seed, number, v.ValidationOnly}
}

// Plan is the jobs of the variants of one experiment, those found in the cache
// already finished. A job that several have is run once, and they share data and
// features as the methods of one experiment do.
type Plan struct {
	runner  Runner
	task    Task
	name    string
	entries []*entry
	jobs    []*job
}

// entry is one data set of one variant.
type entry struct {
	*Variant
	index   int // of the variant
	dataset config.Dataset
	data    result.Data
	jobs    []*job // without those that are only members
}

// Plan reads every selected data set and draws its splits, so that bad input
// is found before any training. An error is the input's, unless ctx has ended.
func (r Runner) Plan(ctx context.Context, variants ...Variant) (*Plan, error) {
	first := variants[0].Experiment
	var logging sync.Mutex
	r.Data.Log = func(line string) {
		logging.Lock()
		defer logging.Unlock()
		fmt.Fprintf(r.Log, "%s: %s\n", first.Name, line)
	}
	p := &Plan{runner: r, task: r.Task(first.Task.Name), name: first.Name}
	p.noteUnsaved(variants[0])
	for i := range variants {
		for _, d := range variants[i].Datasets {
			p.entries = append(p.entries, &entry{Variant: &variants[i], index: i, dataset: d})
		}
	}
	datasets := groupBy(p.entries, func(e *entry) string { return e.dataset.ID })
	jobs := make([][]*job, len(datasets))
	err := work.Each(ctx, len(datasets), r.Workers, func(i int) error {
		for k, alike := range groupBy(datasets[i], func(e *entry) string { return config.Canonical(e.dataset.Format) }) {
			more, err := p.planData(ctx, alike)
			if err != nil {
				return err
			}
			if jobs[i] = append(jobs[i], more...); k > 0 { // Many settings of one data set must not all stay in memory.
				unload(more)
			}
		}
		return nil
	})
	p.jobs = slices.Concat(jobs...)
	p.label(len(variants))
	return p, err
}

// Task returns the one of this name, which a checked config has.
func (r Runner) Task(name config.Task) Task {
	return r.Tasks[slices.IndexFunc(r.Tasks, func(t Task) bool { return t.Info().Name == name })]
}

// planData plans the entries that read a data set alike.
func (p *Plan) planData(ctx context.Context, entries []*entry) (jobs []*job, err error) {
	r, first, scope := p.runner, entries[0], new(work.Scope)
	defer scope.Close()
	// Under -force on a cluster, one task has made the features again, and once is enough.
	env := Env{Env: r.Data, Build: r.Build, Workers: r.Workers, Force: r.Force && first.onlyRun == 0, Scope: scope}
	data, err := p.task.Open(ctx, first.dataset, env)
	missing, isMissing := errors.AsType[*dataset.MissingError](err)
	if isMissing {
		r.Data.Log(fmt.Sprintf("%s is not run: %v", first.dataset.ID, missing))
		data.About.Missing = r.portable(missing.Error())
	} else if err != nil {
		return nil, first.blame(err)
	}
	data.About.ID, data.About.Note = first.dataset.ID, r.portable(data.About.Note)
	if runs := first.Experiment.Runs; runs < data.Folds && !first.ValidationOnly && first.onlyRun == 0 {
		data.About.Note += fmt.Sprintf("; only the first %d folds are tested", runs)
		r.Data.Log(fmt.Sprintf("%s has %d folds, and %d are tested; set `runs: %[2]d` for all", first.dataset.ID, data.Folds, runs))
	}
	type turn struct {
		*entry
		run Run
	}
	var turns []turn
	for _, e := range entries {
		e.data = data.About
		for number := 1; number <= e.Experiment.Runs && !isMissing; number++ {
			if e.onlyRun == 0 || e.onlyRun == number {
				turns = append(turns, turn{e, e.run(e.dataset, number)})
			}
		}
	}
	for _, together := range groupBy(turns, func(t turn) Run { return t.run }) {
		run := runPlan{Plan: p, run: together[0].run, scope: new(work.Scope)}
		if run.split, err = data.Split(ctx, run.run, run.scope); err != nil {
			return nil, together[0].blame(err)
		}
		for _, t := range together {
			if err := run.add(ctx, t.entry); err != nil {
				return nil, t.blame(err)
			}
		}
		run.scope.Close()
		jobs = append(jobs, run.jobs...)
	}
	return jobs, nil
}

func (e *entry) blame(err error) error {
	at := ""
	if e.Label != "" {
		at = "at " + e.Label + ": "
	}
	return fmt.Errorf("%s: %sdata set %s: %w", e.Experiment.Name, at, e.dataset.ID, err)
}

// runPlan gathers the jobs of one run of one data set.
type runPlan struct {
	*Plan
	run   Run
	scope *work.Scope
	split Split
	jobs  []*job
}

func (p *runPlan) add(ctx context.Context, e *entry) error {
	for _, m := range config.On(e.dataset.ID, e.Methods) {
		j, err := p.job(ctx, e, m)
		if err != nil {
			return err
		}
		e.jobs = append(e.jobs, j)
	}
	if e.Label == "" { // Only a plain run writes its splits.
		e.data.Splits = append(e.data.Splits, p.split.CSV)
	}
	return nil
}

// job returns the one job of a method, and plans its members before it.
func (p *runPlan) job(ctx context.Context, e *entry, m config.Method) (*job, error) {
	r := p.runner
	key := r.Build.key(e.Experiment, e.dataset, e.data.Checksum, m, p.run)
	if i := slices.IndexFunc(p.jobs, func(j *job) bool { return j.Key == key }); i >= 0 {
		return p.jobs[i], nil
	}
	j := &job{
		Job:  result.Job{Dataset: e.dataset.ID, Method: m.ID, Run: p.run.Number, Key: key},
		spec: Spec{Setup: m.Setups[e.dataset.ID], Save: p.saves(e.Experiment, m, e.dataset.ID)}, run: p.run, origin: e,
	}
	if !p.run.ValidationOnly {
		j.spec.Metrics = e.Experiment.Extra()
	}
	if r.recall(j); !j.finished {
		for _, of := range e.Experiment.Members(m, e.dataset.ID) {
			member, err := p.job(ctx, e, of)
			if err != nil {
				return nil, err
			}
			j.members, j.wave = append(j.members, member), max(j.wave, member.wave+1)
		}
		var err error
		if j.work, err = p.split.Work(ctx, j.spec); err != nil {
			return nil, err
		}
		// This machine's memory says nothing of a node's.
		if j.held = !r.submits(j); j.held {
			if err := work.CheckMemory(j.arrays()); err != nil {
				return nil, fmt.Errorf("a job of the method %s needs %w; make the model, or its inputs, smaller", m.ID, err)
			}
			j.hold()
		}
	}
	p.jobs = append(p.jobs, j)
	return j, nil
}

// unload drops what only these jobs hold. The first of them to run makes it again.
func unload(jobs []*job) {
	for _, step := range []func(*job){(*job).release, (*job).hold} {
		for _, j := range jobs {
			if j.held {
				step(j)
			}
		}
	}
}

// groupBy keeps the order in which the keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

// label names each job by the first variant that has it, unless all of them do.
func (p *Plan) label(variants int) {
	for _, e := range slices.Backward(p.entries) {
		for _, j := range e.jobs {
			if j.users++; j.users < variants {
				j.label = e.Label
			} else {
				j.label = ""
			}
		}
	}
}

// portable takes this machine's folders out of a text bound for a result folder.
func (r Runner) portable(text string) string {
	root, cache := []string{r.Data.Root, "$REPRODUCE_DATA"}, []string{r.Data.Cache, "$REPRODUCE_CACHE"}
	if len(r.Data.Cache) > len(r.Data.Root) { // One may lie inside the other.
		root, cache = cache, root
	}
	return filepath.ToSlash(strings.NewReplacer(append(root, cache...)...).Replace(text))
}

// Results returns a variant's data sets, those that are missing included, and its
// jobs, with the outcomes of those that have run.
func (p *Plan) Results(variant int) (data []result.Data, jobs []result.Job) {
	for _, e := range p.entries {
		if e.index == variant {
			data = append(data, e.data)
			for _, j := range e.jobs {
				jobs = append(jobs, j.Job)
			}
		}
	}
	return data, jobs
}

// Failures counts the selected jobs that failed, each once, and names the first.
func (p *Plan) Failures() error {
	selected := slices.DeleteFunc(slices.Clone(p.jobs), func(j *job) bool { return j.users == 0 })
	failed := slices.DeleteFunc(slices.Clone(selected), func(j *job) bool { return j.Failure == "" })
	if len(failed) == 0 {
		return nil
	}
	j, at := failed[0], ""
	if j.origin.Label != "" {
		at = " (at " + j.origin.Label + ")"
	}
	return fmt.Errorf("%s: %d of %d jobs failed; the first is %s %s run %d: %s%s", p.name, len(failed), len(selected), j.Dataset, j.Method, j.Run, j.Cause(), at)
}

// Empty tells that none of the data is here.
func (p *Plan) Empty() bool { return len(p.jobs) == 0 }

func (p *Plan) pending() []*job { return unfinished(p.jobs) }

func unfinished(jobs []*job) []*job {
	return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.finished })
}

// String counts the jobs.
func (p *Plan) String() string {
	pending := len(p.pending())
	return fmt.Sprintf("%s: %d cached, %d to run", p.name, len(p.jobs)-pending, pending)
}

// Print lists each job once, says whether it is cached, and names the first variant that has it.
func (p *Plan) Print(w io.Writer) error {
	table, labelled := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), p.entries[0].Label != ""
	row := func(cells, point string) {
		if labelled {
			cells += "\t" + point
		}
		fmt.Fprintln(table, cells)
	}
	row("EXPERIMENT\tDATASET\tMETHOD\tRUN\tSTATE", "POINT")
	for _, j := range p.jobs {
		state, point := "to-run", cmp.Or(strings.Join(strings.Fields(j.label), " "), "all")
		if j.finished {
			state = "cached"
		}
		if j.users == 0 {
			point = "(member)"
		}
		row(fmt.Sprintf("%s\t%s\t%s\t%d\t%s", p.name, j.Dataset, j.Method, j.Run, state), point)
	}
	return table.Flush()
}
