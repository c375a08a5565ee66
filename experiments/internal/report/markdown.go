package report

import (
	"fmt"
	"strings"
)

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
	for _, line := range t.footer {
		fmt.Fprintf(&out, "- %s\n", EscapeMarkdown(line))
	}
	for i, note := range t.notes {
		fmt.Fprintf(&out, "- (%d) %s\n", i+1, EscapeMarkdown(note))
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
		if strings.ContainsRune("\\`*_[]>&|~$#", r) || r == '<' && !strings.HasPrefix(s[i:], "< ") || i == start && strings.ContainsRune(listMarks, r) && strings.HasPrefix(s[i+1:]+" ", " ") {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
