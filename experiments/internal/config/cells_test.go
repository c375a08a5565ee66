package config

import (
	"strings"
	"testing"
)

const sparse = `datasets: {d: {format: digits}, e: {format: digits}, f: {format: digits}}
methods:
  all: {model: cosine}
  late: {model: cosine, datasets: [F, e], per_dataset: {f: {features: [sqrt]}}}
  early: {model: cosine, datasets: d}
  both: {model: blend, datasets: [e], params: {of: [all, late]}}
published:
  unit: percent
  values: {e: {late: 50}}
  claims: [{id: same, order: [all, late], within: 0.5}]
plots:
  size:
    x_label: Size
    series: {"A: b": {0.50: ALL, no: late}}
    references: [both]
  noise: {along: {Noise: {0: D, 1: f}}}
`

func loadSparse(text string, set ...string) (*Experiment, error) {
	return Load(Source{Name: "my.yaml", Text: []byte(text)}, Overrides{Set: set}, Catalog{
		Tasks:   testTasks(),
		Formats: []func() Settings{func() Settings { return &digits{counts{2, 2}} }},
		Steps:   []func() Settings{func() Settings { return &sqrt{} }},
		Models:  []func() Settings{func() Settings { return &cosine{} }, func() Settings { return &blend{} }},
	})
}

func TestLimitedMethodsPlotsAndMarginsSurviveTheResolvedConfig(t *testing.T) {
	e, err := loadSparse(sparse)
	if err != nil {
		t.Fatal(err)
	}
	check(t, "methods on d", On("d", e.Methods), []Method{e.Methods[0], e.Methods[2]})
	check(t, "claim", e.Published.Claims[0], Claim{ID: "same", Order: [][]string{{"all"}, {"late"}}, Datasets: []string{"e", "f"}, Within: 0.005})
	check(t, "plots", e.Plots, []Plot{{
		ID: "size", Title: "size", XLabel: "Size", References: []string{"both"},
		Series: []Series{{"A: b", []Point{{"0.50", "all"}, {"no", "late"}}}},
	}, {ID: "noise", Title: "noise", Along: []Series{{"Noise", []Point{{"0", "d"}, {"1", "f"}}}}}})
	text, err := e.YAML()
	if err != nil {
		t.Fatal(err)
	}
	again, err := loadSparse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	check(t, "methods", again.Methods, e.Methods)
	check(t, "claims", again.Published.Claims, e.Published.Claims)
	check(t, "plots", again.Plots, e.Plots)
}

func TestFaultsInCellsPlotsAndMargins(t *testing.T) {
	for _, c := range []struct {
		from, to string
		line     int
		want     string
	}{
		{"datasets: d}", "datasets: []}", 5, "empty"},
		{"datasets: d}", "datasets: g}", 5, `unknown data set "g"`},
		{"[F, e]", "[e]", 4, "late does not run on the data set f"},
		{"datasets: [e], ", "", 6, "late does not run on the data set d"},
		{"{e: {late", "{d: {late", 9, "late does not run on the data set d"},
		{"within: 0.5", "datasets: [d]", 10, "late does not run on the data set d"},
		{"order: [all,", "order: [early,", 10, "no data set has all of early, late"},
		{"within: 0.5", "within: 0", 10, "exactly 0"},
		{"within: 0.5", "within: -1", 10, "outside 0 to 100"},
		{"within: 0.5", "within: 1, above: 2", 10, "cannot have both"},
		{"order: [all, late]", "order: [[all, late]]", 10, "two methods or more"},
		{"1: f}", "1: all}", 16, `unknown data set "all"`},
		{"{along:", "{x_label: X, along:", 16, "no key but"},
		{"size:", "a/b:", 12, "cannot name"},
		{"x_label", "xlabel", 13, `did you mean "x_label"?`},
		{`{"A: b": {0.50: ALL, no: late}}`, "{}", 12, `needs "series"`},
		{"{0.50: ALL, no: late}", "[all, late]", 14, "a method for each x value"},
		{"no: late", "no: lat", 14, `did you mean "late"?`},
		{"ALL", "early", 14, "no data set has all of early, late"},
		{"[both]", "[early]", 15, "early runs on no data set of this plot"},
	} {
		_, err := loadSparse(strings.Replace(sparse, c.from, c.to, 1))
		checkError(t, err, c.line, c.want)
	}
	_, err := loadSparse(sparse, "methods.all.datasets=[e]", "methods.early.datasets=[e]")
	checkError(t, err, 1, "no method runs on this data set")
}
