package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/highorder/highorder/models"
)

// grid is a file's samples at the file's own precision.
type grid struct {
	rows, cols int
	at         func(row, col int) float64
}

// Rebase maps the value x of one input to (x − result.Origin) / Unit.
type Rebase struct {
	Input  int     `json:"input"`
	Origin float64 `json:"origin"`
	Unit   float64 `json:"unit"`
}

// rebases brings to the range from 0 to 1 each column that float32 would
// flatten, such as timestamps of one day, or could not hold at all.
func (g grid) rebases() []Rebase {
	const leastRange, smallest, largest = 0x1p-14, 1e-30, 1e30
	low, high := make([]float64, g.cols), make([]float64, g.cols)
	for j := range g.cols {
		low[j], high[j] = g.at(0, j), g.at(0, j)
	}
	for i := range g.rows {
		for j := range g.cols {
			v := g.at(i, j)
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	var all []Rebase
	for j := range g.cols {
		span, size := high[j]-low[j], max(-low[j], high[j])
		if span > 0 && !math.IsInf(span, 0) && (span < leastRange*size || size < smallest || size > largest) {
			all = append(all, Rebase{Input: j, Origin: low[j], Unit: span})
		}
	}
	return all
}

// narrow returns the samples as the models take them.
func (g grid) narrow(path string, rebased []Rebase) (models.Matrix, error) {
	maps := make([]Rebase, g.cols)
	for _, r := range rebased {
		if r.Input >= 0 && r.Input < g.cols {
			maps[r.Input] = r
		}
	}
	m := models.NewMatrix(g.rows, g.cols)
	for i := range g.rows {
		row := m.Row(i)
		for j, r := range maps {
			v := g.at(i, j)
			if r.Unit != 0 {
				v = (v - r.Origin) / r.Unit
			}
			if !(math.Abs(v) <= math.MaxFloat32) {
				return models.Matrix{}, fault(path, "every value must be a number within ±3e38: fill it in, or remove the sample",
					"sample %d, value %d (counted from 0) is %v", i, j, g.at(i, j))
			}
			row[j] = float32(v)
		}
	}
	return m, nil
}

// The methods below judge a user's columns by their content, so that none tells a
// sample's class other than by describing the sample.

func (g grid) column(j int) []float64 {
	values := make([]float64, g.rows)
	for i := range values {
		values[i] = g.at(i, j)
	}
	return values
}

// isCounter knows a column that numbers the rows: whole numbers that are all
// different, and either too close together for that to be chance, or in order in
// a file whose classes are in order too. labels may be nil.
func (g grid) isCounter(j int, labels []string) bool {
	const fewest = 12 // Fewer rows may count by chance.
	seen := make(map[float64]bool)
	for i := range g.rows {
		v := g.at(i, j)
		if v != math.Trunc(v) || math.Abs(v) > 1<<53 || seen[v] {
			return false
		}
		seen[v] = true
	}
	if g.rows < fewest {
		return false
	}
	values, n := g.column(j), float64(g.rows)
	sorted, step := slices.Sorted(slices.Values(values)), 0.0
	for i, v := range sorted[1:] {
		for gap := v - sorted[i]; gap != 0; {
			step, gap = gap, math.Mod(step, gap)
		}
	}
	// n draws from so many values all differ with a chance of about exp(−n²/2·places).
	if places := (sorted[g.rows-1]-sorted[0])/step + 1; places == n || n*n/(2*places) > 12 {
		return true
	}
	rising := slices.IsSorted(values)
	slices.Reverse(values)
	return (rising || slices.IsSorted(values)) && isBunched(labels)
}

// isBunched tells whether neighbours share a label far more often than in a shuffled file.
func isBunched(labels []string) bool {
	classes := len(slices.Compact(slices.Sorted(slices.Values(labels))))
	stretches := len(slices.Compact(slices.Clone(labels)))
	return classes > 1 && classes < len(labels) && 4*(stretches-classes) < len(labels)-classes
}

// giveaways returns those of the columns that never vary within a class, if
// together they single out classes that hold a tenth of the samples or more.
// That is the label as a number, or its one-hot columns.
func (g grid) giveaways(columns []int, labels []string) []int {
	first, size := make(map[string]int), make(map[string]int)
	leader := make([]int, len(labels))
	for i, label := range labels {
		if size[label]++; size[label] == 1 {
			first[label] = i
		}
		leader[i] = first[label]
	}
	columns = slices.DeleteFunc(slices.Clone(columns), func(j int) bool {
		varies := false
		for i := range labels {
			if g.at(i, j) != g.at(leader[i], j) {
				return true
			}
			varies = varies || g.at(i, j) != g.at(0, j)
		}
		return !varies
	})
	sharing := make(map[string][]string) // the classes that have each combination of values
	for label, i := range first {
		var values strings.Builder
		for _, j := range columns {
			fmt.Fprintln(&values, g.at(i, j))
		}
		sharing[values.String()] = append(sharing[values.String()], label)
	}
	revealed := 0 // samples, but for the first of each class, which is no evidence
	for _, classes := range sharing {
		if len(classes) == 1 {
			revealed += size[classes[0]] - 1
		}
	}
	if revealed < 2 || 10*revealed < len(labels)-len(first) {
		return nil
	}
	return columns
}

// summaryRow finds a row that sums up others: the only one of its label, and
// either called a total or, at an end of the table, the sum or mean of the rest.
func (g grid) summaryRow(labels []string) (row int, found bool) {
	size := make(map[string]int)
	for _, label := range labels {
		size[label]++
	}
	for i, label := range labels {
		if size[label] > 1 {
			continue
		}
		called := slices.ContainsFunc(strings.Fields(strings.Trim(strings.ToLower(label), ":.")), func(word string) bool {
			return slices.Contains([]string{"total", "totals", "subtotal", "sum", "average", "mean"}, word)
		})
		if called && 2*len(size) < len(labels) || i == 0 && g.sumsUp(i, 1, g.rows) || i >= g.rows-3 && g.sumsUp(i, 0, i) {
			return i, true
		}
	}
	return 0, false
}

// sumsUp tells whether a row is the sum, or the mean, of a range of rows in most
// of the columns that vary, up to rounding.
func (g grid) sumsUp(row, from, to int) bool {
	varying, sums, means := 0, 0, 0
	for j := range g.cols {
		sum, low, high := 0.0, math.Inf(1), math.Inf(-1)
		for i := from; i < to; i++ {
			sum, low, high = sum+g.at(i, j), min(low, g.at(i, j)), max(high, g.at(i, j))
		}
		if to-from < 4 || low == high {
			continue
		}
		varying++
		v, slack := g.at(row, j), (high-low)/500
		if v != 0 && math.Abs(v-sum) <= slack+math.Abs(sum)/1000 {
			sums++
		}
		if v != 0 && math.Abs(v-sum/float64(to-from)) <= slack {
			means++
		}
	}
	return 2*max(sums, means) > max(varying, 2)
}
