package protocol

import (
	"testing"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
)

func TestOnlyTrainingSamplesOfDrawnPairsHaveIdentities(t *testing.T) {
	root := writeLFW(t, plainName)
	faces := func(a *dataset.Album) *Trial {
		trial, _ := drawFaces(t, a, 1)
		return trial
	}
	shortened, _, err := draw(t, collection(), 1).FirstPairs(10, "")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		trial *Trial
		known bool
	}{
		"fixed splits":     {draw(t, collection(), 1), true},
		"own classes":      {draw(t, undivided(t, 100, 5, "", nil), 1), true},
		"unrestricted LFW": {faces(loadFaces(t, lfwFormat("unrestricted", 200, 60), root)), true},
		"split by people":  {faces(twelvePeople(dataset.Counts{Train: 140, Validation: 40, Test: 60})), true},
		"restricted LFW":   {faces(loadFaces(t, lfwFormat("restricted", 200, 60), root)), false},
		"own pairs":        {draw(t, undivided(t, 200, 20, separatePairs(false), nil), 1), false},
		"first pairs":      {shortened, false},
	} {
		in := c.trial.Inputs()
		identity := in.Train.Identity
		if in.Validation.Identity != nil || in.Test.Identity != nil || (identity != nil) != c.known {
			t.Fatalf("%s: the splits have the identities %v, %v and %v", name, identity, in.Validation.Identity, in.Test.Identity)
		}
		if !c.known {
			continue
		}
		if len(identity) != in.Train.Samples.Rows {
			t.Fatalf("%s: %d samples have %d identities", name, in.Train.Samples.Rows, len(identity))
		}
		for i, p := range in.Train.Index {
			if (identity[p.Left] == identity[p.Right]) != (in.Train.Class[i] == models.Matched) {
				t.Fatalf("%s: the identities contradict pair %d", name, i)
			}
		}
	}
}
