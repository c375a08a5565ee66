package result

import (
	"cmp"
	"fmt"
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
	return readJobRows(filepath.Join(dir, runsFile), runsHeader, jobs, func(j *Job, fields []string) error {
		name := fromText(fields[0])
		if slices.ContainsFunc(j.Metrics, func(m Metric) bool { return m.Name == name }) {
			return fmt.Errorf("a second %s for %s, run %d", name, j.cell(), j.Run)
		}
		value, err := parseFinite("value", fields[1])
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
	return readJobRows(filepath.Join(dir, learningFile), learningHeader, jobs, func(j *Job, fields []string) error {
		if want := strconv.Itoa(len(j.Learning) + 1); fields[0] != want {
			return fmt.Errorf("epoch %q where %s is due", fields[0], want)
		}
		loss, err := parseNumber("loss", fields[1])
		if err != nil {
			return err
		}
		validation, err := parseNumber("validation", fields[2])
		j.Learning = append(j.Learning, Epoch{loss, validation})
		return err
	})
}

// readJobRows calls row with the job and the fields that follow `run`. It skips
// the rows of other jobs: nothing vouches for a row that the manifest lacks.
func readJobRows(path, header string, jobs map[jobID]*Job, row func(j *Job, fields []string) error) error {
	return readCellTable(path, header, func(c Cell, fields []string) error {
		run, err := strconv.Atoi(fields[0])
		if err != nil {
			return fmt.Errorf("run %q is not a whole number", fields[0])
		}
		if j := jobs[jobID{c, run}]; j != nil {
			return row(j, fields[1:])
		}
		return nil
	})
}
