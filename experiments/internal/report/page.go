package report

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

//go:embed html
var templates embed.FS

// page is what html/experiment.html shows.
type page struct {
	Name, Title, Source string
	Score               scorecard
	Blocks              []pageBlock
	Footer, Notes       []string
	// The kinds of figure, each in a section of its own.
	Plots, Published, Figures, Learning []picture
	Claims                              [][]claim
	ClaimsLegend                        string
	Deviations                          []string
	Provenance                          result.Provenance
	Seed                                uint64
	Jobs                                string
	Data                                []result.Data
	Files                               []string
}

type pageBlock struct {
	Title string
	// Grids are each narrow enough for a phone.
	Grids []Grid
}

func writePage(dir string, f *result.Folder, t *table, drawn drawings) error {
	p := page{
		Name: t.name, Title: t.title, Source: plain(f.Config.Published.Source), Score: newScorecard(f),
		Footer: t.footer, Notes: t.notes, Claims: byText(t.claims), ClaimsLegend: t.claimsLegend, Deviations: t.deviations,
		Provenance: f.Provenance, Seed: f.Config.Seed, Jobs: jobsLine(f.Jobs), Data: f.Data, Files: filesIn(dir),
	}
	for _, b := range t.blocks {
		p.Blocks = append(p.Blocks, t.pageBlock(b))
	}
	var err error
	if p.Plots, err = picturesOf(dir, f, drawn.plots); err != nil {
		return err
	}
	if p.Published, err = picturesOf(dir, f, drawn.published); err != nil {
		return err
	}
	if p.Figures, err = picturesOf(dir, f, drawn.task); err != nil {
		return err
	}
	if p.Learning, err = picturesOf(dir, f, drawn.learning); err != nil {
		return err
	}
	html, err := render("experiment.html", p)
	if err != nil {
		return err
	}
	return store.Write(filepath.Join(dir, result.PageFile), html)
}

func (t *table) pageBlock(b block) pageBlock {
	const mostColumns = 3
	made := pageBlock{Title: b.title}
	for _, columns := range shelve(t.columns(b), func(columns []column) bool {
		// A second data set would seem to own the first one's paper or verdict.
		return len(columns) <= mostColumns && !slices.ContainsFunc(columns, func(c column) bool { return c.paper || c.verdict })
	}) {
		made.Grids = append(made.Grids, gridOf(columns, b))
	}
	return made
}

func jobsLine(jobs []result.Job) string {
	var seconds float64
	for _, j := range jobs {
		seconds += j.Seconds
	}
	return fmt.Sprintf("%d, which took %.0f seconds in all", len(jobs), seconds)
}

// filesIn lists the tables and records that the page can link to.
func filesIn(dir string) []string {
	return slices.DeleteFunc([]string{
		"summary.csv", "runs.csv", "claims.csv", "learning.csv", "roc.csv", "table.md", "table.tex", "config.yaml", "manifest.json",
	}, func(name string) bool { return !exists(filepath.Join(dir, name)) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// sign is the shape that goes with a verdict's word and colour.
func sign(verdict string) string {
	return map[string]string{
		string(result.Reproduced): "✓", string(result.ClaimHolds): "✓", string(result.Above): "▲", string(result.Below): "▼",
		string(result.Failed): "✕", string(result.ClaimFails): "✕", string(result.ClaimInconclusive): "?",
		string(result.NotComparable): "≠", string(result.NotRun): "○",
	}[verdict]
}

func render[Page page | overview](name string, p Page) ([]byte, error) {
	functions := template.FuncMap{"link": link, "sign": sign, "next": func(i int) int { return i + 1 }}
	t, err := template.New(name).Funcs(functions).ParseFS(templates, "html/*")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, p)
	// A checkout on Windows may have changed the templates' line ends.
	return bytes.ReplaceAll(out.Bytes(), []byte("\r\n"), []byte("\n")), err
}
