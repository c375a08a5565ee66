package config

import (
	"strings"
	"testing"
)

type blend struct {
	Of []string `yaml:"of"`
}

func (*blend) Kind() string { return "blend" }

func (b *blend) Members() []string { return b.Of }

const blended = `datasets: {d: {format: digits}, e: {format: digits}}
methods:
  cosine: {}
  other: {model: cosine}
  both: {model: blend, params: {of: [OTHER, cosine]}}
  all: {model: blend, params: {of: [both, cosine]}}
published:
  cited: {old: Somebody (1999)}
  values: {d: {OLD: 0.5}}
`

func loadBlended(from, to string) (*Experiment, error) {
	return Load(Source{Name: "my.yaml", Text: []byte(strings.Replace(blended, from, to, 1))}, Overrides{}, Catalog{
		Tasks:   testTasks(),
		Formats: []func() Settings{func() Settings { return &digits{counts{2, 2}} }},
		Steps:   []func() Settings{func() Settings { return &sqrt{} }},
		Models:  []func() Settings{func() Settings { return &cosine{} }, func() Settings { return &blend{} }},
	})
}

func TestMembersAndCitedRowsTakeTheDeclaredSpelling(t *testing.T) {
	e, err := loadBlended("", "")
	if err != nil {
		t.Fatal(err)
	}
	check(t, "members", e.Members(e.Methods[2], "e"), []Method{e.Methods[1], e.Methods[0]})
	check(t, "cited row", e.Published.Values[0].Method, "old")
}

func TestFaultsInMembersAndCitedRows(t *testing.T) {
	for _, c := range []struct {
		from, to string
		line     int
		want     string
	}{
		{"OTHER", "othre", 5, `unknown method "othre"; did you mean "other"?`},
		{"OTHER", "old", 5, `unknown method "old"`},
		{"OTHER", "Cosine", 5, "cosine is listed twice"},
		{"OTHER, ", "", 5, "two methods or more"},
		{"OTHER", "both", 5, "both -> both"},
		{"OTHER", "all", 5, "both -> all -> both"},
		{"cosine]}}", "cosine]}, per_dataset: {e: {params: {of: [all, other]}}}}", 5, "per_dataset.e.params: both is built on itself"},
		{"model: blend,", "model: blend, features: [sqrt],", 5, "takes no features"},
		{"OLD", "cosin", 9, `did you mean "cosine"?`},
		{"OLD", "newer", 9, "declare it under `published.cited`"},
		{"old:", "Other:", 8, "other is also the id of a method"},
		{"Somebody (1999)", "[a]", 8, "expected text"},
	} {
		_, err := loadBlended(c.from, c.to)
		checkError(t, err, c.line, c.want)
	}
}

func TestPlacelessForgetsPathsAndChangesNothing(t *testing.T) {
	here, there := &table{"/a", []Path{"/b"}}, &table{"/c", []Path{"/d"}}
	check(t, "moved", Placeless(here), Placeless(there))
	check(t, "the original", here, &table{"/a", []Path{"/b"}})
	plain := &digits{counts{2, 3}}
	check(t, "other settings", Placeless(plain), Canonical(plain))
}
