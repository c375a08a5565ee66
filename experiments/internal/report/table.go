package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

// dash stands where there is no value.
const dash = "–"

// table is what every format prints, as plain text that is yet to be escaped.
type table struct {
	name, title  string
	datasets     []heading
	blocks       []block
	footer       []string
	notes        []string // entry.note counts these from 1
	claims       []claim
	claimsLegend string
	deviations   []string
}

// heading names a data set.
type heading struct {
	title string
	note  int // that all its results share; 0 if none
}

type block struct {
	title string
	rows  []row
}

type row struct {
	label   string
	entries []entry // one for each data set
}

type entry struct {
	ours, paper estimate
	verdict     string
	note        int // 0 if none
	// absent tells that the method does not run on the data set.
	absent bool
}

type estimate struct{ mean, spread string }

func (e estimate) String() string {
	if e.spread == "" {
		return e.mean
	}
	return e.mean + " ± " + e.spread
}

func newTable(f *result.Folder) *table {
	e := f.Config
	t := &table{name: e.Name, title: plain(cmp.Or(e.Title, e.Name)), footer: footerOf(f), claims: claimsOf(f), deviations: e.Deviations}
	t.claimsLegend = claimsLegend(e.Published)
	shared := sharedNote(f.Summary, func(r result.Row) bool { return r.Verdict != result.NotRun })
	if shared != "" {
		t.footer = append(t.footer, "All results: "+sentence(shared))
	}
	said := make(map[string]string) // for each data set, the note that its cells need not repeat
	for _, d := range e.Datasets {
		h := heading{title: plain(d.Title)}
		note := sharedNote(f.Summary, func(r result.Row) bool { return r.Dataset == d.ID })
		if data, _ := f.Dataset(d.ID); data.Missing != "" {
			h.note = t.noteNumber(h.title + " was not run: " + data.Missing)
		} else if note != shared {
			h.note = t.noteNumber(note)
		}
		t.datasets, said[d.ID] = append(t.datasets, h), note
	}
	for _, g := range groupsOf(e) {
		b := block{title: plain(g.title)}
		for _, m := range g.methods {
			r := row{label: plain(m.Label)}
			for _, d := range e.Datasets {
				cell, note := entryOf(f, d.ID, m.ID)
				if cell.absent = !m.Covers(d.ID); note != said[d.ID] {
					cell.note = t.noteNumber(note)
				}
				r.entries = append(r.entries, cell)
			}
			b.rows = append(b.rows, r)
		}
		t.blocks = append(t.blocks, b)
	}
	if len(e.Published.Cited) > 0 {
		t.blocks = append(t.blocks, citedBlock(f))
	}
	if slices.Contains(e.Task.Figures, "filters") {
		t.addFilterBlocks(f)
	}
	return t
}

func citedBlock(f *result.Folder) block {
	b := block{title: "Cited, not run here"}
	for _, cited := range f.Config.Published.Cited {
		r := row{label: plain(cited.Label)}
		for _, d := range f.Config.Datasets {
			cell, _ := entryOf(f, d.ID, cited.ID)
			r.entries = append(r.entries, cell)
		}
		b.rows = append(b.rows, r)
	}
	return b
}

func entryOf(f *result.Folder, dataset, method string) (e entry, note string) {
	e = entry{ours: estimate{mean: dash}, paper: estimate{mean: dash}, verdict: dash}
	unit := f.Config.Published.Unit
	if v, ok := f.Published(dataset, method); ok {
		e.paper = estimateOf(v.Mean, v.Spread, unit)
	}
	r, ok := f.Main(dataset, method)
	if ok {
		e.ours, e.verdict = estimateOf(r.Mean, r.SD, unit), string(r.Verdict)
	}
	if !hasPaper(f.Config) && (r.Verdict == result.Extra || r.Verdict == result.NotComparable) {
		e.verdict = dash
	}
	return e, r.Note
}

// hasPaper tells whether there is anything that a result could be held against.
func hasPaper(e *config.Experiment) bool {
	return len(e.Published.Values) > 0 || len(e.Published.Claims) > 0
}

func estimateOf(mean, spread float64, unit config.Unit) estimate {
	format := func(x float64) string {
		switch {
		case math.IsNaN(x):
			return ""
		case unit == config.Percent:
			return strconv.FormatFloat(100*x, 'f', 2, 64)
		default:
			return strconv.FormatFloat(x, 'f', 4, 64)
		}
	}
	return estimate{cmp.Or(format(mean), dash), format(spread)}
}

// sharedNote returns the note that all the chosen rows have, which is then
// said once. No note concerns a cited row.
func sharedNote(summary []result.Row, chosen func(result.Row) bool) string {
	var notes []string
	for _, r := range summary {
		if r.Verdict != result.Cited && chosen(r) {
			notes = append(notes, r.Note)
		}
	}
	if notes = slices.Compact(notes); len(notes) != 1 {
		return ""
	}
	return notes[0]
}

func (t *table) noteNumber(note string) int {
	if note == "" {
		return 0
	}
	if note = plain(note); !slices.Contains(t.notes, note) {
		t.notes = append(t.notes, note)
	}
	return slices.Index(t.notes, note) + 1
}

// plain puts text on one line, with no control characters.
func plain(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// footerOf says what the numbers are, what they are held against and where the data came from.
func footerOf(f *result.Folder) []string {
	lines := []string{measureLine(f)}
	if len(f.Config.Published.Values) > 0 {
		lines = append(lines, paperLine(f.Config.Published))
	}
	for _, d := range f.Config.Datasets {
		data, ok := f.Dataset(d.ID)
		if !ok || data.Missing != "" {
			continue
		}
		account := data.Note
		if !strings.HasPrefix(account, string(data.Origin)) {
			account = strings.TrimSuffix(string(data.Origin)+"; "+account, "; ")
		}
		lines = append(lines, sentence("Data for "+d.Title+": "+account))
	}
	return lines
}

func measureTitle(e *config.Experiment) string {
	title := e.Task.Caption
	if e.Published.Unit == config.Percent {
		title += " in percent"
	}
	return title
}

func measureLine(f *result.Folder) string {
	e := f.Config
	line := measureTitle(e)
	if e.Runs == 1 {
		return line + ", from n = 1 run."
	}
	line += fmt.Sprintf(": mean ± sample standard deviation over n = %d runs", e.Runs)
	if slices.ContainsFunc(f.Summary, func(r result.Row) bool { return r.N > 0 && r.N < e.Runs }) {
		line += ", or fewer where noted"
	}
	return line + "."
}

func paperLine(p config.Published) string {
	if p.Source != "" && !slices.ContainsFunc(p.Values, func(v config.Value) bool { return !p.Cites(v.Method) }) {
		return "Cited from: " + sentence(p.Source)
	}
	tolerance := fmt.Sprintf("%.6g", p.Tolerance)
	if p.Unit == config.Percent {
		tolerance = fmt.Sprintf("%.6g percentage point", 100*p.Tolerance)
		if math.Abs(100*p.Tolerance-1) > 1e-9 {
			tolerance += "s"
		}
	}
	line := "A mean counts as reproduced within " + tolerance + " of the paper."
	if p.Source != "" {
		line = "Paper: " + sentence(p.Source) + " " + line
	}
	return line
}

func sentence(s string) string { return strings.TrimSuffix(plain(s), ".") + "." }

// addFilterBlocks adds a block for each measure of the filters, since accuracy
// is not what this task is about.
func (t *table) addFilterBlocks(f *result.Folder) {
	for i := range t.blocks {
		t.blocks[i].title = cmp.Or(t.blocks[i].title, f.Config.Task.Caption)
	}
	for _, measure := range []struct{ title, metric, untrained string }{
		{"Cartesian concentration (1 for a grating)", result.Cartesian, result.CartesianUntrained},
		{"Angular concentration (1 for a ring or a spiral)", result.Angular, result.AngularUntrained},
		{"Share of factors whose two filters have a phase difference", result.PhasePairs, ""},
		{"Share of those phases within 30° of 90° (a third if uniform)", result.PhaseQuadrature, ""},
		{"Share of those phases within 30° of 0° or 180° (a third if uniform)", result.PhaseAligned, ""},
	} {
		b := block{title: measure.title}
		for _, m := range f.Config.Methods {
			b.rows = append(b.rows, metricRow(f, plain(m.Label), m.ID, measure.metric))
			if measure.untrained != "" {
				b.rows = append(b.rows, metricRow(f, plain(m.Label)+", untrained", m.ID, measure.untrained))
			}
		}
		t.blocks = append(t.blocks, b)
	}
}

func metricRow(f *result.Folder, label, method, metric string) row {
	r, unit := row{label: label}, f.Config.Published.Unit
	none := estimateOf(math.NaN(), math.NaN(), unit)
	for _, d := range f.Config.Datasets {
		e := entry{ours: none, paper: none, verdict: dash}
		if s, ok := summaryRow(f, result.Cell{Dataset: d.ID, Method: method}, metric); ok {
			e.ours = estimateOf(s.Mean, s.SD, unit)
		}
		r.entries = append(r.entries, e)
	}
	return r
}

func summaryRow(f *result.Folder, c result.Cell, metric string) (result.Row, bool) {
	if i := slices.IndexFunc(f.Summary, func(r result.Row) bool { return r.Cell == c && r.Metric == metric }); i >= 0 {
		return f.Summary[i], true
	}
	return result.Row{}, false
}
