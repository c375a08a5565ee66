package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/highorder/highorder/experiments/internal/result"
)

// Grid is the one model of a table. Its text is plain: each format escapes it.
type Grid struct {
	Header []Cell
	Lines  []Line
}

// Line is a row of a Grid.
type Line struct {
	Cells []Cell
	// opens tells the first line of a block, which may have a title.
	opens bool
	title string
}

// Cell is text, perhaps with a spread, the interval behind a verdict, or the number of a note.
type Cell struct {
	Text, Spread string
	Interval     string
	Note         int
	IsVerdict    bool
	cited        bool
}

// TextGrid returns a Grid of these rows, of which the first is the header.
func TextGrid(rows [][]string) (g Grid) {
	for _, row := range rows {
		var line Line
		for _, text := range row {
			line.Cells = append(line.Cells, Cell{Text: plain(text)})
		}
		g.Lines = append(g.Lines, line)
	}
	return Grid{g.Lines[0].Cells, g.Lines[1:]}
}

func (c Cell) value() string {
	if c.Spread == "" {
		return c.Text
	}
	return c.Text + " ± " + c.Spread
}

func marked(s string, note int) string {
	if note == 0 {
		return s
	}
	return fmt.Sprintf("%s (%d)", s, note)
}

// fields spells each cell, the header's first.
func (g Grid) fields(spell func(Cell) string) (rows [][]string) {
	for _, line := range append([]Line{{Cells: g.Header}}, g.Lines...) {
		row := make([]string, len(line.Cells))
		for i, c := range line.Cells {
			row[i] = spell(c)
		}
		rows = append(rows, row)
	}
	return rows
}

// Markdown returns a pipe table.
func (g Grid) Markdown() string {
	return renderGrid(renderer.NewMarkdown(), g.fields(func(c Cell) string {
		if c.Interval != "" {
			c.Text += ": " + c.Interval
		}
		return marked(EscapeMarkdown(c.value()), c.Note)
	}))
}

// Plain aligns the columns, and neither wraps them nor draws a rule.
func (g Grid) Plain() (text string) {
	look := renderer.NewBlueprint(tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone}})
	for line := range strings.Lines(renderGrid(look, g.fields(Cell.value))) {
		text += strings.TrimRight(line[1:], " \n") + "\n"
	}
	return text
}

// Terminal leaves out a paper's spread and the intervals, which lets two data sets fit side by side.
func (g Grid) Terminal() string {
	rows := g.fields(func(c Cell) string {
		if c.cited {
			return c.Text
		}
		return marked(c.value(), c.Note)
	})
	var above []string // for each line of text below the header, the title that precedes it
	for i, line := range g.Lines {
		title := ""
		if line.opens {
			title = terminalTitle(line.title)
		}
		rows[i+1][0] = wrapColumns(rows[i+1][0], labelWidth)
		above = append(append(above, title), make([]string, strings.Count(rows[i+1][0], "\n"))...)
	}
	for i, heading := range rows[0] {
		rows[0][i] = wrapColumns(heading, headingWidth)
	}
	lines := slices.Collect(strings.Lines(renderGrid(renderer.NewBlueprint(tw.Rendition{
		Borders:  tw.BorderNone,
		Symbols:  tw.NewSymbols(tw.StyleLight),
		Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
	}), rows)))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \n") + "\n"
		if k := i - len(lines) + len(above); k >= 0 {
			lines[i] = above[k] + lines[i]
		}
	}
	return strings.Join(lines, "") + "\n"
}

// renderGrid prints the fields as they are, flush left.
func renderGrid(look tw.Renderer, rows [][]string) string {
	var out strings.Builder
	grid := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(look),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithRowAlignment(tw.AlignLeft),
		tablewriter.WithEastAsian(tw.Off), // or the locale would change the padding in table.md
	)
	grid.Header(rows[0])
	_, _ = grid.Bulk(rows[1:]), grid.Render() // Neither fails on text in memory.
	return out.String()
}

// column is how a data set appears in one grid: with no field that has nothing to say.
type column struct {
	heading        Cell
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
				c.paper = c.paper || e.paper.Text != dash
				c.notRun = c.notRun || e.verdict.Text == string(result.NotRun)
				c.verdict = c.verdict || e.verdict.Note > 0 || e.verdict.Text == string(result.Failed)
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
		g.Header = append(g.Header, shown(c, c.heading, Cell{Text: "paper"}, Cell{Text: "verdict"})...)
	}
	for _, b := range blocks {
		for i, r := range b.rows {
			line := Line{Cells: []Cell{{Text: r.label}}, opens: i == 0, title: b.title}
			for _, c := range columns {
				e := r.entries[c.index]
				if c.notRun && !c.verdict { // No verdict gives the reason that there is no value.
					e.ours = e.verdict
				}
				line.Cells = append(line.Cells, shown(c, e.ours, e.paper, e.verdict)...)
			}
			g.Lines = append(g.Lines, line)
		}
	}
	return g
}

// shelve cuts the items, in order, into the longest stretches that fit.
func shelve[T any](items []T, fits func([]T) bool) (shelves [][]T) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && fits(items[:n+1]) {
			n++
		}
		shelves, items = append(shelves, items[:n]), items[n:]
	}
	return shelves
}
