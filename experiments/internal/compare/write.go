package compare

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/report"
)

// Writer returns the function that writes a report in a format.
func Writer(format string) (func(io.Writer, *Report) error, error) {
	switch strings.ToLower(format) {
	case "", "table":
		return func(w io.Writer, r *Report) error { return writeProse(w, r, terminal) }, nil
	case "markdown", "md":
		return func(w io.Writer, r *Report) error { return writeProse(w, r, markdown) }, nil
	case "csv":
		return writeCSV, nil
	case "json":
		return writeJSON, nil
	}
	return nil, fmt.Errorf("unknown format %q; choose from table, csv, markdown, json", format)
}

// Number is a float64 that is written to ten decimals, and as nothing if it is NaN.
type Number float64

func (n Number) isNaN() bool { return math.IsNaN(float64(n)) }

func (n Number) String() string {
	if n.isNaN() {
		return ""
	}
	return strconv.FormatFloat(cmp.Or(math.Round(float64(n)*1e10)/1e10, 0), 'f', -1, 64) // Or turns -0 into 0
}

// MarshalJSON writes NaN as null.
func (n Number) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(n.String(), "null")), nil }

func writeJSON(w io.Writer, r *Report) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(r)
}

const csvHeader = "experiment,dataset,method,metric,n_a,n_b,mean_a,mean_b,difference,low,high,p,test,verdict,note,why"

func writeCSV(w io.Writer, r *Report) error {
	records := [][]string{strings.Split(csvHeader, ",")}
	for _, row := range r.Rows {
		var why []string
		for _, reason := range r.Reasons {
			if row.Verdict != Same && reason.bearsOn(row) {
				why = append(why, reason.String())
			}
		}
		records = append(records, []string{
			input.AsText(row.Experiment), input.AsText(row.Dataset), input.AsText(row.Method), input.AsText(row.Metric),
			strconv.Itoa(row.NA), strconv.Itoa(row.NB), row.MeanA.String(), row.MeanB.String(),
			row.Difference.String(), row.Low.String(), row.High.String(), row.P.String(),
			row.Test, string(row.Verdict), row.Note, strings.Join(why, "; "),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (n Number) format(verb string) string {
	if n.isNaN() {
		return ""
	}
	return fmt.Sprintf(verb, float64(n))
}

// style is how a format marks up plain text. Each block ends its last line.
type style struct {
	headingMark, bullet string
	clean               func(string) string
	table               func(report.Grid) string
}

var (
	terminal = style{"== ", "", printable, report.Grid.Plain}
	markdown = style{"## ", "- ", func(s string) string { return report.EscapeMarkdown(printable(s)) }, report.Grid.Markdown}
)

func (s style) heading(text string) string { return s.headingMark + s.clean(text) + "\n" }

func (s style) list(items []string) string {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(s.bullet + s.clean(item) + "\n")
	}
	return out.String()
}

// printable keeps a name from somebody's file from breaking lines or steering the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

func writeProse(w io.Writer, r *Report, s style) error {
	blocks := []string{s.list([]string{"A: " + r.A, "B: " + r.B})}
	var lost, alone, fresh []string
	for _, rows := range chunks(r.Rows, func(r Row) string { return r.Experiment }) {
		lost = append(lost, oneSided(rows, Lost, "A")...)
		alone = append(alone, oneSided(rows, OnlyA, "A")...)
		fresh = append(fresh, oneSided(rows, OnlyB, "B")...)
		if slices.ContainsFunc(rows, isShared) {
			blocks = append(blocks, r.section(rows, s)...)
		}
	}
	if len(lost) > 0 {
		blocks = append(blocks, s.heading("Lost in B, which is a difference"), s.list(lost))
	}
	if len(alone) > 0 {
		blocks = append(blocks, s.heading("Left out of B, which is no difference"), s.list(alone))
	}
	if len(fresh) > 0 {
		blocks = append(blocks, s.heading("New in B, which is no difference"), s.list(fresh))
	}
	_, err := io.WriteString(w, strings.Join(append(blocks, s.heading("Result"), s.list(r.conclusion())), "\n"))
	return err
}

// chunks cuts rows where their name changes.
func chunks(rows []Row, name func(Row) string) (all [][]Row) {
	for i, r := range rows {
		if i == 0 || !strings.EqualFold(name(r), name(rows[i-1])) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], r)
	}
	return all
}

func (r *Report) section(rows []Row, s style) []string {
	grid := [][]string{{"data set", "method", "metric", "n", "A", "B", "B - A", "95% interval", "p", "test", "verdict"}}
	var notes []string
	for _, row := range rows {
		if !r.shows(row, rows) {
			continue
		}
		verdict := string(row.Verdict)
		if r.counts(row.Verdict) {
			verdict = strings.ToUpper(verdict)
		}
		if row.Note != "" {
			if !slices.Contains(notes, row.Note) {
				notes = append(notes, row.Note)
			}
			verdict += fmt.Sprintf(" (%d)", slices.Index(notes, row.Note)+1)
		}
		grid = append(grid, append(row.fields(), verdict))
	}
	for i, note := range notes {
		notes[i] = fmt.Sprintf("(%d) %s", i+1, note)
	}
	table := s.list([]string{"all that both sides have is identical"})
	if len(grid) > 1 || !r.Exact {
		table = s.table(report.TextGrid(grid))
	}
	return []string{s.heading(rows[0].Experiment), table, s.list(append(notes, r.why(rows[0].Experiment)...))}
}

// shows picks the rows for a reader: the main metrics, and another if it differs, or counts
// for a cause that the main one does not show. An exact comparison leaves out what is the same.
func (r *Report) shows(row Row, rows []Row) bool {
	switch {
	case !isShared(row) || r.Exact && row.Verdict == Same:
		return false
	case row.main || row.Verdict == Differs && !r.Exact:
		return true
	}
	return r.counts(row.Verdict) && !slices.ContainsFunc(rows, func(main Row) bool {
		return main.main && main.Dataset == row.Dataset && main.Method == row.Method && r.counts(main.Verdict)
	})
}

func (r Row) fields() []string {
	n, interval, p := strconv.Itoa(r.NA), "", r.P.format("%.3f")
	if r.NA != r.NB {
		n += "/" + strconv.Itoa(r.NB)
	}
	if !r.Low.isNaN() {
		interval = fmt.Sprintf("%+.4f %+.4f", r.Low, r.High)
	}
	if r.P < 0.001 {
		p = "<0.001"
	}
	difference := r.Difference.format("%+.4f")
	if size := math.Abs(float64(r.Difference)); size <= epsilon {
		difference = "0"
	} else if size < 0.00005 {
		difference = r.Difference.format("%+.0e")
	}
	return []string{r.Dataset, r.Method, r.Metric, n, r.MeanA.format("%.4f"), r.MeanB.format("%.4f"), difference, interval, p, r.Test}
}

func (r *Report) why(experiment string) (lines []string) {
	for _, reason := range r.Reasons {
		switch {
		case reason.Experiment != experiment:
		case reason.Kind == "unknown":
			who := map[string]string{present + absent: "B has no", absent + present: "A has no", absent + absent: "neither side has a"}
			lines = append(lines, fmt.Sprintf("%s %s, so runs are not paired and causes may be missing", who[reason.A+reason.B], reason.Key))
		default:
			lines = append(lines, reason.String())
		}
	}
	if lines == nil {
		return []string{"made alike: the same seed, settings, data, code, CPU and kernels"}
	}
	return lines
}

// oneSided names what only one side has of an experiment, as briefly as it can.
func oneSided(rows []Row, v Verdict, side string) (lines []string) {
	is := func(r Row) bool { return r.Verdict == v && !isShared(r) }
	all := func(rows []Row) bool { return !slices.ContainsFunc(rows, func(r Row) bool { return !is(r) }) }
	start := fmt.Sprintf("only in %s: %s", side, rows[0].Experiment)
	if all(rows) {
		return []string{start}
	}
	for _, dataset := range chunks(rows, func(r Row) string { return r.Dataset }) {
		var names []string
		for _, method := range chunks(dataset, func(r Row) string { return r.Method }) {
			if all(method) {
				names = append(names, method[0].Method)
				continue
			}
			for _, r := range method {
				if is(r) {
					names = append(names, fmt.Sprintf("%s (%s)", r.Method, r.Metric))
				}
			}
		}
		switch first := dataset[0]; {
		case all(dataset):
			lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s on %s; %s", start, first.Dataset, first.Note), "; "))
		case names != nil:
			lines = append(lines, fmt.Sprintf("%s on %s: %s", start, first.Dataset, strings.Join(names, ", ")))
		}
	}
	return lines
}

func (r *Report) conclusion() []string {
	if r.Exact {
		return []string{r.Recount}
	}
	counts := map[Verdict]int{}
	for _, row := range r.Rows {
		counts[row.Verdict]++
	}
	var tally []string
	for _, v := range []Verdict{Differs, Failed, Lost, Tolerated, Noise, Untested, Same} {
		if counts[v] > 0 {
			tally = append(tally, fmt.Sprintf("%s %d", v, counts[v]))
		}
	}
	verdict := "No real difference was found"
	switch {
	case counts[Differs]+counts[Lost] > 0:
		verdict = "A and B differ"
	case r.Differences > 0:
		verdict = "A and B cannot be shown to agree"
	case r.Subset:
		verdict += " in what B ran"
	}
	lines := []string{fmt.Sprintf("%s. Rows, over all metrics: %s.", verdict, strings.Join(tally, ", "))}
	if slices.ContainsFunc(r.Rows, func(r Row) bool { return !r.P.isNaN() }) {
		lines = append(lines, fmt.Sprintf("A row exceeds the noise if p is at most %g. p is corrected for the number of rows; intervals are not.", alpha))
	}
	if counts[Lost] > 0 && !r.Subset {
		lines = append(lines, "B lacks rows or runs that A has. If it was meant to run only part of A, give -subset.")
	}
	if r.Tolerance != nil {
		lines = append(lines, fmt.Sprintf("Differences up to %g (%.4g%%) are tolerated.", *r.Tolerance, *r.Tolerance*100))
	} else if counts[Untested] > 0 {
		lines = append(lines, "Untested rows are unequal, but have one run or no sd to tell the noise by. Make more runs, or give -tolerance.")
	}
	return lines
}
