package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

func formats(t *testing.T, f *result.Folder) (terminal, markdown, latex string) {
	t.Helper()
	var out strings.Builder
	must(t, Print(&out, f))
	markdown = newTable(f).markdown()
	return out.String(), markdown, newTable(f).latex()
}

func TestTables(t *testing.T) {
	terminal, markdown, latex := formats(t, sample(t))
	for name, got := range map[string]string{"table.txt": terminal, "table.md": markdown, "table.tex": latex} {
		if want := strings.ReplaceAll(readText(t, "testdata", name), "\r\n", "\n"); got != want {
			t.Errorf("testdata/%s differs from\n%s", name, got)
		}
	}
}

func TestTerminalFitsManyDatasetsAndLongText(t *testing.T) {
	f := sample(t)
	long := strings.Repeat("some words ", 30)
	f.Config.Title, f.Config.Methods[0].Label, f.Config.Methods[0].Group, f.Summary[0].Note = long, long, long, long
	for i := range 5 {
		f.Config.Datasets = append(f.Config.Datasets, config.Dataset{ID: fmt.Sprint(i), Title: fmt.Sprint(long, "set", i)})
		for _, m := range f.Config.Methods {
			m.Setups[fmt.Sprint(i)] = m.Setups["basic"]
		}
	}
	terminal, _, _ := formats(t, f)
	for line := range strings.SplitSeq(terminal, "\n") {
		if utf8.RuneCountInString(line) > terminalWidth {
			t.Errorf("too wide: %s", line)
		}
	}
	if !strings.Contains(terminal, "set4") {
		t.Errorf("the last data set is missing from\n%s", terminal)
	}
}

func TestANoteOnEveryResultIsSaidOnce(t *testing.T) {
	f := sample(t)
	for i := range f.Summary {
		f.Summary[i].Note = "quick settings"
	}
	if got := newTable(f); len(got.notes) > 0 || !slices.Contains(got.footer, "All results: quick settings.") {
		t.Errorf("notes %q, footer %q", got.notes, got.footer)
	}
}

func TestCitedRowsHaveTheirOwnBlockAndNoNote(t *testing.T) {
	f := sample(t)
	for i := range f.Summary {
		f.Summary[i].Note = "quick settings"
	}
	nan := math.NaN()
	f.Config.Published.Cited = []config.Citation{{ID: "old", Label: "Somebody (1999)"}}
	f.Config.Published.Values = append(f.Config.Published.Values, config.Value{Dataset: "rot", Method: "old", Mean: 0.5, Spread: 0.01})
	f.Summary = append(f.Summary, result.Row{Cell: result.Cell{Dataset: "rot", Method: "old"}, Metric: "accuracy", Mean: nan, SD: nan, Low: nan, Verdict: result.Cited})
	_, markdown, _ := formats(t, f)
	_, cited, _ := strings.Cut(plain(markdown), "## Cited")
	if !strings.Contains(cited, "| Somebody (1999) | – | – | 50.00 ± 1.00 | cited |") || !strings.Contains(cited, "All results: quick settings.") {
		t.Errorf("got\n%s", markdown)
	}
}

func TestNothingIsJudgedWithoutAPaper(t *testing.T) {
	f := sample(t)
	f.Config.Published = config.Published{}
	verdicts := []result.Verdict{result.NotComparable, result.Extra, result.Failed}
	for i, r := range f.Summary {
		at := slices.IndexFunc(f.Config.Methods, func(m config.Method) bool { return m.ID == r.Method })
		f.Summary[i].Verdict, f.Summary[i].Note = verdicts[at%len(verdicts)], "changed "+r.Method
	}
	terminal, _, _ := formats(t, f)
	if strings.Contains(terminal, "not-comparable") || strings.Contains(terminal, "extra") || !strings.Contains(terminal, "– (1)") || !strings.Contains(terminal, "failed (3)") {
		t.Errorf("got\n%s", terminal)
	}
}

func TestFractionsHaveFourDecimals(t *testing.T) {
	if got := estimateOf(0.51194, 0.01, config.Fraction).cell().value(); got != "0.5119 ± 0.0100" {
		t.Errorf("got %q", got)
	}
}

func TestEveryTextIsEscaped(t *testing.T) {
	const awkward = "q<&|_%\nz"
	f := sample(t)
	e := f.Config
	for _, s := range []*string{
		&e.Title, &e.Datasets[0].Title, &e.Methods[0].Label, &e.Methods[0].Group,
		&e.Published.Source, &e.Deviations[0], &f.Data[0].Note, &f.Summary[0].Note,
	} {
		*s = awkward
	}
	_, markdown, latex := formats(t, f)
	if got := strings.Count(markdown, `q\<\&\|\_% z`); got != 11 || strings.Contains(markdown, "q<") {
		t.Errorf("%d escaped texts in\n%s", got, markdown)
	}
	if got := strings.Count(latex, `q\textless{}\&\textbar{}\_\% z`); got != 9 || strings.Contains(latex, "q<") {
		t.Errorf("%d escaped texts in\n%s", got, latex)
	}
}

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ text, markdown, latex string }{
		{`\{a}^~$#`, `\\{a}^\~\$\#`, `\textbackslash{}\{a\}\textasciicircum{}\textasciitilde{}\$\#`},
		{"[1] *x*", `\[1\] \*x\*`, "{[}1{]} {*}x{*}"},
		{"--set 1–2", `--set 1–2`, "-{}-{}set 1--2"},
		{"12. T ≥ 0.", `12\. T ≥ 0.`, `12. T $\geq$ 0.`},
	} {
		if got := EscapeMarkdown(c.text); got != c.markdown {
			t.Errorf("Markdown of %q is %q, want %q", c.text, got, c.markdown)
		}
		if got := escapeLaTeX(c.text); got != c.latex {
			t.Errorf("LaTeX of %q is %q, want %q", c.text, got, c.latex)
		}
	}
}
