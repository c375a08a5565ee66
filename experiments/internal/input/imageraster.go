package input

import "image"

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
