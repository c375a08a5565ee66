package compare

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

const (
	runsFile    = "runs.csv"
	summaryFile = "summary.csv"
)

// side is all that one path holds. Keys of maps are in lower case.
type side struct {
	path        string
	tree        bool
	experiments map[string]*experiment
}

type experiment struct {
	name     string
	samples  map[key]*sample
	failures map[cell]string
	manifest *result.Folder // nil for a bare file
	settings settings       // nil without config.yaml
}

type cell struct{ dataset, method string }

func newCell(dataset, method string) cell {
	return cell{strings.ToLower(dataset), strings.ToLower(method)}
}

type key struct {
	cell
	metric string
}

func (c cell) compare(d cell) int {
	return cmp.Or(cmp.Compare(c.dataset, d.dataset), cmp.Compare(c.method, d.method))
}

func (k key) compare(l key) int {
	return cmp.Or(k.cell.compare(l.cell), cmp.Compare(k.metric, l.metric))
}

func newSide(path string) *side { return &side{path: path, experiments: map[string]*experiment{}} }

func (s *side) experiment(name string) *experiment {
	id := strings.ToLower(name)
	if s.experiments[id] == nil {
		s.experiments[id] = &experiment{name: name, samples: map[key]*sample{}, failures: map[cell]string{}}
	}
	return s.experiments[id]
}

// lone returns the experiment of a file or folder that has just one.
func (s *side) lone() *experiment {
	if s.tree || len(s.experiments) != 1 {
		return nil
	}
	return slices.Collect(maps.Values(s.experiments))[0]
}

func (s *side) contents() string {
	return cmp.Or(strings.Join(slices.Sorted(maps.Keys(s.experiments)), ", "), "no experiment named")
}

func load(path string) (*side, error) {
	info, err := os.Stat(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w; give a result folder, a folder of them, a runs.csv or a summary.csv", path, pathErr.Err)
	}
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return loadFile(path)
	}
	file := resultFile(path)
	if file == "" {
		return loadTree(path)
	}
	s, err := loadFile(file)
	if err == nil {
		s.path = path
	}
	return s, err
}

// resultFile returns the fullest table in dir, or "" if it is no result folder.
func resultFile(dir string) string {
	_ = store.Settle(dir) // A killed run may have left the first tables to put in place.
	for _, name := range []string{runsFile, summaryFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

func loadFile(path string) (*side, error) {
	if name := filepath.Base(path); name != runsFile && name != summaryFile {
		return readResults(path) // The manifest beside a renamed file is not to be trusted.
	}
	return result.View(filepath.Dir(path), func() (*side, error) { return loadWithManifest(path) })
}

func loadWithManifest(path string) (*side, error) {
	s, err := readResults(path)
	if err != nil || len(s.experiments) > 1 {
		return s, err
	}
	dir := filepath.Dir(path)
	if _, err := os.Stat(filepath.Join(dir, "manifest.json")); errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	manifest, err := result.Outline(dir)
	if err != nil {
		return nil, err
	}
	settings, err := readSettings(filepath.Join(dir, "config.yaml"))
	if err != nil {
		return nil, err
	}
	e := s.lone()
	if e == nil { // no job finished
		e = s.experiment(cmp.Or(settings["name"], filepath.Base(dir)))
	}
	e.manifest, e.settings = manifest, settings
	for _, j := range slices.Backward(manifest.Jobs) {
		if cause := j.Cause(); cause != "" {
			e.failures[newCell(j.Dataset, j.Method)] = fmt.Sprintf("run %d failed: %s", j.Run, cause)
		}
	}
	return s, nil
}

// loadTree reads the result folders directly in dir. It goes no deeper, so
// results/ stands for neither results/quick nor results/reference.
func loadTree(dir string) (*side, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	tree := newSide(dir)
	tree.tree = true
	for _, entry := range entries {
		file := resultFile(filepath.Join(dir, entry.Name()))
		if file == "" {
			continue
		}
		s, err := loadFile(file)
		if err != nil {
			return nil, err
		}
		for _, e := range s.experiments {
			if err := tree.adopt(e, entry.Name()); err != nil {
				return nil, err
			}
		}
	}
	if len(tree.experiments) == 0 {
		return nil, fmt.Errorf("%s: no %s or %s is in this folder or directly below it; run an experiment first, or name the folder that it wrote",
			dir, runsFile, summaryFile)
	}
	return tree, nil
}

// adopt adds an experiment to a tree. A copy, such as table1-old beside table1,
// goes by the name of its folder.
func (s *side) adopt(e *experiment, folder string) error {
	if e.name == "" || !strings.EqualFold(e.name, folder) && resultFile(filepath.Join(s.path, e.name)) != "" {
		e.name = folder
	}
	id := strings.ToLower(e.name)
	if s.experiments[id] != nil {
		return fmt.Errorf("%s: both %s and another folder hold the experiment %s; name one of them", s.path, folder, e.name)
	}
	s.experiments[id] = e
	return nil
}

func (e *experiment) data(dataset string) result.Data {
	if e.manifest != nil {
		for _, d := range e.manifest.Data {
			if strings.EqualFold(d.ID, dataset) {
				return d
			}
		}
	}
	return result.Data{}
}

// mislaid tells whether the manifest lists more finished jobs than the table has values.
func (e *experiment) mislaid(k key) bool {
	if e.manifest == nil {
		return false
	}
	finished := 0
	for _, j := range e.manifest.Jobs {
		if j.Failure == "" && newCell(j.Dataset, j.Method) == k.cell {
			finished++
		}
	}
	return finished > cmp.Or(e.samples[k], &sample{}).N
}

// missing says why the experiment has no results on a data set, if it knows.
func (e *experiment) missing(dataset string) string {
	if e.data(dataset).Missing == "" {
		return ""
	}
	return "the other side lacked the data"
}
