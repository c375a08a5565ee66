package sgd

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/models"
)

// chained has 13 samples that hold their own row number: three of each of four
// identities, and one alone. Its mismatched pairs join neighbouring identities.
func chained() models.Labelled {
	data := models.Labelled{Pairs: models.Pairs{Samples: models.NewMatrix(13, 1)}}
	for i := range 13 {
		data.Samples.Data[i], data.Identity = float32(i), append(data.Identity, i/3)
	}
	for first := 0; first < 12; first += 3 {
		data.Index = append(data.Index, models.Pair{Left: first, Right: first + 1}, models.Pair{Left: first, Right: first + 3})
		data.Class = append(data.Class, models.Matched, models.Mismatched)
	}
	return data
}

func TestFreshPairsKeepTheBalanceAndReachEveryPair(t *testing.T) {
	data := chained()
	type role struct{ identity, class int }
	given, epoch, seen := map[role]int{}, map[role]int{}, map[models.Pair]bool{}
	for i, p := range data.Index {
		given[role{p.Left / 3, data.Class[i]}]++
		given[role{p.Right / 3, data.Class[i]}]++
	}
	training := models.Training{Epochs: 1000, Batch: 3, Rate: 0.1, FreshPairs: true, OnEpoch: func(int, float64) {
		if !maps.Equal(epoch, given) {
			t.Fatalf("an epoch has the identities %v, want %v", epoch, given)
		}
		clear(epoch)
	}}
	o := Objective{Forward: func(b Batch) float64 {
		for i, class := range b.Class {
			x, y := int(b.X.Data[i]), int(b.Y.Data[i])
			if x == y || (x/3 == y/3) != (class == models.Matched) {
				t.Fatalf("the pair (%d, %d) has class %d", x, y, class)
			}
			epoch[role{x / 3, class}]++
			epoch[role{y / 3, class}]++
			seen[models.Pair{Left: min(x, y), Right: max(x, y)}] = true
		}
		return 1
	}}
	if err := Check(data, 1, 2, training); err != nil {
		t.Fatal(err)
	}
	if err := Run(t.Context(), o, data, training, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	if len(seen) != 13*12/2 {
		t.Errorf("training saw %d different pairs, want all 78", len(seen))
	}
	if !slices.Equal(data.Index, chained().Index) {
		t.Error("the caller's pairs were changed")
	}
}

func TestFreshPairsNeedIdentitiesThatFitTheClasses(t *testing.T) {
	for want, spoil := range map[string]func(*models.Labelled){
		"only pairs are labelled":         func(d *models.Labelled) { d.Identity = nil },
		"13 samples have 12 identities":   func(d *models.Labelled) { d.Identity = d.Identity[:12] },
		"class of pair 2 does not follow": func(d *models.Labelled) { d.Class[2] = models.Mismatched },
	} {
		data := chained()
		spoil(&data)
		if err := Check(data, 1, 2, models.Training{Batch: 1, Rate: 1, FreshPairs: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
