package result

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/input"
)

const (
	runsHeader     = "experiment,dataset,method,run,metric,value"
	learningHeader = "experiment,dataset,method,run,epoch,loss,validation"
	// learningDigits is ample for a plot, and halves the file.
	learningDigits = 6
)

func (f *Folder) writeRuns(dir string) error {
	s := newCellTable(f.Config.Name, runsHeader)
	byName := func(a, b Metric) int { return cmp.Compare(a.Name, b.Name) }
	for _, j := range f.Jobs {
		for _, m := range slices.SortedFunc(slices.Values(j.Metrics), byName) {
			s.add(j.cell(), strconv.Itoa(j.Run), input.AsText(m.Name), number(m.Value, -1))
		}
	}
	return s.write(filepath.Join(dir, runsFile))
}

func readRuns(dir string, jobs map[jobID]*Job) error {
	return readJobRows(filepath.Join(dir, runsFile), runsHeader, jobs, func(s Sheet, row input.Row, j *Job) error {
		name := s.Text(row, "metric")
		if slices.ContainsFunc(j.Metrics, func(m Metric) bool { return m.Name == name }) {
			return s.Fault(row.Line, "", "a second %s for %s, run %d", name, j.cell(), j.Run)
		}
		value, err := s.Value(row, "value")
		if j.Failure == "" {
			j.Metrics = append(j.Metrics, Metric{name, value})
		}
		return err
	})
}

func (f *Folder) writeLearning(dir string) error {
	s := newCellTable(f.Config.Name, learningHeader)
	for _, j := range f.Jobs {
		for i, e := range j.Learning {
			s.add(j.cell(), strconv.Itoa(j.Run), strconv.Itoa(i+1), number(e.Loss, learningDigits), number(e.Validation, learningDigits))
		}
	}
	return s.write(filepath.Join(dir, learningFile))
}

func readLearning(dir string, jobs map[jobID]*Job) error {
	return readJobRows(filepath.Join(dir, learningFile), learningHeader, jobs, func(s Sheet, row input.Row, j *Job) (err error) {
		if got, want := s.Text(row, "epoch"), strconv.Itoa(len(j.Learning)+1); got != want {
			return s.Fault(row.Line, "", "epoch %q where %s is due", got, want)
		}
		point := func(name string) float64 { // It is empty or infinite where training diverged.
			x, bad := strconv.ParseFloat(cmp.Or(s.Text(row, name), "NaN"), 64)
			if bad != nil && err == nil {
				x, err = s.Value(row, name)
			}
			return x
		}
		j.Learning = append(j.Learning, Epoch{point("loss"), point("validation")})
		return err
	})
}

// readJobRows skips the rows of other jobs: nothing vouches for a row that the manifest lacks.
func readJobRows(path, header string, jobs map[jobID]*Job, add func(Sheet, input.Row, *Job) error) error {
	return readCellTable(path, header, func(s Sheet, row input.Row, c Cell) error {
		run, err := s.Count(row, "run")
		if j := jobs[jobID{c, run}]; j != nil && err == nil {
			return add(s, row, j)
		}
		return err
	})
}
