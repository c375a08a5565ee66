package runner

import (
	"math"
	"slices"

	"github.com/highorder/highorder/experiments/internal/work"
)

// queue decides which job starts next. The order changes time and memory, never
// a result. It is not safe for concurrent use.
type queue struct {
	waiting []*job
	running int
	inUse   map[work.Node]int // by running jobs
	// seconds is how long the latest job of each method took.
	seconds map[string]float64
	room    *ledger
	// claim tells that no other process is running a job, and keeps them from it.
	claim func(*job) bool
	// elsewhere holds the waiting jobs whose claim failed, until it is cleared.
	elsewhere map[*job]bool
	// cramped is the job that the latest take passed over for lack of memory, if any.
	cramped *job
}

// readiness ranks jobs from the best to start to the worst.
type readiness int

const (
	// Running these first frees their shared values before new ones are made.
	needsReady readiness = iota
	needsUnclaimed
	// Such a job would idle until another worker has made what it needs.
	needsInProgress
)

// newQueue starts with unlimited memory, and a cache that it has to itself.
func newQueue(jobs []*job) *queue {
	return &queue{
		waiting: slices.Clone(jobs), inUse: map[work.Node]int{}, seconds: map[string]float64{},
		room: newLedger(jobs, 0), claim: func(*job) bool { return true }, elsewhere: map[*job]bool{},
	}
}

// learn notes how long j took, if it has run well.
func (q *queue) learn(j *job) {
	if j.finished && j.Failure == "" {
		q.seconds[j.Method] = j.Seconds
	}
}

// expected takes an untried method for the longest, so that it is tried early.
func (q *queue) expected(j *job) float64 {
	if seconds, tried := q.seconds[j.Method]; tried {
		return seconds
	}
	return math.Inf(1)
}

// take returns the next job to run, or nil if none can start now.
func (q *queue) take() *job {
	j := q.admitted()
	for ; j != nil && !q.claim(j); j = q.admitted() {
		q.elsewhere[j] = true
	}
	if j == nil {
		return nil
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(other *job) bool { return other == j })
	for _, need := range j.work.needs {
		q.inUse[need]++
	}
	q.running++
	q.room.start(j)
	return j
}

// admitted returns the best job that memory has room for. One job always runs.
func (q *queue) admitted() *job {
	q.cramped = nil
	best := q.next(func(*job) bool { return true })
	if best == nil || q.running == 0 || q.room.fits(best) {
		return best
	}
	q.cramped = best
	// A smaller job may pass, unless it leaves values behind that take more room still.
	return q.next(func(j *job) bool { return q.room.fits(j) && !q.room.bringsValues(j) })
}

// next finds the longest of the readiest jobs, so that short ones fill the end.
// Jobs that bring new values into memory keep to the order of data sets and
// runs, whose values are therefore never all held at once.
func (q *queue) next(may func(*job) bool) (rival *job) {
	var best readiness
	for _, j := range q.waiting {
		if q.elsewhere[j] || !may(j) {
			continue
		}
		r := q.readiness(j)
		if rival == nil || r < best {
			rival, best = j, r
			continue
		}
		mayPass := r == needsReady || j.Dataset == rival.Dataset && j.Run == rival.Run
		if r == best && mayPass && q.expected(j) > q.expected(rival) {
			rival = j
		}
	}
	return rival
}

func (q *queue) readiness(j *job) readiness {
	r := needsReady
	for _, need := range j.work.needs {
		if need.Ready() {
			continue
		}
		if q.inUse[need] > 0 {
			return needsInProgress
		}
		r = needsUnclaimed
	}
	return r
}

// done releases what a job from take has held since it was planned.
func (q *queue) done(j *job) {
	for _, need := range j.work.needs {
		q.inUse[need]--
	}
	q.running--
	q.room.end(j)
	j.work.release()
	q.learn(j)
}
