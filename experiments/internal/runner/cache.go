package runner

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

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
		!slices.ContainsFunc(e.Members(m, dataset), func(member config.Method) bool { return !p.saves(e, member, dataset) })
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
			p.runner.Data.Log(fmt.Sprintf("-save-models skips %s: only built-in models, and fusions of them, can be saved", m.ID))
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
