package slurm

import (
	"fmt"
	"io"
	"os"
	"regexp"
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

// describeLog names a log and quotes its end.
func describeLog(path string) string {
	const lines, size = 12, 8 << 10
	f, err := os.Open(path)
	if err != nil {
		return fmt.Sprintf("it left no log at %s: if it started, its node cannot write there; give a -cache that all nodes share", path)
	}
	defer f.Close() //nolint:errcheck // only read

	_, _ = f.Seek(-size, io.SeekEnd) // A shorter file is read from its start.
	end, _ := io.ReadAll(io.LimitReader(f, size))
	tail := strings.Split(strings.TrimSpace(string(end)), "\n")
	return fmt.Sprintf("its log is %s, which ends:\n    %s", path, strings.Join(tail[max(len(tail)-lines, 0):], "\n    "))
}

// obstacles are the reasons for waiting that other jobs' ending does not lift,
// from https://slurm.schedmd.com/job_reason_codes.html. The first that matches counts.
var obstacles = []struct {
	reason *regexp.Regexp
	remedy string
	// final is false where somebody is likely to lift the obstacle.
	final bool
}{
	{regexp.MustCompile(`^JobHeld`), "free them with scontrol release", false},
	{regexp.MustCompile(`^Partition(Down|Inactive|NodeLimit)`), "wait for its nodes, or press Ctrl-C and give another -slurm-partition", false},
	{regexp.MustCompile(`^JobHoldMaxRequeue|(?i:held)`), "Slurm has given up launching it; " +
		"ask the cluster's staff, or avoid its node with -slurm-option --exclude=NODE", true},
	{regexp.MustCompile(`^PartitionTimeLimit|MaxWallDuration|Max.*MinutesPerJob`), "give a shorter -slurm-time", true},
	{regexp.MustCompile(`^MaxMemPerLimit|MaxMem.*Per(Job|Node)|^QOSMinMem`), "give another -slurm-memory, or -slurm-memory none", true},
	{regexp.MustCompile(`^(AccountNotAllowed|InvalidAccount)`), "give another -slurm-account or -slurm-partition", true},
	{regexp.MustCompile(`^(QOSNotAllowed|InvalidQOS)`), "give another -slurm-option --qos=NAME or -slurm-partition", true},
	{regexp.MustCompile(`^(QOSMin|PartitionConfig|BadConstraints|DependencyNeverSatisfied|ReservationDeleted)|Max.*Per(Job|Node)`),
		"change the -slurm-* flags", true},
}

// checkWaiting fails if the task can never start.
func (r *run) checkWaiting(t *task) error {
	if t.reason == "None" && t.state == "PENDING" { // The scheduler is about to look at it again.
		return nil
	}
	for _, o := range obstacles {
		if t.ended() || t.state == "RUNNING" || !o.reason.MatchString(t.reason) {
			continue
		}
		r.logOnce(fmt.Sprintf("tasks wait for the reason %s, and may never start: %s", t.reason, o.remedy))
		if !o.final || r.Options.severalPartitions() { // The reason is that of one partition, and another may take it.
			break
		}
		if t.barred.IsZero() {
			t.barred = time.Now()
		}
		if time.Since(t.barred) < r.pace.barred {
			return nil
		}
		return setupError{fmt.Errorf("task %s can never start, for the reason %s: %s", t.id, t.reason, o.remedy)}
	}
	t.barred = time.Time{}
	return nil
}
