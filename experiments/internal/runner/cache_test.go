package runner

import (
	"bytes"
	"reflect"
	"sync"
	"testing"

	"github.com/highorder/highorder/experiments/internal/result"
)

// listener is a log that calls heard when a line has the words.
type listener struct {
	words string
	heard func()
}

func (l listener) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(l.words)) {
		l.heard()
	}
	return len(line), nil
}

func TestTwoRunnersShareTheJobs(t *testing.T) {
	s := whole(experiment("slow", "a", "b"))
	s.Experiment.Runs = 1
	want, _ := execute(t, newRunner(t, 1), s)

	// The first stays in its first job until the second has done the rest, and waits.
	started, waiting := make(chan struct{}), make(chan struct{})
	first, second := &probe{interrupt: func() { close(started); <-waiting }}, new(probe)
	r := newRunner(t, 1)
	plans := []*Plan{planned(t, r, s, first)}
	r.Log = listener{"waiting for another process", func() { close(waiting) }}
	plans = append(plans, planned(t, r, s, second))
	var both sync.WaitGroup
	for _, plan := range plans {
		both.Go(func() {
			if err := runHere(t.Context(), plan); err != nil {
				t.Error(err)
			}
		})
		<-started
	}
	both.Wait()
	if first.trains.Load() != 1 || second.trains.Load() != 2 {
		t.Errorf("they ran %d and %d jobs, want 1 and 2", first.trains.Load(), second.trains.Load())
	}
	for _, plan := range plans {
		if got := timeless(plan); !reflect.DeepEqual(got, want) {
			t.Errorf("results %v, want %v", got, want)
		}
	}
}

func timeless(plan *Plan) []result.Job {
	_, jobs := plan.Results(0)
	for i := range jobs {
		jobs[i].Seconds = 0
	}
	return jobs
}
