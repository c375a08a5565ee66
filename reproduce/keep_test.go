//go:build unix

package main

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFilesOfTheUserStopARunBeforeItTrains(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"config.yaml", "summary.csv", "table.tex", "index.html", "runs.csv", "splits/d/1.csv"} {
		r := newRig(t)
		r.write("out/e/"+name, "mine")
		if said := r.command().exits(2, "out/e/"+name+" is in the way", "-out").said(); strings.Contains(said, "done in") {
			t.Errorf("it trained first:\n%s", said)
		}
		r.command("-dry-run").exits(2, "is in the way")
		r.wantFiles("out", map[string]string{"e/" + name: "mine"})
	}
}

func TestInputsAreNeverReplaced(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command().exits(0)
	r.command("-config", "out/e/config.yaml").exits(0) // It would write the same bytes.
	before := r.files("out")
	r.command("-config", "out/e/config.yaml", "-seed", "2").exits(2, "config.yaml is an input")
	r.write("e.yaml", strings.Replace(rigConfig, "pairs: {train: 300, validation: 60, test: 60}", "pair_list: out/e/splits/d/3.csv", 1))
	r.command("-set", "runs=1").exits(2, "3.csv is an input")
	r.wantFiles("out", before)
}

func TestDisplacedResultsAreKeptListedAndPruned(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.command("-save-models").exits(0)
	r.command("-force").exits(0)
	r.command("-methods", "cosine", "-seed", "2", "-dry-run").exits(0, "to be kept in out/e/earlier/1", "6 of 6 jobs")
	if r.has("out/e/earlier") {
		t.Fatal("something was kept, though nothing was lost")
	}
	want := r.files("out/e")
	r.command("-methods", "cosine", "-seed", "2").exits(0, "kept in out/e/earlier/1")
	want["kept.json"] = r.files("out/e/earlier/1")["kept.json"]
	r.wantFiles("out/e/earlier/1", want)
	r.write("out/e/table.tex", "edited")
	r.command("report", "out").exits(0, "kept in out/e/earlier/2: the former table.tex")
	r.write("out/e/earlier/1/notes.txt", "added")
	r.command().exits(0, "kept in out/e/earlier/3")

	list := r.command("earlier", "list", "out")
	list.Stdout = list
	list.exits(0, "out/e/earlier/1", "out/e/earlier/3", "-seed 2")
	all := r.files("out")
	r.command("earlier", "prune", "out", "-dry-run").exits(0)
	r.wantFiles("out", all)
	r.command("earlier", "prune", "out", "-keep", "1").exits(0)
	r.wantFiles("out/e/earlier/1", map[string]string{"notes.txt": "added"})
	r.wantFiles("out/e/earlier/2", map[string]string{"table.tex": "edited"})
	r.command("report", "out/e/earlier/3").exits(0)
	r.command("earlier", "prune", "out").exits(0)
	if r.has("out/e/earlier/3") || !r.has("out/e/runs.csv") {
		t.Errorf("pruning left %q", slices.Sorted(maps.Keys(r.files("out"))))
	}
}

func TestTwoRunsAtOnceWithOtherSettingsBothStay(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	first, second := r.command("-seed", "1").start(), r.command("-seed", "2").start()
	first.exits(0)
	second.exits(0)
	now, kept := r.files("out/e")["config.yaml"], r.files("out/e/earlier/1")["config.yaml"]
	if both := now + kept; !strings.Contains(both, "seed: 1\n") || !strings.Contains(both, "seed: 2\n") {
		t.Errorf("the folder and its earlier state have the configs\n%s", both)
	}
}

// history is what a sequence of commands must never lose.
type history struct {
	rig
	// results are the rows of each runs.csv there has been, and the files of its jobs.
	results []map[string]string
	// foreign maps the text of each file that the user wrote to its name.
	foreign map[string]string
}

func resultIn(files map[string]string, folder string) map[string]string {
	result := map[string]string{}
	for name, content := range files {
		within, ok := strings.CutPrefix(name, folder+"/")
		if top, _, _ := strings.Cut(within, "/"); ok && slices.Contains([]string{"scores", "splits", "models"}, top) && !strings.HasPrefix(content, "mine") {
			result[within] = content
		}
	}
	for row := range strings.Lines(files[folder+"/runs.csv"]) {
		if strings.HasPrefix(row, "e,") {
			result[row] = "row"
		}
	}
	return result
}

func (h *history) intact() {
	files := h.files("out")
	var present []map[string]string
	for name := range files {
		if path.Base(name) == "manifest.json" {
			present = append(present, resultIn(files, path.Dir(name)))
		}
	}
	for i, old := range h.results {
		holds := func(now map[string]string) bool {
			return !slices.ContainsFunc(differences(old, now), func(key string) bool { return old[key] != "" })
		}
		if !slices.ContainsFunc(present, holds) {
			h.Errorf("no folder holds all of result %d", i)
		}
	}
	for text, name := range h.foreign {
		if !slices.Contains(slices.Collect(maps.Values(files)), text) {
			h.Errorf("the user's %s is lost", name)
		}
	}
}

func TestNoSequenceOfCommandsLosesAnything(t *testing.T) {
	t.Parallel()
	flags := [][]string{
		{"-seed", "2"}, {"-methods", "cosine"}, {"-methods", "chbm"}, {"-set", "runs=1"}, {"-set", diverge},
		{"-save-models"}, {"-force"}, {"-dry-run"}, {"-set", "methods.chbm.params.factors=2"},
	}
	names := []string{"e/table.tex", "e/index.html", "e/summary.csv", "e/config.yaml", "e/roc-d.png", "e/notes.md", "e/splits/d/9.csv", "e/models/d/chbm/1.model", "index.html"}
	sequence := rapid.Custom(func(rt *rapid.T) int {
		h := &history{rig: newRig(t), foreign: map[string]string{}}
		h.check(os.Mkdir(h.path("out"), 0o777))
		for step := range 7 {
			switch name := rapid.SampledFrom(names).Draw(rt, "file"); rapid.IntRange(0, 4).Draw(rt, "action") {
			case 3:
				h.command("report", "out").start().await(func() bool { return false })
			case 4:
				// What users write over is their own loss.
				delete(h.foreign, h.files("out")[name])
				for _, result := range h.results {
					delete(result, strings.TrimPrefix(name, "e/"))
				}
				text := "mine " + string(rune('a'+step))
				h.write("out/"+name, text)
				h.foreign[text] = name
			default:
				args := slices.Concat(rapid.SliceOfN(rapid.SampledFrom(flags), 0, 3).Draw(rt, "flags")...)
				h.command(args...).start().await(func() bool { return false })
				if files := h.files("out"); strings.Contains(files["e/runs.csv"], "accuracy") {
					h.results = append(h.results, resultIn(files, "e"))
				}
			}
			h.intact()
		}
		return len(h.results)
	})
	results := 0
	for seed := range 8 {
		results += sequence.Example(seed)
	}
	if results < 10 {
		t.Errorf("the sequences made only %d results", results)
	}
}
