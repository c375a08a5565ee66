package input

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// covered lists the values under one pixel of the result, after blowing the box
// up so far that the pixel covers whole pixels.
func covered(r *Raster, box image.Rectangle, width, height, pixel, channel int) (values []uint16) {
	for v := range box.Dy() {
		for u := range box.Dx() {
			x, y := box.Min.X+(pixel%width*box.Dx()+u)/width, box.Min.Y+(pixel/width*box.Dy()+v)/height
			values = append(values, r.Pix[(y*r.Width+x)*r.Channels+channel])
		}
	}
	return values
}

func forRandomBoxes(channels int, white uint16, check func(r *Raster, box image.Rectangle, width, height int)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		r := newRaster(12, 10, channels, white)
		for i := range r.Pix {
			r.Pix[i] = uint16(rng.IntN(int(white) + 1))
		}
		check(r, image.Rect(rng.IntN(5), rng.IntN(5), 5+rng.IntN(8), 5+rng.IntN(6)), 1+rng.IntN(9), 1+rng.IntN(9))
	}
}

func TestResizeIsTheMeanOverEachArea(t *testing.T) {
	forRandomBoxes(3, math.MaxUint16, func(r *Raster, box image.Rectangle, width, height int) {
		got := r.Resize(box, width, height)
		for i := range 3 * width * height {
			want := 0.0
			for _, v := range covered(r, box, width, height, i/3, i%3) {
				want += float64(v) / math.MaxUint16 / float64(box.Dx()*box.Dy())
			}
			if math.Abs(float64(got[i])-want) > 1e-6 {
				t.Fatalf("%v to %d×%d: value %d is %v, want %v", box, width, height, i, got[i], want)
			}
		}
	})
}

func TestResizeLabelsTakesTheCommonestLabel(t *testing.T) {
	labels, labelOf := []uint8{0, 1, 255}, []int{0, 1, 1, 2}
	forRandomBoxes(1, 3, func(r *Raster, box image.Rectangle, width, height int) {
		got := r.ResizeLabels(box, width, height, func(v uint16) uint8 { return labels[labelOf[v]] })
		for i := range width * height {
			counts := make([]int, len(labels))
			for _, v := range covered(r, box, width, height, i, 0) {
				counts[labelOf[v]]++
			}
			if want := labels[slices.Index(counts, slices.Max(counts))]; got[i] != want {
				t.Fatalf("%v to %d×%d: label %d is %d, want %d", box, width, height, i, got[i], want)
			}
		}
	})
}
