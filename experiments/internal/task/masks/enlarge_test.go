package masks

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

func TestAnEnlargedMaskShrinksBackToItself(t *testing.T) {
	m, rng := models.Mask{Width: 9, Height: 7, Labels: make([]uint8, 63)}, rand.New(rand.NewPCG(1, 2))
	for i := range m.Labels {
		m.Labels[i] = uint8(rng.IntN(2))
	}
	for _, size := range []image.Point{{9, 7}, {18, 14}, {200, 131}, {97, 640}} {
		r := input.Raster{Width: size.X, Height: size.Y, Channels: 1}
		for _, v := range enlarge(m, size).Pix {
			r.Pix = append(r.Pix, uint16(v))
		}
		if got := r.ResizeLabels(r.Bounds(), m.Width, m.Height, func(v uint16) uint8 { return uint8(v / 255) }); !slices.Equal(got, m.Labels) {
			t.Errorf("from %v: got %v, want %v", size, got, m.Labels)
		}
	}
}

func TestEnlargingRoundsACorner(t *testing.T) {
	got := enlarge(models.Mask{Width: 2, Height: 2, Labels: []uint8{1, 0, 0, 0}}, image.Pt(8, 8))
	// The weights of the first cell along an axis are 1, 1, 7/8, 5/8, 3/8 ...
	for at, want := range map[image.Point]uint8{{0, 3}: 255, {0, 4}: 0, {2, 3}: 255, {3, 3}: 0} {
		if v := got.GrayAt(at.X, at.Y).Y; v != want {
			t.Errorf("%v is %d, want %d", at, v, want)
		}
	}
}
