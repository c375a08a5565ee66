// Package compare tells whether two sets of results differ by more than their
// noise, and what differed in their making. It reads result files as plain
// tables, so it needs none of the models that made them.
package compare

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/result"
)

// Verdict is what a row comes to.
type Verdict string

// The verdicts, as docs/results.md defines them.
const (
	Same      Verdict = "same"
	Noise     Verdict = "noise"
	Tolerated Verdict = "tolerated"
	Untested  Verdict = "untested"
	Differs   Verdict = "differs"
	Failed    Verdict = "failed"
	Lost      Verdict = "lost"
	OnlyA     Verdict = "only-a"
	OnlyB     Verdict = "only-b"
)

// Options say what is not to count as a difference.
type Options struct {
	// Tolerance is nil if none was given.
	Tolerance *float64 `json:"tolerance"`
	// Subset says that B was meant to run only part of what A did.
	Subset bool `json:"subset"`
	// Exact makes any unequal value a difference, whatever the noise.
	Exact bool `json:"exact"`
}

// counts tells whether a verdict keeps B from passing for A.
func (o Options) counts(v Verdict) bool {
	return v == Differs || v == Failed || v == Lost || v == Untested && o.Tolerance == nil
}

// Row compares one metric of one cell. A number that does not apply is NaN.
type Row struct {
	Experiment string `json:"experiment"`
	Dataset    string `json:"dataset"`
	Method     string `json:"method"`
	Metric     string `json:"metric"`
	NA         int    `json:"n_a"`
	NB         int    `json:"n_b"`
	MeanA      Number `json:"mean_a"`
	MeanB      Number `json:"mean_b"`
	// Difference is B minus A. Low and High bound it at 95%, for this row alone.
	Difference Number `json:"difference"`
	Low        Number `json:"low"`
	High       Number `json:"high"`
	// P is corrected for the number of rows.
	P       Number  `json:"p"`
	Test    string  `json:"test"`
	Verdict Verdict `json:"verdict"`
	Note    string  `json:"note"`

	main bool // the metric is its experiment's main one
	// compared counts the values that both sides have.
	compared, identical int
	short, lost         bool // B lacks runs, and ought to have them
}

// Report is the outcome of a comparison.
type Report struct {
	A string `json:"a"`
	B string `json:"b"`
	Options
	// Differences counts the rows that keep B from passing for A.
	Differences int      `json:"differences"`
	Rows        []Row    `json:"rows"`
	Reasons     []Reason `json:"reasons"`
	// Recount sums an exact comparison up in one line.
	Recount string `json:"recount,omitempty"`
}

// Paths compares two result folders, trees of them, or CSV files. Every error
// is a fault of the input.
func Paths(a, b string, o Options) (*Report, error) {
	sideA, err := load(a)
	if err != nil {
		return nil, err
	}
	sideB, err := load(b)
	if err != nil {
		return nil, err
	}
	return sides(sideA, sideB, o)
}

func sides(a, b *side, o Options) (*Report, error) {
	r := &Report{A: a.path, B: b.path, Options: o, Reasons: []Reason{}}
	matches := match(a, b)
	for _, m := range matches {
		rows, err := m.rows(o)
		if err != nil {
			return nil, err
		}
		r.Rows = append(r.Rows, rows...)
		if slices.ContainsFunc(rows, isShared) {
			r.Reasons = append(r.Reasons, m.reasons(rows)...)
		}
	}
	if !slices.ContainsFunc(r.Rows, isShared) {
		return nil, fmt.Errorf("nothing to compare: no data set, method and metric has results in both %s (%s) and %s (%s); give results of one experiment",
			a.path, a.contents(), b.path, b.contents())
	}
	if r.Differences = judge(r.Rows, o); o.Exact {
		r.Recount = r.recount(matches)
	}
	return r, nil
}

func isShared(r Row) bool { return r.Verdict == Failed || r.NA > 0 && r.NB > 0 }

// matched is one experiment as the two sides have it. Either may be empty.
type matched struct{ a, b *experiment }

// match goes by name, except that two lone experiments are meant for each other.
func match(a, b *side) []matched {
	if x, y := a.lone(), b.lone(); x != nil && y != nil {
		return []matched{{x, y}}
	}
	var all []matched
	for _, name := range union(a.experiments, b.experiments, strings.Compare) {
		all = append(all, matched{cmp.Or(a.experiments[name], &experiment{}), cmp.Or(b.experiments[name], &experiment{})})
	}
	return all
}

func (m matched) name() string { return cmp.Or(m.a.name, m.b.name, "results") }

func union[K comparable, V ~string | *experiment | *sample](a, b map[K]V, order func(K, K) int) []K {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.SortFunc(keys, order)
	return slices.Compact(keys)
}

func (m matched) rows(o Options) ([]Row, error) {
	keys := union(m.a.samples, m.b.samples, key.compare)
	hasMain := slices.ContainsFunc(keys, func(k key) bool { return isMain(k.metric) && m.a.samples[k] != nil && m.b.samples[k] != nil })
	var rows []Row
	var paired bool
	for i, k := range keys {
		if i == 0 || k.dataset != keys[i-1].dataset {
			paired = m.sameSplits(k.dataset)
		}
		a, b := m.a.samples[k], m.b.samples[k]
		r := newRow(m.name(), a, b)
		r.main = isMain(k.metric) || !hasMain && a != nil && b != nil
		switch {
		case a == nil:
			r.Verdict, r.Note = OnlyB, m.a.missing(k.dataset)
		case b == nil:
			r.Verdict, r.Note = OnlyA, m.b.missing(k.dataset)
		default:
			if err := checkUnits(k.metric, a, b); err != nil {
				return nil, err
			}
			r.test(a, b, paired)
		}
		r.short = a != nil && r.NB < a.N && (b == nil || b.counted)
		if o.Exact && a != nil && b != nil {
			if err := r.count(a, b); err != nil {
				return nil, err
			}
		}
		// A subset may leave jobs out, but not the results of those that it ran.
		r.lost = r.short && (!o.Subset || m.b.mislaid(k))
		if r.main {
			r.noteFailure(m.a.failures[k.cell], m.b.failures[k.cell])
		}
		rows = append(rows, r)
	}
	return append(rows, m.unlistedFailures(rows)...), nil
}

// unlistedFailures makes rows for the cells that failed in B alone, and have none.
func (m matched) unlistedFailures(rows []Row) (more []Row) {
	for _, c := range slices.SortedFunc(maps.Keys(m.b.failures), cell.compare) {
		if m.a.failures[c] == "" && !slices.ContainsFunc(rows, func(r Row) bool { return r.Verdict == Failed && newCell(r.Dataset, r.Method) == c }) {
			r := newRow(m.name(), nil, &sample{dataset: c.dataset, method: c.method, Sample: result.Sample{Mean: math.NaN()}})
			r.main = true
			r.noteFailure(m.a.failures[c], m.b.failures[c])
			more = append(more, r)
		}
	}
	return more
}

func newRow(experiment string, a, b *sample) Row {
	nan, s := Number(math.NaN()), cmp.Or(a, b)
	r := Row{
		Experiment: experiment, Dataset: s.dataset, Method: s.method, Metric: s.metric,
		MeanA: nan, MeanB: nan, Difference: nan, Low: nan, High: nan, P: nan,
	}
	if a != nil {
		r.NA, r.MeanA = a.N, Number(a.Mean)
	}
	if b != nil {
		r.NB, r.MeanB = b.N, Number(b.Mean)
	}
	return r
}

const failedOnBothSides = "runs failed on both sides"

// noteFailure marks a cell with a failed run on one side, unless B has nothing to do with it.
func (r *Row) noteFailure(a, b string) {
	switch {
	case a != "" && b != "" && !r.short:
		r.Note = failedOnBothSides
	case b != "":
		r.Verdict, r.Note = Failed, "in B, "+b
	case a != "" && r.NB > 0:
		r.Verdict, r.Note = Failed, "in A, "+a
	}
}

func isMain(metric string) bool { return metric == "accuracy" || metric == "iou" }

// checkUnits refuses unmarked percentages beside fractions. A metric that is
// not ours may pass 1 in earnest, so there it takes a factor of about 100.
func checkUnits(metric string, a, b *sample) error {
	small, large := a, b
	if a.largest > b.largest {
		small, large = b, a
	}
	metric = strings.TrimPrefix(metric, "validation_")
	fraction := isMain(metric) || metric == "auc" || metric == "eer"
	if small.largest <= 1 && large.largest > 1 && (fraction || large.largest > 50*small.largest && large.largest < 200*small.largest) {
		return fmt.Errorf("%s:%d: %s is %g here and %g at %s:%d, so the unit cannot be told; write percentages with their %% sign, or divide them by 100",
			large.path, large.line, large.metric, large.largest, small.largest, small.path, small.line)
	}
	return nil
}
