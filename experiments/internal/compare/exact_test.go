package compare

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnExactComparisonEndsInOneLine(t *testing.T) {
	const (
		lacking  = `"data": [{"id": "voc", "missing": "not here"}, `
		counted  = "Values recomputed: 3; identical: 2; unequal "
		partial  = ". Data missing: none. Not run: part of e, other."
		complete = ". Data missing: none. Not run: other."
	)
	reference := t.TempDir()
	three, nudged := runs(0.9, 0.8, 0.7), runs(0.9, 0.8, 0.7000000000000001)
	folder(t, filepath.Join(reference, "e"), three+"e,d2,m,1,accuracy,0.5\n", `"data": [`, lacking)
	folder(t, filepath.Join(reference, "other"), strings.ReplaceAll(three, "\ne,", "\nother,"))
	whole := func(table string) string { return table + "e,d2,m,1,accuracy,0.5\n" }
	for name, c := range map[string]struct {
		table       string
		edits       []string
		differences int
		line        string
	}{
		"another CPU": {whole(three), []string{"Zen", "M4", "avx2", "neon"}, 0, "Values recomputed: 4; identical: 4" + complete},
		"last bit": {whole(nudged), nil, 1,
			"Values recomputed: 4; identical: 3; unequal with the same data, settings and code, which is a fault: 1" + complete},
		"other code": {whole(nudged), []string{"c1", "c2"}, 1,
			"Values recomputed: 4; identical: 3; unequal with the same data and settings, but other code: 1" + complete},
		"other data":          {nudged, []string{"abc", "xyz"}, 1, counted + "on other data (d): 1" + partial},
		"other data and code": {nudged, []string{"c1", "c2", "abc", "xyz"}, 1, counted + "on other data (d), as read by other code: 1" + partial},
		"less of the data":    {nudged, []string{"limit: 0", "limit: 9", "abc", "xyz"}, 1, counted + "with other settings: 1" + partial},
		"other seed":          {nudged, []string{"seed: 1", "seed: 2"}, 1, counted + "with other settings: 1" + partial},
		"fewer runs":          {whole(runs(0.9, 0.8)), nil, 0, "Values recomputed: 3; identical: 3" + partial},
		"missing data": {three, []string{`"data": [`, lacking + `{"id": "d2", "missing": "not here"}, `}, 0,
			"Values recomputed: 3; identical: 3. Data missing: d2. Data that neither side has: voc. Not run: other."},
		"new data": {whole(three) + "e,voc,m,1,accuracy,0.5\n", nil, 0, "Values recomputed: 4; identical: 4" + complete + " New: e on voc."},
	} {
		t.Run(name, func(t *testing.T) {
			results := t.TempDir()
			folder(t, filepath.Join(results, "e"), c.table, c.edits...)
			r, err := Paths(reference, results, Options{Subset: true, Exact: true})
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if err := writeProse(&out, r, terminal); err != nil || r.Differences != c.differences || !strings.HasSuffix(out.String(), "\n"+c.line+"\n") {
				t.Errorf("got %d differences and error %v, want %d and the line\n%s\nat the end of\n%s", r.Differences, err, c.differences, c.line, &out)
			}
		})
	}
}

func TestNothingPassesAnExactComparisonByBeingAbsent(t *testing.T) {
	failing := func(table string, runs ...int) string {
		var jobs []string
		for _, run := range runs {
			jobs = append(jobs, fmt.Sprintf(`{"dataset": "d", "method": "m", "run": %d, "failure": "diverged"}`, run))
		}
		return folder(t, t.TempDir(), table, `"jobs": [`, `"jobs": [`+strings.Join(jobs, ", "))
	}
	two := runs(0.9, 0.8)
	for name, c := range map[string]struct {
		a, b        string
		subset      bool
		differences int
		says        string
	}{
		"other runs":        {bare(t, two), bare(t, strings.Replace(two, ",2,", ",5,", 1)), false, 1, "lost: 1"},
		"no run in common":  {bare(t, runs(0.9)), bare(t, strings.Replace(runs(0.9), ",1,", ",5,", 1)), true, 1, "recomputed: 0"},
		"more failures":     {failing(two, 3), failing(runs(0.9), 2, 3), true, 1, "failed: 1"},
		"the same failures": {failing(two, 3), failing(two, 3), true, 0, "failed runs on both sides: 1"},
	} {
		r, err := Paths(c.a, c.b, Options{Subset: c.subset, Exact: true})
		if err != nil || r.Differences != c.differences || !strings.Contains(r.Recount, c.says) {
			t.Errorf("%s: got %+v and error %v, want %d differences and %q", name, r, err, c.differences, c.says)
		}
	}
	if _, err := Paths(bare(t, two), bare(t, summaryHead+"e,d,m,accuracy,2,0.85,0.07\n"), Options{Exact: true}); !strings.Contains(fmt.Sprint(err), "give a runs.csv") {
		t.Errorf("a summary gives the error %v", err)
	}
}
