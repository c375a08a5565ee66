package experiments

import (
	"fmt"
	"slices"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/runner"
)

func laid(t *testing.T, search string, budget int, seed uint64) (settings []string, s config.Search) {
	t.Helper()
	src := config.Source{Name: "e.yaml", Text: []byte("datasets: {d: {format: mnist}}\nmethods: {itml: {params: {gamma: 1, near: 0.1, far: 0.5}, search: " + search + "}}")}
	load := func(set []string) (*config.Experiment, error) {
		return config.Load(src, config.Overrides{Set: set}, runner.Catalog(tasks...))
	}
	e, err := load(nil)
	if err != nil {
		t.Fatal(err)
	}
	s = config.LaySearch(e.Methods[0], "d", budget, seed, load)
	for _, trial := range s.Trials {
		if got := trial.Method.Setups["d"].Values(s.Method.Search); !slices.Equal(got, trial.Values) {
			t.Errorf("the trial %v runs with %v", trial.Values, got)
		}
		settings = append(settings, fmt.Sprint(trial.Values))
	}
	return settings, s
}

func TestAGridThatFitsIsTriedWhole(t *testing.T) {
	got, s := laid(t, "{gamma: [1.0, 2], near: [0.1, 0.2, 0.9]}", 12, 1)
	if got[0] != "[1 0.1]" {
		t.Errorf("the first trial is %s, not the present settings", got[0])
	}
	slices.Sort(got)
	if want := []string{"[1 0.1]", "[1 0.2]", "[2 0.1]", "[2 0.2]"}; !slices.Equal(got, want) || len(s.Refusals) != 2 {
		t.Errorf("got %v and the refusals %v, want %v and those with near above far", got, s.Refusals, want)
	}
}

func TestALargerGridIsSampled(t *testing.T) {
	const search = "{gamma: [2, 3, 4, 5], sweeps: [1, 2, 3, 4]}"
	few, _ := laid(t, search, 4, 1)
	more, _ := laid(t, search, 9, 1)
	other, _ := laid(t, search, 9, 2)
	if len(few) != 4 || len(more) != 9 || !slices.Equal(few, more[:4]) || slices.Equal(more, other) {
		t.Errorf("4 trials: %v\n9 trials: %v\nanother seed: %v", few, more, other)
	}
}

func TestWinner(t *testing.T) {
	trial := func(runs ...config.TrialRun) config.Trial { return config.Trial{Runs: runs} }
	s := config.Search{Trials: []config.Trial{
		trial(config.TrialRun{Score: 1}, config.TrialRun{Score: 0}),
		trial(config.TrialRun{Score: 1}, config.TrialRun{Failure: "diverged"}),
		trial(config.TrialRun{Score: 0.5}, config.TrialRun{Score: 0.75}),
		trial(config.TrialRun{Score: 0.75}, config.TrialRun{Score: 0.5}),
	}}
	if got := s.Winner(); got != 2 {
		t.Errorf("the winner is %d, want the first of the best means", got)
	}
	if got := (config.Search{Trials: s.Trials[1:2]}).Winner(); got != -1 {
		t.Errorf("a failed trial won")
	}
}
