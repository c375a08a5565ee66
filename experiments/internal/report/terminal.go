package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/highorder/highorder/experiments/internal/result"
)

// Labels and headings wrap at widths that always leave room for one data set.
const (
	terminalWidth = 100
	labelWidth    = 36
	headingWidth  = 22
)

// Print writes the table for a terminal of 100 columns. Data sets that do not
// fit side by side go one below the other.
func Print(w io.Writer, f *result.Folder) error {
	t := newTable(f)
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n%s", wrapColumns(t.title, terminalWidth), t.terminalBody())
	footer := slices.Clone(t.footer)
	for i, note := range t.notes {
		footer = append(footer, fmt.Sprintf("(%d) %s", i+1, note))
	}
	for _, line := range footer {
		fmt.Fprintln(&out, strings.ReplaceAll(wrapColumns(line, terminalWidth-2), "\n", "\n  "))
	}
	_, err := io.WriteString(w, out.String()+t.terminalClaims())
	return err
}

// terminalBody gives each block a grid if all the data sets fit side by side.
// Otherwise a grid holds every block, so that a data set stays in one piece.
func (t *table) terminalBody() (out string) {
	for _, b := range t.blocks {
		out += terminalTitle(b.title) + gridOf(t.columns(b), block{rows: b.rows}).Terminal()
	}
	if fitsTerminal(out) {
		return out
	}
	out = ""
	for _, columns := range shelve(t.columns(t.blocks...), func(columns []column) bool { return fitsTerminal(gridOf(columns, t.blocks...).Terminal()) }) {
		out += gridOf(columns, t.blocks...).Terminal()
	}
	return out
}

func fitsTerminal(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return twwidth.Width(line) > terminalWidth })
}

func terminalTitle(title string) string {
	if title == "" {
		return ""
	}
	return wrapColumns(title, terminalWidth) + "\n"
}

func wrapColumns(s string, width int) string {
	return wrap(s, func(line string) bool { return twwidth.Width(line) <= width })
}
