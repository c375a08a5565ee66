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
	for _, line := range t.footnotes() {
		fmt.Fprintln(&out, strings.ReplaceAll(wrapColumns(line, terminalWidth-2), "\n", "\n  "))
	}
	for _, r := range rankingsOf(f) {
		fmt.Fprintln(&out, wrapColumns(r.Lead, terminalWidth))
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
	fits := func(columns []column) bool { return fitsTerminal(gridOf(columns, t.blocks...).Terminal()) }
	for _, columns := range shelve(t.columns(t.blocks...), fits) {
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

func (t *table) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n\n", EscapeMarkdown(t.title))
	for _, b := range t.blocks {
		if b.title != "" {
			fmt.Fprintf(&out, "## %s\n\n", EscapeMarkdown(b.title))
		}
		fmt.Fprintln(&out, gridOf(t.columns(b), b).Markdown())
	}
	out.WriteString(t.markdownClaims() + "## Notes\n\n")
	for _, line := range t.footnotes() {
		fmt.Fprintf(&out, "- %s\n", EscapeMarkdown(line))
	}
	if len(t.deviations) > 0 {
		out.WriteString("\n## Deviations from the paper\n\n")
	}
	for _, line := range t.deviations {
		fmt.Fprintf(&out, "- %s\n", EscapeMarkdown(plain(line)))
	}
	return out.String()
}

// EscapeMarkdown keeps one line of text from being read as markup.
func EscapeMarkdown(s string) string {
	// After nothing but digits, and before a space, these would open a list.
	start := len(s) - len(strings.TrimLeft(s, "0123456789"))
	listMarks := ".)"
	if start == 0 {
		listMarks = "-+"
	}
	var out strings.Builder
	for i, r := range s {
		opensList := i == start && strings.ContainsRune(listMarks, r) && strings.HasPrefix(s[i+1:]+" ", " ")
		if strings.ContainsRune("\\`*_[]>&|~$#", r) || r == '<' && !strings.HasPrefix(s[i:], "< ") || opensList {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
