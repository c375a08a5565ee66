package result

import (
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
)

func summarised(b Batch) *Folder {
	f := &Folder{Config: b.Config, Data: b.Data, Jobs: b.Jobs}
	f.Summary = f.summarise()
	return f
}

func TestToleranceEdgesAreExact(t *testing.T) {
	e := load(t)
	for paper := 5000; paper < 9900; paper += 7 { // in hundredths of a point
		e.Published.Values = []config.Value{{Dataset: "x", Method: "a", Mean: float64(paper) / 100 / 100}}
		for gap, want := range map[int]Verdict{-1001: Below, -1000: Reproduced, 1000: Reproduced, 1001: Above} {
			right := float64(10*paper + gap) // of 100,000 pairs
			r, _ := summarised(batch(e, job("x", "a", 1, (right-13)/1e5), job("x", "a", 2, (right+13)/1e5))).Main("x", "a")
			if r.Verdict != want {
				t.Fatalf("%v against %v is %s, want %s", r.Mean, r.Paper, r.Verdict, want)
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
		{func(b *Batch) { b.Jobs = b.Jobs[1:] }, Reproduced, "mean of 1 of 2 runs"},
		{func(b *Batch) { b.Jobs[1].Metrics, b.Jobs[1].Failure = nil, "NaN" }, Failed, "mean of 1 of 2 runs; run 2 failed: NaN"},
	} {
		b := batch(load(t), job("x", "a", 1, 0.95), job("x", "a", 2, 0.95))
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
		"runs=1": all, "published.tolerance=50": all,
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
	want := []string{"b on x: below: accuracy 0.7000, published 0.8000", "a on y: not-run: fetch it", "b on y: not-run: fetch it"}
	if got := summarised(b).Shortfalls(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
