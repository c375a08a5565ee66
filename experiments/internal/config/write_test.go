package config

import (
	"errors"
	"strings"
	"testing"
)

func TestYAMLSpellsOutDefaults(t *testing.T) {
	e := mustLoad(t, "datasets: {no: {format: digits}}\nmethods: {chbm: {features: [pca], params: {rate: 1e-5}}}", Overrides{Set: []string{"runs=2"}})
	text, err := e.YAML()
	if err != nil {
		t.Fatal(err)
	}
	check(t, "YAML", string(text), `name: my
title: my
task: verification
seed: 1
runs: 2
deviations: []
datasets:
  "no":
    title: "no"
    format: digits
    pairs:
      train: 100
      test: 50
methods:
  chbm:
    model: chbm
    label: chbm
    group: ""
    features:
      - pca: {dims: 20, whiten: false}
    params:
      epochs: 10
      rate: 0.00001
      factors: 100
      rank: 0
      visible: gaussian
      note: ""
      layers: [8, 4]
      pretrain:
        epochs: 1
        rate: 0.1
published:
  source: ""
  paper: ""
  unit: fraction
  own_study: false
  tolerance: 0.01
resolved:
  quick: false
  changed: [runs]
`)
}

func TestCanonical(t *testing.T) {
	check(t, "text", Canonical(&sqrt{}, &pca{Dims: 60}), "sqrt{}; pca{dims: 60, whiten: false}")
	seen := map[string]bool{}
	for _, s := range [][]Settings{
		{}, {&sqrt{}}, {&cosine{}}, {&sqrt{}, &pca{}}, {&pca{}, &sqrt{}},
		{&chbm{}}, {&chbm{schedule: schedule{Rate: 0.1}}}, {&chbm{schedule: schedule{Rate: 0.10000000000000002}}},
		{&chbm{Pretrain: schedule{Rate: 0.1}}}, {&chbm{Layers: []int{1, 2}}}, {&chbm{Layers: []int{12}}},
		{&table{Extra: []Path{"a, b"}}}, {&table{Extra: []Path{"a", "b"}}}, {&table{Extra: []Path{""}}}, {&table{}},
	} {
		text := Canonical(s...)
		if seen[text] {
			t.Errorf("different settings share the text %s", text)
		}
		seen[text] = true
	}
}

// FuzzLoad checks that any input gives an *Error or survives the round trip.
func FuzzLoad(f *testing.F) {
	f.Add(sample, "methods.v1.2.features.1.pca.dims=9\nmethods.chbm.params.layers.0=3", true)
	f.Add(sample, "methods.v1.2.per_dataset.basic={features: [pca]}\npublished.values.rot.chbm=1 ± 2", false)
	f.Add(minimal+"title: \" a\\n\\tb \"\ndeviations: ['<<', '~', '- x', '#']", "", false)
	f.Add("datasets: {d: {format: csv, path: a}}\nmethods: {chbm: {search: {note: ['1', 'a: b', no, '']}}}", "methods.chbm.params.note='null'", true)
	f.Fuzz(func(t *testing.T, text, sets string, quick bool) {
		e, err := load(text, Overrides{Quick: quick, Set: strings.FieldsFunc(sets, func(r rune) bool { return r == '\n' })})
		if err == nil {
			checkRoundTrip(t, e)
		} else if fault, ok := errors.AsType[*Error](err); !ok || fault.File == "" || fault.Cause == "" {
			t.Fatalf("the error %#v lacks its file or cause", err)
		}
	})
}
