package config

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type counts struct {
	Train int `yaml:"train" check:"min=2"`
	Test  int `yaml:"test" check:"min=2"`
}

type digits struct {
	Pairs counts `yaml:"pairs"`
}

type table struct {
	Path  Path   `yaml:"path" check:"required"`
	Extra []Path `yaml:"extra"`
}

type masks struct{}

type sqrt struct{}

type pca struct {
	Dims   int  `yaml:"dims" check:"min=1"`
	Whiten bool `yaml:"whiten"`
}

type cosine struct{}

type unary struct{}

type units string

type schedule struct {
	Epochs int     `yaml:"epochs" check:"min=0"`
	Rate   float64 `yaml:"rate" check:"above=0,below=10"`
}

type chbm struct {
	schedule `yaml:",inline"`
	Factors  int      `yaml:"factors" check:"min=1,max=5000"`
	Rank     int      `yaml:"rank"`
	Visible  units    `yaml:"visible" check:"oneof=binary gaussian"`
	Note     string   `yaml:"note"`
	Layers   []int    `yaml:"layers" check:"min=1"`
	Pretrain schedule `yaml:"pretrain"`
}

func (*digits) Kind() string { return "digits" }
func (*table) Kind() string  { return "csv" }
func (*masks) Kind() string  { return "masks" }
func (*sqrt) Kind() string   { return "sqrt" }
func (*pca) Kind() string    { return "pca" }
func (*cosine) Kind() string { return "cosine" }
func (*unary) Kind() string  { return "unary" }
func (*chbm) Kind() string   { return "chbm" }

func (*masks) Task() Task { return "segmentation" }
func (*unary) Task() Task { return "segmentation" }
func (*chbm) Task() Task  { return Verification }

func (c *chbm) Validate() error {
	if c.Rank > c.Factors {
		return errors.New("rank exceeds factors")
	}
	return nil
}

func testCatalog() Catalog {
	layers := []int{8, 4} // shared, to show that loading leaves defaults alone
	return Catalog{
		Tasks: testTasks(),
		Formats: []func() Settings{
			func() Settings { return &digits{counts{100, 50}} },
			func() Settings { return &table{} },
			func() Settings { return &masks{} },
		},
		Steps: []func() Settings{
			func() Settings { return &sqrt{} },
			func() Settings { return &pca{Dims: 20} },
		},
		Models: []func() Settings{
			func() Settings { return &cosine{} },
			func() Settings { return &unary{} },
			func() Settings {
				return &chbm{schedule: schedule{10, 0.01}, Factors: 100, Visible: "gaussian", Layers: layers, Pretrain: schedule{1, 0.1}}
			},
		},
	}
}

func load(text string, o Overrides) (*Experiment, error) {
	return Load(Source{Name: "my.yaml", Text: []byte(text)}, o, testCatalog())
}

func mustLoad(t *testing.T, text string, o Overrides) *Experiment {
	t.Helper()
	e, err := load(text, o)
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, e)
	return e
}

func checkRoundTrip(t *testing.T, e *Experiment) {
	t.Helper()
	text, err := e.YAML()
	if err != nil {
		t.Fatal(err)
	}
	again, err := Load(Source{Name: "config.yaml", Dir: "elsewhere", Text: text}, Overrides{}, testCatalog())
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if !equal(e, again) {
		t.Fatalf("the resolved config loads differently:\n%+v\n%+v\n%s", e, again, text)
	}
}

// equal is DeepEqual but for taking one NaN spread to equal another.
func equal(a, b *Experiment) bool {
	plain := func(e Experiment) Experiment {
		e.Published.Values = slices.Clone(e.Published.Values)
		for i, v := range e.Published.Values {
			if math.IsNaN(v.Spread) {
				e.Published.Values[i].Spread = -1
			}
		}
		return e
	}
	return reflect.DeepEqual(plain(*a), plain(*b))
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

func checkError(t *testing.T, err error, line int, want string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error with %q", err, want)
	}
	if e.Line != line || !strings.Contains(e.Error(), want) || strings.Contains(e.Error(), "\n") {
		t.Errorf("got %q, want line %d and %q", e, line, want)
	}
}

func setupOf(e *Experiment, method, dataset string) Setup {
	return e.Methods[slices.IndexFunc(e.Methods, func(m Method) bool { return m.ID == method })].Setups[dataset]
}

func paramsOf(e *Experiment, method, dataset string) *chbm {
	return setupOf(e, method, dataset).Params.(*chbm)
}

const sample = `name: shoes
title: Do two photos match?
task: verification
seed: 7
runs: 3
x-shared: &shared
  features: [sqrt, {pca: {dims: 60}}]
  params: {factors: 400, rate: 0.001}
datasets:
  basic: {format: digits, pairs: {train: 40000}}
  rot:
    format: digits
    title: Rotated
methods:
  cosine: {}
  chbm: *shared
  v1.2:
    <<: *shared
    model: chbm
    label: Big
    group: Ours
    per_dataset:
      rot: {params: {epochs: 20}, features: [sqrt, {pca: {dims: 30}}]}
    search: {rate: [0.001, 0.003], pretrain.epochs: [0, 5], visible: [binary]}
published:
  source: Table 1
  unit: percent
  tolerance: 1.5
  cited: {Older work: Somebody (1999)}
  values: {basic: {chbm: 95.01 ± 0.05, cosine: 69.69, Older work: 80}}
  claims: [{id: wins, text: It wins., order: [chbm, cosine]}]
deviations: [One sentence.]
quick:
  runs: 1
  datasets: {basic: {pairs: {test: 10}}}
  methods: {v1.2: {params: {epochs: 2}}}
`

// edited returns the sample with each old text replaced by its new one.
func edited(t *testing.T, oldNew ...string) string {
	t.Helper()
	text := sample
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the sample has no %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func testTasks() []TaskInfo {
	return []TaskInfo{{Name: Verification, Metric: "accuracy", Others: []string{"auc", "eer"}, Pairs: true}, {Name: Segmentation, Metric: "iou"}}
}
