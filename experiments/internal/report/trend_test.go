package report

import (
	"encoding/xml"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

func TestSettingsChooseTheirAxis(t *testing.T) {
	for settings, want := range map[string]string{
		"1 2 3 4": "linear", "0 0.25 0.5 1": "linear", "-1 1 10 100": "linear", "1 1000": "linear", "0 5": "linear",
		"25 50 100 200 400": "log", "0.1 1e-3 0.01": "log", "0 0.001 0.01 0.1": "broken log",
		"true false": "categories", "1 2 all": "categories", "1 1.0": "categories", "7": "categories", "1 NaN": "categories",
	} {
		a, got := newSettingAxis(strings.Fields(settings)), "linear"
		switch {
		case a.categorical:
			got = "categories"
		case a.broken > 0:
			got = "broken log"
		case a.logarithmic:
			got = "log"
		}
		if got != want || !(a.closest() > 0 && a.stops[0].at > 0 && a.stops[len(a.stops)-1].at < 1) {
			t.Errorf("%s: got %s at %v, want %s", settings, got, a.stops, want)
		}
	}
}

func TestAMissingPointBreaksTheLine(t *testing.T) {
	p := trendPlot{axis: newSettingAxis([]string{"5", "1", "2", "3", "4"})}
	one := result.Sample{N: 1, Mean: 1}
	var got [][]string
	for _, stretch := range p.stretches(TrendSeries{Points: []result.Sample{one, one, one, {}, one}}) {
		var labels []string
		for _, s := range stretch {
			labels = append(labels, s.label)
		}
		got = append(got, labels)
	}
	if want := [][]string{{"1", "2"}, {"4", "5"}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTrendIsDrawnWhateverIsMissing(t *testing.T) {
	series := []TrendSeries{
		{Label: "<a & b>", Points: []result.Sample{{N: 3, Mean: 80, SD: 1}, {N: 3, Mean: 84, SD: 2}, {N: 1, Mean: 85, SD: math.NaN()}, {N: 3, Mean: 83, SD: 1}}},
		{Label: "gaps", Points: []result.Sample{{N: 3, Mean: 79, SD: 1}, {N: 3, Mean: 81, SD: 1}, {N: 2, Mean: math.NaN()}, {N: 3, Mean: 82, SD: 1}}},
		{Label: "reference", Points: []result.Sample{{N: 3, Mean: 78, SD: 1}}, Flat: true},
	}
	chart, dir := Trend{Name: "trend", Heading: "Heading", Caption: "Mean ± sd.", SharedY: true, Panels: []TrendPanel{
		{Title: "Numbers", XLabel: "decay", YLabel: "Accuracy, %", Settings: []string{"0", "0.001", "0.01", "0.1"}, Series: series},
		{Title: "Names", XLabel: "kind", YLabel: "Accuracy, %", Settings: []string{"discriminative", "generative-first", "hybrid-of-both", "no"}, Series: series},
		{Title: "Nothing", Series: []TrendSeries{{Label: "gaps"}, {Label: "reference", Flat: true}}},
	}}, t.TempDir()
	must(t, chart.Write(dir))
	svg := readText(t, dir, "trend.svg")
	var doc struct {
		Texts []string `xml:"g>text"`
	}
	must(t, xml.Unmarshal([]byte(svg), &doc))
	for _, want := range []string{"<a & b>", "reference", "decay (log scale)", "0.001", "Nothing"} {
		if !slices.Contains(doc.Texts, want) {
			t.Errorf("%q is not among %q", want, doc.Texts)
		}
	}
	if strings.Contains(svg, "NaN") {
		t.Error("the SVG has a NaN")
	}
}

func TestPlotPutsEachMethodAtItsSetting(t *testing.T) {
	f := &result.Folder{Config: &config.Experiment{
		Task: toyCatalog().Tasks[0], Runs: 2, Datasets: []config.Dataset{{ID: "d"}, {ID: "e"}}, Published: config.Published{Unit: config.Percent},
	}}
	for i, id := range []string{"a", "b", "c", "failed"} {
		f.Config.Methods = append(f.Config.Methods, config.Method{ID: id, Label: id, Setups: map[string]config.Setup{"d": {}}})
		f.Summary = append(f.Summary, result.Row{Cell: result.Cell{Dataset: "d", Method: id}, Metric: "accuracy", N: 2, Mean: float64(i+1) / 4, SD: 0.125})
	}
	f.Summary[3].Verdict = result.Failed
	trend := trendOf(f, config.Plot{References: []string{"c"}, Series: []config.Series{
		{Label: "one", Points: []config.Point{{X: "1", ID: "a"}, {X: "2", ID: "failed"}}},
		{Label: "two", Points: []config.Point{{X: "4", ID: "c"}, {X: "1", ID: "b"}}},
	}})
	at := func(mean float64) result.Sample { return result.Sample{N: 2, Mean: mean, SD: 12.5} }
	want := []TrendSeries{
		{Label: "one", Points: []result.Sample{at(25), {}}},
		{Label: "two", Points: []result.Sample{at(50), {}, at(75)}},
		{Label: "c", Points: []result.Sample{at(75)}, Flat: true},
	}
	if len(trend.Panels) != 1 || !reflect.DeepEqual(trend.Panels[0].Settings, []string{"1", "2", "4"}) || !reflect.DeepEqual(trend.Panels[0].Series, want) {
		t.Errorf("got %+v", trend.Panels)
	}

	f.Config.Methods = f.Config.Methods[:2]
	along := trendOf(f, config.Plot{Along: []config.Series{{Label: "Noise", Points: []config.Point{{X: "0", ID: "e"}, {X: "1", ID: "d"}}}}}).Panels
	want = []TrendSeries{{Label: "a", Points: []result.Sample{{}, at(25)}}, {Label: "b", Points: []result.Sample{{}, at(50)}}}
	if len(along) != 1 || along[0].XLabel != "Noise" || !reflect.DeepEqual(along[0].Series, want) {
		t.Errorf("along data sets: got %+v", along)
	}
}
