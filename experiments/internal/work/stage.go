package work

import (
	"fmt"
	"sync"
	"time"
)

const stageInterval = 10 * time.Second

// Stage follows work that is not a job, made of steps of about equal length.
// It is safe for concurrent use.
type Stage struct {
	log   func(string)
	name  string
	total int
	clock clock

	mu              sync.Mutex
	done            int
	started, logged time.Time
}

// NewStage starts a stage of total steps.
func NewStage(log func(string), name string, total int) *Stage {
	now := time.Now()
	return &Stage{log: log, name: name, total: total, clock: newClock(), started: now, logged: now}
}

// Step counts a finished step. It logs the time left now and then, and the
// time taken after the last.
func (s *Stage) Step() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done++
	now := time.Now()
	switch {
	case s.done == s.total:
		s.log(fmt.Sprintf("%s: done in %.1fs", s.name, now.Sub(s.started).Seconds()))
	case now.Sub(s.logged) >= stageInterval:
		s.logged = now
		s.log(fmt.Sprintf("%s: %d/%d%s", s.name, s.done, s.total, s.clock.left(s.done, s.total)))
	}
}
