package experiments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Budget is how much work Tune gives each method on each data set.
type Budget struct {
	// Trials is the most settings to try, the present ones included; 0 means 12.
	Trials int
	// Runs is how many runs a setting is averaged over; 0 means 1, unless
	// Options.Set gives runs.
	Runs int
}

// Tune tries the `search` of each selected method of one experiment, on
// validation data alone. It prints the winners on o.Stdout as YAML, and keeps
// the trials in tune/<experiment>.csv under o.Out. A trial that fails cannot
// win, and is an error only if all of its method's trials do.
func Tune(ctx context.Context, c Config, b Budget, o Options) error {
	o, err := o.withDefaults()
	if err != nil {
		return err
	}
	t, err := loadTuning(c, b, o)
	if err != nil {
		return inputError{err}
	}
	o.SaveModels = false
	return serve(ctx, []request{{variants: t.variants(), folders: []string{filepath.Dir(t.file())}, write: t.write}}, o)
}

// tuning is a checked call of Tune.
type tuning struct {
	selected
	o        Options
	searches []config.Search
}

func loadTuning(c Config, b Budget, o Options) (*tuning, error) {
	switch {
	case o.Slurm != nil:
		return nil, errors.New("tune does not use -slurm; run it inside a job of your own")
	case len(c.entries) > 1:
		return nil, fmt.Errorf("tune takes one experiment, and %d are named; name one", len(c.entries))
	case len(o.Sweep) > 0:
		return nil, errors.New("-sweep means nothing to tune, which tries each method's search; leave it out")
	case b.Trials < 0 || b.Trials > config.MaxTrials:
		return nil, fmt.Errorf("-trials is %d; give a number from 1 to %d", b.Trials, config.MaxTrials)
	}
	t, loading := &tuning{o: o}, o
	loading.Set = slices.Concat([]string{"runs=1"}, o.Set)
	if b.Runs != 0 {
		loading.Set = append(loading.Set, "runs="+strconv.Itoa(b.Runs))
	}
	all, err := selectAll(c, loading)
	if err != nil {
		return nil, err
	}
	t.selected = all[0]
	return t, t.lay(cmp.Or(b.Trials, 12), loading)
}

func (t *tuning) file() string { return filepath.Join(t.o.Out, "tune", t.Experiment.Name+".csv") }

func (t *tuning) lay(trials int, o Options) error {
	e := t.Experiment
	catalog, err := o.catalog()
	if err != nil {
		return err
	}
	load := func(assignments []string) (*config.Experiment, error) {
		return config.Load(t.source, config.Overrides{Quick: o.Quick, Set: slices.Concat(o.Set, assignments), Seed: o.Seed}, catalog)
	}
	for _, m := range t.Methods {
		if len(m.Search) == 0 {
			fmt.Fprintf(o.Stderr, "%s: %s has no search\n", e.Name, m.ID)
			continue
		}
		for _, d := range t.Datasets {
			if !m.Covers(d.ID) {
				continue
			}
			s := config.LaySearch(m, d.ID, trials, e.Seed, load)
			if len(s.Refusals) > 0 {
				fmt.Fprintf(o.Stderr, "%s: %s on %s: passed over %d invalid settings, such as: %v\n", e.Name, m.ID, d.ID, len(s.Refusals), s.Refusals[0])
			}
			for _, trial := range s.Trials[1:] {
				if err := admitMethod(e, trial.Method, d.ID, o); err != nil {
					return err
				}
			}
			t.searches = append(t.searches, s)
		}
	}
	if t.searches == nil {
		return fmt.Errorf("%s: no selected method has a search; give one as in `search: {learning_rate: [0.001, 0.01]}`", e.Name)
	}
	return nil
}

// variants has one for each trial. The members of a fusion keep the settings that the config gives them.
func (t *tuning) variants() (all []runner.Variant) {
	for _, s := range t.searches {
		for i, trial := range s.Trials {
			all = append(all, runner.Variant{
				Experiment: t.Experiment, Datasets: subset(t.Datasets, datasetID, []string{s.Dataset}), Methods: []config.Method{trial.Method},
				Label: "trial " + strconv.Itoa(i+1), ValidationOnly: true,
			})
		}
	}
	return all
}

func (t *tuning) metric() string { return "validation_" + t.Experiment.Task.Metric }

// collect fills in the trials, and drops the searches whose data is missing.
func (t *tuning) collect(plan *runner.Plan) {
	candidate := 0
	for _, s := range t.searches {
		for i := range s.Trials {
			_, jobs := plan.Results(candidate)
			for _, job := range jobs {
				outcome := config.TrialRun{Failure: job.Failure}
				if at := slices.IndexFunc(job.Metrics, func(m result.Metric) bool { return m.Name == t.metric() }); at >= 0 {
					outcome.Score = job.Metrics[at].Value
				}
				s.Trials[i].Runs = append(s.Trials[i].Runs, outcome)
			}
			candidate++
		}
	}
	t.searches = slices.DeleteFunc(t.searches, func(s config.Search) bool { return s.Trials[0].Runs == nil })
}

// untuned lists the methods that pasting the winners over `methods` would lose.
func (t *tuning) untuned() []string {
	var ids []string
	for _, m := range t.Experiment.Methods {
		if !slices.ContainsFunc(t.searches, func(s config.Search) bool { return s.Method.ID == m.ID && s.Winner() >= 0 }) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// owned knows the trials by their header. They have no digest, so other ones never replace them unkept.
func (t *tuning) owned(string) (store.Digests, error) {
	if old, _ := os.ReadFile(t.file()); !bytes.HasPrefix(old, []byte("experiment,dataset,method,trial,")) {
		return nil, nil
	}
	return store.Digests{filepath.Base(t.file()): ""}, nil
}

func (t *tuning) write(ctx context.Context, plan *runner.Plan, _ runner.Build) error {
	t.collect(plan)
	e := t.Experiment
	err := store.Update(ctx, filepath.Dir(t.file()), t.o.Stderr, store.Change{Owned: t.owned, Inputs: t.inputs(), Edit: func(d *store.Draft) error {
		return store.Write(filepath.Join(d.Root, filepath.Base(t.file())), report.TrialsCSV(e.Name, t.metric(), t.searches))
	}})
	if err != nil {
		return fmt.Errorf("%s: writing the trials: %w", e.Name, err)
	}
	winners, err := report.Winners(t.source, t.searches, len(e.Datasets) > 1)
	if err != nil {
		return err
	}
	heading := fmt.Sprintf("# %s: %s with runs: %d\n", e.Name, t.metric(), e.Runs)
	if t.o.Quick || len(t.o.Set) > 0 {
		heading += "# Found with -quick or -set, whose changes are not in the entries below.\n"
	}
	if others := t.untuned(); others != nil {
		heading += "# Keep the config's other entries, which are not below: " + strings.Join(others, ", ") + ".\n"
	}
	if _, err := fmt.Fprintf(t.o.Stdout, "%s%s%s", heading, report.SearchSummary(t.searches), winners); err != nil {
		return err
	}
	fmt.Fprintf(t.o.Stderr, "%s: the trials are in %s\n", e.Name, t.file())
	var lost []string
	for _, s := range t.searches {
		if s.Winner() < 0 {
			lost = append(lost, s.Method.ID+" on "+s.Dataset)
		}
	}
	if lost != nil {
		return errors.New(e.Name + ": every trial failed for " + strings.Join(lost, ", "))
	}
	return nil
}
