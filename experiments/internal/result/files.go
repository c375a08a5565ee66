package result

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/store"
)

// The files that a report adds to every result folder.
const (
	MarkdownFile = "table.md"
	LaTeXFile    = "table.tex"
	PageFile     = "index.html"
)

// FigureMark starts the last line of each SVG file of a report.
const FigureMark = "<!-- highorder figure "

func topFiles() []string {
	return []string{manifestFile, configFile, runsFile, summaryFile, claimsFile, learningFile, rocFile, MarkdownFile, LaTeXFile, PageFile}
}

// Subfolders lists the folders of dir that hold the files of jobs.
func Subfolders(dir string) (all []string) {
	for _, sub := range []string{"scores", "splits", "artifacts", "models"} {
		sub = filepath.Join(dir, sub)
		_ = fs.WalkDir(os.DirFS(sub), ".", func(name string, entry fs.DirEntry, err error) error {
			if !errors.Is(err, fs.ErrNotExist) && (err != nil || entry.IsDir()) {
				all = append(all, filepath.Join(sub, name))
			}
			return nil
		})
	}
	return all
}

// Owned lists the files that the manifest of dir says were written there.
func Owned(dir string) (store.Digests, error) {
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	names := slices.Concat(topFiles(), pathsOf(m.folder().Jobs))
	if m.Files == nil { // It has no digests, so figures are known by their mark.
		drawings, _ := fs.Glob(os.DirFS(dir), "*.svg")
		for _, name := range drawings {
			if svg, _ := os.ReadFile(filepath.Join(dir, name)); bytes.Contains(svg, []byte(FigureMark)) {
				names = append(names, name, strings.TrimSuffix(name, "svg")+"png")
			}
		}
	}
	owned := store.Digests{}
	for _, name := range names {
		owned[filepath.ToSlash(name)] = ""
	}
	maps.Copy(owned, m.Files)
	owned[manifestFile] = store.Digest(m.encode())
	return owned, nil
}

func pathsOf(jobs []Job) (paths []string) {
	for _, j := range jobs {
		paths = append(paths, j.paths()...)
	}
	return paths
}

// CheckPlace finds out whether the batch, whose jobs need not have run yet, could
// be written to dir without replacing an input or a file of the user's.
func (b Batch) CheckPlace(dir string) error {
	owned, err := Owned(dir)
	if err != nil {
		return err
	}
	names := slices.Concat(topFiles(), pathsOf(b.Jobs), slices.Sorted(maps.Keys(owned)))
	resolved, err := b.Config.YAML()
	if err != nil {
		return err
	}
	if old, _ := os.ReadFile(filepath.Join(dir, configFile)); owned != nil && bytes.Equal(old, resolved) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == configFile })
	}
	return owned.MayReplace(dir, names, b.Inputs)
}
