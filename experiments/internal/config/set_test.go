package config

import (
	"strings"
	"testing"
)

func TestQuick(t *testing.T) {
	e := mustLoad(t, sample, Overrides{Quick: true})
	check(t, "quick", e.Quick, true)
	check(t, "runs", e.Runs, 1)
	check(t, "pairs", e.Datasets[0].Format.(*digits).Pairs, counts{40000, 10})
	check(t, "schedule", paramsOf(e, "v1.2", "basic").schedule, schedule{2, 0.001})
	check(t, "epochs despite per_dataset", paramsOf(e, "v1.2", "rot").Epochs, 2)
	check(t, "epochs of the anchor's other user", paramsOf(e, "chbm", "basic").Epochs, 10)
	check(t, "changed", e.Changed, nil)

	e = mustLoad(t, edited(t, "{epochs: 2}}}", "{epochs: 2}, per_dataset: {rot: {params: {epochs: 3}}}}}"), Overrides{Quick: true})
	check(t, "quick's own per_dataset", paramsOf(e, "v1.2", "rot").Epochs, 3)
	check(t, "quick with no section", mustLoad(t, minimal, Overrides{Quick: true}).Quick, true)
}

// TestSet compares each -set with the edit of the file that it stands for.
func TestSet(t *testing.T) {
	const ownCopy = "chbm: {features: [sqrt, {pca: {dims: 60}}], params: {factors: 400, rate: 0.001}}"
	own := func(from, to string) []string {
		return []string{"chbm: *shared", strings.Replace(ownCopy, from, to, 1)}
	}
	for set, edits := range map[string][]string{
		"runs=2":                                               {"runs: 3", "runs: 2"},
		"title=Fig #3: a=b":                                    {"Do two photos match?", "'Fig #3: a=b'"},
		`methods.v1.2.group=""`:                                {"group: Ours", ""},
		"datasets.ROT.pairs.test=1e3":                          {"title: Rotated", "title: Rotated\n    pairs: {test: 1000}"},
		"datasets.basic.pairs={test: 9}":                       {"train: 40000", "train: 40000, test: 9"},
		"methods.chbm.params.factors=5":                        own("400", "5"),
		"methods.chbm.params.pretrain.rate=1":                  own("400", "400, pretrain: {rate: 1}"),
		"methods.chbm.params.layers.1=7":                       own("400", "400, layers: [8, 7]"),
		"methods.chbm.params.layers=[]":                        own("400", "400, layers: []"),
		"methods.chbm.features.1.pca.dims=9":                   own("60", "9"),
		"methods.chbm.features.1.PCA.whiten=yes":               own("60", "60, whiten: true"),
		"methods.chbm.features.1=sqrt":                         own("{pca: {dims: 60}}", "sqrt"),
		"methods.cosine.features=[pca]":                        {"cosine: {}", "cosine: {features: [pca]}"},
		"methods.v1.2.params.epochs=4":                         {"{epochs: 20}", "{}", "label: Big", "label: Big\n    params: {factors: 400, rate: 0.001, epochs: 4}"},
		"methods.v1.2.features.1.pca.dims=9":                   {"dims: 30", "dims: 9", "label: Big", "label: Big\n    features: [sqrt, {pca: {dims: 9}}]"},
		"methods.v1.2.features=[]":                             {", features: [sqrt, {pca: {dims: 30}}]", "", "label: Big", "label: Big\n    features: []"},
		"methods.v1.2.search.pretrain.epochs.1=6":              {"[0, 5]", "[0, 6]"},
		"published.values.basic.v1.2=50 +- 1":                  {"work: 80", "work: 80, v1.2: 50 ± 1"},
		"published.values.basic.older work=81":                 {"work: 80", "work: 81"},
		"published.claims.0.order.1=v1.2":                      {"[chbm, cosine]", "[chbm, v1.2]"},
		"methods.v1.2.per_dataset.basic.features.1.pca.dims=9": {"      rot: {", "      basic: {features: [sqrt, {pca: {dims: 9}}]}\n      rot: {"},
	} {
		t.Run(set, func(t *testing.T) {
			got, want := mustLoad(t, sample, Overrides{Set: []string{set}}), mustLoad(t, edited(t, edits...), Overrides{})
			if key, _, _ := strings.Cut(set, "="); len(got.Changed) != 1 || !strings.EqualFold(got.Changed[0], key) {
				t.Errorf("Changed = %q", got.Changed)
			}
			if got.Changed = nil; !equal(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestSetWinsOverQuickAndPerDataset(t *testing.T) {
	text := edited(t, "{epochs: 2}}}", "{epochs: 2}, per_dataset: {basic: {params: {epochs: 3}}}}}")
	e := mustLoad(t, text, Overrides{Quick: true, Set: []string{"runs=4", "methods.v1.2.params.epochs=6"}})
	check(t, "runs and epochs", []int{e.Runs, paramsOf(e, "v1.2", "basic").Epochs, paramsOf(e, "v1.2", "rot").Epochs}, []int{4, 6, 6})
}

func TestSetReachesBareStepsThatOnlyPerDatasetHas(t *testing.T) {
	e := mustLoad(t, "datasets: {d: {format: digits}}\nmethods: {cosine: {per_dataset: {d: {features: [pca]}}}}",
		Overrides{Set: []string{"methods.cosine.features.0.pca.dims=60"}})
	check(t, "features", setupOf(e, "cosine", "d").Features, []Settings{&pca{Dims: 60}})
}

func TestSetRefusesAStepThatOneDatasetLacks(t *testing.T) {
	for _, features := range []string{"[]", ""} {
		text := edited(t, "[sqrt, {pca: {dims: 30}}]", features)
		_, err := load(text, Overrides{Set: []string{"methods.v1.2.features.1.pca.dims=9"}})
		checkError(t, err, 0, `no item "1" in methods.v1.2.per_dataset.rot.features`)
	}
}

func TestChanged(t *testing.T) {
	seed := uint64(99)
	for _, c := range []struct{ set, want []string }{
		{[]string{"runs=3", "methods.chbm.params.epochs=1e1"}, nil},
		{[]string{"runs=3", "methods.CHBM.params.epochs=11"}, []string{"methods.chbm.params.epochs"}},
		{[]string{"runs=1", "runs=2"}, []string{"runs"}},
		{[]string{"runs=1", "runs=3"}, nil},
		// The first of these is invalid without the second.
		{[]string{"methods.chbm.params.rank=500", "methods.chbm.params.factors=500"}, []string{"methods.chbm.params.rank", "methods.chbm.params.factors"}},
	} {
		e := mustLoad(t, sample, Overrides{Set: c.set, Seed: &seed})
		check(t, strings.Join(c.set, " "), e.Changed, c.want)
		check(t, "seed", e.Seed, seed)
	}
	e := mustLoad(t, minimal+"resolved: {quick: true, changed: [seed]}", Overrides{Set: []string{"runs=1"}})
	check(t, "history", resolved{e.Quick, e.Changed}, resolved{true, []string{"seed", "runs"}})
}

func TestSetErrors(t *testing.T) {
	for set, want := range map[string]string{
		"runs":                                `-set runs: expected key=value`,
		"runs=":                               "expected key=value",
		"run=1":                               `-set run=1: run: unknown key "run"; did you mean "runs"?`,
		"runs=0":                              "must be at least 1",
		"runs.x=1":                            `has no key "x"`,
		"methods=chbm":                        "expected a mapping",
		"methods.chmb.params.epochs=1":        `unknown method "chmb"; did you mean "chbm"?`,
		"methods.chbm.epochs=1":               `unknown key "epochs"`,
		"methods.chbm.params.epoch=1":         `did you mean "epochs"?`,
		"methods.cosine.params.epochs=1":      `unknown key "epochs"`,
		"methods.chbm.params.layers.2=1":      "a list of 2",
		"methods.chbm.params.layers=[1":       "invalid YAML",
		"methods.chbm.features.2.pca.dims=1":  "a list of 2",
		"methods.chbm.features.pca.dims=1":    `no item "pca"`,
		"methods.chbm.features.0.pca.dims=1":  "is sqrt, not pca",
		"methods.cosine.features.0=pca":       "a list of 0",
		"methods.chbm.per_dataset.x.params=1": `unknown data set "x"`,
		"datasets.new.format=digits":          `unknown data set "new"`,
		"published.values.basic.chmb=1":       `did you mean "chbm"?`,
		"quick.runs=2":                        "quick cannot be set",
		"x-shared.params.factors=2":           "x-shared cannot be set",
		"resolved.quick=false":                "resolved cannot be set",
	} {
		t.Run(set, func(t *testing.T) {
			_, err := load(sample, Overrides{Set: []string{set}})
			checkError(t, err, 0, want)
		})
	}
	_, err := load(sample, Overrides{Set: []string{"methods.chbm.params.rank=500"}})
	checkError(t, err, 8, "rank exceeds factors (once -set is applied)")
}
