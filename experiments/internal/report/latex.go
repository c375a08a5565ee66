package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/result"
)

// The room on a page of the class article, at any of its sizes. Widths are in em.
const (
	latexWidth, latexLines = 38.0, 46
	latexPadding           = 0.75 // between two columns
	latexLeastLabel        = 8.0
	latexMostRows          = 20
)

// passage is LaTeX that takes about so many lines.
type passage struct {
	text  string
	lines int
}

// latex has the rows and data sets that have results, in as many floats as they need pages.
func (t *table) latex() string {
	var w latexWriter
	var passages []passage
	for _, blocks := range groupBy(t.blocks, t.filledColumns) {
		own := *t
		own.blocks, w.table = blocks, &own
		for _, columns := range shelve(own.columnsWithResults(), func(columns []column) bool { return own.labelRoom(columns) >= latexLeastLabel }) {
			passages = append(passages, w.tabulars(columns)...)
		}
	}
	for _, line := range w.footnotes() {
		// Notes stay below the last rows, as far as a page has room.
		note, last := passage{`{\raggedright ` + line + "\\par}\n", linesOf(line, latexWidth)}, len(passages)-1
		if last >= 0 && passages[last].lines+note.lines <= latexLines {
			passages[last] = passage{passages[last].text + note.text, passages[last].lines + note.lines}
		} else {
			passages = append(passages, note)
		}
	}
	out := "% Needs \\usepackage{booktabs}.\n"
	for i, page := range shelve(passages, func(page []passage) bool { return totalLines(page) <= latexLines }) {
		caption, label := escapeLaTeX(t.title), latexLabel(t.name)
		if i > 0 {
			caption, label = caption+" (continued)", fmt.Sprintf("%s-%d", label, i+1)
		}
		out += fmt.Sprintf("\\begin{table*}\n\\centering\n\\caption{%s}\n\\label{tab:%s}\\smallskip\n\\footnotesize\n\\setlength{\\tabcolsep}{%gem}\n", caption, label, latexPadding/2)
		for _, p := range page {
			out += p.text
		}
		out += "\\end{table*}\n"
	}
	return out
}

func totalLines(passages []passage) (n int) {
	for _, p := range passages {
		n += p.lines
	}
	return n
}

// ems is rather more than less than the width of a text in Computer Modern.
func ems(s string) (width float64) {
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,il()", r):
			width += 0.33
		case unicode.IsDigit(r), unicode.IsLower(r):
			width += 0.52
		default:
			width += 0.8
		}
	}
	return width
}

func linesOf(s string, width float64) int {
	return len(slices.Collect(strings.Lines(wrap(s, func(line string) bool { return ems(line) <= width }))))
}

// broken puts spaces into words that are too long for a line.
func broken(s string, width float64) string {
	var words []string
	for word := range strings.FieldsSeq(s) {
		if ems(word) <= width {
			words = append(words, word)
			continue
		}
		for piece := range slices.Chunk([]rune(word), int(width)) {
			words = append(words, string(piece))
		}
	}
	return strings.Join(words, " ")
}

func (t *table) entries(c column) (all []entry) {
	for _, b := range t.blocks {
		for _, r := range b.rows {
			all = append(all, r.entries[c.index])
		}
	}
	return all
}

// filled tells whether there is a result, a failure or a cited value to show.
func (e entry) filled() bool {
	return e.ours.Text != dash || e.verdict.Text == string(result.Failed) || e.verdict.Text == string(result.Cited)
}

// filledColumns is equal for blocks that can share a tabular.
func (t *table) filledColumns(b block) (key string) {
	for i := range t.datasets {
		key += fmt.Sprint(slices.ContainsFunc(b.rows, func(r row) bool { return r.entries[i].filled() }))
	}
	return key
}

// columnsWithResults have no field for the verdict, which is a mark beside the paper's value.
func (t *table) columnsWithResults() (columns []column) {
	for _, c := range t.columns(t.blocks...) {
		if c.verdict = false; slices.ContainsFunc(t.entries(c), entry.filled) {
			columns = append(columns, c)
		}
	}
	return columns
}

// width is that of a data set's fields, with their marks.
func (t *table) width(c column) float64 {
	var ours, paper, word float64
	for _, e := range t.entries(c) {
		ours = max(ours, ems(e.ours.tight())+0.8+ems(strings.Trim(marked("", e.verdict.Note), " ()")))
		if c.paper {
			paper = max(paper, latexPadding+ems(e.paper.tight())+1)
		}
	}
	for w := range strings.FieldsSeq(c.heading.Text) {
		word = max(word, ems(w)+1)
	}
	return min(max(ours+paper, word), latexWidth-latexLeastLabel-2*latexPadding)
}

func (t *table) labelRoom(columns []column) float64 {
	room := latexWidth - latexPadding
	for _, c := range columns {
		room -= t.width(c) + latexPadding
	}
	return room
}

// latexWriter keeps track of the marks and notes that need explaining.
type latexWriter struct {
	*table
	ranked, judged bool
	used           []int // among the table's notes
}

func (w *latexWriter) tabulars(columns []column) (all []passage) {
	var rows []Line
	labels := ems("Method")
	for _, b := range w.blocks {
		opens := true
		for _, r := range b.rows {
			if !slices.ContainsFunc(columns, func(c column) bool { return r.entries[c.index].filled() }) {
				continue
			}
			line := Line{Cells: []Cell{{Text: r.label}}, opens: opens, title: b.title}
			for _, c := range columns {
				for _, field := range w.fields(c, r.entries[c.index]) {
					line.Cells = append(line.Cells, Cell{Text: field})
				}
			}
			rows, labels, opens = append(rows, line), max(labels, ems(r.label)+0.5), false
		}
	}
	for chunk := range slices.Chunk(rows, latexMostRows) {
		all = append(all, w.tabular(columns, chunk, min(labels, w.labelRoom(columns))))
	}
	return all
}

// tabular takes lines whose cells are LaTeX already, but for the label.
func (w *latexWriter) tabular(columns []column, lines []Line, labels float64) passage {
	var titles, rules string
	headings := 0
	names, whole := []string{"Method"}, labels
	for _, c := range columns {
		own := shown(c, "ours", "paper", "")
		titles += fmt.Sprintf(` & \multicolumn{%d}{c}{\parbox[b]{%.1fem}{\centering %s}}`, len(own), w.width(c), escapeLaTeX(c.heading.Text)+w.note(c.heading.Note))
		rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, len(names)+1, len(names)+len(own))
		headings = max(headings, linesOf(c.heading.Text, w.width(c)))
		names, whole = append(names, own...), whole+w.width(c)+latexPadding
	}
	const head = "\\begin{tabular}{p{%.1fem}%s}\n\\toprule\n%s \\\\\n%s\n%s \\\\\n"
	p := passage{fmt.Sprintf(head, labels, strings.Repeat("l", len(names)-1), titles, rules, strings.Join(names, " & ")), 4 + headings}
	for i, line := range lines {
		if line.opens || i == 0 {
			p.text, p.lines = p.text+"\\midrule\n", p.lines+1+linesOf(line.title, whole)
			if line.title != "" {
				p.text += fmt.Sprintf("\\multicolumn{%d}{p{%.1fem}}{\\raggedright\\emph{%s}} \\\\\n", len(names), whole, escapeLaTeX(line.title))
			}
		}
		label := broken(line.Cells[0].Text, labels)
		p.text, p.lines = p.text+`\raggedright `+escapeLaTeX(label), p.lines+linesOf(label, labels)
		for _, c := range line.Cells[1:] {
			p.text += " & " + c.Text
		}
		p.text += " \\\\\n"
	}
	p.text += "\\bottomrule\n\\end{tabular}\\par\\medskip\n"
	return p
}

func (c Cell) tight() string { return strings.ReplaceAll(c.value(), " ", "") }

func (w *latexWriter) fields(c column, e entry) []string {
	ours := escapeLaTeX(e.ours.tight())
	switch {
	case e.verdict.Text == string(result.Failed):
		ours = e.verdict.Text
	case e.best:
		ours, w.ranked = `\textbf{`+e.ours.Text+"}"+strings.TrimPrefix(ours, e.ours.Text), true
	case e.behind:
		ours += `$^\dagger$`
	}
	mark := map[result.Verdict]string{
		result.Reproduced: `$\approx$`, result.Above: `$>$`, result.Below: `$<$`, result.Inconclusive: `?`,
	}[result.Verdict(e.verdict.Text)]
	w.judged = w.judged || mark != ""
	return shown(c, ours+w.note(e.verdict.Note), `\makebox[1em][l]{`+mark+"}"+escapeLaTeX(e.paper.tight()), "")
}

// note numbers the notes anew, since some are on rows that are left out.
func (w *latexWriter) note(number int) string {
	if number == 0 {
		return ""
	}
	if !slices.Contains(w.used, number) {
		w.used = append(w.used, number)
	}
	return fmt.Sprintf(`\textsuperscript{%d}`, slices.Index(w.used, number)+1)
}

func (w *latexWriter) footnotes() (lines []string) {
	if w.ranked {
		lines = append(lines, `Bold: the best mean of its block. $\dagger$: below it in a paired $t$ test at 0.05, after Holm's correction.`)
	}
	if w.judged {
		lines = append(lines, `Ours against the paper: $\approx$ reproduced, $>$ above, $<$ below, ? inconclusive.`)
	}
	for _, line := range w.footer {
		lines = append(lines, escapeLaTeX(line))
	}
	for _, number := range w.used {
		lines = append(lines, w.note(number)+escapeLaTeX(w.notes[number-1]))
	}
	return lines
}

// Brackets and stars are braced because they would be options of the \\ or the
// rule that ends the row before. An address may break after a slash.
var latexEscapes = strings.NewReplacer(append(greekEscapes(),
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, `--`, `-{}-{}`, `/`, `/\allowbreak{}`,
	`–`, `--`, `—`, `---`, `§`, `\S{}`, `±`, `$\pm$`, `×`, `$\times$`, `−`, `$-$`,
	`≤`, `$\leq$`, `≥`, `$\geq$`, `≈`, `$\approx$`, `≠`, `$\neq$`, `→`, `$\to$`, `∞`, `$\infty$`, `√`, `$\surd$`, `ℓ`, `$\ell$`,
	`∑`, `$\sum$`, `′`, `$'$`, `⁻`, `$^-$`, `⁺`, `$^+$`, `⁰`, `$^0$`, `⁴`, `$^4$`, `⁵`, `$^5$`, `⁶`, `$^6$`, `⁷`, `$^7$`, `⁸`, `$^8$`, `⁹`, `$^9$`,
	`₀`, `$_0$`, `₁`, `$_1$`, `₂`, `$_2$`,
)...)

// greekEscapes sets the alphabet as mathematics, which needs no package.
func greekEscapes() (pairs []string) {
	const letters = "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϑϕϵ"
	names := strings.Fields(`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho
		\varsigma \sigma \tau \upsilon \varphi \chi \psi \omega A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma T
		\Upsilon \Phi X \Psi \Omega \vartheta \phi \epsilon`)
	for i, letter := range []rune(letters) {
		for _, accent := range [][2]string{{"\u0301", `\acute `}, {"\u0308", `\ddot `}, {}} {
			pairs = append(pairs, norm.NFC.String(string(letter)+accent[0]), "$"+accent[1]+names[i]+"{}$")
		}
	}
	return pairs
}

// escapeLaTeX keeps text as text.
func escapeLaTeX(s string) string { return latexEscapes.Replace(norm.NFC.String(s)) }

// latexLabel makes a key for \label, which takes no escapes.
func latexLabel(name string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, name)
}
