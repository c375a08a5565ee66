package experiments

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/slurm"
	"github.com/highorder/highorder/internal/dense"
)

func currentBuild() (runner.Build, error) {
	set, err := dense.Active()
	if err != nil {
		return runner.Build{}, inputError{err}
	}
	code, features, err := runner.Versions()
	return runner.Build{Code: code, Features: features, Libraries: libraries(), Kernels: set, Forced: os.Getenv(dense.Variable)}, err
}

// libraries names the versions of those that decode or compute. A program that
// imports this module may raise or replace them without touching our go.mod.
func libraries() (versions string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	deciding := []string{"github.com/esimov/pigo", "golang.org/x/image", "golang.org/x/text"}
	for _, m := range info.Deps {
		if slices.Contains(deciding, m.Path) {
			used := cmp.Or(m.Replace, m)
			versions += " " + used.Path + "@" + used.Version
		}
	}
	return versions
}

func provenance(b runner.Build, e entry, o Options) result.Provenance {
	return result.Provenance{Code: b.Code, Go: runtime.Version(), CPU: cpuName(), Kernels: b.Kernels, Command: command(e, o)}
}

// cpuName is the model name where Linux tells it, and the platform in any case.
func cpuName() string {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	info, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		return platform
	}
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name) + " (" + platform + ")"
		}
	}
	return platform
}

// command makes the same rows again. It leaves out the flags that change no
// number, and with them this machine's folders for data, cache and results.
func command(e entry, o Options) string {
	args := slices.Concat([]string{"reproduce"}, e.flag)
	if o.Quick {
		args = append(args, "-quick")
	}
	if o.AllowExec {
		args = append(args, "-allow-exec")
	}
	if o.Seed != nil {
		args = append(args, "-seed", strconv.FormatUint(*o.Seed, 10))
	}
	for _, set := range o.Set {
		args = append(args, "-set", set)
	}
	for _, axis := range o.Sweep {
		args = append(args, "-sweep", axis)
	}
	if len(o.Datasets) > 0 {
		args = append(args, "-datasets", strings.Join(o.Datasets, ","))
	}
	if len(o.Methods) > 0 {
		args = append(args, "-methods", strings.Join(o.Methods, ","))
	}
	if len(o.Models) > 0 {
		return slurm.Quote(args...) + " # from a Go program with models of its own"
	}
	return slurm.Quote(args...)
}

const module = "github.com/highorder/highorder"

// Version prints on o.Stdout the release, and all that a result depends on
// besides its config and data, in the words of a result folder's manifest.
func Version(o Options) error {
	build, err := currentBuild()
	if err != nil || o.Stdout == nil {
		return err
	}
	info, _ := debug.ReadBuildInfo()
	table := tabwriter.NewWriter(o.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "highorder\t%s\n", release(info))
	fmt.Fprintf(table, "code\t%s\n", build.Code)
	fmt.Fprintf(table, "go\t%s\n", runtime.Version())
	fmt.Fprintf(table, "libraries\t%s\n", strings.TrimSpace(build.Libraries))
	fmt.Fprintf(table, "cpu\t%s\n", cpuName())
	fmt.Fprintf(table, "kernels\t%s\n", build.Kernels)
	return table.Flush()
}

// release is the module's version, whether it is the program or a library of one.
func release(info *debug.BuildInfo) string {
	if info != nil {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module && strings.HasPrefix(m.Version, "v") {
				return m.Version
			}
		}
	}
	return "(no release number: built by go run, or outside git)"
}
