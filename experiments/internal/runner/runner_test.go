package runner

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// setting stands for a format, a step or a model. As a model, Name says how it behaves.
type setting struct {
	Name string `yaml:"name"`
}

func (*setting) Kind() string { return "setting" }

// probe is a task that counts its work. A job's metrics are the first numbers
// of its own stream and of the stream that it shares.
type probe struct {
	nodes        []work.Node
	fits, trains atomic.Int32
	interrupt    func()
}

func (*probe) Info() config.TaskInfo { return config.TaskInfo{} }

func (p *probe) Open(context.Context, config.Dataset, Env) (Data, error) {
	return Data{About: result.Data{Checksum: "sum"}, Split: func(_ context.Context, run Run, _ *work.Scope) (Split, error) {
		table := new(work.Table[string, float64])
		return Split{Work: func(_ context.Context, spec Spec) (Work, error) { return p.work(table, run, spec), nil }}, nil
	}}, nil
}

func (p *probe) work(table *work.Table[string, float64], run Run, spec Spec) Work {
	steps, name := config.Canonical(spec.Features...), spec.Params.(*setting).Name
	shared := table.Share(steps, func(context.Context) (float64, error) {
		p.fits.Add(1)
		return run.SharedStream(steps).Float64(), nil
	})
	p.nodes = append(p.nodes, shared)
	w := Work{Needs: []Need{{Node: shared}}, Bytes: 100 << 20}
	if name == "vast" {
		w.Bytes = 1 << 60
	}
	w.Do = func(ctx context.Context, s method.Session, _ []result.Job) (Outcome, error) {
		p.trains.Add(1)
		own := s.Rand.Float64()
		switch name {
		case "panic":
			panic("broken model")
		case "nan":
			own = math.NaN()
		case "slow":
			if p.interrupt != nil {
				p.interrupt()
			}
		}
		common, err := shared.Get(ctx)
		return Outcome{Job: result.Job{Metrics: []result.Metric{{Name: "own", Value: own}, {Name: "shared", Value: common}}}}, err
	}
	return w
}

// experiment has two runs, and methods that take turns at two feature chains.
func experiment(methods ...string) *config.Experiment {
	e := &config.Experiment{Name: "e", Seed: 1, Runs: 2, Datasets: []config.Dataset{{ID: "d", Format: &setting{}}}}
	for i, id := range methods {
		setup := config.Setup{Features: []config.Settings{&setting{[]string{"x", "y"}[i%2]}}, Params: &setting{id}}
		e.Methods = append(e.Methods, config.Method{ID: id, Setups: map[string]config.Setup{"d": setup}})
	}
	return e
}

func whole(e *config.Experiment) Variant {
	return Variant{Experiment: e, Datasets: e.Datasets, Methods: e.Methods}
}

func newRunner(t *testing.T, workers int) Runner {
	return Runner{Data: dataset.Env{Root: t.TempDir(), Cache: t.TempDir()}, Workers: workers, Log: io.Discard}
}

func planned(t *testing.T, r Runner, s Variant, p *probe) *Plan {
	t.Helper()
	r.Tasks = []Task{p}
	plan, err := r.Plan(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func execute(t *testing.T, r Runner, s Variant) ([]result.Job, *probe) {
	t.Helper()
	p := new(probe)
	plan := planned(t, r, s, p)
	if err := runHere(t.Context(), plan); err != nil {
		t.Fatal(err)
	}
	return timeless(plan), p
}

func TestResultsDependOnNamesAlone(t *testing.T) {
	e := experiment("a", "b", "c", "d")
	want, _ := execute(t, newRunner(t, 1), whole(e))
	own, shared := map[float64]bool{}, map[float64]bool{}
	for _, j := range want {
		own[j.Metrics[0].Value], shared[j.Metrics[1].Value] = true, true
	}
	if len(own) != 8 || len(shared) != 4 {
		t.Fatalf("%d job streams and %d shared ones, want 8 and 4", len(own), len(shared))
	}
	if got, _ := execute(t, newRunner(t, 5), whole(e)); !reflect.DeepEqual(got, want) {
		t.Error("five workers give other results than one")
	}
	got, _ := execute(t, newRunner(t, 2), Variant{Experiment: e, Datasets: e.Datasets, Methods: []config.Method{e.Methods[3], e.Methods[2]}})
	if !reflect.DeepEqual(got, []result.Job{want[3], want[2], want[7], want[6]}) {
		t.Error("a reordered subset gives other results")
	}
}

func TestExperimentsInOneQueueShareTheJobsThatTheyHaveInCommon(t *testing.T) {
	first, second := experiment("a", "b"), experiment("a", "b", "c")
	second.Name = "other"
	want, _ := execute(t, newRunner(t, 1), whole(second))
	var log strings.Builder
	r, p := newRunner(t, 4), new(probe)
	r.Log, r.Force = &log, true
	plans := []*Plan{planned(t, r, whole(first), p), planned(t, r, whole(second), p)}
	if err := r.Execute(t.Context(), plans...); err != nil || !reflect.DeepEqual(timeless(plans[1]), want) {
		t.Errorf("the results differ from those of a run alone: %v", err)
	}
	if ran := strings.Count(log.String(), ": done in"); ran != 6 || !strings.Contains(log.String(), "2 experiments: other d c run 2: done") {
		t.Errorf("%d jobs ran, not 6:\n%s", ran, &log)
	}
	if slices.ContainsFunc(p.nodes, work.Node.Ready) {
		t.Error("a shared value is still kept")
	}
}

func TestSharedWorkIsDoneOnceAndReleased(t *testing.T) {
	_, p := execute(t, newRunner(t, 3), whole(experiment("a", "b", "c", "d", "e")))
	if p.fits.Load() != 4 || slices.ContainsFunc(p.nodes, work.Node.Ready) {
		t.Errorf("%d fits for 2 chains of 2 runs; one is still kept: %v", p.fits.Load(), slices.ContainsFunc(p.nodes, work.Node.Ready))
	}
}

func TestQueueAvoidsWaitingAndFinishesWhatIsInMemory(t *testing.T) {
	q := newQueue(planned(t, newRunner(t, 2), whole(experiment("a", "b", "c", "d")), new(probe)).pending())
	take := func(want string) *job {
		t.Helper()
		j := q.take()
		if j.name() != want {
			t.Fatalf("took %s, want %s", j.name(), want)
		}
		return j
	}
	take("d a run 1")
	second := take("d b run 1")
	take("d a run 2") // c and d would wait for the features of a and b.
	if err := second.work.Needs[0].Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	q.done(second)
	take("d d run 1")
}

func TestFailuresAreContainedAndNotCached(t *testing.T) {
	r, s := newRunner(t, 2), whole(experiment("panic", "nan", "good"))
	jobs, _ := execute(t, r, s)
	want := map[string]string{"panic": "panic: broken model", "nan": "diverged: own is NaN", "good": ""}
	for _, j := range jobs {
		if j.Failure != want[j.Method] || (j.Metrics == nil) != (j.Failure != "") {
			t.Errorf("%s: failure %q, metrics %v", j.Method, j.Failure, j.Metrics)
		}
	}
	if _, p := execute(t, r, s); len(jobs) != 6 || p.trains.Load() != 4 {
		t.Errorf("%d jobs, of which %d ran again; want 6 and the 4 that failed", len(jobs), p.trains.Load())
	}
}

func TestResumingGivesTheSameResults(t *testing.T) {
	r, s := newRunner(t, 1), whole(experiment("a", "slow"))
	ctx, cancel := context.WithCancel(t.Context())
	deaf := &probe{interrupt: func() { cancel(); <-t.Context().Done() }}
	if err := runHere(ctx, planned(t, r, s, deaf)); !errors.Is(err, context.Canceled) {
		t.Fatalf("Execute = %v", err)
	}
	got, p := execute(t, r, s)
	want, _ := execute(t, newRunner(t, 1), s)
	if p.trains.Load() != 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("resuming ran %d jobs, want 3; results %v, want %v", p.trains.Load(), got, want)
	}
}

func TestDamagedEntryIsMadeAgain(t *testing.T) {
	r, s := newRunner(t, 1), whole(experiment("a"))
	want, _ := execute(t, r, s)
	if err := os.Truncate(filepath.Join(r.jobs().Folder(), want[0].Key), 40); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	r.Log = &log
	for _, trains := range []int32{1, 0} {
		if got, p := execute(t, r, s); p.trains.Load() != trains || !reflect.DeepEqual(got, want) {
			t.Errorf("ran %d jobs, want %d; results %v, want %v", p.trains.Load(), trains, got, want)
		}
	}
	if strings.Count(log.String(), "is damaged") != 1 {
		t.Errorf("log:\n%s", &log)
	}
}

func TestKeyCoversWhatDecidesTheNumbers(t *testing.T) {
	type world struct {
		Build
		*config.Experiment
		checksum string
	}
	key := func(edit func(*world)) string {
		w := world{Experiment: experiment("a", "b"), checksum: "sum"}
		edit(&w)
		return w.Keys(w.Experiment, []result.Data{{ID: "d", Checksum: w.checksum}})("d", "a", 1)
	}
	base := key(func(*world) {})
	for name, c := range map[string]struct {
		edit   func(*world)
		counts bool
	}{
		"code":           {func(w *world) { w.Code = "x" }, true},
		"libraries":      {func(w *world) { w.Libraries = "x" }, true},
		"kernels":        {func(w *world) { w.Kernels = "x" }, false},
		"forced kernels": {func(w *world) { w.Forced = "x" }, true},
		"data":           {func(w *world) { w.checksum = "x" }, true},
		"seed":           {func(w *world) { w.Seed++ }, true},
		"format":         {func(w *world) { w.Datasets[0].Format = &setting{"z"} }, true},
		"features":       {func(w *world) { w.Methods[0].Setups["d"].Features[0] = &setting{"z"} }, true},
		"params":         {func(w *world) { w.Methods[0].Setups["d"].Params.(*setting).Name = "z" }, true},
		"train_pairs": {func(w *world) {
			s := w.Methods[0].Setups["d"]
			s.TrainPairs = 2
			w.Methods[0].Setups["d"] = s
		}, true},
		"label":        {func(w *world) { w.Methods[0].Label = "x" }, false},
		"published":    {func(w *world) { w.Published.Values = []config.Value{{Mean: 1}} }, false},
		"runs":         {func(w *world) { w.Runs++ }, false},
		"other method": {func(w *world) { w.Methods = w.Methods[:1] }, false},
	} {
		if got := key(c.edit); got == "" || (got != base) != c.counts {
			t.Errorf("%s: key %q against %q; should count: %v", name, got, base, c.counts)
		}
	}
}
