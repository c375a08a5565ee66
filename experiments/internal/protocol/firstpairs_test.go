package protocol

import (
	"errors"
	"reflect"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

func TestFirstPairsKeepsTheFirstOfEachKindAndTheirSamples(t *testing.T) {
	const yes, no = models.Matched, models.Mismatched
	whole := func() *Trial {
		pairs := models.Labelled{Class: []int{yes, yes, yes, no}}
		pairs.Index = []models.Pair{{Left: 4, Right: 1}, {Left: 0, Right: 2}, {Left: 2, Right: 1}, {Left: 3, Right: 4}}
		pairs.Samples = models.NewMatrix(5, 1)
		copy(pairs.Samples.Data, []float32{10, 11, 12, 13, 14})
		s := split{name: "train", ids: []string{"a", "b", "c", "d", "e"}, pairs: pairs}
		return &Trial{train: s, validation: s, test: s}
	}
	trial := whole()
	short, rows, err := trial.FirstPairs(2, "")
	if err != nil {
		t.Fatal(err)
	}
	train := short.Inputs().Train
	for what, c := range map[string]bool{
		"rows":     reflect.DeepEqual(rows, []int{1, 3, 4}),
		"ids":      reflect.DeepEqual(short.train.ids, []string{"b", "d", "e"}),
		"samples":  reflect.DeepEqual(train.Samples.Data, []float32{11, 13, 14}),
		"pairs":    reflect.DeepEqual(train.Index, []models.Pair{{Left: 2, Right: 0}, {Left: 1, Right: 2}}),
		"classes":  reflect.DeepEqual(train.Class, []int{yes, no}),
		"test":     reflect.DeepEqual(short.test, trial.test),
		"original": reflect.DeepEqual(trial, whole()),
	} {
		if !c {
			t.Errorf("wrong %s in %+v", what, short)
		}
	}
	for others, want := range map[config.OtherPairs][]models.Pair{
		config.KeepSamples: {{Left: 4, Right: 1}, {Left: 3, Right: 4}},
		config.Unlabelled:  {{Left: 4, Right: 1}, {Left: 3, Right: 4}, {Left: 0, Right: 2}, {Left: 0, Right: 1}},
	} {
		relabelled := whole()
		relabelled.train.pairs.Class[2] = no // which must not show
		relabelled.train.pairs.Identity = []int{0, 0, 0, 1, 0}
		relabelled.train.pairs.Index[2], relabelled.train.pairs.Index[3] = relabelled.train.pairs.Index[3], relabelled.train.pairs.Index[2]
		short, rows, err := relabelled.FirstPairs(2, others)
		got := short.Inputs().Train
		if err != nil || rows != nil || got.Samples.Rows != 5 || got.Identity != nil || !reflect.DeepEqual(got.Index, want) ||
			!reflect.DeepEqual(got.Class, []int{yes, no, yes, no}[:len(want)]) {
			t.Errorf("%s: got %+v, %v", others, got, err)
		}
	}
	_, _, err = trial.FirstPairs(4, "")
	if _, ok := errors.AsType[*input.Error](err); !ok {
		t.Errorf("four pairs with one mismatched: %v", err)
	}
}
