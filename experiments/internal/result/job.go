package result

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
)

// Job is the outcome of one method on one run of one data set.
type Job struct {
	Dataset string
	Method  string
	Run     int // from 1
	// Key is the job's cache key. Rows with equal keys are interchangeable.
	Key string

	Metrics []Metric
	// Scores is the content of scores/<dataset>/<method>/<run>.csv.
	Scores []byte
	// Files go to artifacts/<dataset>/<method>/<run>/. A Folder's jobs have the
	// names alone; Folder.File reads the content.
	Files []File
	// Model is the path of the job's saved model, if it has one: in a Batch the
	// file to copy to models/<dataset>/<method>/<run>.model, and in a Folder that copy.
	Model string
	// Learning holds one point per training epoch, for methods that have epochs.
	Learning []Epoch
	Seconds  float64
	// Failure is the cause if the job failed, and then there are no metrics.
	Failure string
}

// Cause is the first line of the job's Failure, which says what went wrong.
// The rest, such as the end of a program's stderr, is for the log.
func (j Job) Cause() string {
	cause, _, _ := strings.Cut(strings.TrimSpace(j.Failure), "\n")
	return cause
}

// Value returns one of the job's metrics, if it has it.
func (j Job) Value(metric string) (float64, bool) {
	m, ok := find(j.Metrics, func(m Metric) bool { return m.Name == metric })
	return m.Value, ok
}

// SortedMetrics returns the metrics by name, as the CSV files list them.
func (j Job) SortedMetrics() []Metric {
	return slices.SortedFunc(slices.Values(j.Metrics), func(a, b Metric) int { return cmp.Compare(a.Name, b.Name) })
}

// Metric is one row of runs.csv.
type Metric struct {
	Name  string
	Value float64
}

// Epoch is one point of a learning curve.
type Epoch struct {
	Loss float64
	// Validation is the experiment's main metric on validation data.
	Validation float64
}

// Origin says how close a data set is to the paper's.
type Origin string

// The values of summary.csv's data column.
const (
	Original  Origin = "original"
	Rebuilt   Origin = "rebuilt"
	StandIn   Origin = "stand-in"
	Synthetic Origin = "synthetic"
)

// Data describes one data set as a run found it.
type Data struct {
	ID     string `json:"id"`
	Origin Origin `json:"origin,omitempty"`
	// Note says in a few words which variant was read, or how it was made.
	Note string `json:"note,omitempty"`
	// Checksum is the SHA-256 of the content that the jobs depend on.
	Checksum string `json:"checksum,omitempty"`
	// Missing says how to get the data if it is not here. Its rows are then not-run.
	Missing string `json:"missing,omitempty"`
	// Splits holds the content of splits/<dataset>/<run>.csv, the first run first.
	Splits [][]byte `json:"-"`
}

// Cell names one method on one data set.
type Cell struct {
	Dataset, Method string
}

func (c Cell) String() string { return c.Method + " on " + c.Dataset }

func (c Cell) compare(d Cell) int {
	return cmp.Or(cmp.Compare(c.Dataset, d.Dataset), cmp.Compare(c.Method, d.Method))
}

type jobID struct {
	Cell
	run int
}

func (j Job) cell() Cell { return Cell{j.Dataset, j.Method} }
func (j Job) id() jobID  { return jobID{j.cell(), j.Run} }

// CompareJobs orders by data set, method and run.
func CompareJobs(a, b Job) int { return cmp.Or(a.cell().compare(b.cell()), cmp.Compare(a.Run, b.Run)) }

func (j Job) scoresPath() string {
	return filepath.Join("scores", j.Dataset, j.Method, strconv.Itoa(j.Run)+".csv")
}

func (j Job) splitsPath() string {
	return filepath.Join("splits", j.Dataset, strconv.Itoa(j.Run)+".csv")
}

func (j Job) modelPath() string {
	return filepath.Join("models", j.Dataset, j.Method, strconv.Itoa(j.Run)+".model")
}

func (j Job) filePath(name string) string {
	return filepath.Join("artifacts", j.Dataset, j.Method, strconv.Itoa(j.Run), name)
}

// pathsOf lists the files that stay in the folder for as long as the jobs do.
// Write deletes no other kind of file.
func pathsOf(jobs ...Job) (paths []string) {
	for _, j := range jobs {
		paths = append(paths, j.splitsPath())
		if j.Failure != "" {
			continue
		}
		paths = append(paths, j.scoresPath())
		if j.Model != "" {
			paths = append(paths, j.modelPath())
		}
		for _, file := range j.Files {
			paths = append(paths, j.filePath(file.Name))
		}
	}
	return paths
}

// Among returns the jobs of the cell.
func (c Cell) Among(jobs []Job) (own []Job) {
	for _, j := range jobs {
		if j.cell() == c {
			own = append(own, j)
		}
	}
	return own
}

// among returns the job that has the cell and the run of j.
func (j Job) among(jobs []Job) (Job, bool) {
	return find(jobs, func(k Job) bool { return k.id() == j.id() })
}

func (j Job) isAmong(jobs []Job) bool {
	_, ok := j.among(jobs)
	return ok
}

// cells lists every cell of the config, whether it was run or not.
func (f *Folder) cells() []Cell {
	var cells []Cell
	for _, d := range f.Config.Datasets {
		for _, m := range config.On(d.ID, f.Config.Methods) {
			cells = append(cells, Cell{d.ID, m.ID})
		}
	}
	slices.SortFunc(cells, Cell.compare)
	return cells
}
