package report

import (
	"fmt"
	"strings"
	"unicode"
)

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
		for i, fields := range g.fields(func(c Cell) string { return latexMarked(c.value(), c.Note) })[1:] {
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
		fmt.Fprintf(&titles, " & \\multicolumn{%d}{c}{%s}", len(own), latexMarked(c.title, c.note))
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

func latexMarked(s string, note int) string {
	if note == 0 {
		return escapeLaTeX(s)
	}
	return fmt.Sprintf("%s\\textsuperscript{%d}", escapeLaTeX(s), note)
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
