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
	running []*job
	inUse   map[work.Node]int // by running jobs
	// seconds is how long the latest job of each method took.
	seconds map[string]float64
	// budget is the bytes to keep to, or 0 for no limit.
	budget float64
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
		claim: func(*job) bool { return true }, elsewhere: map[*job]bool{},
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
	for _, need := range j.work.Needs {
		q.inUse[need.Node]++
	}
	q.running = append(q.running, j)
	return j
}

// admitted returns the best job that memory has room for. One job always runs.
func (q *queue) admitted() *job {
	q.cramped = nil
	best := q.next(func(*job) bool { return true })
	if best == nil || len(q.running) == 0 || q.budget == 0 || q.with(best) <= q.budget {
		return best
	}
	q.cramped = best
	// A smaller job may pass, unless it leaves values behind that take more room still.
	live := q.live()
	return q.next(func(j *job) bool {
		lasting, passing := q.adds(j)
		return lasting == 0 && resident(live+passing) <= q.budget
	})
}

// live estimates the arrays of the running jobs, and the shared values in memory.
func (q *queue) live() (bytes float64) {
	counted := map[work.Node]bool{}
	for i, j := range slices.Concat(q.running, q.waiting) {
		passing := j.work.Bytes
		for _, need := range j.work.Needs {
			if !counted[need.Node] && q.has(need) {
				if counted[need.Node], bytes = true, bytes+need.Bytes; !need.Ready() {
					passing = max(passing, need.Making)
				}
			}
		}
		if i < len(q.running) {
			bytes += passing
		}
	}
	return bytes
}

func (q *queue) has(need Need) bool { return q.inUse[need.Node] > 0 || need.Ready() }

// adds splits what starting j takes into what outlasts it and what does not.
func (q *queue) adds(j *job) (lasting, passing float64) {
	passing = j.work.Bytes
	for _, need := range j.work.Needs {
		if !q.has(need) {
			lasting, passing = lasting+need.Bytes, max(passing, need.Making)
		}
	}
	return lasting, passing
}

// with returns the bytes of the process if j started now.
func (q *queue) with(j *job) float64 {
	lasting, passing := q.adds(j)
	return resident(q.live() + lasting + passing)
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
	for _, need := range j.work.Needs {
		if need.Ready() {
			continue
		}
		if q.inUse[need.Node] > 0 {
			return needsInProgress
		}
		r = needsUnclaimed
	}
	return r
}

// done releases what a job from take has held since it was planned.
func (q *queue) done(j *job) {
	for _, need := range j.work.Needs {
		q.inUse[need.Node]--
	}
	q.running = slices.DeleteFunc(q.running, func(other *job) bool { return other == j })
	j.release()
	q.learn(j)
}

// spareCores lends the cores that have no job to the jobs that run.
type spareCores struct {
	cores int
	lend  func(n int) (reclaim func())
	lent  []func() // one for each core
}

// fit lends every core but those of so many jobs, and none if there is no job.
func (l *spareCores) fit(running int) {
	idle := 0
	if running > 0 {
		idle = max(l.cores-running, 0)
	}
	for len(l.lent) > idle {
		last := len(l.lent) - 1
		l.lent[last]()
		l.lent = l.lent[:last]
	}
	for len(l.lent) < idle {
		l.lent = append(l.lent, l.lend(1))
	}
}
