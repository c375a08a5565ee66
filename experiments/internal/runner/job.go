package runner

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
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
	return program + garbage*live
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
	out, err := j.work.Do(ctx, method.Session{
		Rand: j.run.stream("job", j.Method),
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
