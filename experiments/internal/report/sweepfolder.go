package report

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

// No file is named runs.csv, summary.csv or manifest.json, by which other
// commands know a result folder.
const (
	csvFile    = "sweep.csv"
	recordFile = "sweep.json"
	configFile = "config.yaml"

	formatVersion = 1
	longestName   = 80
)

// record is the content of sweep.json.
type record struct {
	Format     int    `json:"format"`
	Experiment string `json:"experiment"`
	// ID is equal for two sweeps of the same values, settings and data.
	ID string `json:"id"`
	result.Provenance
	Axes    config.Grid   `json:"axes"`
	Methods []string      `json:"methods"`
	Data    []result.Data `json:"data"`
	// Failed names the jobs without a result, each with its point.
	Failed []string `json:"failed,omitempty"`
}

func (r Sweep) record(resolved []byte) record {
	c := record{Format: formatVersion, Experiment: r.Base.Name, Provenance: r.Provenance, Axes: r.Grid}
	for _, m := range r.Methods {
		c.Methods = append(c.Methods, m.ID)
	}
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q", resolved, c.Axes, c.Methods)
	for point, p := range r.Points {
		for _, j := range p.Jobs {
			if j.Failure != "" {
				c.Failed = append(c.Failed, fmt.Sprintf("%s %s run %d (%s)", j.Dataset, j.Method, j.Run, r.Grid.Label(point)))
			}
		}
		for _, d := range p.Data {
			fmt.Fprintf(h, " %q %q", d.ID, d.Checksum)
			d.Splits = nil // The record has none, so they must not tell two entries apart.
			if !slices.ContainsFunc(c.Data, func(seen result.Data) bool { return reflect.DeepEqual(seen, d) }) {
				c.Data = append(c.Data, d)
			}
		}
	}
	slices.Sort(c.Failed)
	c.ID = hex.EncodeToString(h.Sum(nil)[:16])
	return c
}

// replaces tells whether dir holds this very sweep, and no result that c lacks.
func (c record) replaces(dir string) bool {
	var old record
	text, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil || json.Unmarshal(text, &old) != nil || old.Format > formatVersion || old.ID != c.ID {
		return false
	}
	return !slices.ContainsFunc(c.Failed, func(job string) bool { return !slices.Contains(old.Failed, job) })
}

// folderName is made of the keys, and is a file name on any system.
func folderName(g config.Grid) string {
	keys := make([]string, len(g))
	for axis := range g {
		keys[axis] = g.Short(axis)
	}
	name := strings.Map(func(c rune) rune {
		if strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_-+.", c) {
			return c
		}
		return '_'
	}, strings.ToLower(strings.Join(keys, "+")))
	return strings.Trim(name[:min(len(name), longestName)], ".")
}

// place names the folder in parent that this sweep replaces, or else the first
// of name, name-2 and so on that is free.
func (c record) place(parent, name string) (string, error) {
	entries, err := os.ReadDir(parent)
	if err != nil {
		return "", err
	}
	taken := map[string]bool{}
	for _, entry := range entries {
		// A copy that the user has named otherwise is theirs to keep.
		number, ours := strings.CutPrefix(entry.Name(), name)
		if ours && strings.Trim(number, "-0123456789") == "" && c.replaces(filepath.Join(parent, entry.Name())) {
			return entry.Name(), nil
		}
		taken[strings.ToLower(entry.Name())] = true
	}
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free, nil
}

// Write puts the files into a folder in parent as one transaction, and returns
// the folder. It displaces those of the same sweep, and never those of another.
func (r Sweep) Write(ctx context.Context, parent string, inputs []string, log io.Writer) (string, error) {
	resolved, err := r.Base.YAML()
	if err != nil {
		return "", err
	}
	c := r.record(resolved)
	var name string
	// The parent's lock keeps two sweeps from choosing one name.
	owned := func(string) (files store.Digests, err error) {
		if name, err = c.place(parent, folderName(r.Grid)); err != nil {
			return nil, err
		}
		files = store.Digests{path.Join(name, recordFile): "", path.Join(name, configFile): "", path.Join(name, csvFile): ""}
		for _, chart := range r.charts() {
			for _, ext := range figureFormats {
				files[path.Join(name, chart.Name+ext)] = ""
			}
		}
		return files, nil
	}
	err = store.Update(ctx, parent, log, store.Change{Owned: owned, Inputs: inputs, Edit: func(d *store.Draft) error {
		return r.writeFiles(filepath.Join(d.Root, name), c, resolved)
	}})
	if err != nil {
		return "", err
	}
	return filepath.Join(parent, name), nil
}

func (r Sweep) writeFiles(dir string, c record, resolved []byte) error {
	for name, content := range map[string][]byte{recordFile: store.JSON(c), configFile: resolved, csvFile: r.CSV()} {
		if err := store.Write(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	for _, chart := range r.charts() {
		if err := chart.Write(dir); err != nil {
			return err
		}
	}
	return nil
}
