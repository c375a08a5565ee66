package runner

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
)

type job struct {
	result.Job
	finished bool
	run      Run
	spec     Spec
	// origin is the first entry that has it, and users counts those that select it.
	origin *entry
	users  int
	label  string

	// The rest is not set for a job that was found in the cache.
	work    Work
	members []*job
	// wave orders the jobs: each is in a later wave than its members.
	wave int
	// held tells that the job holds its needs, as it is to run in this process.
	held bool
	// unclaim lets other processes run a job that this one has taken.
	unclaim func()
}

func (j *job) name() string {
	if j.label != "" {
		return fmt.Sprintf("%s %s run %d (%s)", j.Dataset, j.Method, j.Run, j.label)
	}
	return fmt.Sprintf("%s %s run %d", j.Dataset, j.Method, j.Run)
}

// identity is equal for two jobs when one can stand for the other.
func (j *job) identity() string {
	if j.spec.Save {
		return j.Key + "+model"
	}
	return j.Key
}

func (j *job) hold() {
	for _, need := range j.work.Needs {
		need.Hold()
	}
}

func (j *job) release() {
	for _, need := range j.work.Needs {
		need.Release()
	}
}

// arrays estimates the bytes that are live in a process which runs just this job.
func (j *job) arrays() float64 {
	lasting, passing := 0.0, j.work.Bytes
	for _, need := range j.work.Needs {
		lasting, passing = lasting+need.Bytes, max(passing, need.Making)
	}
	return lasting + passing
}

// resident turns the bytes of live arrays into those of a process, which also
// holds the program, and garbage between two collections.
func resident(live float64) float64 {
	const program, garbage = 48 << 20, 1.25
	return program + float64(garbage*live)
}

// startsProcesses tells a job that must never be abandoned, since it has them to end.
func (j *job) startsProcesses() bool {
	_, starts := method.CommandOf(j.spec.Params)
	return starts
}

// compute changes nothing in j, because it may be abandoned while it runs.
func (j *job) compute(ctx context.Context, shown *work.Job) (Outcome, error) {
	shown.Stage("preparing")
	for _, need := range j.work.Needs {
		if err := need.Prepare(ctx); err != nil {
			return Outcome{}, err
		}
	}
	var members []result.Job
	for _, m := range j.members {
		if m.Failure != "" {
			return Outcome{}, fmt.Errorf("its member %s failed: %s", m.Method, m.Failure)
		}
		members = append(members, m.Job)
	}

	// Shared work is left out of Seconds: which job meets it first is chance.
	shown.Stage("training")
	start := time.Now()
	var learning []result.Epoch
	stream := func() *rand.Rand { return j.run.stream("job", j.Method) }
	out, err := j.work.Do(ctx, method.Session{
		Rand: stream(), Again: stream, Job: method.Job{Dataset: j.Dataset, Method: j.Method, Run: j.Run},
		OnEpoch: func(epoch, epochs int, loss, validation float64) {
			learning = append(learning, result.Epoch{Loss: loss, Validation: validation})
			shown.Epoch(epoch, epochs)
		},
	}, members)
	for _, m := range out.Metrics {
		if err == nil && (math.IsNaN(m.Value) || math.IsInf(m.Value, 0)) {
			err = fmt.Errorf("diverged: %s is %v", m.Name, m.Value)
		}
	}
	out.Dataset, out.Method, out.Run, out.Key = j.Dataset, j.Method, j.Run, j.Key
	out.Learning, out.Seconds = learning, time.Since(start).Seconds()
	return out, err
}

func (r Runner) jobs() store.Shelf { return store.Jobs(r.Data.Cache, r.Build.Code) }

// UseCache keeps `reproduce cache clean` from what this build reads and writes,
// until release is called. That is due from planning, which reads data in the
// cache, until the results are written, whose saved models lie there.
func (r Runner) UseCache(ctx context.Context) (release func(), err error) {
	return store.UseCache(ctx, r.Data.Cache, r.Build.Code, r.Build.Features)
}

// claim takes a job for this process, unless another is running it.
func (r Runner) claim(j *job) (free bool) {
	j.unclaim, free = store.TryClaim(r.Data.Cache, j.Key)
	return free
}

// recall finishes the job if the cache has it.
func (r Runner) recall(j *job) {
	if err := r.lookUp(j); err != nil {
		r.Data.Log(fmt.Sprintf("%s must run again: %v", j.name(), err))
	}
}

// lookUp is recall, but returns what is wrong with the job's entry.
func (r Runner) lookUp(j *job) error {
	if r.Force {
		return nil
	}
	var stored result.Job
	if found, err := r.jobs().Get(j.Key, func(r io.Reader) error { return gob.NewDecoder(r).Decode(&stored) }); !found {
		return err
	}
	if j.spec.Save {
		stored.Model = r.modelPath(j)
		file, err := os.ReadFile(stored.Model)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if !method.Intact(file) {
			return cmp.Or(err, fmt.Errorf("the cache entry %s is damaged", stored.Model))
		}
	}
	j.Job, j.finished = stored, true
	return nil
}

// saves tells whether the jobs of a method are to leave a model.
func (p *Plan) saves(e *config.Experiment, m config.Method, dataset string) bool {
	_, predicts := p.task.(Predictor)
	return p.runner.SaveModels && predicts && method.Savable(m.Setups[dataset].Params) &&
		!slices.ContainsFunc(e.Members(m, dataset), func(member config.Method) bool {
			_, external := member.Setups[dataset].Params.(method.External)
			return external || !p.saves(e, member, dataset)
		})
}

// noteUnsaved says which methods will leave no model, though that was asked for.
func (p *Plan) noteUnsaved(v Variant) {
	if !p.runner.SaveModels {
		return
	}
	if _, predicts := p.task.(Predictor); !predicts {
		p.runner.Data.Log(fmt.Sprintf("-save-models saves nothing of the task %s, which has nothing to predict", p.task.Info().Name))
		return
	}
	for _, m := range v.Methods {
		if slices.ContainsFunc(v.Datasets, func(d config.Dataset) bool { return m.Covers(d.ID) && !p.saves(v.Experiment, m, d.ID) }) {
			p.runner.Data.Log(fmt.Sprintf("-save-models skips %s: it saves built-in models, their fusions, and the features of your own verifiers", m.ID))
		}
	}
}

// Models lie beside the cached jobs and not in them, so that no more than one
// for each worker is ever in memory.
func (r Runner) modelPath(j *job) string { return filepath.Join(r.Data.Cache, store.ModelName(j.Key)) }

// keepModel puts what a job has learnt into the cache, and returns its path there.
func (r Runner) keepModel(j *job, model *method.Saved) (string, error) {
	model.Origin = method.Origin{Dataset: j.Dataset, Method: j.Method, Run: j.Run, Job: j.Key, Code: r.Build.Code, Kernels: r.Build.Kernels}
	file, err := model.Encode()
	if err == nil {
		err = store.PutFile(r.Data.Cache, store.ModelName(j.Key), file)
	}
	if err != nil {
		return "", fmt.Errorf("saving the model: %w", err)
	}
	return r.modelPath(j), nil
}
