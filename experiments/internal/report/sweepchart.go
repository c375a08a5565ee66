package report

import (
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	// mostLines is as many as have a colour each.
	mostLines    = 7
	rowsPerChart = 4
	mostCharts   = 10
)

// line is one cell along the first axis, from a point at that axis's start.
type line struct {
	label string
	cell  result.Cell
	start int
	flat  bool
}

// panelRow is a pair of panels, for validation and test.
type panelRow struct {
	title string
	lines []line
}

// charts has the first key on x. Those after the first chart are numbered.
func (r Sweep) charts() []Trend {
	var rows []panelRow
	for _, d := range r.Datasets {
		if slices.ContainsFunc(r.Points, func(p SweepPoint) bool { return p.data(d.ID).Missing == "" }) {
			rows = append(rows, r.chartRows(d)...)
		}
	}
	caption := r.spread()
	if slices.ContainsFunc(r.Points, SweepPoint.incomplete) {
		caption += " Some runs have no result: a mean leaves them out, and a point with none is a gap."
	}
	if slices.ContainsFunc(rows, func(w panelRow) bool { return slices.ContainsFunc(w.lines, func(l line) bool { return l.flat }) }) {
		caption += " A line without markers does not depend on " + r.Grid.Short(0) + "."
	}
	if most := rowsPerChart * mostCharts; len(rows) > most {
		caption += fmt.Sprintf(" The charts show %d of %d rows of panels; %s has every point.", most, len(rows), csvFile)
		rows = rows[:most]
	}
	var charts []Trend
	for page := range slices.Chunk(rows, rowsPerChart) {
		chart := Trend{Name: "sweep", Heading: r.heading(), Caption: caption + " " + leakage, Across: len(r.scores()), SharedY: true}
		if len(charts) > 0 {
			chart.Name += fmt.Sprintf("-%d", len(charts)+1)
		}
		for _, w := range page {
			for _, s := range r.scores() {
				chart.Panels = append(chart.Panels, r.panel(w, s))
			}
		}
		charts = append(charts, chart)
	}
	return charts
}

func (p SweepPoint) incomplete() bool {
	return slices.ContainsFunc(p.Jobs, func(j result.Job) bool { return j.Failure != "" })
}

// chartRows gives the further keys a line for each of their settings, or a row
// for each if the lines would be too many.
func (r Sweep) chartRows(d config.Dataset) []panelRow {
	methods := config.On(d.ID, r.Methods)
	together, apart := panelRow{title: r.title(d)}, make([]panelRow, r.Grid.Stride(0))
	further := make([]bool, len(r.Grid)) // the axes after the first that move some method
	for _, m := range methods {
		c := result.Cell{Dataset: d.ID, Method: m.ID}
		moved := r.moves(c)
		for axis := 1; axis < len(moved); axis++ {
			further[axis] = further[axis] || moved[axis]
		}
		for start := range apart {
			l := line{m.ID, c, start, !moved[0] && len(r.Grid[0].Values) > 1}
			apart[start].lines = append(apart[start].lines, l)
			if r.repeats(start, moved) {
				continue
			}
			if setting := r.Grid.LabelOf(start, func(axis int) bool { return axis > 0 && moved[axis] }); setting != "" {
				l.label += ", " + setting
			}
			together.lines = append(together.lines, l)
		}
	}
	if len(together.lines) <= max(mostLines, len(methods)) {
		return []panelRow{together}
	}
	var rows []panelRow
	for start, w := range apart {
		if !r.repeats(start, further) {
			w.title = r.title(d) + ", " + r.Grid.LabelOf(start, func(axis int) bool { return further[axis] })
			rows = append(rows, w)
		}
	}
	return rows
}

func (r Sweep) panel(w panelRow, s score) TrendPanel {
	p := TrendPanel{Title: w.title, XLabel: r.Grid.Short(0), YLabel: s.split + " " + s.title, Settings: r.Grid[0].Values}
	for _, l := range w.lines {
		series := TrendSeries{Label: l.label, Flat: l.flat}
		for point := l.start; point < len(r.Points); point += r.Grid.Stride(0) {
			series.Points = append(series.Points, r.Points[point].sample(l.cell, s.metric, s.scale))
		}
		p.Series = append(p.Series, series)
	}
	return p
}
