package input

import (
	"image"
	"slices"
)

// Raster holds Channels values for each pixel, row by row, at the depth of the
// file: they run from 0 to White.
type Raster struct {
	Width, Height, Channels int
	White                   uint16
	Pix                     []uint16
}

func newRaster(width, height, channels int, white uint16) *Raster {
	return &Raster{width, height, channels, white, make([]uint16, width*height*channels)}
}

// Bounds returns the whole of r.
func (r *Raster) Bounds() image.Rectangle { return image.Rect(0, 0, r.Width, r.Height) }

func (r *Raster) row(y int) []uint16 {
	stride := r.Width * r.Channels
	return r.Pix[y*stride:][:stride]
}

// upright undoes an EXIF orientation.
func (r *Raster) upright(orientation int) *Raster {
	if orientation < 2 || orientation > 8 {
		return r
	}
	transposed := orientation >= 5
	fromRight := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	fromBottom := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	out := newRaster(r.Width, r.Height, r.Channels, r.White)
	if transposed {
		out.Width, out.Height = r.Height, r.Width
	}
	for i := range out.Width * out.Height {
		x, y := i%out.Width, i/out.Width
		if transposed {
			x, y = y, x
		}
		if fromRight {
			x = r.Width - 1 - x
		}
		if fromBottom {
			y = r.Height - 1 - y
		}
		copy(out.Pix[i*r.Channels:][:r.Channels], r.row(y)[x*r.Channels:])
	}
	return out
}

// span is the source pixels that one pixel of the result covers along an axis.
type span struct {
	first   int
	weights []uint64
}

// spans divides length pixels from start among count. In units of 1/count of
// a source pixel every overlap is whole, and each span's weights sum to length.
func spans(start, length, count int) []span {
	all := make([]span, count)
	for i := range all {
		from, to := i*length, (i+1)*length
		all[i].first = start + from/count
		for p := from / count; p*count < to; p++ {
			all[i].weights = append(all[i].weights, uint64(min(to, (p+1)*count)-max(from, p*count)))
		}
	}
	return all
}

// Resize returns the part of r in box at width×height, with values from 0 to 1
// in the order of Pix. Each is the mean over the area that its pixel covers.
// The box must be within r, and not empty.
func (r *Raster) Resize(box image.Rectangle, width, height int) []float32 {
	out := make([]float32, 0, width*height*r.Channels)
	whole := float64(box.Dx()*box.Dy()) * float64(r.White)
	columns := spans(0, box.Dx(), width)
	sums := make([]uint64, box.Dx()*r.Channels)
	for _, rows := range spans(box.Min.Y, box.Dy(), height) {
		clear(sums)
		for i, weight := range rows.weights {
			for x, v := range r.row(rows.first + i)[box.Min.X*r.Channels:][:len(sums)] {
				sums[x] += weight * uint64(v)
			}
		}
		for _, column := range columns {
			for channel := range r.Channels {
				var sum uint64
				for i, weight := range column.weights {
					sum += weight * sums[(column.first+i)*r.Channels+channel]
				}
				out = append(out, float32(float64(sum)/whole))
			}
		}
	}
	return out
}

// ResizeLabels is Resize for a mask, whose values label maps to labels. Each
// pixel takes the label that covers most of it, and the lowest in a tie, so no
// label appears that was not there.
func (r *Raster) ResizeLabels(box image.Rectangle, width, height int, label func(value uint16) uint8) []uint8 {
	out := make([]uint8, 0, width*height)
	columns := spans(box.Min.X, box.Dx(), width)
	for _, rows := range spans(box.Min.Y, box.Dy(), height) {
		for _, column := range columns {
			var areas [256]uint64
			for i, tall := range rows.weights {
				row := r.row(rows.first + i)[column.first:]
				for j, wide := range column.weights {
					areas[label(row[j])] += tall * wide
				}
			}
			out = append(out, uint8(slices.Index(areas[:], slices.Max(areas[:]))))
		}
	}
	return out
}
