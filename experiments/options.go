package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/fetch"
)

// Options say what to run and where. The zero value runs everything, in
// silence, with the folders that the command uses.
type Options struct {
	// Quick applies the config's quick overrides.
	Quick bool
	// Set overrides config keys, each as "dotted.path=value".
	Set []string
	// Sweep runs one experiment at every combination of some keys' values, each
	// key as "dotted.path=a,b,c". The results go to a folder of their own under
	// Out/sweep/<experiment>/.
	Sweep []string
	// Seed, unless nil, replaces the config's base seed.
	Seed *uint64
	// Methods and Datasets select a subset by id; empty means all. Rows that
	// the result folder already holds for the same settings stay.
	Methods, Datasets []string

	// Jobs is how many jobs run at once; 0 means runtime.GOMAXPROCS. It
	// changes no result.
	Jobs int
	// Memory is the bytes that the jobs should keep to; 0 means all that the
	// process may use, which it cannot raise. A job waits until its estimate
	// fits, but one always runs. It changes no result.
	Memory int64
	// Force runs jobs that the cache already holds.
	Force bool
	// DryRun lists the jobs on Stdout, runs none and writes no results.
	DryRun bool
	// Strict makes it an error if a row is below or incomplete, or a claim fails.
	Strict bool
	// SaveModels writes models/<dataset>/<method>/<run>.model for Predict, and
	// runs again the jobs that were cached without one. It changes no result.
	SaveModels bool
	// Fetch downloads the missing data of the selected data sets into Data,
	// except in a dry run or if $REPRODUCE_OFFLINE is set. A data set whose
	// download fails is not run.
	Fetch bool
	// AllowExec lets methods with the model "command" run their programs.
	AllowExec bool
	// Models are models of your own, which a config may then name.
	Models []Model
	// Slurm, unless nil, runs the jobs on a cluster. It changes no result.
	Slurm *Slurm

	// Data is the data root: by default $REPRODUCE_DATA, else a folder in the
	// user's cache folder.
	Data string
	// Cache holds finished jobs: by default $REPRODUCE_CACHE, else a folder in
	// the user's cache folder.
	Cache string
	// Out receives one folder per experiment: by default "results", or
	// "results/quick" with Quick.
	Out string

	// Stdout receives tables, and Stderr progress. Nil discards them.
	Stdout, Stderr io.Writer
}

// Slurm says how to run jobs on a Slurm cluster, whose nodes must see the data
// and the cache under the same paths as this machine. An empty field is left to
// the cluster's default.
type Slurm struct {
	// Partition, Account and Time go to the options of sbatch of those names.
	Partition, Account, Time string
	// Memory is each task's, as "8G". By default it is estimated for each;
	// "none" leaves it to the cluster.
	Memory string
	// CPUs is each task's; 0 means 1.
	CPUs int
	// Options are further long options of sbatch, as "--qos=high".
	Options []string
	// TaskArgs is required. The tasks run a copy of the running program with these
	// arguments and then a folder, which the program must pass to RunSlurmTask.
	TaskArgs []string
}

// submissionsFolder is the part of the cache that runs on Slurm write to.
const submissionsFolder = "slurm"

func (o Options) withDefaults() (Options, error) {
	if o.Jobs < 0 {
		return o, inputError{fmt.Errorf("-jobs is %d; give a positive number, or 0 for every core", o.Jobs)}
	}
	if o.Memory < 0 {
		return o, inputError{fmt.Errorf("-memory is %d; give a size, or 0 for all that the process may use", o.Memory)}
	}
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	if o.Stdout == nil {
		o.Stdout = io.Discard
	}
	if o.Stderr == nil {
		o.Stderr = io.Discard
	}
	if o.Quick {
		o.Out = cmp.Or(o.Out, filepath.Join("results", "quick"))
	}
	o.Out = cmp.Or(o.Out, "results")
	// The default root may be absent, but a mistyped one would silently change the data.
	info, err := os.Stat(o.Data)
	toMake := errors.Is(err, fs.ErrNotExist) && o.downloads()
	if o.Data != "" && !toMake && (err != nil || !info.IsDir()) {
		return o, inputError{fmt.Errorf("-data %s is not a folder; check the path, or create it", o.Data)}
	}
	if o.Data, err = chooseFolder(o.Data, "data"); err != nil {
		return o, err
	}
	o.Cache, err = chooseFolder(o.Cache, "cache")
	return o, err
}

// chooseFolder resolves -data or -cache to an absolute path.
func chooseFolder(given, flag string) (string, error) {
	variable := "REPRODUCE_" + strings.ToUpper(flag)
	if dir := cmp.Or(given, os.Getenv(variable)); dir != "" {
		return filepath.Abs(dir)
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", inputError{fmt.Errorf("no default %s folder: %w; give -%s or set %s", flag, err, flag, variable)}
	}
	return filepath.Join(base, "highorder", flag), nil
}

func offline() bool {
	value := os.Getenv("REPRODUCE_OFFLINE")
	return value != "" && value != "0"
}

func (o Options) downloads() bool { return o.Fetch && !o.DryRun && !offline() }

func (o Options) dataEnv() dataset.Env {
	return dataset.Env{Root: o.Data, Cache: o.Cache, Offline: offline()}
}

// fetchEnv is dataEnv, with the means to download if o allows that.
func (o Options) fetchEnv() (env dataset.Env, err error) {
	env = o.dataEnv()
	if env.Fetch = o.downloads(); !env.Fetch {
		return env, nil
	}
	if env.Downloader, err = fetch.NewClient(os.Getenv("REPRODUCE_MIRROR")); err != nil {
		return env, inputError{fmt.Errorf("REPRODUCE_MIRROR: %w", err)}
	}
	return env, nil
}
