package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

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

// latexUnits is the room on a page, in the units of latexFits.
const latexUnits = 8

func (t *table) latex() string {
	var out strings.Builder
	out.WriteString("% Needs \\usepackage{booktabs}.\n\\begin{table*}\n\\centering\n")
	fmt.Fprintf(&out, "\\caption{%s}\n\\label{tab:%s}\n", escapeLaTeX(t.title), latexLabel(t.name))
	out.WriteString("\\footnotesize\n\\setlength{\\tabcolsep}{4pt}\n")
	for _, columns := range shelve(t.columns(t.blocks...), latexFits) {
		width := writeLaTeXHead(&out, columns)
		g := gridOf(columns, t.blocks...)
		for i, fields := range g.fields(Cell.latex)[1:] {
			if line := g.Lines[i]; line.opens {
				if out.WriteString("\\midrule\n"); line.title != "" {
					fmt.Fprintf(&out, "\\multicolumn{%d}{l}{\\emph{%s}} \\\\\n", width, escapeLaTeX(line.title))
				}
			}
			fmt.Fprintf(&out, "%s \\\\\n", strings.Join(fields, " & "))
		}
		out.WriteString("\\bottomrule\n\\end{tabular}\\par\\medskip\n")
	}
	out.WriteString("\\begin{minipage}{\\linewidth}\n")
	for _, line := range t.footer {
		fmt.Fprintf(&out, "%s\\par\n", escapeLaTeX(line))
	}
	for i, note := range t.notes {
		fmt.Fprintf(&out, "\\textsuperscript{%d}%s\\par\n", i+1, escapeLaTeX(note))
	}
	out.WriteString("\\end{minipage}\n\\end{table*}\n")
	return out.String()
}

// writeLaTeXHead opens a tabular and returns how many columns it has.
func writeLaTeXHead(out *strings.Builder, columns []column) int {
	var titles, rules strings.Builder
	spec, names := "l", []string{"Method"}
	for _, c := range columns {
		own := shown(c, "ours", "paper", "verdict")
		spec += strings.Join(shown(c, "c", "c", "l"), "")
		fmt.Fprintf(&titles, " & \\multicolumn{%d}{c}{%s}", len(own), c.heading.latex())
		fmt.Fprintf(&rules, "\\cmidrule(lr){%d-%d}", len(names)+1, len(names)+len(own))
		names = append(names, own...)
	}
	fmt.Fprintf(out, "\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n%s\n%s \\\\\n", spec, &titles, &rules, strings.Join(names, " & "))
	return len(names)
}

// latexFits counts two units for a mean with its spread, and one for any other field.
func latexFits(columns []column) bool {
	units := 0
	for _, c := range columns {
		units += len(shown(c, "", "", ""))
		if !c.notRun {
			units++
		}
	}
	return units <= latexUnits
}

func (c Cell) latex() string {
	if c.Note == 0 {
		return escapeLaTeX(c.value())
	}
	return fmt.Sprintf("%s\\textsuperscript{%d}", escapeLaTeX(c.value()), c.Note)
}

// escapeLaTeX keeps text as text. Brackets and stars are braced because they
// would be options of the \\ or the rule that ends the row before.
func escapeLaTeX(s string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
		`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, `--`, `-{}-{}`,
		`–`, `--`, `—`, `---`, `§`, `\S{}`, `±`, `$\pm$`, `×`, `$\times$`, `−`, `$-$`,
		`≤`, `$\leq$`, `≥`, `$\geq$`, `≈`, `$\approx$`, `→`, `$\to$`, `∞`, `$\infty$`,
		`α`, `$\alpha$`, `β`, `$\beta$`, `γ`, `$\gamma$`, `λ`, `$\lambda$`, `μ`, `$\mu$`, `π`, `$\pi$`, `σ`, `$\sigma$`,
	).Replace(s)
}

// latexLabel makes a key for \label, which takes no escapes.
func latexLabel(name string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, name)
}
