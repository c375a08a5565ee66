package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/highorder/highorder/experiments/internal/result"
)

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
