package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// screenDPI shows the figures' lettering at about the size of the page's small print.
const screenDPI = 120

// picture is a figure as a page shows it.
type picture struct {
	Name, Alt     string
	Width, Height int
	Source        template.HTMLAttr // empty if the page only links to the files
}

// picturesOf reads the figures from dir, where the kept ones are too, and
// skips those that are not there.
func picturesOf(dir string, f *result.Folder, figures []figure) ([]picture, error) {
	var pictures []picture
	for _, fig := range figures {
		p, err := readPicture(dir, fig.name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		p.Alt = describe(f, fig.name)
		pictures = append(pictures, p)
	}
	return pictures, nil
}

func readPicture(dir, name string) (picture, error) {
	path := filepath.Join(dir, name)
	raster, err := os.ReadFile(path + ".png")
	if err != nil {
		return picture{}, err
	}
	svg, err := os.ReadFile(path + ".svg")
	if err != nil || onlyLinked(name) {
		return picture{Name: name}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(raster))
	if err != nil {
		return picture{}, fmt.Errorf("%s.png is damaged (%w); restore it or delete it", path, err)
	}
	return picture{Name: name, Width: size.Width * screenDPI / printDPI, Height: size.Height * screenDPI / printDPI, Source: smallerSource(raster, svg)}, nil
}

// onlyLinked keeps a data set's photographs, which may not be passed on, out of
// the page. The filters of each data set are there already, arranged by method.
func onlyLinked(name string) bool {
	return strings.HasPrefix(name, "examples-") && strings.HasSuffix(name, "-photos") || strings.HasPrefix(name, "filters-")
}

// smallerSource is a whole src attribute, as the template's own escaping would
// make it half as long again.
func smallerSource(raster, svg []byte) template.HTMLAttr {
	escape := strings.NewReplacer("%", "%25", "#", "%23", "&", "%26", "'", "%27", "\n", " ", "\r", "", "\t", " ")
	address := "data:image/svg+xml," + escape.Replace(string(svg))
	if base64.StdEncoding.EncodedLen(len(raster)) < len(address) {
		address = "data:image/png;base64," + base64.StdEncoding.EncodeToString(raster)
	}
	return template.HTMLAttr("src='" + address + "'")
}

// describe says what a figure shows, for those who cannot see it.
func describe(f *result.Folder, name string) string {
	kind, id, _ := strings.Cut(name, "-")
	for _, m := range f.Config.Methods {
		if kind == "panels" && id == m.ID {
			return "Filters of " + plain(m.Label) + " on each data set"
		}
	}
	for _, p := range f.Config.Plots {
		if kind == "plot" && id == p.ID {
			return plain(p.Title)
		}
	}
	subjects := map[string]string{
		"published": "Our means beside the published values on ", "learning": "Validation metric and training loss by epoch on ",
		"roc": "ROC curves on ", "examples": "Best, median and worst predicted masks on ", "patterns": "Patterns learned on ",
		"samples": "Samples from the RBM trained on ", "bound": "Rise of the bound in each round of EM on ", "filters": "Filters learned on ",
	}
	for _, variant := range []struct{ suffix, text string }{{"", ""}, {"-log", ", with a logarithmic axis"}, {"-photos", ", with the photographs"}} {
		for _, d := range f.Config.Datasets {
			if id == d.ID+variant.suffix {
				return subjects[kind] + plain(d.Title) + variant.text
			}
		}
	}
	return "Histograms of the phase between the two filters of each factor"
}

// link is the address of a file beside the page, whatever its name holds.
func link(name string) string { return "./" + url.PathEscape(name) }
