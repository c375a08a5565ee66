package result

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func summarised(b Batch) *Folder {
	f := &Folder{Config: b.Config, Data: b.Data, Jobs: b.Jobs}
	f.Summary = f.summarise()
	return f
}

// Two runs that differ by 2s have the standard error s, and t is then 12.7062 (Student's table).
func TestAValueIsJudgedByItsInterval(t *testing.T) {
	const half = 0.0002 * 12.7062047
	for delta, want := range map[float64]Verdict{
		-0.0126: Below, -0.0125: Inconclusive, -0.0075: Inconclusive, -0.0074: Reproduced,
		0.0074: Reproduced, 0.0075: Inconclusive, 0.0125: Inconclusive, 0.0126: Above,
	} {
		r, _ := summarised(batch(load(t), runsOf("x", "b", 0.7998+delta, 0.8002+delta)...)).Main("x", "b")
		if r.Verdict != want || math.Abs(r.Low-delta+half) > 1e-9 || math.Abs(r.High-delta-half) > 1e-9 {
			t.Errorf("%v gives %+v, want %s", delta, r, want)
		}
	}
}

// The truth lies just on either side of the tolerance, where errors are likeliest, or in the middle.
func TestFalseVerdictsOnValuesAreRare(t *testing.T) {
	const trials = 2000
	f, rng := &Folder{Config: load(t)}, rand.New(rand.NewPCG(5, 6))
	truths := map[float64]Verdict{-0.01001: Below, -0.00999: Reproduced, 0: Reproduced, 0.00999: Reproduced, 0.01001: Above}
	for _, delta := range slices.Sorted(maps.Keys(truths)) {
		for _, sd := range []float64{0.001, 0.01, 0.1} {
			wrong, right := 0, 0
			for range trials {
				values := make([]float64, 5)
				for i := range values {
					values[i] = 0.8 + delta + sd*rng.NormFloat64()
				}
				if v := verdictOf(f.statistics(Cell{"x", "b"}, "accuracy", values), 0.01); v == truths[delta] {
					right++
				} else if v != Inconclusive {
					wrong++
				}
			}
			if wrong > level*trials || delta == 0 && sd == 0.001 && right < trials {
				t.Errorf("a difference of %v with the sd %v: %d wrong and %d right verdicts in %d", delta, sd, wrong, right, trials)
			}
		}
	}
}

func TestVerdictsAndNotes(t *testing.T) {
	for _, c := range []struct {
		change  func(*Batch)
		verdict Verdict
		note    string
	}{
		{func(*Batch) {}, Reproduced, ""},
		{func(b *Batch) { b.Config.Published.Values = nil }, Extra, ""},
		{func(b *Batch) { b.Config.Quick = true }, NotComparable, "quick settings"},
		{func(b *Batch) { b.Data[0].Origin = StandIn }, NotComparable, "stand-in data"},
		{func(b *Batch) { b.Config = load(t, "seed=3", "methods.a.params.size=2") }, NotComparable, "changed methods.a.params.size"},
		{func(b *Batch) { b.Jobs = b.Jobs[1:] }, Inconclusive, "mean of 1 of 2 runs"},
		{func(b *Batch) { b.Jobs[1].Metrics = b.Jobs[0].Metrics }, Inconclusive, ""},
		{func(b *Batch) { b.Jobs[1].Metrics, b.Jobs[1].Failure = nil, "NaN" }, Failed, "mean of 1 of 2 runs; run 2 failed: NaN"},
	} {
		b := batch(load(t), job("x", "a", 1, 0.95), job("x", "a", 2, 0.9502))
		c.change(&b)
		if r, _ := summarised(b).Main("x", "a"); r.Verdict != c.verdict || r.Note != c.note {
			t.Errorf("got %s, %q; want %s, %q", r.Verdict, r.Note, c.verdict, c.note)
		}
	}
}

func TestChangesTouchOnlyTheirCells(t *testing.T) {
	const all = "x/a x/a.2 x/b y/a y/a.2 y/b"
	for set, want := range map[string]string{
		"seed=7": "", "title=T": "", "datasets.x.title=T": "", "methods.a.label=L": "", "methods.a.group=G": "", "published.source=S": "",
		"runs=3": "", "runs=1": all, "published.tolerance=50": all,
		"datasets.x.size=1":                     "x/a x/a.2 x/b",
		"methods.A.params.size=1":               "x/a y/a",
		"methods.a.2.params.size=1":             "x/a.2 y/a.2",
		"methods.b={params: {size: 1}}":         "x/b y/b",
		"methods.b.per_dataset.y.params.size=1": "y/b",
		"published.values.x.a=10":               "x/a",
	} {
		f := &Folder{Config: load(t, set)}
		var touched []string
		for _, c := range f.cells() {
			if len(obstacles(f.Config, c, Original)) > 0 {
				touched = append(touched, c.Dataset+"/"+c.Method)
			}
		}
		if got := strings.Join(touched, " "); got != want {
			t.Errorf("%s touches %q, want %q", set, got, want)
		}
	}
}

func TestShortfalls(t *testing.T) {
	b := batch(load(t), someJobs()[:4]...)
	b.Config.Methods = b.Config.Methods[:2]
	b.Data = append(b.Data, Data{ID: "y", Missing: "fetch it"})
	want := []string{"b on x: inconclusive: accuracy 0.7000, published 0.8000", "a on y: not-run: fetch it", "b on y: not-run: fetch it"}
	if got := summarised(b).Shortfalls(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
