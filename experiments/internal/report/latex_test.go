package report

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/result"
)

var latexFault = regexp.MustCompile(`(?m)^(!|Overfull|Missing character|LaTeX Warning: (Float too large|Label .* multiply)).*`)

// typeset returns what is wrong with the body of an article of this size.
func typeset(t *testing.T, points int, body string) []string {
	t.Helper()
	program, dir := findProgram(t, "install LaTeX", "pdflatex"), t.TempDir()
	document := fmt.Sprintf("\\documentclass[%dpt]{article}\\usepackage{booktabs,graphicx}\n\\begin{document}\n%s\\end{document}\n", points, body)
	must(t, os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(document), 0o666))
	cmd := exec.CommandContext(t.Context(), program, "-interaction=nonstopmode", "paper.tex")
	cmd.Dir = dir
	log, err := cmd.CombinedOutput()
	faults := latexFault.FindAllString(string(log), -1)
	if err != nil {
		faults = append(faults, err.Error())
	}
	return faults
}

func TestEveryTableFitsAPage(t *testing.T) {
	f := sample(t)
	f.Config.Title, f.Config.Datasets[0].Title = "Τα δεδομένα: θ, Ω, ϕ & 5 µm at 90°", strings.Repeat("a long title ", 6)
	f.Config.Methods[0].Label, f.Config.Methods[1].Label = "[β = 0.5, η²] ℓ₂", strings.Repeat("Many Words ", 20)
	f.Config.Methods[2].Label = "10⁻³ ∑ x′ " + strings.Repeat("one_word", 10)
	tables := []string{newTable(f).latex()}
	stored, _ := filepath.Glob(filepath.Join(repository, "results/reference/*", result.LaTeXFile))
	r := newReference(t)
	for _, path := range stored {
		tables = append(tables, newTable(r.folder(filepath.Base(filepath.Dir(path)))).latex())
	}
	for _, points := range []int{10, 12} {
		if faults := typeset(t, points, strings.Join(tables, "\\clearpage\n")); len(faults) > 0 || len(stored) == 0 {
			t.Errorf("%d tables at %d points: %q", len(tables), points, faults)
		}
	}
	if faults := typeset(t, 10, `\begin{table}\rule{50em}{70em}\end{table}`); len(faults) != 2 {
		t.Errorf("the check finds %q in a table that is too wide and too tall", faults)
	}
}

func TestLaTeXTakesAFigure(t *testing.T) {
	dir := t.TempDir()
	_, err := writeFigures(dir, publishedFigures(sample(t))[:1])
	must(t, err)
	if faults := typeset(t, 10, `\includegraphics{`+filepath.ToSlash(dir)+`/published-basic.pdf}`); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestLaTeXHasOnlyWhatWasRunAndMarksTheBest(t *testing.T) {
	f := sample(t)
	f.Summary = only(f.Summary, func(r result.Row) bool {
		return r.Dataset == "basic" && slices.Contains([]string{"a", "b", "g"}, r.Method)
	})
	f.Jobs[0].Metrics[0].Value += 0.001 // Cosine alone then has a difference with noise.
	latex := newTable(f).latex()
	wantAll(t, latex, `Cosine & 70.20$\pm$0.10$^\dagger$ & \makebox[1em][l]{$\approx$}70.00$\pm$0.40`, `ITML & 80.20$\pm$0.10 &`, `Gated CHBM-dis & \textbf{94.20}$\pm$0.10 &`)
	for _, absent := range []string{"MorphBM", "RBF", `\centering rot`} {
		if strings.Contains(latex, absent) {
			t.Errorf("%s is in\n%s", absent, latex)
		}
	}
}
