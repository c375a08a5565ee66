// Package slurm has units of work done by the tasks of Slurm arrays. It knows
// nothing of what they compute. It needs sbatch, squeue, scancel and a folder
// that all nodes share, and no accounting database.
package slurm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrSetup is matched by the errors that other options or another machine would cure.
var ErrSetup = errors.New("the cluster cannot run this as it is set up")

type setupError struct{ error }

func (setupError) Is(target error) bool { return target == ErrSetup }

// Cluster says how tasks are submitted.
type Cluster struct {
	Options Options
	// Dir is an absolute path that all nodes share. It receives a copy of the
	// running program, and a folder for each array.
	Dir string
	// Args, and then an array's folder, make the program call OpenTask.
	Args []string
	// Env holds NAME=value for the tasks.
	Env []string
	Log io.Writer

	pace pace
}

// pace holds the times to wait. Tests shorten them.
type pace struct {
	// The pause between two looks at the queue grows from first to last.
	first, last time.Duration
	// settle is how long a task must stay ended, since a requeue may follow.
	settle time.Duration
	// lag is how late a file may show: NFS keeps a folder's attributes for up to a minute.
	lag time.Duration
	// outage is how long Slurm may fail to answer, or refuse for want of room.
	outage time.Duration
	// barred is how long a task must show that it can never start, since
	// Slurm's reasons may lag behind a change of its limits or accounts.
	barred time.Duration
}

// Unit is a piece of work whose result a task leaves in a shared store.
type Unit struct {
	// ID is the same in every process that wants the same result.
	ID   string
	Name string
	// Recipe and Order tell the task what to do. Many units share a Recipe.
	Recipe, Order json.RawMessage
	// Units of one Group, unless it is empty, are cheaper in one task. They have the same Recipe.
	Group string
	// Bytes estimates the memory of a task that does only this unit.
	Bytes float64
	// After must succeed before this unit is submitted.
	After *Unit
	// Collect takes the result from the store, if it is there. A unit without
	// one is a stage, which runs only for the sake of units that come after it.
	Collect func() bool
	// Redo means that a result from before the unit's task does not count.
	Redo bool
	// Fail receives the cause if there will be no result.
	Fail func(cause string)

	task    *task // nil unless the unit is in the queue
	ended   bool
	failure string
	losses  int // tasks that ended without a word of it
	doubled int // how often its memory has been doubled
	// alone tells that it may have ended its last task, and must not take others along again.
	alone bool
}

const (
	// A larger group would trade too much of the cluster's width for its saving.
	groupSize = 8
	// attempts is how often a unit is submitted before it counts as failed.
	attempts = 3
)

// Check refuses options, or a folder, that cannot work.
func (c Cluster) Check() error {
	if strings.ContainsAny(c.Dir, "\\\n") && filepath.Separator == '/' {
		return fmt.Errorf("sbatch cannot name a log in %q; give a -cache without a backslash or a line break", c.Dir)
	}
	return c.Options.Check()
}

// Run returns when each unit has been collected or has failed. It adopts the
// tasks in the queue that do the same units, whoever submitted them. If ctx ends
// or the setup is wrong it cancels its tasks; if Slurm stops answering it leaves them.
func (c Cluster) Run(ctx context.Context, units []*Unit) error {
	if len(units) == 0 {
		return nil
	}
	c.pace = cmp.Or(c.pace, pace{
		first: 500 * time.Millisecond, last: 30 * time.Second, settle: 2 * time.Second,
		lag: 90 * time.Second, outage: 30 * time.Minute, barred: time.Minute,
	})
	program, err := snapshot(c.Dir)
	if err != nil {
		return fmt.Errorf("copying this program to %s for the tasks: %w", c.Dir, err)
	}
	r, err := c.newRun(ctx, program, units)
	if err != nil {
		return err
	}
	defer r.lock.Close() //nolint:errcheck // it is empty
	err = r.follow(ctx)
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	if err != nil && !errors.Is(err, errOutage) {
		r.cancel(ctx)
	}
	return err
}

// Options are what each task asks of Slurm. An empty one is left to the cluster.
type Options struct {
	Partition, Account, Time string
	// Memory is by default an estimate for each task. "none" leaves it to the cluster.
	Memory string
	// CPUs is 1 by default.
	CPUs int
	// Extra holds further options of sbatch, each as --name or --name=value.
	Extra []string
}

// Check refuses what sbatch would misread, or what would hide the tasks from us.
func (o Options) Check() error {
	if o.CPUs < 0 {
		return fmt.Errorf("-slurm-cpus is %d; give 1 or more", o.CPUs)
	}
	if !regexp.MustCompile(`^((\d+-)?\d+(:\d+){0,2}|(?i:unlimited|infinite))?$`).MatchString(o.Time) {
		return fmt.Errorf("-slurm-time is %q; give minutes, hours:minutes:seconds or days-hours, as in 90, 1:30:00 or 2-0", o.Time)
	}
	if !regexp.MustCompile(`^(?i:none|\d+([KMGT]B?)?)?$`).MatchString(o.Memory) {
		return fmt.Errorf("-slurm-memory is %q; give a whole number and K, M, G or T, as in 8G, or none", o.Memory)
	}
	for _, option := range o.Extra {
		if err := checkExtra(option); err != nil {
			return fmt.Errorf("-slurm-option %s: %w", option, err)
		}
	}
	return nil
}

func checkExtra(option string) error {
	name, _, _ := strings.Cut(option, "=")
	if !regexp.MustCompile(`^--[a-z][a-z-]*$`).MatchString(name) {
		return errors.New("give one long option of sbatch, as in --qos=high")
	}
	// sbatch takes any prefix of a name.
	names := func(full string) bool { return strings.HasPrefix(full, name) }
	for _, own := range [][2]string{
		{"--partition", "-slurm-partition"}, {"--account", "-slurm-account"}, {"--time", "-slurm-time"},
		{"--mem", "-slurm-memory"}, {"--cpus-per-task", "-slurm-cpus"}, {"--clusters", "$SLURM_CLUSTERS, which squeue and scancel read too"},
	} {
		if names(own[0]) {
			return fmt.Errorf("give it as %s", own[1])
		}
	}
	if slices.ContainsFunc([]string{
		"--array", "--job-name", "--output", "--error", "--open-mode", "--chdir", "--nodes", "--ntasks",
		"--wait", "--wrap", "--parsable", "--quiet", "--test-only", "--help", "--usage", "--version",
	}, names) {
		return fmt.Errorf("the tasks could not be followed with %s; leave it out", name)
	}
	return nil
}

func (o Options) severalPartitions() bool {
	return strings.Contains(cmp.Or(o.Partition, os.Getenv("SBATCH_PARTITION")), ",")
}

func (o Options) cpus() int { return max(o.CPUs, 1) }

// estimates tells whether the memory is ours to choose. sbatch takes only one
// of --mem, --mem-per-cpu and --mem-per-gpu.
func (o Options) estimates() bool {
	return o.Memory == "" && !slices.ContainsFunc(o.Extra, func(option string) bool { return strings.HasPrefix(option, "--mem-per") })
}

// resources returns sbatch's options for a task that is thought to need so many GiB.
func (o Options) resources(gib int) []string {
	args := []string{"--nodes=1", "--ntasks=1", "--cpus-per-task=" + strconv.Itoa(o.cpus())}
	memory := o.Memory
	if o.estimates() {
		memory = strconv.Itoa(gib) + "G"
	} else if strings.EqualFold(memory, "none") {
		memory = ""
	}
	for _, option := range [][2]string{{"--mem", memory}, {"--partition", o.Partition}, {"--account", o.Account}, {"--time", o.Time}} {
		if option[1] != "" {
			args = append(args, option[0]+"="+option[1])
		}
	}
	return append(args, o.Extra...)
}
