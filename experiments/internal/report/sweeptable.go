package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const leakage = "Not for choosing a setting: one picked by its test score makes that score optimistic. Choose with reproduce tune."

// Table is for a terminal. A method that a key does not touch has "any" for
// its value, and is listed once.
func (r Sweep) Table() string {
	header := []string{"Method"}
	for axis := range r.Grid {
		header = append(header, r.Grid.Short(axis))
	}
	for _, s := range r.scores() {
		header = append(header, s.split+" "+s.title)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n", r.heading())
	for _, d := range r.Datasets {
		rows := [][]string{header}
		for _, m := range config.On(d.ID, r.Methods) {
			rows = append(rows, r.rows(result.Cell{Dataset: d.ID, Method: m.ID})...)
		}
		fmt.Fprintf(&out, "%s\n%s", r.title(d), TextGrid(rows).Terminal())
	}
	fmt.Fprintf(&out, "%s\n%s\n", r.spread(), leakage)
	return out.String()
}

// spread says what the figures of a table or chart are.
func (r Sweep) spread() string {
	switch runs := r.Points[0].Runs; {
	case slices.ContainsFunc(r.Points, func(p SweepPoint) bool { return p.Runs != runs }):
		return "Mean ± sd over each point's runs."
	case runs == 1:
		return "One run at each point."
	default:
		return fmt.Sprintf("Mean ± sd over %d runs.", runs)
	}
}

func (r Sweep) rows(c result.Cell) [][]string {
	var rows [][]string
	moved := r.moves(c)
	for point, p := range r.Points {
		if r.repeats(point, moved) {
			continue
		}
		row := []string{c.Method}
		for axis, a := range r.Grid {
			if moved[axis] || len(a.Values) == 1 {
				row = append(row, r.Grid.Value(point, axis))
			} else {
				row = append(row, "any")
			}
		}
		for _, s := range r.scores() {
			row = append(row, p.entry(c, s))
		}
		rows = append(rows, row)
	}
	return rows
}

func (p SweepPoint) entry(c result.Cell, s score) string {
	sample := p.sample(c, s.metric, s.scale)
	switch {
	case p.data(c.Dataset).Missing != "":
		return "not-run"
	case sample.N == 0:
		return "failed"
	}
	text := fmt.Sprintf("%.*f", s.digits, sample.Mean)
	if sample.N > 1 {
		text += fmt.Sprintf(" ± %.*f", s.digits, sample.SD)
	}
	if sample.N < p.Runs {
		text += fmt.Sprintf(" (n = %d of %d)", sample.N, p.Runs)
	}
	return text
}
