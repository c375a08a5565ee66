package slurm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Available tells whether Slurm's commands are on this machine.
func Available() error {
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("-slurm needs %s, which is not on the PATH; run this on a login node of the cluster, or leave out -slurm", name)
		}
	}
	return nil
}

// environment drops the variables that would filter squeue and scancel, or that
// describe a job in which we run. The user's own defaults for sbatch stay, and so
// does all that tells the commands where the cluster is and who calls.
func environment(all []string) []string {
	var kept []string
	for _, variable := range all {
		name, value, _ := strings.Cut(variable, "=")
		family, rest, _ := strings.Cut(name, "_")
		switch {
		case name == "SBATCH_CLUSTERS":
			kept = append(kept, "SLURM_CLUSTERS="+value)
		case family == "SQUEUE", family == "SCANCEL":
		case family == "SLURM" && !slices.Contains([]string{"CONF", "CONF_SERVER", "CLUSTERS", "JWT"}, rest) && !strings.HasPrefix(rest, "SACK_"):
		case family == "SBATCH" && slices.Contains([]string{"ARRAY_INX", "WAIT", "ERROR", "INPUT"}, rest):
		default:
			kept = append(kept, variable)
		}
	}
	return kept
}

// commandTimeout ends a command that hangs on a controller that does not answer.
const commandTimeout = 2 * time.Minute

// call runs a command, which inherits the file if there is one.
func call(ctx context.Context, inherit *os.File, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var stdout bytes.Buffer
	stderr := complaints{stop: cancel}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = environment(os.Environ()), &stdout, &stderr, 100*time.Millisecond
	if inherit != nil {
		cmd.ExtraFiles = []*os.File{inherit}
	}
	if err := cmd.Run(); err != nil {
		said := strings.Join(strings.Split(strings.TrimSpace(string(stderr.text)), "\n"), "; ")
		if ctx.Err() != nil {
			err = fmt.Errorf("timed out: %w", err)
		}
		return "", fmt.Errorf("%s", cmp.Or(said, name+": "+err.Error()))
	}
	return stdout.String(), nil
}

// complaints collects a command's stderr. When the controller holds MaxJobCount
// jobs sbatch retries for minutes, though a smaller array might fit: that stops it.
type complaints struct {
	text []byte
	stop func()
}

func (c *complaints) Write(p []byte) (int, error) {
	if c.text = append(c.text, p...); bytes.Contains(c.text, []byte("sleeping and retrying")) {
		c.stop()
	}
	return len(p), nil
}

func mentions(err error, phrases ...string) bool {
	text := strings.ToLower(err.Error())
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// tooMany tells that sbatch might take fewer tasks, or take them later.
func tooMany(err error) bool {
	return mentions(err, "maxsubmit", "submitjob", "sleeping and retrying", "temporarily")
}

// unanswered tells that sbatch may or may not have submitted the array.
func unanswered(err error) bool {
	return mentions(err, "timed out", "unable to contact", "zero bytes", "connection re", "communication", "signal:")
}

// arrayLimit returns how many tasks an array may have, which is 0 if the cluster
// has no arrays. Indices start at 0, so the cap on the index is also one on the count.
func arrayLimit(ctx context.Context) int {
	const slurmDefault = 1001
	config, _ := call(ctx, nil, "scontrol", "show", "config") // Without it, sbatch's refusals teach the limit.
	var limits []int
	for _, match := range regexp.MustCompile(`(?m)(?:^MaxArraySize\s*=\s*|\bmax_array_tasks=)(\d+)`).FindAllStringSubmatch(config, -1) {
		if n, err := strconv.Atoi(match[1]); err == nil {
			limits = append(limits, n)
		}
	}
	if len(limits) == 0 {
		return slurmDefault
	}
	return slices.Min(limits)
}

// place names a task by its array's name, which is known before Slurm gives an id.
type place struct {
	array string
	index int
}

// entry is what the queue says of a task.
type entry struct{ id, state, reason string }

// ended counts an unknown state as alive, lest a task be submitted twice.
func (e entry) ended() bool {
	return slices.Contains([]string{
		"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
	}, e.state)
}

// readQueue lists the user's tasks, with those that ended in the last MinJobAge
// seconds. It names no ids, because squeue fails on one that it has forgotten.
func readQueue(ctx context.Context) (map[place]entry, error) {
	out, err := call(ctx, nil, "squeue", "--noheader", "--all", "--array", "--states=all",
		"--user="+strconv.Itoa(os.Getuid()), "--format=%F|%K|%T|%j|%r")
	if err != nil {
		return nil, err
	}
	queue := map[place]entry{}
	for line := range strings.Lines(out) {
		f := strings.SplitN(strings.TrimSpace(line), "|", 5)
		if len(f) < 5 || !strings.HasPrefix(f[3], namePrefix) {
			continue
		}
		at, e := place{array: f[3]}, entry{id: f[0], state: f[2], reason: f[4]}
		if at.index, err = strconv.Atoi(f[1]); err == nil {
			e.id += "_" + f[1]
		} else if _, taken := queue[at]; taken || e.ended() && f[1] != "N/A" {
			continue // the rest of a cancelled array
		}
		if e.state != "REVOKED" { // a federation's spare copy
			queue[at] = e
		}
	}
	return queue, nil
}

// Quote joins the words so that a shell reads the same words back.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || strings.ContainsAny(word, " \t\n'\"\\$`*?[]{}()<>|&;#~!") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
