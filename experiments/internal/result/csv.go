package result

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
)

const (
	restoreAdvice = "restore the file, or run the whole experiment again"
)

// fromText undoes input.AsText.
func fromText(s string) string { return strings.TrimPrefix(s, "'") }

// number prints x to so many significant digits, or exactly if digits is -1.
// NaN is an empty field.
func number(x float64, digits int) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

func parseNumber(column, s string) (float64, error) {
	if s == "" {
		return math.NaN(), nil
	}
	x, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return 0, fmt.Errorf("%s %q is not a number", column, s)
	}
	return x, nil
}

func parseFinite(column, s string) (float64, error) {
	x, err := parseNumber(column, s)
	if err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
		return 0, fmt.Errorf("%s %q is not a finite number", column, s)
	}
	return x, err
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

func (s *cellTable) write(path string) error {
	return update(path, input.CSV(s.rows))
}

// readCellTable calls row with the cell and the remaining fields of each row of a cellTable.
func readCellTable(path, header string, row func(c Cell, fields []string) error) error {
	text, err := os.ReadFile(path)
	if err == nil {
		err = eachRecord(path, text, header, func(r []string) error {
			return row(Cell{fromText(r[1]), fromText(r[2])}, r[3:])
		})
	}
	if err != nil {
		return fmt.Errorf("%w; %s", err, restoreAdvice)
	}
	return nil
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
