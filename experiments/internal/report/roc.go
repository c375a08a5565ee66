package report

import (
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	panelWidth   = 3.4 * vg.Inch
	panelHeight  = 3 * vg.Inch
	curveMarkers = 5
	// lowestFPR starts the logarithmic axis. Few test sets resolve a lower rate.
	lowestFPR = 0.001
)

// rocPanel holds the curves of one group on one data set.
type rocPanel struct {
	title       string
	curves      []rocCurve
	logarithmic bool // in the false-positive rate
}

type rocCurve struct {
	result.Curve
	pen pen
}

func rocFigures(f *result.Folder) []figure {
	const alt = "ROC curves on %s"
	return eachDataset(f,
		kind{name: "roc-%s", alt: alt, layout: func(s subject) (drawing, error) { return s.roc(false) }},
		kind{name: "roc-%s-log", alt: alt + ", with a logarithmic axis", layout: func(s subject) (drawing, error) { return s.roc(true) }},
	)
}

// roc has a panel for each group with a curve.
func (s subject) roc(logarithmic bool) (drawing, error) {
	var bands []band
	pens := pensOf(s.Config)
	for _, g := range groupsOf(s.Config) {
		panel := rocPanel{title: g.title, logarithmic: logarithmic}
		for _, m := range g.methods {
			if curve, ok := s.Curve(s.dataset.ID, m.ID); ok {
				panel.curves = append(panel.curves, rocCurve{curve, pens[m.ID]})
			}
		}
		if len(panel.curves) > 0 {
			bands = append(bands, panel.bands()...)
		}
	}
	// The name of the logarithmic figure could be that of another data set's plain one.
	taken := slices.ContainsFunc(s.Config.Datasets, func(d config.Dataset) bool { return strings.EqualFold(d.ID, s.dataset.ID+"-log") })
	if len(bands) == 0 || logarithmic && taken {
		return drawing{}, fs.ErrNotExist
	}
	return stack(narrowWidth, rocHeading(s.Folder, s.dataset), "", bands...), nil
}

func rocHeading(f *result.Folder, d config.Dataset) string {
	fewest, most := math.MaxInt, 0
	for _, c := range f.Curves {
		if r, ok := f.Main(c.Dataset, c.Method); ok && c.Dataset == d.ID {
			fewest, most = min(fewest, r.N), max(most, r.N)
		}
	}
	heading := "ROC on the test pairs of " + nameOf(d)
	switch {
	case fewest < most:
		heading += fmt.Sprintf(", mean of %d to %d runs", fewest, most)
	case most > 1:
		heading += fmt.Sprintf(", mean of %d runs", most)
	}
	return heading + caveats(f, d)
}

// bands are the title, the axes and the legend.
func (p rocPanel) bands() (bands []band) {
	if p.title != "" {
		bands = append(bands, spacer(), textBand(p.title, legendFont, narrowWidth))
	}
	var pens []pen
	for _, c := range p.curves {
		pens = append(pens, c.pen)
	}
	axes := band{panelHeight, func(c draw.Canvas) { p.plot().Draw(draw.Crop(c, 0, 0, margin/2, 0)) }}
	return append(bands, axes, legend(pens, narrowWidth))
}

func (p rocPanel) plot() *plot.Plot {
	axes := newPlot("False positive rate", "True positive rate", headingFont)
	for _, axis := range []*plot.Axis{&axes.X, &axes.Y} {
		axis.Min, axis.Max, axis.Tick.Marker = 0, 1, evenTicks(5, 1, 5, "%.1f")
	}
	if p.logarithmic {
		axes.X.Min, axes.X.Scale, axes.X.Tick.Marker = lowestFPR, plot.LogScale{}, decadeTicks()
	}
	axes.Add(faintGrid(), p)
	return axes
}

// decadeTicks runs from lowestFPR to 1, and labels the powers of ten.
func decadeTicks() plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for decade := lowestFPR; decade < 1; decade *= 10 {
		ticks = append(ticks, plot.Tick{Value: decade, Label: fmt.Sprintf("%.1g", decade)})
		for multiple := 2.0; multiple < 10; multiple++ {
			ticks = append(ticks, plot.Tick{Value: multiple * decade})
		}
	}
	return append(ticks, plot.Tick{Value: 1, Label: "1"})
}

// line places the part of a curve that the axes show.
func (p rocPanel) line(fpr, tpr []float64, x, y func(float64) vg.Length) []vg.Point {
	var line []vg.Point
	if !p.logarithmic {
		line = append(line, vg.Point{X: x(0), Y: y(0)})
	}
	for k := range fpr {
		if !p.logarithmic || fpr[k] >= lowestFPR {
			line = append(line, vg.Point{X: x(fpr[k]), Y: y(tpr[k])})
		}
	}
	return line
}

// Plot draws the line of chance, the curves, and the markers over them all.
func (p rocPanel) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	chance := []float64{1}
	if p.logarithmic {
		chance = floats.LogSpan(make([]float64, 61), lowestFPR, 1)
		chance[0] = lowestFPR // whatever the rounding
	}
	c.StrokeLines(draw.LineStyle{Color: color.Gray{Y: 0xc0}, Width: 0.4}, p.line(chance, chance, x, y))
	lines := make([][]vg.Point, len(p.curves))
	for i, curve := range p.curves {
		lines[i] = p.line(curve.FPR, curve.TPR, x, y)
		c.StrokeLines(curve.pen.line, lines[i])
	}
	for i, curve := range p.curves {
		if len(lines[i]) == 0 { // A roc.csv that was cut short can end before the axis starts.
			continue
		}
		// Staggering keeps the markers of close curves apart; the ends, where all meet, get none.
		offset := (float64(i) + 0.5) / float64(len(p.curves))
		for k := range curveMarkers {
			curve.pen.mark(c, along(lines[i], 0.1+0.8*(float64(k)+offset)/curveMarkers))
		}
	}
}

// along returns the point at a share of the way along a rising line, measured in x + y.
func along(line []vg.Point, share float64) vg.Point {
	sum := func(p vg.Point) vg.Length { return p.X + p.Y }
	last := line[len(line)-1]
	goal := sum(line[0]) + vg.Length(share)*(sum(last)-sum(line[0]))
	for i := 1; i < len(line); i++ {
		if from, to := line[i-1], line[i]; sum(to) > goal {
			return from.Add(to.Sub(from).Scale((goal - sum(from)) / (sum(to) - sum(from))))
		}
	}
	return last
}
