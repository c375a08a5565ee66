package report

import (
	"github.com/highorder/highorder/experiments/internal/result"
)

// column is how a data set appears in one grid: with no field that has nothing to say.
type column struct {
	heading
	index          int // among a row's entries
	paper, verdict bool
	notRun         bool
}

// columns shapes each data set for a grid that holds the blocks, but for those
// that none of their methods runs on.
func (t *table) columns(blocks ...block) []column {
	var columns []column
	for i, h := range t.datasets {
		c, used := column{heading: h, index: i}, false
		for _, b := range blocks {
			for _, r := range b.rows {
				e := r.entries[i]
				used = used || !e.absent
				c.paper = c.paper || e.paper.mean != dash
				c.notRun = c.notRun || e.verdict == string(result.NotRun)
				c.verdict = c.verdict || e.note > 0 || e.verdict == string(result.Failed)
			}
		}
		c.verdict = c.verdict || c.paper && !c.notRun
		if used {
			columns = append(columns, c)
		}
	}
	return columns
}

// shown picks the fields that a column has.
func shown[Field string | Cell](c column, ours, paper, verdict Field) []Field {
	fields := []Field{ours}
	if c.paper {
		fields = append(fields, paper)
	}
	if c.verdict {
		fields = append(fields, verdict)
	}
	return fields
}

// gridOf lays out some blocks in some columns, for any format.
func gridOf(columns []column, blocks ...block) Grid {
	g := Grid{Header: []Cell{{Text: "Method"}}}
	for _, c := range columns {
		g.Header = append(g.Header, shown(c, Cell{Text: c.title, Note: c.note}, Cell{Text: "paper"}, Cell{Text: "verdict"})...)
	}
	for _, b := range blocks {
		for i, r := range b.rows {
			line := Line{Cells: []Cell{{Text: r.label}}, opens: i == 0, title: b.title}
			for _, c := range columns {
				e := r.entries[c.index]
				ours, verdict := Cell{Text: e.ours.mean, Spread: e.ours.spread}, Cell{Text: e.verdict, Note: e.note, IsVerdict: e.verdict != dash}
				if c.notRun && !c.verdict { // No verdict gives the reason that there is no value.
					ours = verdict
				}
				line.Cells = append(line.Cells, shown(c, ours, Cell{Text: e.paper.mean, Spread: e.paper.spread, cited: true}, verdict)...)
			}
			g.Lines = append(g.Lines, line)
		}
	}
	return g
}

// shelve cuts the columns, in order, into the longest stretches that fit.
func shelve(columns []column, fits func([]column) bool) [][]column {
	var shelves [][]column
	for len(columns) > 0 {
		n := 1
		for n < len(columns) && fits(columns[:n+1]) {
			n++
		}
		shelves, columns = append(shelves, columns[:n]), columns[n:]
	}
	return shelves
}
