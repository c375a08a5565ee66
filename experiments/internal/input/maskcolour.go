package input

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
)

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
