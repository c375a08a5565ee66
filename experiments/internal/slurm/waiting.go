package slurm

import (
	"fmt"
	"regexp"
	"time"
)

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
	{regexp.MustCompile(`^JobHoldMaxRequeue|(?i:held)`), "Slurm has given up launching it; ask the cluster's staff, or avoid its node with -slurm-option --exclude=NODE", true},
	{regexp.MustCompile(`^PartitionTimeLimit|MaxWallDuration|Max.*MinutesPerJob`), "give a shorter -slurm-time", true},
	{regexp.MustCompile(`^MaxMemPerLimit|MaxMem.*Per(Job|Node)|^QOSMinMem`), "give another -slurm-memory, or -slurm-memory none", true},
	{regexp.MustCompile(`^(AccountNotAllowed|InvalidAccount)`), "give another -slurm-account or -slurm-partition", true},
	{regexp.MustCompile(`^(QOSNotAllowed|InvalidQOS)`), "give another -slurm-option --qos=NAME or -slurm-partition", true},
	{regexp.MustCompile(`^(QOSMin|PartitionConfig|BadConstraints|DependencyNeverSatisfied|ReservationDeleted)|Max.*Per(Job|Node)`), "change the -slurm-* flags", true},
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
