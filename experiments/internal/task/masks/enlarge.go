package masks

import (
	"image"
	"math"

	"github.com/highorder/highorder/models"
)

// enlarge interpolates a mask bilinearly and cuts it at one half, which rounds
// its corners. A label still covers most of its own cell, so shrinking a much
// larger result gives the mask back. The foreground is white.
func enlarge(m models.Mask, size image.Point) *image.Gray {
	out := image.NewGray(image.Rectangle{Max: size})
	columns := blends(m.Width, size.X)
	whole := 4 * int64(size.X) * int64(size.Y)
	for y, row := range blends(m.Height, size.Y) {
		upper, lower := m.Labels[row.first*m.Width:], m.Labels[row.second*m.Width:]
		for x, column := range columns {
			if 2*(row.firstWeight*column.of(upper)+row.secondWeight*column.of(lower)) > whole {
				out.Pix[y*out.Stride+x] = math.MaxUint8
			}
		}
	}
	return out
}

// blend is the two cells between whose centres a pixel's centre lies. Whole
// weights give the same mask on every CPU.
type blend struct {
	first, second             int
	firstWeight, secondWeight int64
}

func (b blend) of(labels []uint8) int64 {
	return b.firstWeight*int64(labels[b.first]) + b.secondWeight*int64(labels[b.second])
}

// blends returns one for each pixel. Its weights sum to twice the pixels.
func blends(cells, pixels int) []blend {
	all, unit := make([]blend, pixels), 2*int64(pixels)
	for i := range all {
		at := max(int64(2*i+1)*int64(cells)-int64(pixels), 0)
		first := int(at / unit)
		all[i] = blend{first, min(first+1, cells-1), unit - at%unit, at % unit}
	}
	return all
}
