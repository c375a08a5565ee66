package dataset

import (
	"math"
	"slices"
	"testing"

	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

func TestDamageTakesItsShareOfEachImage(t *testing.T) {
	const side, count = 32, 50
	for _, d := range []Damage{{}, {Hidden: 0.0001}, {Hidden: 0.1}, {Hidden: 0.6}, {Hidden: 0.99}, {Corrupted: 0.35}} {
		images := slices.Collect(slices.Chunk(slices.Repeat([]float32{2}, count*3*side*side), 3*side*side))
		d.apply(images, side, slices.Repeat([]float32{3}, 3*side*side))
		for _, image := range images {
			var hidden, corrupted float64
			for _, v := range image {
				if v == 3 {
					hidden += 1.0 / (3 * side * side)
				} else if v < 1 {
					corrupted += 1.0 / (3 * side * side)
				}
			}
			if math.Abs(hidden-d.Hidden) > 0.02 || math.Abs(corrupted-d.Corrupted) > 0.06 {
				t.Fatalf("%+v hides %v and corrupts %v", d, hidden, corrupted)
			}
		}
		if d.Hidden == 0.1 && slices.Equal(images[0], images[1]) {
			t.Error("two images are hidden in one place")
		}
	}
}

// On a ramp, a shift changes only a patch's mean, and a turn by α leaves a correlation of cos α.
func TestPatchesAreShiftedOrTurnedAsTheirClassSays(t *testing.T) {
	p, rng, photo := NewPatches(), rand.New(rand.NewPCG(1, 1)), models.NewMatrix(200, 200)
	for i := range photo.Data {
		photo.Data[i] = float32(i % 200)
	}
	pair, inside := models.NewMatrix(2, p.Size*p.Size), 0
	for i := range 200 {
		p.cut(pair, photo, i%2, rng)
		degrees := math.Acos(min(float64(dense.Dot(pair.Row(0), pair.Row(1)))/float64(pair.Cols), 1)) * 180 / math.Pi
		if i%2 == models.Matched && degrees < 0.5 || i%2 == models.Mismatched && degrees > 14.9 && degrees < 60.1 {
			inside++
		}
	}
	if inside < 196 { // A corner may lie beyond the edge.
		t.Errorf("only %d of 200 pairs suit their class", inside)
	}
}

func TestPatchesKeepTheTestPhotographsApart(t *testing.T) {
	s := new(Scenes)
	for i := range 15 {
		s.All = append(s.All, Scene{Test: i >= 10, Image: models.Image{Width: 1, Height: 1, RGB: []float32{float32(i), 0, 0}}})
	}
	photos, err := splitPhotos(s)
	must(t, err)
	for split, want := range []int{8, 2, 5} {
		if len(photos[split]) != want || slices.ContainsFunc(photos[split], func(m models.Matrix) bool { return m.Data[0] >= 10 != (split == 2) }) {
			t.Errorf("split %d has %v", split, photos[split])
		}
	}
}
