// Package runner turns an experiment into jobs and runs those that the cache
// lacks. A job is one method on one run of one data set. Its numbers depend on
// names and settings alone, never on which other jobs run, or when.
package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
)

// A task reads one data set for one kind of problem. It fails with a
// *dataset.MissingError if the data is not here.
type task func(context.Context, config.Dataset, dataset.Env, seeds) (study, error)

// A study is all that the runner knows of a task on one data set. It keeps
// nothing large alive but through memo values, which the runner holds for just
// as long as a job needs them.
type study interface {
	// data describes the data set, without its splits.
	data() result.Data
	// split returns the content of splits/<dataset>/<run>.csv.
	split(ctx context.Context, run int) ([]byte, error)
	// work describes a job without starting it.
	work(setup config.Setup, run int) computation
	// footprint is the bytes that a job cannot do without. It errs on the low
	// side, since it refuses jobs.
	footprint(config.Setup) float64
	// demand is what a job holds while it runs. It errs on the high side, since it
	// only makes jobs wait.
	demand(setup config.Setup, run int) demand
	// reseeded serves another seed with the same reading of the data. It is asked
	// of a study that has drawn and planned nothing, and whose close serves for both.
	reseeded(seeds) study
	// close lets go of what no job holds. Only works are used after it.
	close()
}

// computation is what one job does.
type computation struct {
	// ahead, if set, is a parent of the needs that takes all workers to make.
	// It is made before any job starts.
	ahead work.Node
	// needs are the values shared with other jobs, each after those it reads.
	needs []work.Node
	// run returns the metrics and scores of the job.
	run func(context.Context, method.Session) (result.Job, error)
	// learnt, if set, is where run leaves the trained model.
	learnt *saved.Model
}

func (w computation) hold() {
	for _, need := range w.needs {
		need.Hold()
	}
}

func (w computation) release() {
	for _, need := range w.needs {
		need.Release()
	}
}

func (r Runner) taskOf(e *config.Experiment) (task, error) {
	if e.Task == config.Verification {
		return r.openVerification, nil
	}
	if e.Task == config.Segmentation {
		return openSegmentation, nil
	}
	if e.Task == config.Filters {
		return openFilters, nil
	}
	return nil, fmt.Errorf("%s: no runner for the task %q", e.Name, e.Task)
}

// Catalog lists the formats, feature steps and models that a config may name.
func Catalog() config.Catalog {
	return config.Catalog{Formats: dataset.Formats(), Steps: method.Steps(), Models: method.Models(), Metrics: result.Metrics, CheckFeatures: checkFaceSteps, CompleteFeatures: completeFeatures}
}

// unchanged refuses data that was read again and is no longer what the keys of its jobs stand for.
func unchanged(planned result.Data, checksum string) error {
	if planned.Checksum != "" && planned.Checksum != checksum {
		return errors.New("the data has changed since this command began; run it again")
	}
	return nil
}
