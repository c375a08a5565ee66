package compare

import (
	"flag"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/highorder/highorder/experiments/internal/result"
)

var (
	trials  = flag.Int("trials", 120, "comparisons to simulate for each rate")
	seedDir = flag.String("seeds", "", "pattern of result folders that differ only in seed")
)

// world draws the results of an experiment whose runs are normal.
type world struct {
	name        string
	cells, runs int
	split, own  float64 // the sd that a run's split adds to every cell, and each cell's own
	testPairs   float64 // accuracies are multiples of its inverse
	paired      bool
	power       float64 // the least to expect
}

func (w world) draw(rng *rand.Rand, splits []float64) *side {
	s := newSide("")
	e := s.experiment("e")
	e.manifest = &result.Folder{Data: []result.Data{{ID: "d", Checksum: "c"}}}
	if w.paired {
		e.settings = settings{"datasets.d.format": "f"}
	}
	for c := range w.cells {
		for _, metric := range []string{"accuracy", "auc", "eer", "validation_accuracy"} {
			x := &sample{dataset: "d", method: strconv.Itoa(c), metric: metric, runs: map[int]float64{}}
			for run, split := range splits {
				x.runs[run] = math.Round((0.8+split+w.own*rng.NormFloat64())*w.testPairs) / w.testPairs
			}
			x.summarise()
			e.samples[key{cell{x.dataset, x.method}, metric}] = x
		}
	}
	return s
}

func (w world) pair(rng *rand.Rand) (a, b *side) {
	splits := make([]float64, w.runs)
	redraw := func() {
		for i := range splits {
			splits[i] = w.split * rng.NormFloat64()
		}
	}
	redraw()
	a = w.draw(rng, splits)
	if !w.paired {
		redraw()
	}
	return a, w.draw(rng, splits)
}

func (s *sample) shift(by float64) {
	for run := range s.runs {
		s.runs[run] += by
	}
	s.summarise()
}

// finds reports whether that row is found to differ once it is moved by so much.
func finds(t *testing.T, a, b *side, k key, by float64) bool {
	s := b.lone().samples[k]
	s.shift(by)
	defer s.shift(-by)
	for _, row := range reportOf(t, a, b).Rows {
		if (key{newCell(row.Dataset, row.Method), row.Metric}) == k {
			return row.Verdict == Differs
		}
	}
	return false
}

func reportOf(t *testing.T, a, b *side) *Report {
	r, err := sides(a, b, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func count(n *float64, event bool) {
	if event {
		*n++
	}
}

// tooMany allows three standard errors above alpha.
func tooMany(rate, trials float64) bool { return rate > alpha+3*math.Sqrt(alpha/trials) }

func TestRatesInSimulation(t *testing.T) {
	for i, w := range []world{
		{"28 cells, 5 runs, sd 0.15", 28, 5, 0, 0.0015, 20000, false, 0.85},
		{"28 cells, 5 runs, sd 0.3", 28, 5, 0.002, 0.00224, 20000, false, 0.15},
		{"28 cells, 5 runs, same splits, own sd 0.1", 28, 5, 0.003, 0.001, 20000, true, 0.6},
		{"4 cells, 5 runs, sd 0.3", 4, 5, 0.002, 0.00224, 20000, false, 0.6},
		{"28 cells, 10 runs, sd 0.3", 28, 10, 0.002, 0.00224, 20000, false, 0.95},
		{"8 cells, 10 folds, own sd 0.5", 8, 10, 0.015, 0.005, 600, true, 0.45},
		{"8 cells, 2 runs, 100 test pairs", 8, 2, 0, 0.01, 100, false, 0},
		{"8 cells, 2 runs, 100 test pairs, same splits", 8, 2, 0.02, 0.005, 100, true, 0},
	} {
		rng, n := rand.New(rand.NewPCG(1, uint64(i))), float64(*trials)
		var alarms, found float64
		for range *trials {
			a, b := w.pair(rng)
			count(&alarms, reportOf(t, a, b).Differences > 0)
			count(&found, finds(t, a, b, key{cell{"d", "0"}, "accuracy"}, 0.01))
		}
		t.Logf("%s: false alarms %.1f%%, power %.0f%%", w.name, 100*alarms/n, 100*found/n)
		if tooMany(alarms/n, n) || found/n < w.power {
			t.Errorf("%s: too many false alarms, or less power than %g", w.name, w.power)
		}
	}
}

// docs/results.md tells how to make the folders.
func TestRatesOnRealRuns(t *testing.T) {
	if *seedDir == "" {
		t.Skip("needs -seeds")
	}
	paths, err := filepath.Glob(*seedDir)
	if err != nil || len(paths) < 2 {
		t.Fatalf("%d folders match: %v", len(paths), err)
	}
	var all []*side
	var pairs, alarms float64
	type tally struct{ one, two, variance float64 }
	cells := map[cell]tally{}
	for _, path := range paths {
		b, err := load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range all {
			pairs++
			count(&alarms, reportOf(t, a, b).Differences > 0)
			for k, s := range b.lone().samples {
				if isMain(k.metric) {
					c := cells[k.cell]
					c.variance += s.SD * s.SD
					count(&c.one, finds(t, a, b, k, 0.01))
					count(&c.two, finds(t, a, b, k, 0.02))
					cells[k.cell] = c
				}
			}
		}
		all = append(all, b)
	}
	t.Logf("%g false alarms in %g pairs", alarms, pairs)
	for name, c := range cells {
		t.Logf("%v: sd %.2f points; power %.0f%% for one point, %.0f%% for two", name, 100*math.Sqrt(c.variance/pairs), 100*c.one/pairs, 100*c.two/pairs)
	}
	if tooMany(alarms/pairs, float64(len(all))) {
		t.Error("too many false alarms")
	}
}
