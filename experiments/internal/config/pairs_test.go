package config

import "testing"

func TestTrainPairs(t *testing.T) {
	text := edited(t, "cosine: {}", "cosine: {train_pairs: 100, per_dataset: {rot: {train_pairs: 0}}}")
	pairs := func(set ...string) []int {
		e := mustLoad(t, text, Overrides{Set: set})
		return []int{setupOf(e, "cosine", "basic").TrainPairs, setupOf(e, "cosine", "rot").TrainPairs}
	}
	check(t, "as written", pairs(), []int{100, 0})
	check(t, "set for all", pairs("methods.cosine.train_pairs=8"), []int{8, 8})
	for value, want := range map[string]string{"1": "two pairs", "-2": "at least 0", "2.5": "whole"} {
		_, err := load(edited(t, "cosine: {}", "cosine: {train_pairs: "+value+"}"), Overrides{})
		checkError(t, err, 15, want)
	}
}

func TestOtherPairs(t *testing.T) {
	e := mustLoad(t, edited(t, "cosine: {}", "cosine: {train_pairs: 100, other_pairs: unlabelled, per_dataset: {rot: {other_pairs: dropped}}}"), Overrides{})
	check(t, "as written", []OtherPairs{setupOf(e, "cosine", "basic").OtherPairs, setupOf(e, "cosine", "rot").OtherPairs}, []OtherPairs{Unlabelled, ""})
	for keys, want := range map[string]string{"other_pairs: samples": "without train_pairs", "train_pairs: 4, other_pairs: sample": `did you mean "samples"`} {
		_, err := load(edited(t, "cosine: {}", "cosine: {"+keys+"}"), Overrides{})
		checkError(t, err, 15, want)
	}
}
