package result

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/internal/portable"
)

const summaryHeader = "experiment,dataset,method,metric,n,mean,sd,se,paper,paper_spread,delta,verdict,data,note"

// Row is one row of summary.csv. A number that does not apply is NaN.
type Row struct {
	Cell
	Metric             string
	N                  int
	Mean, SD, SE       float64
	Paper, PaperSpread float64
	Delta              float64 // Mean - Paper
	Verdict            Verdict
	Origin             Origin
	Note               string
}

// summarise makes a row for each metric of each cell that was run or found no
// data, and for each cited value.
func (f *Folder) summarise() []Row {
	rows := f.citedRows()
	for _, c := range f.cells() {
		jobs := c.Among(f.Jobs)
		data, _ := f.Dataset(c.Dataset)
		if len(jobs) == 0 && data.Missing == "" {
			continue
		}
		values := map[string][]float64{f.Config.Task.Metric: nil}
		for _, j := range jobs {
			for _, m := range j.Metrics {
				values[m.Name] = append(values[m.Name], m.Value)
			}
		}
		for _, metric := range slices.Sorted(maps.Keys(values)) {
			r := f.statistics(c, metric, values[metric])
			if len(jobs) == 0 {
				r.Verdict, r.Note = NotRun, oneLine(data.Missing)
			} else {
				r.Origin = data.Origin
				r.Verdict, r.Note = f.judge(r, jobs)
			}
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return a.compare(b.Cell) })
	return rows
}

func (f *Folder) citedRows() []Row {
	var rows []Row
	for _, d := range f.Config.Datasets {
		for _, cited := range f.Config.Published.Cited {
			if _, ok := f.Published(d.ID, cited.ID); ok {
				r := f.statistics(Cell{d.ID, cited.ID}, f.Config.Task.Metric, nil)
				r.Verdict = Cited
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func (f *Folder) statistics(c Cell, metric string, values []float64) Row {
	nan := math.NaN()
	r := Row{Cell: c, Metric: metric, N: len(values), Mean: nan, SD: nan, SE: nan, Paper: nan, PaperSpread: nan}
	if r.N > 0 {
		mean, sd := portable.MeanSD(values)
		r.Mean, r.SD, r.SE = tidy(mean), tidy(sd), tidy(sd/math.Sqrt(float64(r.N)))
	}
	if v, ok := f.Published(c.Dataset, c.Method); ok && metric == f.Config.Task.Metric {
		r.Paper, r.PaperSpread = tidy(v.Mean), tidy(v.Spread)
	}
	r.Delta = tidy(r.Mean - r.Paper)
	return r
}

// tidy rounds to ten decimals: far below any metric's resolution, and far above
// the error of float64, so that numbers equal on paper compare equal.
func tidy(x float64) float64 {
	return cmp.Or(math.Round(x*1e10)/1e10, 0) // Or turns -0 into 0
}

// judge gives the verdict and note of a cell that has jobs.
func (f *Folder) judge(r Row, jobs []Job) (Verdict, string) {
	failure, obstacles := failureNote(jobs), obstacles(f.Config, r.Cell, r.Origin)
	notes := obstacles
	if r.N > 0 && r.N < f.Config.Runs {
		notes = append([]string{fmt.Sprintf("mean of %d of %d runs", r.N, f.Config.Runs)}, notes...)
	}
	switch {
	case failure != "": // even if some runs finished: the survivors are no fair sample
		return Failed, strings.Join(append(notes, failure), "; ")
	case len(obstacles) > 0:
		return NotComparable, strings.Join(notes, "; ")
	default:
		return verdictOf(r.Delta, f.Config.Published.Tolerance), strings.Join(notes, "; ")
	}
}

// failureNote lists the failed runs with the first cause.
func failureNote(jobs []Job) string {
	var runs []string
	var cause string
	for _, j := range jobs {
		if j.Failure != "" {
			runs, cause = append(runs, strconv.Itoa(j.Run)), cmp.Or(cause, j.Cause())
		}
	}
	switch len(runs) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("run %s failed: %s", runs[0], oneLine(cause))
	default:
		return fmt.Sprintf("runs %s failed, the first with: %s", strings.Join(runs, ", "), oneLine(cause))
	}
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func (f *Folder) summaryCSV() []byte {
	s := newCellTable(f.Config.Name, summaryHeader)
	for _, r := range f.Summary {
		fields := []string{input.AsText(r.Metric), strconv.Itoa(r.N)}
		for _, x := range []float64{r.Mean, r.SD, r.SE, r.Paper, r.PaperSpread, r.Delta} {
			fields = append(fields, number(x, -1))
		}
		s.add(r.Cell, append(fields, string(r.Verdict), input.AsText(string(r.Origin)), input.AsText(r.Note))...)
	}
	return input.CSV(s.rows)
}

// Verdict says how a result stands to the published one, or whether the runs bear a claim out.
type Verdict string

// The values of summary.csv's verdict column.
const (
	Reproduced    Verdict = "reproduced"
	Above         Verdict = "above"
	Below         Verdict = "below"
	NotComparable Verdict = "not-comparable"
	Extra         Verdict = "extra"
	Cited         Verdict = "cited"
	NotRun        Verdict = "not-run"
	Failed        Verdict = "failed"
)

// The values of claims.csv's verdict column, beside NotRun.
const (
	ClaimHolds        Verdict = "holds"
	ClaimFails        Verdict = "fails"
	ClaimInconclusive Verdict = "inconclusive"
)

// verdictOf judges ours minus the published value, which is NaN if there is
// none. The edges of the tolerance count as reproduced.
func verdictOf(delta, tolerance float64) Verdict {
	switch {
	case math.IsNaN(delta):
		return Extra
	case math.Abs(delta) <= tidy(tolerance):
		return Reproduced
	case delta > 0:
		return Above
	default:
		return Below
	}
}

// obstacles lists the reasons why a cell cannot be held against the paper.
func obstacles(e *config.Experiment, c Cell, origin Origin) []string {
	var reasons, keys []string
	if e.Quick {
		reasons = append(reasons, "quick settings")
	}
	if origin == StandIn {
		reasons = append(reasons, "stand-in data")
	}
	for _, key := range e.Changed {
		if touches(e, key, c) {
			keys = append(keys, key)
		}
	}
	if len(keys) > 0 {
		slices.Sort(keys)
		reasons = append(reasons, "changed "+strings.Join(slices.Compact(keys), ", "))
	}
	return reasons
}

// touches tells whether a changed key bears on a cell's numbers or on the
// standard that they are held to. A key that is not known to be harmless does.
func touches(e *config.Experiment, key string, c Cell) bool {
	var datasets, methods []string
	for _, d := range e.Datasets {
		datasets = append(datasets, d.ID)
	}
	for _, m := range e.Methods {
		methods = append(methods, m.ID)
	}
	for _, row := range e.Published.Cited {
		methods = append(methods, row.ID)
	}
	switch head, rest, _ := strings.Cut(key, "."); head {
	case "name", "title", "seed", "deviations", "plots", "quick":
		return false
	case "datasets":
		rest, ok := within(rest, c.Dataset, datasets)
		return ok && rest != "title"
	case "methods":
		return slices.ContainsFunc(builtOn(e, c), func(method string) bool {
			rest, ok := within(rest, method, methods)
			head, rest, _ := strings.Cut(rest, ".")
			if ok && head == "per_dataset" {
				_, ok = within(rest, c.Dataset, datasets)
			}
			return ok && head != "label" && head != "group" && head != "search" && head != "datasets"
		})
	case "published":
		head, rest, _ := strings.Cut(rest, ".")
		if head == "values" {
			rest, inDataset := within(rest, c.Dataset, datasets)
			_, inMethod := within(rest, c.Method, methods)
			return inDataset && inMethod
		}
		return head != "source" && head != "claims" && head != "cited"
	default:
		return true
	}
}

// builtOn lists a cell's method, its members, theirs, and so on.
func builtOn(e *config.Experiment, c Cell) []string {
	ids := []string{c.Method}
	m, _ := find(e.Methods, func(m config.Method) bool { return m.ID == c.Method })
	for _, member := range m.Setups[c.Dataset].Members {
		ids = append(ids, builtOn(e, Cell{c.Dataset, member})...)
	}
	return ids
}

// within tells whether a key that starts with one of ids covers id, and returns
// the rest of it. An empty key covers every id. Ids may hold dots, so the
// longest that fits is the one meant.
func within(key, id string, ids []string) (rest string, ok bool) {
	if key == "" {
		return "", true
	}
	var named string
	for _, candidate := range ids {
		if len(candidate) > len(named) && strings.HasPrefix(strings.ToLower(key)+".", strings.ToLower(candidate)+".") {
			named = candidate
		}
	}
	if named != id {
		return "", false
	}
	return key[min(len(key), len(id)+1):], true
}

// Shortfalls describes what -strict objects to, one line for each: all that was
// run, or meant to be, and fell short or is incomplete.
func (f *Folder) Shortfalls() []string {
	var lines []string
	for _, r := range f.Summary {
		switch {
		case r.Metric != f.Config.Task.Metric:
		case r.Verdict == Below:
			lines = append(lines, fmt.Sprintf("%s: below: %s %.4f, published %.4f", r.Cell, r.Metric, r.Mean, r.Paper))
		case r.Verdict == NotRun, r.Verdict == Failed:
			lines = append(lines, fmt.Sprintf("%s: %s: %s", r.Cell, r.Verdict, r.Note))
		case r.N > 0 && r.N < f.Config.Runs:
			lines = append(lines, fmt.Sprintf("%s: %s", r.Cell, r.Note))
		}
	}
	return append(lines, f.failedClaims()...)
}
