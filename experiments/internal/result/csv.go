package result

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
)

const restoreAdvice = "restore the file, or run the whole experiment again"

// number prints x to so many significant digits, or exactly if digits is -1.
// NaN is an empty field.
func number(x float64, digits int) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

func parseFinite(column, s string) (float64, error) {
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%s %q is not a finite number", column, s)
	}
	return x, nil
}

// cellTable builds a CSV file whose rows start with experiment, dataset and method.
type cellTable struct {
	experiment string
	rows       [][]string
}

func newCellTable(experiment, header string) *cellTable {
	return &cellTable{experiment, [][]string{strings.Split(header, ",")}}
}

func (s *cellTable) add(c Cell, fields ...string) {
	s.rows = append(s.rows, append([]string{input.AsText(s.experiment), input.AsText(c.Dataset), input.AsText(c.Method)}, fields...))
}

// Sheet is a table of results, as it was written or as a spreadsheet saved it again.
// Its columns are found by name.
type Sheet struct{ *input.Table }

// ReadSheet drops repeats of the header, which files that were joined have.
func ReadSheet(path string) (Sheet, error) {
	t, err := input.ReadTable(path, input.TableOptions{})
	if err == nil {
		t.Rows = slices.DeleteFunc(t.Rows, func(row input.Row) bool { return slices.Equal(row.Cells, t.Header) })
	}
	return Sheet{t}, err
}

// Has tells whether there is such a column.
func (s Sheet) Has(name string) bool {
	_, ok := s.Column(name)
	return ok
}

// Require refuses a header that lacks one of the names, or has any name twice.
func (s Sheet) Require(remedy string, names ...string) error {
	if s.Header == nil {
		return s.Fault(0, remedy, "the table has no header")
	}
	for _, name := range names {
		if !s.Has(name) {
			return s.Fault(s.HeaderLine, remedy, "the header has no column %q", name)
		}
	}
	for i, name := range s.Header {
		if first, _ := s.Column(name); first != i && name != "" {
			return s.Fault(s.HeaderLine, "rename one", "two columns are named %q", name)
		}
	}
	return nil
}

// Text is empty if there is no such column.
func (s Sheet) Text(row input.Row, name string) string {
	if i, ok := s.Column(name); ok {
		return row.Cells[i]
	}
	return ""
}

// Value reads a number whose square is finite.
func (s Sheet) Value(row input.Row, name string) (float64, error) {
	column, _ := s.Column(name)
	x, err := s.Number(row, column)
	if math.Abs(x) > 1e100 {
		return 0, s.Fault(row.Line, "mend it", "the %s %g is too large to be a result", name, x)
	}
	return x, err
}

// Count reads a whole number, 0 or more.
func (s Sheet) Count(row input.Row, name string) (int, error) {
	x, err := s.Value(row, name)
	if x < 0 || x > math.MaxInt32 || x != math.Trunc(x) {
		return 0, s.Fault(row.Line, "give a whole number, 0 or more", "%s is %s", name, s.Text(row, name))
	}
	return int(x), err
}

// readCellTable calls add with each row of a cellTable, and its cell.
func readCellTable(path, header string, add func(Sheet, input.Row, Cell) error) error {
	s, err := ReadSheet(path)
	if err == nil {
		err = s.Require("name the columns "+header, strings.Split(header, ",")...)
	}
	for i := 0; err == nil && i < len(s.Rows); i++ {
		err = add(s, s.Rows[i], Cell{s.Text(s.Rows[i], "dataset"), s.Text(s.Rows[i], "method")})
	}
	if fault, ok := errors.AsType[*input.Error](err); ok {
		fault.Remedy = restoreAdvice
	}
	return err
}

// eachRecord calls record for each row below the header, and reuses the slice.
func eachRecord(name string, text []byte, header string, record func([]string) error) error {
	r := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte(input.ByteOrderMark))))
	r.ReuseRecord = true
	if got, err := r.Read(); err != nil || !slices.Equal(got, strings.Split(header, ",")) {
		return fmt.Errorf("%s:1: the header is not %s", name, header)
	}
	for {
		fields, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := record(fields); err != nil {
			line, _ := r.FieldPos(0)
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
}

const (
	runsHeader     = "experiment,dataset,method,run,metric,value"
	learningHeader = "experiment,dataset,method,run,epoch,loss,validation"
	// learningDigits is ample for a plot, and halves the file.
	learningDigits = 6
)

func (f *Folder) runsCSV() []byte {
	s := newCellTable(f.Config.Name, runsHeader)
	for _, j := range f.Jobs {
		for _, m := range j.SortedMetrics() {
			s.add(j.cell(), strconv.Itoa(j.Run), input.AsText(m.Name), number(m.Value, -1))
		}
	}
	return input.CSV(s.rows)
}

func readRuns(dir string, jobs map[jobID]*Job) error {
	return readJobRows(filepath.Join(dir, runsFile), runsHeader, jobs, func(s Sheet, row input.Row, j *Job) error {
		name := s.Text(row, "metric")
		if _, ok := j.Value(name); ok {
			return s.Fault(row.Line, "", "a second %s for %s, run %d", name, j.cell(), j.Run)
		}
		value, err := s.Value(row, "value")
		if j.Failure == "" {
			j.Metrics = append(j.Metrics, Metric{name, value})
		}
		return err
	})
}

func (f *Folder) learningCSV() []byte {
	s := newCellTable(f.Config.Name, learningHeader)
	for _, j := range f.Jobs {
		for i, e := range j.Learning {
			s.add(j.cell(), strconv.Itoa(j.Run), strconv.Itoa(i+1), number(e.Loss, learningDigits), number(e.Validation, learningDigits))
		}
	}
	return input.CSV(s.rows)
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
