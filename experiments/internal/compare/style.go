package compare

import (
	"strings"
	"unicode"

	"github.com/highorder/highorder/experiments/internal/report"
)

// style turns plain text into blocks, each of which ends its last line.
type style interface {
	heading(text string) string
	list(items []string) string
	grid(rows [][]string) string // the first row is the header
}

type terminal struct{}

func (terminal) heading(text string) string { return "== " + printable(text) + "\n" }

func (terminal) list(items []string) string { return join(items, "", printable) }

func (terminal) grid(rows [][]string) string {
	return report.TextGrid(rows).Plain()
}

type markdown struct{}

func (markdown) heading(text string) string { return "## " + escape(text) + "\n" }

func (markdown) list(items []string) string { return join(items, "- ", escape) }

func (markdown) grid(rows [][]string) string { return report.TextGrid(rows).Markdown() }

func join(items []string, bullet string, clean func(string) string) string {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(bullet + clean(item) + "\n")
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

func escape(s string) string { return report.EscapeMarkdown(printable(s)) }
