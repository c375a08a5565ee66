package input

import (
	"encoding/hex"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// maxLabels is the most grey levels that are taken for labels. More are taken
// for soft edges.
const maxLabels = 8

func (p *picture) labels() (*Raster, *Error) {
	if m, ok := p.image.(*image.Paletted); ok {
		return fromPlane(m.Pix, m.Stride, m.Rect), nil
	}
	if p.lossy {
		return p.hardened(math.MaxUint8)
	}
	r, shown := p.maskLevels(), p.stored()
	colours := make(map[uint16]Colour)
	for i, level := range r.Pix {
		c := shown.colourAt(i)
		if other, seen := colours[level]; seen && other != c {
			return nil, severalColours([]Colour{other, c})
		}
		colours[level] = c
	}
	return r, nil
}

func (p *picture) silhouette() (*Raster, *Error) {
	shown := p.stored()
	colours := shown.colours(maxLabels + 1)
	if p.lossy || len(colours) > maxLabels {
		return p.hardened(1)
	}
	if !slices.ContainsFunc(colours, Colour.isChromatic) {
		r := p.maskLevels()
		if m, ok := p.image.(*image.Paletted); ok && len(levelsOf(r)) == 1 {
			// The palette shows nothing, so its indices are all there is.
			if indices := fromPlane(m.Pix, m.Stride, m.Rect); len(levelsOf(indices)) > 1 {
				r = indices
			}
		}
		if levels := levelsOf(r); len(levels) <= maxLabels && !r.hasSoftEdges(levels) {
			return oneLabel(r, levels)
		}
		return harden(r, 1)
	}
	if len(colours) > 2 || len(colours) == 2 && colours[0] != (Colour{}) {
		if m, ok := p.image.(*image.Paletted); ok {
			fault := severalLabels(levelsOf(fromPlane(m.Pix, m.Stride, m.Rect)))
			fault.Cause += fmt.Sprintf(", in the colours %v", colours)
			return nil, fault
		}
		return nil, severalColours(colours)
	}
	r := shown.brightest()
	return oneLabel(r, levelsOf(r))
}

// hardened reads a mask with soft edges or ringing, whose object has one colour.
func (p *picture) hardened(on uint16) (*Raster, *Error) {
	shown := p.stored()
	switch hues := shown.hues(); {
	case len(hues) > 1:
		return nil, severalColours(hues)
	case len(hues) == 1 && hues[0].isVivid():
		return harden(shown.brightest(), on)
	}
	return harden(p.maskLevels(), on)
}

// maskLevels returns the brightness, or the opacity of a shape that was painted
// in black on a transparent ground and so has no brightness.
func (p *picture) maskLevels() *Raster {
	r, m := p.luma(), p.image
	if paletted, ok := m.(*image.Paletted); ok {
		m = withFullPalette(paletted)
	}
	if o, ok := m.(interface{ Opaque() bool }); !ok || slices.Max(r.Pix) > 0 || o.Opaque() {
		return r
	}
	for i := range r.Pix {
		_, _, _, alpha := m.At(i%r.Width, i/r.Width).RGBA()
		r.Pix[i] = uint16(alpha * uint32(r.White) / math.MaxUint16)
	}
	return r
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
	top, between, bright, dim := int(slices.Max(r.Pix)), 0, 0, 0
	for i, v := range r.Pix {
		// An edge slopes. What is level, and would be cut away, is an object.
		if 2*int(v) > top {
			bright++
		} else if 10*int(v) > top && r.isLevelAt(i) {
			dim++
		}
		if top < 4*int(v) && 4*int(v) < 3*top {
			between++
		}
	}
	if top > 0 && 4*top < int(r.White) || 5*between > len(r.Pix) || 20*dim > bright {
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

// hasSoftEdges tells whether the levels between black and white are only slopes.
// A single one is not taken for that, since it may be a thin border of void.
func (r *Raster) hasSoftEdges(levels []uint16) bool {
	top := levels[len(levels)-1]
	if len(levels) < 4 || 4*int(top) < 3*int(r.White) || 16*int(levels[0]) > int(top) || 16*int(levels[1]) < int(top) {
		return false
	}
	for i, v := range r.Pix {
		if v != levels[0] && v != top && r.isLevelAt(i) {
			return false
		}
	}
	return true
}

func (r *Raster) isLevelAt(i int) bool {
	return !slices.ContainsFunc([]int{i - 1, i + 1, i - r.Width, i + r.Width}, func(j int) bool { return j < 0 || j >= len(r.Pix) || r.Pix[j] != r.Pix[i] })
}

// Colour is red, green and blue.
type Colour [3]uint8

// ParseColour reads a colour such as #ff8000.
func ParseColour(text string) (Colour, error) {
	c, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(c) != 3 {
		return Colour{}, fmt.Errorf(`%q is no colour; give one such as "#ff8000", in quotes`, text)
	}
	return Colour(c), nil
}

func (c Colour) String() string { return fmt.Sprintf("#%x", c[:]) }

func (c Colour) isChromatic() bool { return c[0] != c[1] || c[1] != c[2] }

// isVivid tells a colour from a grey that compression has tinted.
func (c Colour) isVivid() bool { return slices.Min(c[:]) < slices.Max(c[:])/2 }

// colourAt rounds up, so that only black is black.
func (r *Raster) colourAt(pixel int) (c Colour) {
	for k := range c {
		v := uint32(r.Pix[pixel*r.Channels+k%r.Channels])
		c[k] = uint8((v*math.MaxUint8 + uint32(r.White) - 1) / uint32(r.White))
	}
	return c
}

// colours returns up to limit of those in r, sorted.
func (r *Raster) colours(limit int) (all []Colour) {
	for i := 0; i < r.Width*r.Height && len(all) < limit; i++ {
		if c := r.colourAt(i); !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b Colour) int { return slices.Compare(a[:], b[:]) })
	return all
}

// brightest is each pixel's largest channel, by which pure blue is as bright as white.
func (r *Raster) brightest() *Raster {
	out := newRaster(r.Width, r.Height, 1, r.White)
	for i := range out.Pix {
		out.Pix[i] = slices.Max(r.Pix[i*r.Channels:][:r.Channels])
	}
	return out
}

// hues returns a colour for each clearly different hue that a tenth or more of
// the bright pixels have.
func (r *Raster) hues() (found []Colour) {
	type hue struct {
		Colour
		pixels int
	}
	var all []hue
	top, bright := int(slices.Max(r.Pix)), 0
	for i, level := range r.brightest().Pix {
		if 5*int(level) <= 2*top {
			continue
		}
		c := r.colourAt(i)
		if !c.isVivid() && 4*int(level) < 3*top { // JPEG washes the colour out of an edge.
			continue
		}
		k := slices.IndexFunc(all, func(h hue) bool { return h.isHueOf(c) })
		if k < 0 {
			k, all = len(all), append(all, hue{Colour: c})
		}
		all[k].pixels++
		bright++
	}
	for _, h := range all {
		if 10*h.pixels >= bright {
			found = append(found, h.Colour)
		}
	}
	return found
}

func (c Colour) isHueOf(d Colour) bool {
	for k := range c {
		if math.Abs(float64(c[k])/float64(slices.Max(c[:]))-float64(d[k])/float64(slices.Max(d[:]))) > 0.7 {
			return false
		}
	}
	return true
}

func (p *picture) places(colours []Colour) (*Raster, *Error) {
	if p.lossy {
		return nil, &Error{Cause: "compression has blurred the mask's colours", Remedy: "use the PNG that it came from"}
	}
	shown := p.stored()
	out := newRaster(shown.Width, shown.Height, 1, uint16(len(colours)))
	for i := range out.Pix {
		out.Pix[i] = uint16(slices.Index(colours, shown.colourAt(i)) + 1)
	}
	return out, nil
}

func severalColours(colours []Colour) *Error {
	return &Error{
		Cause:  fmt.Sprintf("the mask has several colours, among them %v", colours),
		Remedy: "with `format: masks`, list those of the object under `foreground_colours`",
	}
}
