package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

// Sweep are all that a sweep found.
type Sweep struct {
	Grid config.Grid
	// Base is the experiment before any swept key is set.
	Base *config.Experiment
	// Datasets and Methods are the selected ones of Base.
	Datasets   []config.Dataset
	Methods    []config.Method
	Provenance result.Provenance
	Points     []SweepPoint // in the order of the grid
}

// SweepPoint is what one setting of the swept keys found.
type SweepPoint struct {
	Runs int
	Data []result.Data
	Jobs []result.Job
}

func (p SweepPoint) data(id string) result.Data {
	if i := slices.IndexFunc(p.Data, func(d result.Data) bool { return d.ID == id }); i >= 0 {
		return p.Data[i]
	}
	return result.Data{}
}

// cell returns the jobs of a method on a data set, by run.
func (p SweepPoint) cell(c result.Cell) []result.Job {
	var jobs []result.Job
	for _, j := range p.Jobs {
		if j.Dataset == c.Dataset && j.Method == c.Method {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// sample summarises a metric over the runs that have it, multiplied by scale.
func (p SweepPoint) sample(c result.Cell, metric string, scale float64) result.Sample {
	var values []float64
	for _, j := range p.cell(c) {
		for _, m := range j.Metrics {
			if m.Name == metric {
				values = append(values, scale*m.Value)
			}
		}
	}
	mean, sd := stat.MeanStdDev(values, nil)
	return result.Sample{N: len(values), Mean: mean, SD: sd}
}

// moves tells for each axis whether it changes the jobs of a cell anywhere.
func (r Sweep) moves(c result.Cell) []bool {
	moved := make([]bool, len(r.Grid))
	for axis := range r.Grid {
		for point := 0; point < len(r.Points) && !moved[axis]; point++ {
			first := point - r.Grid.Step(point, axis)*r.Grid.Stride(axis)
			moved[axis] = !slices.EqualFunc(r.Points[point].cell(c), r.Points[first].cell(c), func(a, b result.Job) bool { return a.Key == b.Key })
		}
	}
	return moved
}

// repeats tells whether a point differs from an earlier one only on axes that move nothing.
func (r Sweep) repeats(point int, moved []bool) bool {
	for axis, moves := range moved {
		if !moves && r.Grid.Step(point, axis) > 0 {
			return true
		}
	}
	return false
}

// score is a metric as tables and charts show it.
type score struct {
	split, metric, title string
	scale                float64
	digits               int
}

// scores returns the main metric on validation data, and on test data.
func (r Sweep) scores() []score {
	name := r.Base.Task.Metric
	test := score{"Test", name, r.Base.Task.Noun, 1, 4}
	if r.Base.Published.Unit == config.Percent {
		test.title, test.scale, test.digits = test.title+", %", 100, 2
	}
	validation := test
	validation.split, validation.metric = "Validation", "validation_"+name
	return []score{validation, test}
}

func (r Sweep) heading() string {
	keys := make([]string, len(r.Grid))
	for axis, a := range r.Grid {
		keys[axis] = a.Key
	}
	heading := r.Base.Name + ": sweep of " + strings.Join(keys, " × ")
	if r.Base.Quick {
		heading += ", quick settings"
	}
	return heading
}

func (r Sweep) title(d config.Dataset) string {
	if slices.ContainsFunc(r.Points, func(p SweepPoint) bool { return p.data(d.ID).Origin == result.StandIn }) {
		return d.Title + ", stand-in data"
	}
	return d.Title
}

// CSV has a row for each metric of each job of each point. A job that failed,
// or had no data, has one row with no value.
func (r Sweep) CSV() []byte {
	header := []string{"experiment"}
	for _, a := range r.Grid {
		header = append(header, a.Key)
	}
	rows := [][]string{append(header, "dataset", "method", "run", "metric", "value", "failure")}
	for point, p := range r.Points {
		start := []string{input.AsText(r.Base.Name)}
		for axis := range r.Grid {
			value := r.Grid.Value(point, axis)
			if math.IsNaN(config.NumberOf(value)) {
				value = input.AsText(value)
			}
			start = append(start, value)
		}
		for _, j := range r.sortedJobs(p) {
			job := slices.Concat(start, []string{input.AsText(j.Dataset), input.AsText(j.Method), strconv.Itoa(j.Run)})
			if j.Failure != "" {
				cause := input.AsText(strings.Join(strings.Fields(j.Failure), " "))
				rows = append(rows, append(job, r.Base.Task.Metric, "", cause))
				continue
			}
			for _, m := range slices.SortedFunc(slices.Values(j.Metrics), func(a, b result.Metric) int { return cmp.Compare(a.Name, b.Name) }) {
				rows = append(rows, slices.Concat(job, []string{input.AsText(m.Name), strconv.FormatFloat(m.Value, 'g', -1, 64), ""}))
			}
		}
	}
	return input.CSV(rows)
}

// sortedJobs counts the jobs that had no data as failed ones.
func (r Sweep) sortedJobs(p SweepPoint) []result.Job {
	jobs := slices.Clone(p.Jobs)
	for _, d := range p.Data {
		for run := 1; run <= p.Runs && d.Missing != ""; run++ {
			for _, m := range config.On(d.ID, r.Methods) {
				jobs = append(jobs, result.Job{Dataset: d.ID, Method: m.ID, Run: run, Failure: "not-run: " + d.Missing})
			}
		}
	}
	slices.SortFunc(jobs, func(a, b result.Job) int {
		return cmp.Or(cmp.Compare(a.Dataset, b.Dataset), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Run, b.Run))
	})
	return jobs
}
