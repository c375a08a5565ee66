package experiments

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/models"
)

type gapParams struct {
	Sign  float64 `yaml:"sign" check:"min=-1,max=1"`
	Names []string
	Inner struct{ Depth int }
}

func (p gapParams) Validate() error {
	if p.Sign == 0 {
		return errors.New("sign is zero")
	}
	return nil
}

// gapModel scores by the first feature, and then spoils all that it was given.
func gapModel(seen func(models.Pairs)) Model {
	return Verifier("gap", gapParams{Sign: -1}, func(_ context.Context, p gapParams, train, validation models.Labelled, _ *rand.Rand) (func(models.Pairs) []float64, error) {
		clear(train.Samples.Data)
		clear(validation.Samples.Data)
		return func(pairs models.Pairs) (scores []float64) {
			seen(pairs)
			for _, pair := range pairs.Index {
				gap := float64(pairs.Samples.At(pair.Left, 0) - pairs.Samples.At(pair.Right, 0))
				scores = append(scores, p.Sign*gap*gap)
			}
			clear(pairs.Samples.Data)
			return scores
		}, nil
	})
}

// sortedTable is a config on a table that is sorted by class, which its first feature gives away.
func sortedTable(t *testing.T, methods string) (Config, Options) {
	t.Helper()
	dir, table := t.TempDir(), "a,b,kind\n"
	for i := range 200 {
		table += fmt.Sprintf("%d.5,%d,c%d\n", i/50*1000+i*37%50, i%7, i/50)
	}
	text := "name: e\nruns: 1\ndatasets:\n  d: {format: csv, path: d.csv, label: kind, pairs: {train: 100, validation: 40, test: 60}}\nmethods:\n" + methods
	if err := os.WriteFile(filepath.Join(dir, "d.csv"), []byte(table), 0o644); err != nil {
		t.Fatal(err)
	}
	c := Config{entries: []entry{{source: config.Source{Name: "e.yaml", Dir: dir, Text: []byte(text)}}}}
	return c, Options{Out: filepath.Join(dir, "out"), Cache: filepath.Join(dir, "cache"), Data: dir, Jobs: 1}
}

func TestOwnVerifier(t *testing.T) {
	c, o := sortedTable(t, `
  first: {model: gap, features: [], params: {names: ["1", x], inner: {depth: 2}}, search: {inner.depth: [1, 2]}}
  second: {model: gap, features: []}
  flipped: {model: gap, features: [], params: {sign: 1}}
  both: {model: fusion, params: {of: [first, second]}}
`)
	o.Models = []Model{gapModel(func(p models.Pairs) {
		classes := make([]int, p.Samples.Rows)
		for i := range classes {
			classes[i] = int(p.Samples.At(i, 0)) / 1000
		}
		if isTest := len(p.Index) == 60; isTest && slices.IsSorted(classes) {
			t.Error("the order of the test samples tells their classes")
		}
	})}
	if err := Run(t.Context(), c, o); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(o.Out, "e")
	folder, err := result.Read(dir, runner.Catalog(tasks...))
	if err != nil {
		t.Fatalf("a program without the model cannot read the folder: %v", err)
	}
	for method, want := range map[string]float64{"first": 1, "second": 1, "both": 1, "flipped": 0.5} {
		if row, _ := folder.Main("d", method); row.Mean != want {
			t.Errorf("%s has accuracy %v, want %v", method, row.Mean, want)
		}
	}
	if err := errors.Join(report.Write(dir, folder), report.Print(io.Discard, folder)); err != nil {
		t.Error(err)
	}
}

func TestAnotherExecutableRunsOnlyItsOwnModelsAgain(t *testing.T) {
	c, o := sortedTable(t, "  cosine: {}\n  gap: {}\n")
	model := gapModel(func(models.Pairs) {})
	rebuilt := model
	rebuilt.create = func(executable string) config.Settings {
		if len(executable) != 64 {
			t.Errorf("the executable's checksum is %q", executable)
		}
		return model.create(executable + "edited")
	}
	for _, step := range []struct {
		model Model
		want  string
	}{{model, "0 cached, 2 to run"}, {model, "2 cached, 0 to run"}, {rebuilt, "1 cached, 1 to run"}} {
		var log bytes.Buffer
		o.Models, o.Stderr = []Model{step.model}, &log
		if err := Run(t.Context(), c, o); err != nil || !strings.Contains(log.String(), step.want) {
			t.Fatalf("got %v and the log\n%s\nwant %s", err, &log, step.want)
		}
	}
}

func idle[P any](name string) Model {
	var defaults P
	return Verifier(name, defaults, func(context.Context, P, models.Labelled, models.Labelled, *rand.Rand) (func(models.Pairs) []float64, error) {
		return nil, nil
	})
}

func TestBadModelsAreRefused(t *testing.T) {
	type nested struct{ More []nested }
	type badTag struct {
		N int `check:"least=1"`
	}
	gap := gapModel(nil)
	for _, test := range []struct {
		models       []Model
		params, want string
	}{
		{[]Model{{}}, "", "it is empty"},
		{[]Model{idle[struct{}]("cosine")}, "", "a built-in model has that name"},
		{[]Model{idle[struct{}]("My model")}, "", "lower-case"},
		{[]Model{gap, gap}, "", "listed twice"},
		{[]Model{idle[int]("gap")}, "", "use a struct"},
		{[]Model{idle[struct{ Rate float32 }]("gap")}, "", "rate is a float32"},
		{[]Model{idle[nested]("gap")}, "", "holds itself"},
		{[]Model{idle[badTag]("gap")}, "", "least=1"},
		{[]Model{gap}, "sing: 1", `did you mean "sign"`},
		{[]Model{gap}, "sign: 2", "must be at most 1"},
		{[]Model{gap}, "sign: 0", "sign is zero"},
		{nil, "", `unknown model "gap"`},
	} {
		c, o := sortedTable(t, "  gap: {params: {"+test.params+"}}\n")
		o.Models = test.models
		if err := Run(t.Context(), c, o); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want bad input with %q", err, test.want)
		}
	}
}
