package report

import (
	"reflect"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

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
		{Label: "one", Points: []config.Point{{X: "1", Method: "a"}, {X: "2", Method: "failed"}}},
		{Label: "two", Points: []config.Point{{X: "4", Method: "c"}, {X: "1", Method: "b"}}},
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
}
