package dataset

import (
	"fmt"
	"maps"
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

func (g grid) equals(m models.Matrix) bool {
	for i := range g.rows {
		for j, v := range m.Row(i) {
			if float64(v) != g.at(i, j) {
				return false
			}
		}
	}
	return true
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

// counters returns those of the columns that number the rows. labels may be nil.
func (g grid) counters(columns []int, labels []string) []int {
	const fewest = 12 // Fewer rows may count by chance.
	bunched := isBunched(labels)
	return slices.DeleteFunc(slices.Clone(columns), func(j int) bool {
		return g.rows < fewest || !g.isSerial(j, bunched) && (!bunched || !g.ticks(j, labels))
	})
}

// ticks tells whether a column moves on by one step every row or every few, as a
// clock does, but for a slip or a fresh start here and there. One that starts alike
// in every class tells nothing of the class, and may be a true coordinate.
func (g grid) ticks(j int, labels []string) bool {
	step, votes := 0.0, 0 // Boyer and Moore's vote finds the step of a majority.
	near := func(gap float64) bool { return math.Abs(gap-step) <= math.Abs(step)/10 }
	mostSlips, ups, downs := 2+g.rows/50, 0, 0
	for i := 1; i < g.rows; i++ {
		gap := g.at(i, j) - g.at(i-1, j)
		if gap > 0 {
			ups++
		} else if gap < 0 {
			downs++
		}
		switch {
		case min(ups, downs) > mostSlips: // Most columns end here, long before their last row.
			return false
		case gap == 0:
		case votes == 0:
			step, votes = gap, 1
		case near(gap):
			votes++
		default:
			votes--
		}
	}
	steps, slips, alike := 0, 0, true
	for i := 1; i < g.rows && slips <= mostSlips; i++ {
		if gap := g.at(i, j) - g.at(i-1, j); gap != 0 && near(gap) {
			steps++
		} else if gap != 0 {
			slips++
		}
		alike = alike && (labels[i] == labels[i-1] || g.at(i, j) == g.at(0, j))
	}
	return !alike && slips <= mostSlips && steps >= max(10, g.rows/4)
}

// isSerial knows whole numbers that are all different, and either too close together
// for that to be chance, or in order in a file whose classes are bunched.
func (g grid) isSerial(j int, bunched bool) bool {
	seen := make(map[float64]bool)
	for i := range g.rows {
		v := g.at(i, j)
		if v != math.Trunc(v) || math.Abs(v) > 1<<53 || seen[v] {
			return false
		}
		seen[v] = true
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
	return (rising || slices.IsSorted(values)) && bunched
}

// isBunched tells whether neighbours share a label far more often than in a shuffled file.
func isBunched(labels []string) bool {
	classes := len(slices.Compact(slices.Sorted(slices.Values(labels))))
	stretches := len(slices.Compact(slices.Clone(labels)))
	return classes > 1 && classes < len(labels) && 4*(stretches-classes) < len(labels)-classes
}

// giveaways returns those of the columns that hardly vary within a class, if
// together they single out classes that hold a tenth of the samples or more.
// That is the label as a number, or its one-hot columns, perhaps with a few slips.
func (g grid) giveaways(columns []int, labels []string) (telling []int) {
	members := make(map[string][]int)
	for i, label := range labels {
		members[label] = append(members[label], i)
	}
	marks := make(map[string]string) // each class's values in the telling columns
	for _, j := range columns {
		if usual := g.usualValues(j, members); len(slices.Compact(slices.Collect(maps.Values(usual)))) > 1 {
			telling = append(telling, j)
			for label, v := range usual {
				marks[label] += fmt.Sprintln(v)
			}
		}
	}
	sharing := make(map[string][]string)
	for label, mark := range marks {
		sharing[mark] = append(sharing[mark], label)
	}
	revealed := 0 // samples, but for the first of each class, which is no evidence
	for _, classes := range sharing {
		if len(classes) == 1 {
			revealed += len(members[classes[0]]) - 1
		}
	}
	if revealed < 2 || 10*revealed < len(labels)-len(members) {
		return nil
	}
	return telling
}

// usualValues gives each class's value in a column, or nil if over a fiftieth of the rows depart from theirs.
func (g grid) usualValues(j int, members map[string][]int) map[string]float64 {
	usual, slips := make(map[string]float64), 0
	for label, rows := range members {
		counts := make(map[float64]int)
		best := g.at(rows[0], j)
		for _, i := range rows {
			v := g.at(i, j)
			if counts[v]++; counts[v] > counts[best] {
				best = v
			}
			if len(counts) > 1+g.rows/50 {
				return nil
			}
		}
		if slips += len(rows) - counts[best]; slips > (g.rows-len(members))/50 {
			return nil
		}
		usual[label] = best
	}
	return usual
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
