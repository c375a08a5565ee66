package dense

import (
	"fmt"
	"math"
)

// Sample fills each row of dst with bilinear samples of src at the points (x, y), and then
// moves the points by (dx, dy). Beyond its edges, src repeats them. It must be at least 2 × 2.
func Sample(dst, src Matrix, x, y []float32, dx, dy float32) {
	checkStorage(dst, src)
	checkLengths(dst.Cols, len(x), len(y))
	if min(src.Rows, src.Cols) < 2 || len(src.Data) > math.MaxInt32 {
		panic(fmt.Sprintf("dense: a %d×%d matrix cannot be sampled", src.Rows, src.Cols))
	}
	// A point stays short of the last pixel, so that it has one after it.
	last := func(n int) float32 { return min(float32(n)-1.01, math.Nextafter32(float32(n-1), 0)) }
	lastX, lastY := last(src.Cols), last(src.Rows)
	for i := range dst.Rows {
		active.sample(row(dst, i), x, y, src.Data, int32(src.Cols), lastX, lastY, dx, dy)
	}
}

func sampleGeneric(dst, x, y, src []float32, width int32, lastX, lastY, dx, dy float32) {
	below := src[width:]
	above := src[:len(below)] // one check of an index then serves both
	for j := range dst {
		u, v := clamp(x[j], lastX), clamp(y[j], lastY)
		x[j], y[j] = x[j]+dx, y[j]+dy
		col, line := int(u), int(v)
		u, v, at := u-float32(col), v-float32(line), line*int(width)+col
		top, bottom := above[at]+float32(u*(above[at+1]-above[at])), below[at]+float32(u*(below[at+1]-below[at]))
		dst[j] = top + float32(v*(bottom-top))
	}
}

// clamp takes NaN to 0.
func clamp(v, last float32) float32 {
	if v > last {
		return last
	}
	if v > 0 {
		return v
	}
	return 0
}
