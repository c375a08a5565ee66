package compare

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAnExactComparisonEndsInOneLine(t *testing.T) {
	const (
		lacking  = `"data": [{"id": "voc", "missing": "not here"}, `
		counted  = "Values recomputed: 3; identical: 2; unequal "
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
		"other data": {nudged, []string{"c1", "c2", "abc", "xyz"}, 1, counted + "on other data (d): 1. Data missing: none. Not run: part of e, other."},
		"other seed": {nudged, []string{"seed: 1", "seed: 2"}, 1, counted + "with other settings: 1. Data missing: none. Not run: part of e, other."},
		"fewer runs": {whole(runs(0.9, 0.8)), nil, 0, "Values recomputed: 3; identical: 3. Data missing: none. Not run: part of e, other."},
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
