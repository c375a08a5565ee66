package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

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
	var reproductions, studies []overviewEntry
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if !IsFolder(folder) {
			continue
		}
		if e := overviewEntryOf(folder, c); e.Score.OwnStudy {
			studies = append(studies, e)
		} else {
			reproductions = append(reproductions, e)
		}
	}
	page, err := render("overview.html", overview{append(reproductions, studies...)})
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
