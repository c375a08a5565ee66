package result

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/input"
)

func TestFiles(t *testing.T) {
	b := batch(load(t), job("x", "a", 2, 0.96), job("x", "a", 1, 0.94), Job{Dataset: "x", Method: "b", Run: 1, Key: "key", Failure: "diverged\nstack"})
	b.Data = append(b.Data, Data{ID: "y", Missing: "=fetch it"})
	dir := written(t, b)
	got := contents(t, dir)
	for name, want := range map[string]string{
		"runs.csv": `experiment,dataset,method,run,metric,value
demo,x,a,1,accuracy,0.94
demo,x,a,1,auc,0.5
demo,x,a,2,accuracy,0.96
demo,x,a,2,auc,0.5
`,
		"summary.csv": `experiment,dataset,method,metric,n,mean,sd,se,paper,paper_spread,delta,verdict,data,note,delta_low,delta_high
demo,x,a,accuracy,2,0.95,0.0141421356,0.01,0.9501,0.0005,-0.0001,inconclusive,rebuilt,,-0.1271620474,0.1269620474
demo,x,a,auc,2,0.5,0,0,,,,extra,rebuilt,,,
demo,x,b,accuracy,0,,,,0.8,,,failed,rebuilt,run 1 failed: diverged,,
demo,y,a,accuracy,0,,,,0.7,,,not-run,,'=fetch it,,
demo,y,a.2,accuracy,0,,,,,,,not-run,,'=fetch it,,
demo,y,b,accuracy,0,,,,,,,not-run,,'=fetch it,,
`,
		"learning.csv": `experiment,dataset,method,run,epoch,loss,validation
demo,x,a,1,1,2,0.5
demo,x,a,1,2,1.25,0.75
demo,x,a,2,1,2,0.5
demo,x,a,2,2,1.25,0.75
`,
		"scores/x/a/2.csv": string(b.Jobs[0].Scores),
		"splits/x/2.csv":   "two\n",
	} {
		if got[name] != want {
			t.Errorf("%s is\n%s\nwant\n%s", name, got[name], want)
		}
	}
	f := read(t, dir)
	if f.Provenance != b.Provenance || f.Data[0].Checksum != "sum" || f.Jobs[0].Seconds != 1.5 || f.Jobs[2].Failure != "diverged\nstack" {
		t.Errorf("the manifest read back as %+v", f)
	}
}

func TestSubsetsAddUpToTheWhole(t *testing.T) {
	e, jobs := load(t), someJobs()
	want := contents(t, written(t, batch(e, jobs...)))
	dir := t.TempDir()
	for _, j := range slices.Backward(jobs) {
		must(t, Write(dir, batch(e, j), sameKey))
	}
	wantContents(t, dir, want)
}

func TestStaleJobsLeaveWithTheirFilesAlone(t *testing.T) {
	e, jobs := load(t), someJobs()
	dir, clean := written(t, batch(e, jobs...)), written(t, batch(e, jobs[:2]...))
	for _, d := range []string{dir, clean} {
		must(t, os.MkdirAll(filepath.Join(d, "scores/x/b"), 0o777))
		for _, mine := range []string{"notes.txt", "scores/x/b/9.csv"} {
			must(t, os.WriteFile(filepath.Join(d, mine), []byte("mine"), 0o666))
		}
	}
	must(t, Write(dir, batch(e, jobs[0]), func(dataset, method string, _ int) string {
		if dataset == "x" && method == "a" {
			return "key"
		}
		return "new"
	}))
	wantContents(t, dir, contents(t, clean))
}

func TestFewerRunsRemakeTheCurvesOfKeptCells(t *testing.T) {
	e, jobs := load(t, "runs=1"), someJobs()
	dir := written(t, batch(load(t), jobs...))
	must(t, Write(dir, batch(e, jobs[4]), sameKey))
	wantContents(t, dir, contents(t, written(t, batch(e, jobs[0], jobs[2], jobs[4]))))
}

func TestFolderWithoutScoresReadsAndMerges(t *testing.T) {
	e, jobs := load(t), someJobs()
	dir := written(t, batch(e, jobs...))
	must(t, os.RemoveAll(filepath.Join(dir, "scores")))
	must(t, os.RemoveAll(filepath.Join(dir, "splits")))
	if c, ok := read(t, dir).Curve("x", "a"); !ok || c.TPR[1] != 0.5 {
		t.Errorf("the mean of a perfect and a backward run is %v", c.TPR)
	}
	must(t, Write(dir, batch(e, jobs[2]), sameKey))
	f := read(t, dir)
	_, untouched := f.Curve("x", "a")
	_, halfKnown := f.Curve("x", "b")
	if len(f.Jobs) != len(jobs) || !untouched || halfKnown {
		t.Errorf("%d jobs; curve of the untouched cell %t, of the cell that lacks a run's scores %t", len(f.Jobs), untouched, halfKnown)
	}
}

func TestFailureNeverReplacesAResultWithItsKey(t *testing.T) {
	e, jobs := load(t), someJobs()
	dir := written(t, batch(e, jobs...))
	want := contents(t, dir)
	failed := batch(e, jobs[0], Job{Dataset: "x", Method: "a", Run: 2, Key: "key", Failure: "disk full"})
	must(t, Write(dir, failed, sameKey))
	wantContents(t, dir, want)
	if got := read(t, dir).Spared(failed); got != 1 {
		t.Errorf("%d are spared", got)
	}
}

func TestDamageIsReported(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{manifestFile, `"format": 1`, `"format": 2, "jobs": 7`, "format 2 is newer"},
		{manifestFile, `"format": 1,`, ``, "no format version"},
		{manifestFile, `{`, `<html>`, "not a result manifest"},
		{manifestFile, `"method": "b"`, `"method": "../b"`, "invalid"},
		{runsFile, "0.94", "high", `runs.csv:2: column 6 (value) holds`},
		{runsFile, "1,auc", "1,accuracy", "runs.csv:3: a second accuracy"},
		{runsFile, "demo,x,a,1,accuracy,0.94\n", "", "no accuracy for a on x, run 1"},
		{runsFile, "metric", "measure", "runs.csv:1: the header"},
		{runsFile, ",0.94", "", "runs.csv:2: this row has 5 cells"},
		{learningFile, "a,1,2,", "a,1,3,", "learning.csv:3"},
		{rocFile, "a,0,0.5", "a,0,50", "roc.csv:2"},
	} {
		dir := written(t, batch(load(t), someJobs()...))
		edit(t, dir, c.file, c.from, c.to)
		if _, err := Read(dir, catalog()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		// A full run mends any CSV, but leaves a folder that may not be ours untouched.
		before := contents(t, dir)
		err := Write(dir, batch(load(t), someJobs()...), sameKey)
		if (err != nil) != (c.file == manifestFile) {
			t.Errorf("Write after %q: %v", c.want, err)
		}
		if err != nil {
			wantContents(t, dir, before)
		} else {
			read(t, dir)
		}
	}
}

func TestFormulasStayText(t *testing.T) {
	for _, s := range []string{"=1+1", "+1", "-a", "@b", "'c"} {
		if got := input.AsText(s); got != "'"+s {
			t.Errorf("%q became %q", s, got)
		}
	}
}
