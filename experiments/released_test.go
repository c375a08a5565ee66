package experiments

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
)

const releasedFolder = "../testdata/v1"

var releasedNames = []string{"pairs", "masks", "filters"}

// released is a copy of the files of format 1.
type released struct {
	*testing.T
	dir string
}

func copyReleased(t *testing.T) released {
	r := released{t, t.TempDir()}
	r.check(os.CopyFS(r.dir, os.DirFS(releasedFolder)))
	return r
}

func (r released) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r released) path(names ...string) string { return filepath.Join(r.dir, filepath.Join(names...)) }

func (r released) text(names ...string) string {
	r.Helper()
	text, err := os.ReadFile(r.path(names...))
	r.check(err)
	return string(text)
}

func (r released) options() Options {
	return Options{Out: r.path("results"), Cache: r.path("cache"), Data: r.dir}
}

// wantUnchanged leaves out the files that a later program may spell in its own way.
func (r released) wantUnchanged(but ...string) {
	r.Helper()
	kept := os.DirFS(releasedFolder)
	r.check(fs.WalkDir(kept, "results", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains(but, entry.Name()) {
			return err
		}
		want, err := fs.ReadFile(kept, name)
		if got := r.text(name); got != string(want) {
			r.Errorf("%s has become\n%s", name, got)
		}
		return err
	}))
}

func TestReleasedFoldersAreDrawnWhole(t *testing.T) {
	r := copyReleased(t)
	r.check(Report(t.Context(), r.path("results"), Options{}))
	r.wantUnchanged()
	for name := range strings.FieldsSeq(r.text("drawn.txt")) {
		if r.text("results", name) == "" {
			t.Errorf("%s is empty", name)
		}
	}
	for name, words := range map[string][]string{
		"pairs":   {"77.50", "70.00", "55.00", "75.00", "80.00 ± 0.50", "diverged in epoch 2", "An earlier method", "inconclusive", "The data is generated."},
		"masks":   {"0.4035", "0.5764"},
		"filters": {"0.5625", "0.2223"},
	} {
		for _, word := range words {
			if table := r.text("results", name, "table.md"); !strings.Contains(table, word) {
				t.Errorf("%q is not in\n%s", word, table)
			}
		}
	}
}

func TestReleasedFoldersCompare(t *testing.T) {
	r := copyReleased(t)
	for _, name := range releasedNames {
		var table strings.Builder
		differ, err := Compare(&table, r.path("results", name), filepath.Join(releasedFolder, "results", name), CompareOptions{Format: "csv"})
		r.check(err)
		for _, row := range r.rows(r.text("results", name, "runs.csv")) {
			if key := strings.Join([]string{row[1], row[2], row[4]}, ","); differ || !strings.Contains(table.String(), key) {
				t.Fatalf("%s differs from itself, or lacks %s:\n%s", name, key, &table)
			}
		}
	}
}

func (r released) rows(text string) [][]string {
	r.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	r.check(err)
	if len(rows) < 2 {
		r.Fatalf("no rows in %q", text)
	}
	return rows[1:]
}

// No later code has these jobs' keys, so the merge is told that they are current.
func TestReleasedRowsSurviveAMerge(t *testing.T) {
	r := copyReleased(t)
	for _, name := range releasedNames {
		f, err := result.Read(r.path("results", name), runner.Catalog(tasks...))
		r.check(err)
		r.check(result.Write(r.path("results", name), result.Batch{Config: f.Config}, func(dataset, method string, run int) string {
			return f.Jobs[slices.IndexFunc(f.Jobs, func(j result.Job) bool { return j.Dataset == dataset && j.Method == method && j.Run == run })].Key
		}))
	}
	// Verdicts are given anew, on the same numbers.
	r.wantUnchanged("config.yaml", "manifest.json", "summary.csv", "claims.csv")
	for _, name := range releasedNames {
		old, err := os.ReadFile(filepath.Join(releasedFolder, "results", name, "summary.csv"))
		r.check(err)
		for line := range strings.Lines(string(old)) {
			if numbers := strings.Join(strings.Split(line, ",")[:11], ",") + ","; !strings.Contains(r.text("results", name, "summary.csv"), numbers) {
				t.Errorf("the summary of %s has lost %s", name, numbers)
			}
		}
	}
}

func TestReleasedConfigsRunIntoTheirFolders(t *testing.T) {
	r := copyReleased(t)
	for _, name := range releasedNames {
		c, err := ReadConfig(r.path(name + ".yaml"))
		r.check(err)
		o := r.options()
		if o.DryRun = name != "pairs"; !o.DryRun {
			o.Methods = []string{"cosine"}
		}
		r.check(Run(t.Context(), c, o))
	}
	// The rows of the older code have gone with all their files, and the new ones agree with them.
	if _, err := os.Stat(r.path("results/pairs/models")); err == nil || strings.Contains(r.text("results/pairs/runs.csv"), "itml") {
		t.Error("the folder mixes two versions of the code")
	}
	if summary := r.text("results/pairs/summary.csv"); !strings.Contains(summary, "pairs,table,cosine,accuracy,2,0.775,") {
		t.Errorf("the summary is\n%s", summary)
	}
}

func TestReleasedModelsGiveTheirStoredScores(t *testing.T) {
	r := copyReleased(t)
	for _, method := range []string{"cosine", "itml", "gated", "fusion"} {
		scores := filepath.Join("results/pairs/scores/table", method, "1.csv")
		var out strings.Builder
		r.check(Predict(t.Context(), Prediction{
			Model: r.path("results/pairs/models/table", method, "1.model"), Pairs: r.path(scores), Inputs: []string{r.path("table.csv")},
		}, Options{Stdout: &out, Stderr: io.Discard, Data: r.dir, Cache: r.path("cache")}))
		got := r.rows(out.String())
		for i, row := range r.rows(r.text(scores)) {
			want, _ := strconv.ParseFloat(row[4], 64)
			// The release that made them rounded in another way.
			if score, err := strconv.ParseFloat(got[i][2], 64); err != nil || math.Abs(score-want) > 1e-3*max(1, math.Abs(want)) {
				t.Errorf("%s gives %v in place of %v", method, got[i], row)
			}
		}
	}
}

func TestReadResultsGivesTheRowsOfAReleasedFolder(t *testing.T) {
	r := copyReleased(t)
	got, err := ReadResults(r.path("results", "pairs"))
	r.check(err)
	runs := r.rows(r.text("results", "pairs", "runs.csv"))
	if len(got.Runs) != len(runs) || len(got.Summary) != len(r.rows(r.text("results", "pairs", "summary.csv"))) || got.Failures[0].Method != "diverges" {
		t.Fatalf("got %+v", got)
	}
	for i, m := range got.Runs {
		if row := fmt.Sprint(got.Experiment, " ", m.Dataset, " ", m.Method, " ", m.Run, " ", m.Metric, " ", m.Value); row != strings.Join(runs[i], " ") {
			t.Errorf("got %s, want %q", row, runs[i])
		}
	}
	if _, err := ReadResults(r.dir); !errors.Is(err, ErrInput) {
		t.Errorf("a folder without results gave %v", err)
	}
}

func TestEditsToAReleasedFolderSurvivePruning(t *testing.T) {
	r := copyReleased(t)
	r.check(os.WriteFile(r.path("results", "pairs", "table.tex"), []byte("mine"), 0o666))
	r.check(Report(t.Context(), r.path("results", "pairs"), Options{}))
	r.check(PruneEarlier(r.path("results"), 0, Options{}))
	if got := r.text("results", "pairs", "earlier", "1", "table.tex"); got != "mine" {
		t.Errorf("got %q", got)
	}
	r.check(PruneEarlier(r.path("results"), 0, Options{Force: true}))
	if _, err := os.Stat(r.path("results", "pairs", "earlier")); err == nil {
		t.Error("-force left it")
	}
}
