package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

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
