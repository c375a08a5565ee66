package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/internal/portable"
)

// sample is what one side knows of one metric of one cell. SD is NaN if unknown.
type sample struct {
	result.Sample
	dataset, method, metric string          // as the file spells them
	runs                    map[int]float64 // nil if the file is a summary
	counted                 bool            // N is from the file, and is not 1 for want of a column
	step                    float64         // the values are rounded to this
	largest                 float64
	path                    string
	line                    int // of the largest value
}

// values lists the runs in order, or else the mean.
func (s *sample) values() []float64 {
	if s.runs == nil {
		return []float64{s.Mean}
	}
	var values []float64
	for _, run := range slices.Sorted(maps.Keys(s.runs)) {
		values = append(values, s.runs[run])
	}
	return values
}

func (s *sample) summarise() {
	values := s.values()
	s.N = len(values)
	s.Mean, s.SD = portable.MeanSD(values)
}

// reader reads a runs.csv or a summary.csv, whichever its columns show it to be.
type reader struct {
	result.Sheet
	side      *side
	value     string // "value" or "mean"
	precision map[string]precision
}

func readResults(path string) (*side, error) {
	t, err := result.ReadSheet(path)
	if err != nil {
		return nil, err
	}
	r := reader{Sheet: t, side: newSide(path), value: "mean", precision: map[string]precision{}}
	if r.Has("value") || r.Has("run") {
		r.value = "value"
	}
	if err := r.checkHeader(); err != nil {
		return nil, err
	}
	for _, name := range []string{r.value, "sd", "se"} {
		r.precision[name] = columnPrecision(t.Table, name)
	}
	for _, row := range t.Rows {
		if err := r.add(row); err != nil {
			return nil, err
		}
	}
	for _, e := range r.side.experiments {
		maps.DeleteFunc(e.samples, func(_ key, s *sample) bool { return s.N == 0 && s.runs == nil })
		for _, s := range e.samples {
			if s.runs != nil {
				s.summarise()
			}
		}
	}
	return r.side, nil
}

func (r reader) checkHeader() error {
	needed := []string{"dataset", "method", "metric", r.value}
	if r.value == "value" {
		needed = append(needed, "run")
	} else if r.Has("sd") || r.Has("se") {
		needed = append(needed, "n")
	}
	return r.Require("a runs.csv needs the columns dataset, method, run, metric and value, "+
		"and a summary.csv dataset, method, metric, n, mean and sd", needed...)
}

// text makes full-width letters plain.
func (r reader) text(row input.Row, name string) string {
	return norm.NFC.String(width.Fold.String(r.Text(row, name)))
}

func (r reader) add(row input.Row) error {
	for _, name := range []string{"experiment", "dataset", "method", "metric"} {
		if r.Has(name) && r.text(row, name) == "" {
			return r.Fault(row.Line, "fill it in, or delete the row", "the %s is empty", name)
		}
	}
	e := r.side.experiment(r.text(row, "experiment"))
	s := &sample{dataset: r.text(row, "dataset"), method: r.text(row, "method"), metric: r.text(row, "metric"), path: r.Path}
	s.counted = r.Has("run") || r.Has("n")
	k := key{newCell(s.dataset, s.method), strings.ToLower(s.metric)}
	earlier := e.samples[k]
	e.samples[k] = cmp.Or(earlier, s)
	if r.value == "value" {
		return r.addRun(row, e.samples[k])
	}
	if earlier != nil {
		return r.Fault(row.Line, "delete one of the two rows", "a second %s for %s on %s", s.metric, s.method, s.dataset)
	}
	if strings.EqualFold(r.text(row, "verdict"), "failed") {
		e.failures[k.cell] = cmp.Or(r.text(row, "note"), "a run failed")
	}
	return r.addSummary(row, s)
}

func (r reader) addRun(row input.Row, s *sample) error {
	run, err := r.Count(row, "run")
	if err != nil {
		return err
	}
	if _, twice := s.runs[run]; twice {
		return r.Fault(row.Line, "delete one of the two rows", "a second %s for %s on %s, run %d", s.metric, s.method, s.dataset, run)
	}
	if s.runs == nil {
		s.runs = map[int]float64{}
	}
	s.runs[run], err = r.measure(row, s)
	return err
}

// addSummary leaves N at 0 for a row without a result, such as a cited one.
func (r reader) addSummary(row input.Row, s *sample) (err error) {
	n := 1
	if isBlank(r.text(row, "mean")) && isBlank(r.text(row, "n")) {
		return nil
	}
	if r.Has("n") {
		if n, err = r.Count(row, "n"); err != nil || n == 0 {
			return err
		}
	}
	if s.Mean, err = r.measure(row, s); err != nil {
		return err
	}
	s.N, s.SD = n, math.NaN()
	spread, scale := "sd", 1.0
	if isBlank(r.text(row, spread)) {
		spread, scale = "se", math.Sqrt(float64(n))
	}
	if n == 1 || isBlank(r.text(row, spread)) {
		return nil
	}
	x, err := r.Value(row, spread)
	if err == nil && x < 0 {
		return r.Fault(row.Line, "mend it", "the %s is negative", spread)
	}
	// The largest spread that rounds to x: an sd of 0.00 is no proof of no noise.
	s.SD = (x + r.precision[spread].step(x)/2) * scale
	return err
}

// isBlank knows how pandas, R and spreadsheets write a missing number.
func isBlank(cell string) bool {
	return slices.Contains([]string{"", "nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-"}, strings.ToLower(cell))
}

// measure reads the row's value, and notes its size and rounding in s.
func (r reader) measure(row input.Row, s *sample) (float64, error) {
	x, err := r.Value(row, r.value)
	if s.line == 0 || x > s.largest {
		s.largest, s.line = x, row.Line
	}
	s.step = max(s.step, r.precision[r.value].step(x))
	return x, err
}

// precision is the most that any number of a column shows, in decimals and in
// significant digits. One number cannot tell it, as writers drop final zeros.
type precision struct {
	finest float64 // the smallest place value of a last digit
	digits int
}

func columnPrecision(t *input.Table, name string) precision {
	p := precision{finest: 1}
	column, ok := t.Column(name)
	if !ok {
		return p
	}
	for _, row := range t.Rows {
		x, err := t.Number(row, column)
		step := input.Step(row.Cells[column])
		if err != nil || step == 0 || math.IsInf(step, 0) {
			continue
		}
		if p.finest = min(p.finest, step); x != 0 {
			p.digits = max(p.digits, magnitude(x)-magnitude(step)+1)
		}
	}
	return p
}

// step is what x was rounded to, whether by decimals or by significant digits.
// A column of whole numbers, such as accuracies of 1, is taken to be exact.
func (p precision) step(x float64) float64 {
	switch {
	case p.finest == 1:
		return 0
	case x == 0:
		return p.finest
	}
	return max(p.finest, math.Pow10(magnitude(x)-p.digits+1))
}

// magnitude is the power of ten of the first digit.
func magnitude(x float64) int { return int(math.Floor(math.Log10(math.Abs(x)) + 1e-12)) }
