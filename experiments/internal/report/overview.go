package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

// overviewMark is in html/overview.html, and tells it from a user's own page.
const overviewMark = `<meta name="generator" content="highorder overview">`

var seal = regexp.MustCompile(`<!-- sha256 \w+ -->`)

// ErrForeignPage means that somebody else's index.html is left alone.
var ErrForeignPage = errors.New("is not a page of all experiments as reproduce made it, so it stays as it is; move it away to get one")

// overview is what html/overview.html shows.
type overview struct {
	Papers []paperBlock
	// Others are the studies of their own, and the folders that cannot be read.
	Others []overviewEntry
}

// paperBlock sums up the reproductions of one paper, each by its first part.
type paperBlock struct {
	Title, Answer string
	Checks        checks
	Plot          picture
	Entries       []overviewEntry
}

type overviewEntry struct {
	Folder, Title string
	Page          string // its address, if there is one
	Rankings      []ranking
	Parts         []part
	// Trouble is why the folder could not be read, and then there are no results.
	Trouble string
	results *result.Folder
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
	var o overview
	var reproductions []overviewEntry
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if !IsFolder(folder) {
			continue
		}
		if e := overviewEntryOf(folder, c); e.paper() == "" {
			o.Others = append(o.Others, e)
		} else {
			reproductions = append(reproductions, e)
		}
	}
	for _, ofOnePaper := range groupBy(reproductions, overviewEntry.paper) {
		block, err := paperBlockOf(ofOnePaper)
		if err != nil {
			return err
		}
		o.Papers = append(o.Papers, block)
	}
	slices.SortStableFunc(o.Papers, func(a, b paperBlock) int { return strings.Compare(a.Title, b.Title) })
	page, err := render("overview.html", o)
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
	e := overviewEntry{Folder: name, Title: plain(cmp.Or(f.Config.Title, f.Config.Name)), Rankings: rankingsOf(f), results: f}
	e.Parts = scorecard(f)
	if exists(filepath.Join(folder, result.PageFile)) {
		e.Page = link(name) + "/" + result.PageFile
	}
	return e
}

// paper names the one that the experiment reproduces, if any.
func (e overviewEntry) paper() string {
	if e.results == nil {
		return ""
	}
	p := e.results.Config.Published
	if !reproduces(p) {
		return ""
	}
	return plain(cmp.Or(p.Paper, p.Source, e.Title))
}

func paperBlockOf(entries []overviewEntry) (paperBlock, error) {
	b := paperBlock{Title: entries[0].paper(), Entries: entries}
	var folders []*result.Folder
	var gaps string
	for _, e := range entries {
		for _, c := range e.Parts[0].All() {
			if c.Link = e.Page + c.Link; e.Page == "" {
				c.Link = ""
			}
			if place, ok := strings.CutPrefix(plain(e.results.Config.Published.Source), b.Title+", "); ok && len(entries) > 1 {
				c.Subject = place + ": " + c.Subject
			} else if len(entries) > 1 {
				c.Subject = e.Title + ": " + c.Subject
			}
			b.Checks = append(b.Checks, c)
		}
		folders, gaps = append(folders, e.results), cmp.Or(gaps, gapsOf(e.results))
	}
	b.Answer = answer(b.Checks, gaps == "") + gaps
	made, ok := printedAgainstMeasured(folders)
	if !ok {
		return b, nil
	}
	svg, err := made.svg()
	dots := func(l vg.Length) int { return int(l.Dots(screenDPI)) }
	b.Plot = picture{Alt: "Our means against the printed values", Width: dots(made.width), Height: dots(made.height), Source: svgSource([]byte(svg))}
	return b, err
}
