package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

func TestValuesSplitAtOuterCommas(t *testing.T) {
	for list, want := range map[string][]string{
		"10, 2,1e-3":                    {"1e-3", "2", "10"},
		"b,a":                           {"b", "a"},
		"[1, 2],[],{a: [1, 2], b: ']'}": {"[1, 2]", "[]", "{a: [1, 2], b: ']'}"},
		`"a,\",b",'it'',s',""`:          {`"a,\",b"`, `'it'',s'`, `""`},
		"it's,a[0,[it's, b],x=y":        {"it's", "a[0", "[it's, b]", "x=y"},
	} {
		if g, err := config.ParseSweep([]string{"k=" + list}); err != nil || !slices.Equal(g[0].Values, want) {
			t.Errorf("%s: got %q, %v; want %q", list, g, err, want)
		}
	}
}

func TestBadGridsAreRefused(t *testing.T) {
	const digits = "=0,1,2,3,4,5,6,7,8,9"
	for want, specs := range map[string][]string{
		"expected key=": {"k"}, "key=a,b,c": {"=1"}, "is empty": {"k=1,"}, "listed twice": {"k=1,2,1"},
		"never closed": {"k=[1,2"}, "swept twice": {"k=1", "K=2"},
		"2000 points": {"a" + digits, "b" + digits, "c" + digits, "d=1,2"},
	} {
		if _, err := config.ParseSweep(specs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", specs, err, want)
		}
	}
}

func TestLabelsTellKeysApart(t *testing.T) {
	g, _ := config.ParseSweep([]string{"m.a.params.size=1,2", "m.b.params.size=3,4", "m.a.offsets.0=5"})
	if got, want := g.Label(2), "a.params.size=2, b.params.size=3, offsets.0=5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// exampleSweep has a method that both keys change, and one that neither does. The
// second run of the last point fails, and the data set "gone" is missing.
func exampleSweep(t *testing.T, second string) Sweep {
	t.Helper()
	g, err := config.ParseSweep([]string{"size=-1,2", "kind=" + second})
	if err != nil {
		t.Fatal(err)
	}
	both := map[string]config.Setup{"d": {}, "gone": {}}
	r := Sweep{
		Grid: g, Base: &config.Experiment{Name: "e", Task: toyCatalog().Tasks[0], Published: config.Published{Unit: config.Percent}},
		Datasets: []config.Dataset{{ID: "d", Title: "D"}, {ID: "gone", Title: "Gone"}}, Methods: []config.Method{{ID: "m", Label: "m", Setups: both}, {ID: "fixed", Label: "fixed", Setups: both}},
	}
	for point := range g.Size() {
		p := SweepPoint{Runs: 2, Data: []result.Data{{ID: "d", Origin: result.StandIn}, {ID: "gone", Missing: "fetch it"}}}
		for run := 1; run <= 2; run++ {
			metrics := []result.Metric{{Name: "validation_accuracy", Value: 0.5}, {Name: "accuracy", Value: 0.25 * float64(run)}}
			m := result.Job{Dataset: "d", Method: "m", Run: run, Key: fmt.Sprint(point, run), Metrics: metrics}
			if point == g.Size()-1 && run == 2 {
				m.Metrics, m.Failure = nil, "it\ndiverged"
			}
			p.Jobs = append(p.Jobs, m, result.Job{Dataset: "d", Method: "fixed", Run: run, Key: fmt.Sprint(run), Metrics: metrics})
		}
		r.Points = append(r.Points, p)
	}
	return r
}

func TestWhatIsMissingShows(t *testing.T) {
	r := exampleSweep(t, "a,=b")
	table := r.Table()
	text := strings.Join(strings.Fields(table), " ") + "\n" + string(r.CSV())
	for _, want := range []string{
		"D, stand-in data", "m -1 a 50.00 ± 0.00 37.50 ± 17.68", "m 2 =b 50.00 (n = 1 of 2) 25.00 (n = 1 of 2) fixed any any 50.00", "m any any not-run",
		"e,-1,a,d,fixed,1,accuracy,0.25,\ne,-1,a,d,fixed,1,validation_accuracy,0.5,\n",
		"e,2,'=b,d,m,2,accuracy,,it diverged\ne,2,'=b,gone,fixed,1,accuracy,,not-run: fetch it\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestFurtherKeysAreLinesOrElsePanels(t *testing.T) {
	describe := func(r Sweep) (panels []string) {
		for _, chart := range r.charts() {
			for _, p := range chart.Panels {
				text := chart.Name + ": " + p.Title + ": " + p.YLabel
				for _, s := range p.Series {
					text += fmt.Sprintf("; %s %t %d", s.Label, s.Flat, s.Points[1].N)
				}
				panels = append(panels, text)
			}
		}
		return panels
	}
	few, many := describe(exampleSweep(t, "a,b")), describe(exampleSweep(t, "a,b,c,d,e,f,g"))
	if want := "sweep: D, stand-in data: Test accuracy, %; m, kind=a false 2; m, kind=b false 1; fixed true 2"; len(few) != 2 || few[1] != want {
		t.Errorf("got %q, want two that end with %q", few, want)
	}
	if want := "sweep-2: D, stand-in data, kind=g: Test accuracy, %; m false 1; fixed true 2"; len(many) != 14 || many[13] != want {
		t.Errorf("got %q, want 14 that end with %q", many, want)
	}
}
