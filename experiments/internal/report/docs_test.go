package report

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/highorder/highorder"
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/task/filters"
	"github.com/highorder/highorder/experiments/internal/task/masks"
	"github.com/highorder/highorder/experiments/internal/task/pairs"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the figures in the README and docs from results/reference")

const repository = "../../.."

// The manual takes figures from results/reference in two ways, which
// docs/architecture.md describes: whole tables, and links whose title names a cell.
var (
	generatedTable = regexp.MustCompile(`(?s)(<!-- make docs: ([^>]+) -->\n).*?(<!-- end -->)`)
	linkedFigure   = regexp.MustCompile(`\[[^\]\n]*\]\(((?:\.\./)?results/reference/([\w-]+)/table\.md) "([^"]+)"\)`)
)

// reference reads each folder of results/reference once.
type reference struct {
	*testing.T
	folders map[string]*result.Folder
}

func newReference(t *testing.T) reference { return reference{t, map[string]*result.Folder{}} }

func (r reference) folder(name string) *result.Folder {
	if r.folders[name] == nil {
		f, err := result.Read(filepath.Join(repository, "results/reference", name), runner.Catalog(pairs.Task{}, masks.Task{}, filters.Task{}))
		if err != nil {
			r.Fatal(err)
		}
		r.folders[name] = f
	}
	return r.folders[name]
}

// figure answers "DATASET METHOD", with an optional "paper" or a metric after
// it, and "DATASET claim ID".
func (r reference) figure(experiment, cell string) string {
	f, words := r.folder(experiment), append(strings.Fields(cell), "", "")
	dataset, method, what := words[0], words[1], words[2]
	unit := f.Config.Published.Unit
	if v, ok := f.Published(dataset, method); ok && what == "paper" {
		return estimateOf(v.Mean, math.NaN(), unit).mean
	}
	for _, found := range f.Findings {
		if method == "claim" && found.Dataset == dataset && found.Claim == what {
			return string(found.Verdict)
		}
	}
	for _, row := range f.Summary {
		wanted := row.Metric == what || what == "" && row.Metric == f.Config.Task.Metric
		if row.Dataset == dataset && row.Method == method && wanted && !math.IsNaN(row.Mean) {
			return estimateOf(row.Mean, math.NaN(), unit).mean
		}
	}
	r.Fatalf("results/reference/%s has no %q", experiment, cell)
	return ""
}

// table answers "scorecard EXPERIMENT..." and "table EXPERIMENT". Links start at root.
func (r reference) table(request, root string) string {
	switch words := strings.Fields(request); {
	case words[0] == "scorecard":
		return r.scorecard(words[1:], root)
	case words[0] == "table" && len(words) == 2:
		var out []string
		t := newTable(r.folder(words[1]))
		for _, b := range t.blocks {
			grid := gridOf(t.columns(b), b).Markdown()
			if b.title != "" {
				grid = "**" + EscapeMarkdown(b.title) + "**\n\n" + grid
			}
			out = append(out, grid)
		}
		return strings.Join(out, "\n")
	}
	r.Fatalf("unknown table %q", request)
	return ""
}

func (r reference) scorecard(names []string, root string) string {
	said := func(all checks) string {
		var parts []string
		for _, c := range all.Counts() {
			parts = append(parts, fmt.Sprintf("%d %s", c.N, c.Verdict))
		}
		return cmp.Or(strings.Join(parts, ", "), dash)
	}
	out := "| Experiment | Did it reproduce? | Published values | The paper's claims |\n|---|---|---|---|\n"
	for _, name := range names {
		f := r.folder(name)
		for i, p := range scorecard(f)[:1+len(f.Config.Published.Readings)] {
			row := fmt.Sprintf("[`%s`](%s)", name, path.Join(root, "results/reference", name, "table.md"))
			if i > 0 {
				row += " " + f.Config.Published.Readings[i-1].Title
			}
			out += fmt.Sprintf("| %s | %s | %s | %s |\n", row, p.Answer, said(p.Values), said(p.Claims))
		}
	}
	return out
}

// fill returns a page with its figures as the reference has them.
func (r reference) fill(page, root string) string {
	page = generatedTable.ReplaceAllStringFunc(page, func(old string) string {
		m := generatedTable.FindStringSubmatch(old)
		return m[1] + r.table(m[2], root) + m[3]
	})
	return linkedFigure.ReplaceAllStringFunc(page, func(old string) string {
		m := linkedFigure.FindStringSubmatch(old)
		return fmt.Sprintf("[%s](%s %q)", r.figure(m[2], m[3]), m[1], m[3])
	})
}

func TestDocsMatchTheReference(t *testing.T) {
	docs, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	r, tables, figures := newReference(t), 0, 0
	for _, name := range append(docs, filepath.Join(repository, "README.md")) {
		stored, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		root := ""
		if slices.Contains(docs, name) {
			root = ".."
		}
		page := strings.ReplaceAll(string(stored), "\r\n", "\n")
		tables, figures = tables+len(generatedTable.FindAllString(page, -1)), figures+len(linkedFigure.FindAllString(page, -1))
		switch filled := r.fill(page, root); {
		case filled == page:
		case *updateDocs:
			if err := os.WriteFile(name, []byte(filled), 0o666); err != nil {
				t.Fatal(err)
			}
		default:
			t.Errorf("%s has figures that results/reference has not; run make docs, and check the words around those that change", filepath.Base(name))
		}
	}
	if tables == 0 || figures == 0 {
		t.Errorf("found %d tables and %d figures to check", tables, figures)
	}
}

func TestAWrongFigureInTheDocsIsNoticed(t *testing.T) {
	for _, page := range []string{
		`[12.34](results/reference/table1/table.md "basic cosine")`,
		`[12.34](results/reference/table1/table.md "basic cosine paper")`,
		`[12.34](results/reference/table1/table.md "basic claim beats-all")`,
		"<!-- make docs: table table1 -->\n12.34\n<!-- end -->",
		"<!-- make docs: scorecard table1 -->\n12.34\n<!-- end -->",
	} {
		if filled := newReference(t).fill(page, ""); strings.Contains(filled, "12.34") {
			t.Errorf("%s stays wrong: %s", page, filled)
		}
	}
}

func TestTheReferenceIsOfTodaysConfigs(t *testing.T) {
	r := newReference(t)
	files, _ := fs.Glob(highorder.Sources(), "configs/*.yaml")
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		text, err := fs.ReadFile(highorder.Sources(), file)
		if err != nil {
			t.Fatal(err)
		}
		e, err := config.Load(config.Source{Name: name + ".yaml", Text: text}, config.Overrides{}, runner.Catalog(pairs.Task{}, masks.Task{}, filters.Task{}))
		if err != nil {
			t.Fatal(err)
		}
		today, err := e.YAML()
		if err != nil {
			t.Fatal(err)
		}
		table := newTable(r.folder(name)).markdown()
		for file, want := range map[string][]byte{"config.yaml": today, "table.md": []byte(table)} {
			stored, err := os.ReadFile(filepath.Join(repository, "results/reference", name, file))
			if err != nil || !bytes.Equal(bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")), want) {
				t.Errorf("results/reference/%s/%s is out of date (%v); run reproduce -exp %[1]s -out results/reference", name, file, err)
			}
		}
	}
}

var (
	codeBlock = regexp.MustCompile("(?ms)^```.*?^```|^    [^\n]*")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	linkTo    = regexp.MustCompile(`\]\(([^)\s]+)|src="([^"]+)"`)
	headingOf = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// hasAnchor tells whether GitHub gives a heading of the page this name.
func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(headingOf.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1), func(m []string) bool {
		return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-") == anchor
	})
}

// brokenLinks lists the relative links of a page that lead to no file, or to no heading.
func brokenLinks(tree fs.FS, name string) (broken []string, err error) {
	page, err := fs.ReadFile(tree, name)
	prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(string(page), ""), "")
	for _, m := range linkTo.FindAllStringSubmatch(prose, -1) {
		link := m[1] + m[2]
		if strings.Contains(link, "://") {
			continue
		}
		file, anchor, _ := strings.Cut(link, "#")
		target := path.Join(path.Dir(name), cmp.Or(file, path.Base(name)))
		_, missing := fs.Stat(tree, target)
		text, _ := fs.ReadFile(tree, target) // A folder has no headings.
		if missing != nil || anchor != "" && !hasAnchor(string(text), anchor) {
			broken = append(broken, link)
		}
	}
	return broken, err
}

func TestLinksInTheManualResolve(t *testing.T) {
	tree := os.DirFS(repository)
	docs, _ := fs.Glob(tree, "docs/*.md")
	for _, name := range append(docs, "README.md", "CHANGELOG.md") {
		if broken, err := brokenLinks(tree, name); err != nil || len(broken) > 0 {
			t.Errorf("%s has links that lead nowhere: %q (%v)", name, broken, err)
		}
	}
}

func TestABrokenLinkIsNoticed(t *testing.T) {
	const sound = "# A\n[a](#a) [b](../b.md#the-go-cache \"title\") [c](../docs) [d](https://example.org/#x) `[e](code)`\n"
	tree := fstest.MapFS{
		"b.md":      {Data: []byte("## The `go` cache?\r\n```\n# comment\n```\n")},
		"docs/a.md": {Data: []byte(sound + `[f](b.md) [g](#b) [h](../b.md#comment) <img src="i.png">`)},
	}
	want := []string{"b.md", "#b", "../b.md#comment", "i.png"}
	if got, err := brokenLinks(tree, "docs/a.md"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
