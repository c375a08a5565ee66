package runner

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// cramped returns a queue of jobs a, b, c... with room for so many bytes of arrays.
func cramped(room float64, works ...Work) *queue {
	var jobs []*job
	for i, d := range works {
		jobs = append(jobs, &job{Job: result.Job{Method: string(rune('a' + i))}, work: d})
	}
	q := newQueue(jobs)
	q.budget = resident(room)
	return q
}

// wantTaken starts all the jobs that may start, which must be those named.
func wantTaken(t *testing.T, q *queue, want string) (jobs []*job) {
	t.Helper()
	got := ""
	for j := q.take(); j != nil; j = q.take() {
		got, jobs = got+j.Method, append(jobs, j)
	}
	if got != want {
		t.Fatalf("started %q, want %q", got, want)
	}
	return jobs
}

func TestAJobWaitsForRoomAndASmallerOnePasses(t *testing.T) {
	q := cramped(100, Work{Bytes: 60}, Work{Bytes: 60}, Work{Bytes: 40})
	running := wantTaken(t, q, "ac")
	q.done(running[1])
	if wantTaken(t, q, ""); q.cramped.Method != "b" {
		t.Errorf("%s is said to wait", q.cramped.Method)
	}
	q.done(running[0])
	if wantTaken(t, q, "b"); q.cramped != nil {
		t.Errorf("%s is still said to wait", q.cramped.Method)
	}
}

func TestAJobOverTheBudgetRunsAlone(t *testing.T) {
	q := cramped(100, Work{Bytes: 1}, Work{Bytes: 500}, Work{Bytes: 500})
	for _, want := range []string{"a", "b", "c"} {
		q.done(wantTaken(t, q, want)[0])
	}
}

func TestASharedValueCountsOnceUntilItsLastJobEnds(t *testing.T) {
	var values work.Table[string, int]
	reading := func(what string, bytes float64) Work {
		value := values.Share(what, func(context.Context) (int, error) { return 0, nil })
		value.Hold()
		return Work{Bytes: 10, Needs: []Need{{Node: value, Bytes: bytes}}}
	}
	// d would fit, but must not take room that c is waiting for.
	q := cramped(100, reading("x", 60), reading("x", 60), reading("y", 60), reading("z", 1))
	running := wantTaken(t, q, "ab")
	q.done(running[0])
	wantTaken(t, q, "")
	q.done(running[1])
	for _, j := range wantTaken(t, q, "cd") {
		q.done(j)
	}
	if q.live() != 0 {
		t.Errorf("%v bytes are still counted", q.live())
	}
}

func TestTheBudgetIsExplainedAndChangesNoResult(t *testing.T) {
	s := whole(experiment("a", "b"))
	want, _ := execute(t, newRunner(t, 2), s)
	for budget, said := range map[int64]string{200 << 20: "memory holds jobs back", 1 << 20: "may take about"} {
		var log strings.Builder
		r := newRunner(t, 2)
		r.Memory, r.Log = budget, &log
		if got, _ := execute(t, r, s); !reflect.DeepEqual(got, want) || strings.Count(log.String(), said) != 1 {
			t.Errorf("results %v, want %v; it should say %q once:\n%s", got, want, said, &log)
		}
	}
}

func TestAJobThatCannotFitIsRefused(t *testing.T) {
	if work.CheckMemory(1<<60) == nil {
		t.Skip("this system does not tell its memory")
	}
	r := newRunner(t, 1)
	r.Tasks = []Task{new(probe)}
	_, err := r.Plan(t.Context(), whole(experiment("a", "vast")))
	if err == nil || !strings.Contains(err.Error(), "a job of the method vast needs about") {
		t.Errorf("plan = %v", err)
	}
}
