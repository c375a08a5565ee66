package report

import (
	"bytes"
	"cmp"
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
	"regexp"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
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
	Sections            []pageSection
	Claims              [][]claim
	ClaimsLegend        string
	Deviations          []string
	Provenance          result.Provenance
	Seed                uint64
	Jobs                string
	Data                []result.Data
	Files               []string
}

type pageSection struct {
	ID, Title string
	Pictures  []picture
}

type pageBlock struct {
	Title string
	// Grids are each narrow enough for a phone.
	Grids []Grid
}

func writePage(dir string, f *result.Folder, t *table, sections []section) error {
	p := page{
		Name: t.name, Title: t.title, Source: plain(f.Config.Published.Source), Score: newScorecard(f),
		Footer: t.footer, Notes: t.notes, Claims: byText(t.claims), ClaimsLegend: t.claimsLegend, Deviations: t.deviations,
		Provenance: f.Provenance, Seed: f.Config.Seed, Jobs: jobsLine(f.Jobs), Data: f.Data,
		Files: only(result.Records(), func(name string) bool { return exists(filepath.Join(dir, name)) }),
	}
	for _, b := range t.blocks {
		p.Blocks = append(p.Blocks, t.pageBlock(b))
	}
	for _, s := range sections {
		pictures, err := picturesOf(dir, s.figures)
		if err != nil {
			return err
		}
		if len(pictures) > 0 {
			p.Sections = append(p.Sections, pageSection{s.id, s.title, pictures})
		}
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// sign is the shape that goes with a verdict's word and colour.
func sign(verdict string) string {
	return map[result.Verdict]string{
		result.Reproduced: "✓", result.Above: "▲", result.Below: "▼", result.Failed: "✕",
		result.NotComparable: "≠", result.NotRun: "○",
		result.ClaimHolds: "✓", result.ClaimFails: "✕", result.ClaimInconclusive: "?",
	}[result.Verdict(verdict)]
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
func picturesOf(dir string, figures []figure) ([]picture, error) {
	var pictures []picture
	for _, fig := range figures {
		p, err := readPicture(dir, fig)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, p)
	}
	return pictures, nil
}

func readPicture(dir string, fig figure) (picture, error) {
	p, path := picture{Name: fig.name, Alt: fig.alt}, filepath.Join(dir, fig.name)
	raster, err := os.ReadFile(path + ".png")
	if err != nil {
		return p, err
	}
	svg, err := os.ReadFile(path + ".svg")
	if err != nil || fig.linked {
		return p, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(raster))
	if err != nil {
		return p, fmt.Errorf("%s.png is damaged (%w); restore it or delete it", path, err)
	}
	p.Width, p.Height, p.Source = size.Width*screenDPI/printDPI, size.Height*screenDPI/printDPI, smallerSource(raster, svg)
	return p, nil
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

// link is the address of a file beside the page, whatever its name holds.
func link(name string) string { return "./" + url.PathEscape(name) }

// overviewMark is in html/overview.html, and tells it from a user's own page.
const overviewMark = `<meta name="generator" content="highorder overview">`

var seal = regexp.MustCompile(`<!-- sha256 \w+ -->`)

// ErrForeignPage means that somebody else's index.html is left alone.
var ErrForeignPage = errors.New("is not a page of all experiments as reproduce made it, so it stays as it is; move it away to get one")

// overview is what html/overview.html shows.
type overview struct{ Entries []overviewEntry }

type overviewEntry struct {
	Folder, Title, Source, Command string
	HasPage                        bool
	Score                          scorecard
	// Trouble is why the folder could not be read, and then there is no score.
	Trouble string
}

// IsFolder tells whether dir holds an experiment's results, whole or damaged.
// Other programs have a manifest.json too, so that is not enough.
func IsFolder(dir string) bool {
	_, err := result.Outline(dir) // First, since it completes what a killed run was writing.
	return exists(filepath.Join(dir, "manifest.json")) && (err == nil || exists(filepath.Join(dir, "runs.csv")))
}

// sealed puts into a page its own digest, since no manifest lists it.
func sealed(page []byte) []byte {
	return bytes.Replace(page, []byte(overviewMark), fmt.Appendf(nil, "%s<!-- sha256 %s -->", overviewMark, store.Digest(page)), 1)
}

// OwnedOverview lists the page of dir, unless it is somebody else's or was edited.
func OwnedOverview(dir string) (store.Digests, error) {
	path := filepath.Join(dir, result.PageFile)
	old, err := os.ReadFile(path)
	page := seal.ReplaceAll(old, nil)
	if err == nil && (!bytes.Contains(page, []byte(overviewMark)) || seal.Match(old) && !bytes.Equal(old, sealed(page))) {
		return nil, fmt.Errorf("%s %w", path, ErrForeignPage)
	}
	return store.Digests{result.PageFile: store.Digest(old)}, nil
}

// WriteOverview puts into draft the page for all the result folders that are
// directly in dir. One that cannot be read is listed with the cause.
func WriteOverview(draft, dir string, c config.Catalog) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var reproductions, others []overviewEntry
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if !IsFolder(folder) {
			continue
		}
		if e := overviewEntryOf(folder, c); e.Score.OwnStudy {
			others = append(others, e)
		} else {
			reproductions = append(reproductions, e)
		}
	}
	page, err := render("overview.html", overview{append(reproductions, others...)})
	if err != nil {
		return err
	}
	return store.Write(filepath.Join(draft, result.PageFile), sealed(page))
}

func overviewEntryOf(folder string, c config.Catalog) overviewEntry {
	name := filepath.Base(folder)
	f, err := result.Read(folder, c)
	if err != nil {
		// The page may be passed on, so it names no folder of this machine.
		trouble := err.Error()
		if absolute, err := filepath.Abs(folder); err == nil {
			trouble = strings.ReplaceAll(trouble, absolute, name)
		}
		return overviewEntry{Folder: name, Title: name, Trouble: plain(strings.ReplaceAll(trouble, folder, name))}
	}
	return overviewEntry{
		Folder: name, Title: plain(cmp.Or(f.Config.Title, f.Config.Name)), Source: plain(f.Config.Published.Source),
		Command: f.Provenance.Command, HasPage: exists(filepath.Join(folder, result.PageFile)), Score: newScorecard(f),
	}
}
