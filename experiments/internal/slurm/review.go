package slurm

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// review takes in what the tasks have done. The queue is nil if it could not be read.
func (r *run) review(queue map[place]entry) error {
	refreshed := map[string]bool{}
	for _, t := range r.tasks {
		if !refreshed[t.array] {
			Refresh(r.folder(t.array))
			refreshed[t.array] = true
		}
		if queue != nil {
			r.observe(t, queue)
			if err := r.checkWaiting(t); err != nil {
				return err
			}
		}
		told, err := readJSON[report](reportPath(r.folder(t.array), t.index))
		if told.Refusal != "" {
			return setupError{fmt.Errorf("task %s: %s; its log is %s", t.id, told.Refusal, logPath(r.folder(t.array), t.index))}
		}
		if err == nil {
			r.accept(t, told)
		}
		if queue != nil && len(t.units) > 0 && !t.over.IsZero() && time.Since(t.over) >= r.patience(t, err == nil) {
			r.lose(t)
		}
	}
	r.tasks = slices.DeleteFunc(r.tasks, func(t *task) bool { return len(t.units) == 0 })
	return nil
}

// observe notes the task's state. A task that the queue has forgotten has none.
func (r *run) observe(t *task, queue map[place]entry) {
	e, listed := queue[t.place]
	switch {
	case listed:
		t.entry = e
	case !t.ended():
		t.state, t.reason = "", ""
	}
	if listed && !e.ended() {
		t.over = time.Time{}
	} else if t.over.IsZero() {
		t.over = time.Now()
	}
	switch e.state {
	case "RUNNING":
		t.started = true
	case "PENDING":
		if t.started {
			r.logf("task %s was requeued, and will start again", t.id)
		}
		t.started = false
	}
}

// patience is how long to wait for the files of a task that is over. A wait that
// is too short costs little: the next task finds the results and ends.
func (r *run) patience(t *task, reported bool) time.Duration {
	if reported || t.state == "COMPLETED" || t.state == "" && t.started {
		return r.pace.lag
	}
	return r.pace.settle
}

// accept ends the units of a task that has reported, but for those whose results do not show yet.
func (r *run) accept(t *task, told report) {
	var failures []string
	t.units = slices.DeleteFunc(t.units, func(u *Unit) bool {
		if cause, failed := told.Failures[u.ID]; failed {
			u.fail(cause)
			failures = append(failures, fmt.Sprintf("%s failed: %s", u.Name, cause))
		} else {
			u.ended = u.Collect == nil || u.Collect()
		}
		return u.ended
	})
	if len(failures) > 0 {
		r.logf("%s\n  That was in task %s; %s", strings.Join(failures, "\nslurm: "), t.id, describeLog(logPath(r.folder(t.array), t.index)))
	}
}

// lose frees the units of a task that ended without their results.
func (r *run) lose(t *task) {
	what, remedy := explain(t.state)
	var again, failed bundle
	for _, u := range t.units {
		u.task = nil
		if u.ended = u.Collect != nil && !u.Redo && u.Collect(); u.ended {
			continue
		}
		// An adopted task ran with another command's options.
		if r.own[t.array] {
			u.losses++
		}
		switch t.state {
		case "OUT_OF_MEMORY":
			u.alone, u.doubled = true, u.doubled+1
		case "TIMEOUT", "FAILED":
			u.alone = true
		}
		if u.losses < attempts {
			again = append(again, u)
			continue
		}
		u.fail(fmt.Sprintf("it was submitted to Slurm %d times, and its last task %s; %s", attempts, what, remedy))
		failed = append(failed, u)
	}
	t.units = nil
	if len(again) > 0 {
		r.logf("task %s %s; submitting again (attempt %d of %d): %s", t.id, what, again[0].losses+1, attempts, again)
	}
	if len(failed) > 0 {
		r.logf("%s failed: %s\n  That was task %s; %s", failed, failed[0].failure, t.id, describeLog(logPath(r.folder(t.array), t.index)))
	}
}

// explain words the state in which a task ended without results.
func explain(state string) (what, remedy string) {
	switch state {
	case "TIMEOUT":
		return "ran out of time", "give a longer -slurm-time"
	case "OUT_OF_MEMORY":
		return "ran out of memory", "give a larger -slurm-memory"
	case "CANCELLED":
		return "was cancelled", "run the same command again"
	case "COMPLETED":
		return "ended well, but its results do not show here", "give a -cache that all nodes share"
	case "FAILED":
		return "crashed or could not start", "see its log, and if it was killed give a larger -slurm-memory"
	case "":
		return "left the queue without results", "see its log"
	}
	return "ended as " + state, "run the same command again"
}
