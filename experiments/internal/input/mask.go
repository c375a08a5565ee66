package input

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
)

// maxLabels is the most grey levels that are taken for labels. More are taken
// for soft edges.
const maxLabels = 8

func (p *picture) labels() (*Raster, *Error) {
	if m, ok := p.image.(*image.Paletted); ok {
		return fromPlane(m.Pix, m.Stride, m.Rect), nil
	}
	r := p.maskLevels()
	if p.lossy {
		return harden(r, math.MaxUint8)
	}
	return r, nil
}

func (p *picture) silhouette() (*Raster, *Error) {
	r := p.maskLevels()
	levels := levelsOf(r)
	if m, ok := p.image.(*image.Paletted); ok {
		// Programs order a palette of greys as they like, so there the
		// brightness counts, unless the indices differ where it does not.
		indices := fromPlane(m.Pix, m.Stride, m.Rect)
		if used := levelsOf(indices); !isGrey(withFullPalette(m).Palette, used) || len(levels) == 1 && len(used) > 1 {
			return oneLabel(indices, used)
		}
	}
	if p.lossy || len(levels) > maxLabels {
		return harden(r, 1)
	}
	return oneLabel(r, levels)
}

// maskLevels returns the brightness, or the opacity of a shape that was painted
// in black on a transparent ground and so has no brightness.
func (p *picture) maskLevels() *Raster {
	r := p.luma()
	m, ok := p.image.(interface{ Opaque() bool })
	if _, paletted := p.image.(*image.Paletted); !ok || paletted || slices.Max(r.Pix) > 0 || m.Opaque() {
		return r
	}
	for i := range r.Pix {
		_, _, _, alpha := p.image.At(i%r.Width, i/r.Width).RGBA()
		r.Pix[i] = uint16(alpha * uint32(r.White) / math.MaxUint16)
	}
	return r
}

func isGrey(palette color.Palette, used []uint16) bool {
	return !slices.ContainsFunc(used, func(index uint16) bool {
		r, g, b, _ := palette[index].RGBA()
		return r != g || g != b
	})
}

// levelsOf returns the values of r in rising order.
func levelsOf(r *Raster) []uint16 {
	seen := make([]bool, int(r.White)+1)
	for _, v := range r.Pix {
		seen[v] = true
	}
	var values []uint16
	for v, ok := range seen {
		if ok {
			values = append(values, uint16(v))
		}
	}
	return values
}

func oneLabel(r *Raster, values []uint16) (*Raster, *Error) {
	if len(values) > 2 || len(values) == 2 && values[0] != 0 {
		return nil, severalLabels(values)
	}
	for i, v := range r.Pix {
		r.Pix[i] = min(v, 1)
	}
	r.White = 1
	return r, nil
}

func severalLabels(values []uint16) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the mask has %d values, among them %v", len(values), values[:min(len(values), maxLabels)]),
		Remedy: "with `format: masks`, list those of the object under `foreground`",
	}
}

// harden sets what is more than half as bright as the brightest pixel to on,
// and the rest to 0.
func harden(r *Raster, on uint16) (*Raster, *Error) {
	top, between := int(slices.Max(r.Pix)), 0
	for _, v := range r.Pix {
		if top < 4*int(v) && 4*int(v) < 3*top {
			between++
		}
	}
	if top > 0 && 4*top < int(r.White) || 5*between > len(r.Pix) {
		return nil, &Error{
			Cause:  fmt.Sprintf("this is no mask of a bright object on black: it has %d grey levels, up to %d", len(levelsOf(r)), top),
			Remedy: "if it holds labels, use the PNG that it came from, and list those of the object under `foreground`",
		}
	}
	for i, v := range r.Pix {
		r.Pix[i] = 0
		if 2*int(v) > top {
			r.Pix[i] = on
		}
	}
	r.White = on
	return r, nil
}
