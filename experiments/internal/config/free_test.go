package config

import (
	"strings"
	"testing"
)

type freeModel struct {
	Options Free `yaml:"options"`
}

func (*freeModel) Kind() string { return "free" }

func loadFree(text string, set ...string) (*Experiment, error) {
	list := []func() Settings{func() Settings { return new(freeModel) }}
	return Load(Source{Name: "e.yaml", Text: []byte(text)}, Overrides{Set: set}, Catalog{Tasks: testTasks(), Formats: list, Models: list})
}

const freeHead = "datasets: {a: {format: free}, b: {format: free}}\nmethods:\n  free:\n"

func TestFreeKeepsTypes(t *testing.T) {
	e, err := loadFree(freeHead+`    params: {options: {z: 1e-3, n: 4e4, f: 2.0, s: "2", w: no, t: True, none: , l: [1, a b], m: {k: 18446744073709551616}}}
    search: {options.m.k: [1, "x", true]}`, "methods.free.per_dataset.b.params.options.n=7")
	if err != nil {
		t.Fatal(err)
	}
	written, err := e.YAML()
	if err != nil {
		t.Fatal(err)
	}
	again, err := loadFree(string(written))
	if err != nil {
		t.Fatal(err)
	}
	for _, loaded := range []*Experiment{e, again} {
		got, _ := loaded.Methods[0].Setups["b"].Params.(*freeModel).Options.MarshalJSON()
		const want = `{"f": 2.0, "l": [1, "a b"], "m": {"k": 18446744073709551616}, "n": 7, "none": null, "s": "2", "t": true, "w": "no", "z": 0.001}`
		if values := strings.Join(loaded.Methods[0].Search[0].Values, " "); string(got) != want || values != `1 "x" true` {
			t.Errorf("got  %s and the search %s\nwant %s", got, values, want)
		}
	}
}

func TestFreeFaults(t *testing.T) {
	for text, want := range map[string]string{
		"params: {options: [1]}":                                                            "expected a mapping",
		"params: {options: {n: 010}}":                                                       "leading zero",
		"params: {options: {rate: 1}}\n    search: {options.rat: [1]}":                      `did you mean "options.rate"`,
		"params: {options: {rate: 1}}\n    per_dataset: {a: {params: {options: {rat: 1}}}}": "options.rat is not among",
	} {
		if _, err := loadFree(freeHead + "    " + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
