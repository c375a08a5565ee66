package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
)

// pen is how one method is drawn. Dashes and markers each tell the methods
// apart with no help from colour.
type pen struct {
	index  int
	label  string
	line   draw.LineStyle
	marker marker
}

// pensOf gives each method id its pen. Methods of different groups share a pen
// if they share a label. It looks at the config alone, so running a subset
// changes no method's look.
func pensOf(e *config.Experiment) map[string]pen {
	type identity struct {
		label  string
		repeat int // of the label within its group
	}
	pens := make(map[string]pen)
	shared := make(map[identity]pen)
	for _, g := range groupsOf(e) {
		repeats := make(map[string]int)
		for _, m := range g.methods {
			id := identity{m.Label, repeats[m.Label]}
			repeats[m.Label]++
			if _, ok := shared[id]; !ok {
				shared[id] = newPen(len(shared), plain(m.Label))
			}
			pens[m.ID] = shared[id]
		}
	}
	return pens
}

func newPen(i int, label string) pen {
	// Okabe and Ito's palette for the colour-blind, without the yellow that is lost on white.
	colours := []color.RGBA{
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x00, 0x00, 0xff},
	}
	dashes := [][]vg.Length{{9, 2.5}, {7, 1.5, 1.2, 1.5, 1.2, 1.5}, {2.5, 2.5}, {6, 1.8, 1.2, 1.8}, {4.5, 1.8}, {1.2, 1.4}, nil}
	markers := []marker{
		{corners: 20, radius: 2.4}, {corners: 4, turn: 45, radius: 3.3, filled: true}, {corners: 3, turn: 90, radius: 3.2},
		{corners: 4, radius: 3.5, filled: true}, {corners: 4, turn: 45, radius: 2.9}, {corners: 3, turn: 270, radius: 3.8, filled: true},
		{corners: 20, radius: 2.6, filled: true}, {corners: 4, radius: 3.1}, {corners: 3, turn: 90, radius: 3.8, filled: true},
		{corners: 3, turn: 270, radius: 3.2},
	}
	// Each round of the colours shifts the dashes, so that no pairing returns soon.
	line := draw.LineStyle{Color: colours[i%len(colours)], Width: 1.1, Dashes: dashes[(i+i/len(colours))%len(dashes)]}
	return pen{i, label, line, markers[i%len(markers)]}
}

// marker is a regular polygon.
type marker struct {
	corners int
	turn    float64 // of the first corner, in degrees
	radius  vg.Length
	filled  bool
}

func (p pen) mark(c draw.Canvas, at vg.Point) {
	m := p.marker
	var outline vg.Path
	for i := range m.corners {
		sin, cos := math.Sincos(2 * math.Pi * (m.turn/360 + float64(i)/float64(m.corners)))
		corner := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(m.radius))
		if i == 0 {
			outline.Move(corner)
		} else {
			outline.Line(corner)
		}
	}
	outline.Close()
	if m.filled {
		c.SetColor(p.line.Color)
		c.Fill(outline)
		return
	}
	c.SetColor(color.White)
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: p.line.Color, Width: 0.8})
	c.Stroke(outline)
}

// Lengths are in points.
const (
	legendSample = 38 // shows a whole dash pattern on each side of the marker
	legendGap    = 5
	legendFont   = 8
)

// legend is a centred grid of pens. It stands outside the axes, so it hides no curve.
func legend(pens []pen, width vg.Length) band {
	const fixed = legendSample + 3*legendGap
	style := aligned(legendFont, text.XLeft, text.YCenter)
	labels := make([]string, len(pens))
	var entry vg.Point
	for i, p := range pens {
		labels[i] = wrapLettering(p.label, style, width-fixed)
		entry = vg.Point{X: max(entry.X, fixed+style.Width(labels[i])), Y: max(entry.Y, style.Height(labels[i])+3)}
	}
	across := max(1, min(len(pens), int(width/entry.X)))
	return band{vg.Length((len(pens)+across-1)/across) * entry.Y, func(c draw.Canvas) {
		left := c.Center().X - vg.Length(across)*entry.X/2 + legendGap
		for i, p := range pens {
			x := left + vg.Length(i%across)*entry.X
			y := c.Max.Y - (vg.Length(i/across)+0.5)*entry.Y
			c.StrokeLine2(p.line, x, y, x+legendSample, y)
			p.mark(c, vg.Point{X: x + legendSample/2, Y: y})
			c.FillText(style, vg.Point{X: x + legendSample + legendGap, Y: y + 1}, labels[i])
		}
	}}
}
