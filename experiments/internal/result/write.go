package result

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Batch is what one call of the harness found. Config is whole even if only a
// subset of its cells was run; Data and Jobs are the subset's.
type Batch struct {
	Config     *config.Experiment
	Provenance Provenance
	Data       []Data
	Jobs       []Job
	// Inputs are the files that the call has read.
	Inputs []string
}

// Keys gives the cache key that a job would have now.
type Keys func(dataset, method string, run int) string

// Write merges the batch into dir. A job that is already there stays if current
// returns its stored key and the batch has no better; the others are dropped, with
// their files. Write calls current only for jobs that the batch's config describes.
// It goes file by file, so dir should be the draft that Update gives.
func Write(dir string, b Batch, current Keys) error {
	m, err := newMerge(dir, b, current)
	if err != nil {
		return err
	}
	f, err := m.folder()
	if err != nil {
		return err
	}
	resolved, err := b.Config.YAML()
	if err != nil {
		return err
	}
	if err := removeFiles(dir, m.old.Jobs, f.Jobs); err != nil {
		return err
	}
	for _, write := range []func(dir string) error{m.batch.writeJobFiles, m.batch.writeModels, f.writeRuns, f.writeSummary, f.writeClaims, f.writeLearning, f.writeCurves} {
		if err := write(dir); err != nil {
			return err
		}
	}
	if err := update(filepath.Join(dir, configFile), resolved); err != nil {
		return err
	}
	return f.manifest().write(dir)
}

// writeJobFiles writes the scores and files of each job, and the splits that the jobs used.
func (b Batch) writeJobFiles(dir string) error {
	files := make(map[string][]byte)
	for _, j := range b.Jobs {
		if j.Failure == "" {
			files[j.scoresPath()] = j.Scores
			for _, file := range j.Files {
				files[j.filePath(file.Name)] = file.Content
			}
		}
		if d, _ := find(b.Data, func(d Data) bool { return d.ID == j.Dataset }); j.Run <= len(d.Splits) {
			files[j.splitsPath()] = d.Splits[j.Run-1]
		}
	}
	for path, content := range files {
		if len(content) == 0 {
			continue
		}
		if err := update(filepath.Join(dir, path), content); err != nil {
			return err
		}
	}
	return nil
}

// removeFiles deletes the files that the old jobs have and the new ones do not.
func removeFiles(dir string, before, after []Job) error {
	done := make(map[string]bool)
	for _, j := range after {
		for _, path := range j.paths() {
			done[path] = true
		}
	}
	for _, j := range before {
		for _, path := range j.paths() {
			if done[path] {
				continue
			}
			done[path] = true
			if err := os.Remove(filepath.Join(dir, path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

// update writes a file unless it already has this content, which spares a
// repeated run from syncing every score file to disk again.
func update(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return store.Write(path, content)
}
