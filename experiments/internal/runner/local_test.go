package runner

import (
	"slices"
	"testing"
)

func TestQueueStartsTheLongestJobThatMemoryAllows(t *testing.T) {
	// a and c share their features, as do b and d.
	q := newQueue(planned(t, newRunner(t, 1), whole(experiment("a", "b", "c", "d")), new(probe)).pending())
	seconds := map[string]float64{"a": 1, "b": 2, "c": 3, "d": 4}
	var order []string
	for j := q.take(); j != nil; j = q.take() {
		if err := j.work.Needs[0].Prepare(t.Context()); err != nil {
			t.Fatal(err)
		}
		order = append(order, j.Method)
		j.Seconds, j.finished = seconds[j.Method], true
		q.done(j)
	}
	if want := []string{"a", "c", "b", "d", "d", "b", "c", "a"}; !slices.Equal(order, want) {
		t.Errorf("ran %v, want %v", order, want)
	}
}

func TestLongJobDoesNotOpenALaterRun(t *testing.T) {
	jobs := planned(t, newRunner(t, 1), whole(experiment("a", "b")), new(probe)).pending()
	q := newQueue(jobs)
	q.seconds = map[string]float64{"a": 1, "b": 2}
	for _, want := range []string{"d b run 1", "d a run 1", "d b run 2", "d a run 2"} {
		if got := q.take().name(); got != want {
			t.Errorf("took %s, want %s", got, want)
		}
	}
}

func TestIdleCoresAreLentWithinTheLimit(t *testing.T) {
	lent := 0
	l := spareCores{cores: 4, lend: func(n int) func() {
		lent += n
		return func() { lent -= n }
	}}
	for _, c := range []struct{ running, lent int }{{1, 3}, {3, 1}, {6, 0}, {2, 2}, {4, 0}, {1, 3}, {0, 0}} {
		if l.fit(c.running); lent != c.lent {
			t.Errorf("%d cores are lent beside %d jobs, want %d", lent, c.running, c.lent)
		}
	}
}
