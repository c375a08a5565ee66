package input

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// stored returns the picture with one channel or three, whichever it has.
func (p *picture) stored() *Raster {
	switch m := p.image.(type) {
	case nil:
		return p.raster
	case *image.Gray:
		return fromPlane(m.Pix, m.Stride, m.Rect)
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		return fromDeep(m.(image.RGBA64Image))
	default:
		return fromShallow(m)
	}
}

func fromPlane(plane []uint8, stride int, bounds image.Rectangle) *Raster {
	r := newRaster(bounds.Dx(), bounds.Dy(), 1, math.MaxUint8)
	for y := range r.Height {
		row := r.row(y)
		for x, v := range plane[y*stride:][:len(row)] {
			row[x] = uint16(v)
		}
	}
	return r
}

func fromDeep(m image.RGBA64Image) *Raster {
	r := newRaster(m.Bounds().Dx(), m.Bounds().Dy(), 3, math.MaxUint16)
	for y := range r.Height {
		row := r.row(y)
		for x := range r.Width {
			c := m.RGBA64At(x, y)
			row[3*x], row[3*x+1], row[3*x+2] = c.R, c.G, c.B
		}
	}
	return r
}

func fromShallow(m image.Image) *Raster {
	r := newRaster(m.Bounds().Dx(), m.Bounds().Dy(), 3, math.MaxUint8)
	if paletted, ok := m.(*image.Paletted); ok {
		m = withFullPalette(paletted)
	}
	line := image.NewRGBA(image.Rect(0, 0, r.Width, 1))
	for y := range r.Height {
		draw.Draw(line, line.Rect, m, image.Pt(0, y), draw.Src)
		row := r.row(y)
		for x := range r.Width {
			c := line.Pix[4*x:][:3]
			row[3*x], row[3*x+1], row[3*x+2] = uint16(c[0]), uint16(c[1]), uint16(c[2])
		}
	}
	return r
}

// withFullPalette makes black the indices that the palette lacks, which some
// decoders let through.
func withFullPalette(m *image.Paletted) *image.Paletted {
	full := *m
	full.Palette = make(color.Palette, 256)
	for i := copy(full.Palette, m.Palette); i < len(full.Palette); i++ {
		full.Palette[i] = color.Black
	}
	return &full
}

func (p *picture) colour() (*Raster, *Error) {
	r := p.stored()
	if r.Channels == 3 {
		return r, nil
	}
	out := newRaster(r.Width, r.Height, 3, r.White)
	for i, v := range r.Pix {
		out.Pix[3*i], out.Pix[3*i+1], out.Pix[3*i+2] = v, v, v
	}
	return out, nil
}

func (p *picture) grey() (*Raster, *Error) { return p.luma(), nil }

func (p *picture) luma() *Raster {
	if m, ok := p.image.(*image.YCbCr); ok {
		return fromPlane(m.Y, m.YStride, m.Rect)
	}
	r := p.stored()
	if r.Channels == 1 {
		return r
	}
	out := newRaster(r.Width, r.Height, 1, r.White)
	for i := range out.Pix {
		c := r.Pix[3*i:][:3]
		out.Pix[i] = uint16((299*uint32(c[0]) + 587*uint32(c[1]) + 114*uint32(c[2]) + 500) / 1000)
	}
	return out
}
