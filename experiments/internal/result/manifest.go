package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/store"
)

// formatVersion rises when an older program would misread the folder.
const formatVersion = 1

// Provenance says what made the results.
type Provenance struct {
	Code    string `json:"code"`
	Go      string `json:"go"`
	CPU     string `json:"cpu"`
	Kernels string `json:"kernels"`
	Command string `json:"command"`
}

type manifest struct {
	Format     int    `json:"format"`
	Experiment string `json:"experiment"`
	Provenance
	Data  []Data        `json:"data"`
	Jobs  []jobEntry    `json:"jobs"`
	Files store.Digests `json:"sha256,omitempty"`
}

type jobEntry struct {
	Dataset string   `json:"dataset"`
	Method  string   `json:"method"`
	Run     int      `json:"run"`
	Key     string   `json:"key"`
	Seconds float64  `json:"seconds"`
	Failure string   `json:"failure,omitempty"`
	Files   []string `json:"files,omitempty"`
	Model   bool     `json:"model,omitempty"`
}

func (f *Folder) manifest() manifest {
	m := manifest{Format: formatVersion, Experiment: f.Config.Name, Provenance: f.Provenance}
	m.Data, m.Jobs = append([]Data{}, f.Data...), []jobEntry{} // never null in the JSON
	for _, j := range f.Jobs {
		seconds := math.Round(j.Seconds*1000) / 1000
		m.Jobs = append(m.Jobs, jobEntry{j.Dataset, j.Method, j.Run, j.Key, seconds, j.Failure, j.fileNames(), j.Model != ""})
	}
	return m
}

// folder returns the part of a Folder that the manifest holds.
func (m manifest) folder() *Folder {
	f := &Folder{Provenance: m.Provenance, Data: m.Data}
	for _, j := range m.Jobs {
		job := Job{Dataset: j.Dataset, Method: j.Method, Run: j.Run, Key: j.Key, Seconds: j.Seconds, Failure: j.Failure}
		if j.Model {
			job.Model = job.modelPath()
		}
		for _, name := range j.Files {
			job.Files = append(job.Files, File{Name: name})
		}
		f.Jobs = append(f.Jobs, job)
	}
	return f
}

func (m manifest) encode() []byte { return store.JSON(m) }

// readManifest returns one of format 0, which is empty, if dir has none.
func readManifest(dir string) (manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	}
	if err != nil {
		return manifest{}, err
	}
	m, err := parseManifest(bytes.TrimPrefix(text, []byte(input.ByteOrderMark)))
	if err != nil {
		return manifest{}, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func parseManifest(text []byte) (m manifest, err error) {
	const advice = "restore it, delete the folder, or choose another with -out"
	// The version is read alone, as a newer format may give other keys other types.
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return m, fmt.Errorf("not a result manifest (%w); %s", err, advice)
	}
	if head.Format > formatVersion {
		return m, fmt.Errorf("result format %d is newer than this program's format %d; update reproduce, or choose another folder with -out",
			head.Format, formatVersion)
	}
	if head.Format < 1 {
		return m, fmt.Errorf("not a result manifest (it has no format version); %s", advice)
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return m, fmt.Errorf("damaged (%w); %s", err, advice)
	}
	seen := make(map[jobID]bool)
	for _, j := range m.Jobs {
		id := jobID{Cell{j.Dataset, j.Method}, j.Run}
		if !isFileName(j.Dataset) || !isFileName(j.Method) || j.Run < 1 || seen[id] || !areFileNames(j.Files) {
			return m, fmt.Errorf("damaged (run %d of %q on %q is invalid or listed twice); %s", j.Run, j.Method, j.Dataset, advice)
		}
		seen[id] = true
	}
	for name := range m.Files {
		if !filepath.IsLocal(name) {
			return m, fmt.Errorf("damaged (it lists %q, which is outside the folder); %s", name, advice)
		}
	}
	return m, nil
}

// isFileName keeps the paths that are made from ids inside the folder.
func isFileName(id string) bool {
	return filepath.IsLocal(id) && id != "." && !strings.ContainsAny(id, `/\`)
}
