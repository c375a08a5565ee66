package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	phaseWidth  = 2.3 * vg.Inch
	phaseHeight = 1.7 * vg.Inch
	phaseAcross = 3
)

// phaseHistogram is the mean histogram of one method on one data set.
type phaseHistogram struct {
	title  string
	shares [result.Bins]float64
	colour color.Color
}

// phaseFigures returns one figure, or none if no pair of filters has a phase.
func phaseFigures(f *result.Folder) []figure {
	const width = phaseAcross * phaseWidth
	var bands []band
	top, pens := 0.0, pensOf(f.Config)
	for _, m := range f.Config.Methods {
		var all []phaseHistogram
		for i, d := range f.Config.Datasets {
			if h, ok := histogramOf(f, result.Cell{Dataset: d.ID, Method: m.ID}); ok {
				h.title, h.colour = panelTitle(i, d)+"\n"+h.title, pens[m.ID].line.Color
				all, top = append(all, h), max(top, slices.Max(h.shares[:]))
			}
		}
		for row := range slices.Chunk(all, phaseAcross) {
			bands = append(bands, textBand(plain(m.Label), headingFont, width), band{phaseHeight + 3*margin, func(c draw.Canvas) {
				for i, h := range row {
					tile := draw.Tiles{Cols: phaseAcross, Rows: 1}.At(c, i, 0)
					h.plot(top).Draw(draw.Crop(tile, 0, -margin, margin, 0))
				}
			}})
		}
	}
	if len(bands) == 0 {
		return nil
	}
	return []figure{stack("phase", width, append([]band{
		textBand("Phase difference between the two filters of a factor"+caveats(f, config.Dataset{}), headingFont, width),
		textBand("Only factors whose filters share a grating or a spiral have a phase. Bars are means over runs, and the dashed line is "+
			"what uniform phases would give. A filter's sign is arbitrary, so 0° and 180° mean the same.", captionFont, width),
	}, bands...)...)}
}

func histogramOf(f *result.Folder, c result.Cell) (h phaseHistogram, ok bool) {
	for bin := range h.shares {
		r, ok := summaryRow(f, c, result.PhaseBin(bin*result.BinDegrees, (bin+1)*result.BinDegrees))
		if !ok {
			return h, false
		}
		h.shares[bin] = r.Mean
	}
	pairs, ok := summaryRow(f, c, result.PhasePairs)
	h.title = fmt.Sprintf("%.0f%% of factors have a phase", 100*pairs.Mean)
	return h, ok
}

// plot has an axis that reaches top, so that all panels can share a scale.
func (h phaseHistogram) plot(top float64) *plot.Plot {
	axes := newPlot("Phase difference", "Share of pairs")
	axes.Title.Text, axes.Title.TextStyle.Font, axes.Title.Padding = h.title, lettering(legendFont).Font, 3
	var degrees, shares plot.ConstantTicks
	for d := 0; d <= 180; d += 45 {
		degrees = append(degrees, plot.Tick{Value: float64(d), Label: fmt.Sprintf("%d°", d)})
	}
	tenths := math.Ceil(10 * min(top, 1))
	for t := 0.0; t <= tenths; t++ {
		shares = append(shares, plot.Tick{Value: t / 10, Label: fmt.Sprintf("%.1f", t/10)})
	}
	axes.X.Min, axes.X.Max, axes.X.Tick.Marker = 0, 180, degrees
	axes.Y.Min, axes.Y.Max, axes.Y.Tick.Marker = 0, tenths/10, shares
	axes.Add(h)
	return axes
}

// Plot draws the bars, and the level of uniform phases over them.
func (h phaseHistogram) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	for bin, share := range h.shares {
		left, right := x(float64(bin*result.BinDegrees))+0.4, x(float64((bin+1)*result.BinDegrees))-0.4
		c.FillPolygon(h.colour, []vg.Point{{X: left, Y: y(0)}, {X: right, Y: y(0)}, {X: right, Y: y(share)}, {X: left, Y: y(share)}})
	}
	uniform := y(1.0 / result.Bins)
	c.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 0.7, Dashes: []vg.Length{3, 2}}, x(0), uniform, x(180), uniform)
}
