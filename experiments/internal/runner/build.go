package runner

import (
	"encoding/hex"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder"
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Build names what computes the numbers.
type Build struct {
	// Code is the version of the sources that compute numbers, and Features that of
	// those which turn photographs of faces into principal components.
	Code, Features string
	Libraries      string // those compiled with that decode or detect
	// Kernels is the set in use, which changes no number. Forced, the one asked
	// for, is in the cache's keys all the same: to ask for a set is to try it.
	Kernels, Forced string
}

// Versions returns Build's Code and Features: hashes of tokens, of the dependencies
// and of the Go release. Unlike a commit id they cover uncommitted edits, and are the
// same for go run, go build and go install. Comments, layout and tests do not count.
func Versions() (code, features string, err error) {
	return hashSources(highorder.Sources(), runtime.Version())
}

func decidesNumbers(name string) bool {
	_, rest, _ := strings.Cut(name, "experiments/internal/")
	folder, _, _ := strings.Cut(rest, "/")
	return !slices.Contains([]string{"compare", "fetch", "report", "slurm", "store"}, folder)
}

func decidesFeatures(name string) bool {
	return path.Dir(name) == "models" || slices.ContainsFunc([]string{
		"go.mod", "internal/dense/", "internal/portable/", "models/features/", "models/internal/eigen/",
		"experiments/internal/work/", "experiments/internal/input/", "experiments/internal/task/pairs/front",
		"experiments/internal/dataset/faces.go", "experiments/internal/dataset/cascades.go",
	}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func hashSources(tree fs.FS, goVersion string) (code, features string, err error) {
	all, front := []string{goVersion}, []string{goVersion}
	err = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".go", ".s", ".h", ".mod", ".sum"}, path.Ext(name)) || !decidesNumbers(name) {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		sum := tokenDigest(name, text)
		if all = append(all, name, sum); decidesFeatures(name) {
			front = append(front, name, sum)
		}
		return err
	})
	return hex.EncodeToString(digest(all...)[:8]), hex.EncodeToString(digest(front...)[:8]), err
}

// tokenDigest serves for assembly and go.mod too, whose comments are as Go's.
func tokenDigest(name string, text []byte) string {
	if path.Ext(name) == ".sum" {
		return string(digest(strings.Fields(string(text))...))
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(name, -1, len(text)), text, nil, scanner.ScanComments)
	var tokens []byte
	for _, kind, word := s.Scan(); kind != token.EOF; _, kind, word = s.Scan() {
		if kind == token.SEMICOLON {
			word = "" // It may be written, or be a line end.
		}
		if kind != token.COMMENT || strings.HasPrefix(word, "//go:") {
			tokens = append(append(tokens, byte(kind), 0), word...)
		}
	}
	return store.Digest(tokens)
}

// key covers all that decides a job's numbers and nothing else: not labels,
// published values, unrelated methods, the number of runs or where the data lies.
func (b Build) key(e *config.Experiment, d config.Dataset, checksum string, m config.Method, run Run) string {
	setup := m.Setups[d.ID]
	model := config.Canonical(setup.Params)
	if external, ok := setup.Params.(method.External); ok {
		model = config.Placeless(external) + " " + external.Version()
	}
	parts := []string{
		b.Code, b.Libraries, b.Forced, string(e.Task.Name), fmt.Sprint(run), config.Placeless(d.Format), checksum,
		m.ID, config.Canonical(setup.Features...), model, strconv.Itoa(setup.TrainPairs) + string(setup.OtherPairs),
	}
	for _, metric := range e.Extra() {
		parts = append(parts, metric.Name)
	}
	for _, member := range e.Members(m, d.ID) {
		parts = append(parts, b.key(e, d, checksum, member, run))
	}
	return hex.EncodeToString(digest(parts...))
}

// Keys returns a function that gives the key of a job of e, or "" if e has no
// such job. Of two descriptions of one data set, the first with a checksum counts.
func (b Build) Keys(e *config.Experiment, data []result.Data) result.Keys {
	return func(dataset, method string, run int) string {
		d := slices.IndexFunc(e.Datasets, func(d config.Dataset) bool { return d.ID == dataset })
		m := slices.IndexFunc(e.Methods, func(m config.Method) bool { return m.ID == method })
		read := slices.IndexFunc(data, func(d result.Data) bool { return d.ID == dataset && d.Checksum != "" })
		if d < 0 || m < 0 || read < 0 || run > e.Runs || !e.Methods[m].Covers(dataset) {
			return ""
		}
		return b.key(e, e.Datasets[d], data[read].Checksum, e.Methods[m], Run{Dataset: dataset, Seed: e.Seed, Number: run})
	}
}
