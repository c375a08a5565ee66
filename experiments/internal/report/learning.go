package report

import (
	"io/fs"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	learningHeight  = 1.7 * vg.Inch
	learningMarkers = 3
)

// trace is one method's mean of a quantity after each epoch that has one.
type trace struct {
	pen    pen
	points plotter.XYs
}

type traces []trace

// learningFigures returns a figure for each data set on which a method has epochs.
func learningFigures(f *result.Folder) []figure {
	var figures []figure
	for _, d := range f.Config.Datasets {
		var bands []band
		for _, g := range groupsOf(f.Config) {
			bands = append(bands, subject{f, d}.learningBands(g)...)
		}
		if len(bands) == 0 {
			continue
		}
		top := []band{
			textBand("Learning on "+nameOf(d)+caveats(f, d), headingFont, narrowWidth),
			textBand("Means over the runs. Each method has its own loss, so a lower line is no better. "+
				"It may jump where pre-training ends.", captionFont, narrowWidth),
		}
		figures = append(figures, stack("learning-"+d.ID, narrowWidth, append(top, bands...)...))
	}
	return figures
}

// learningBands draws a group's validation metric above its loss, and returns nothing if it has neither.
func (s subject) learningBands(g group) []band {
	scale := unitScale(s.Config.Published.Unit)
	metric := "Validation " + s.Config.Task.Noun
	if s.Config.Published.Unit == config.Percent {
		metric += ", %"
	}
	var validation, loss traces
	var used []pen
	pens := pensOf(s.Config)
	for _, m := range g.methods {
		jobs := slices.DeleteFunc(slices.Clone(s.Jobs), func(j result.Job) bool {
			return j.Dataset != s.dataset.ID || j.Method != m.ID || j.Failure != ""
		})
		v := meanByEpoch(jobs, func(e result.Epoch) float64 { return scale * e.Validation })
		l := meanByEpoch(jobs, func(e result.Epoch) float64 { return e.Loss })
		if len(v)+len(l) > 0 {
			used = append(used, pens[m.ID])
			validation, loss = append(validation, trace{pens[m.ID], v}), append(loss, trace{pens[m.ID], l})
		}
	}
	if len(used) == 0 {
		return nil
	}
	bands := []band{spacer()}
	if g.title != "" {
		bands = append(bands, textBand(plain(g.title), legendFont, narrowWidth))
	}
	key := newLegend(used, narrowWidth)
	return slices.Concat(bands, validation.panel(metric), loss.panel("Training loss"), []band{{key.height(), key.draw}})
}

// meanByEpoch averages over the jobs that have a finite value at each epoch.
func meanByEpoch(jobs []result.Job, quantity func(result.Epoch) float64) plotter.XYs {
	epochs := 0
	for _, j := range jobs {
		epochs = max(epochs, len(j.Learning))
	}
	var points plotter.XYs
	for epoch := range epochs {
		var sum, n float64
		for _, j := range jobs {
			// Models compute in float32, so anything larger has overflowed.
			if epoch < len(j.Learning) && math.Abs(quantity(j.Learning[epoch])) <= math.MaxFloat32 {
				sum, n = sum+quantity(j.Learning[epoch]), n+1
			}
		}
		if n > 0 {
			points = append(points, plotter.XY{X: float64(epoch + 1), Y: sum / n})
		}
	}
	return points
}

// panel returns one band, or none if no trace has a point.
func (lines traces) panel(label string) []band {
	var all plotter.XYs
	for _, l := range lines {
		all = append(all, l.points...)
	}
	if len(all) == 0 {
		return nil
	}
	_, last, low, high := plotter.XYRange(all)
	return []band{{learningHeight, func(c draw.Canvas) {
		axes := newPlot("Epoch", label)
		axes.X.Min, axes.X.Max, axes.X.Tick.Marker = 0, 1.02*last, roundTicks(0, last, 1)
		axes.Y.Min, axes.Y.Max = padded(low, high)
		axes.Y.Tick.Marker = roundTicks(axes.Y.Min, axes.Y.Max, 0)
		axes.X.Label.TextStyle.Font, axes.Y.Label.TextStyle.Font = lettering(legendFont).Font, lettering(legendFont).Font
		axes.Add(faintGrid(), lines)
		axes.Draw(draw.Crop(c, 0, 0, margin/2, 0))
	}}}
}

// Plot draws each line, with a few markers that end on its last epoch.
func (lines traces) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	for _, l := range lines {
		points := make([]vg.Point, len(l.points))
		for i, p := range l.points {
			points[i] = vg.Point{X: x(p.X), Y: y(p.Y)}
		}
		c.StrokeLines(l.pen.line, points)
		for i := len(points) - 1; i >= 0; i -= (len(points) + learningMarkers - 1) / learningMarkers {
			l.pen.mark(c, points[i])
		}
	}
}

const (
	boundWidth  = 4.4 * vg.Inch
	boundHeight = 2.3 * vg.Inch
)

// climb is one method's mean rise of the bound after each round, from round 0.
type climb struct {
	pen  pen
	rise []float64
}

type climbs []climb

func (s subject) bound(name string) (figure, error) {
	all, err := gather(s, s.Bounds)
	if err != nil {
		return figure{}, err
	}
	var lines climbs
	var used []pen
	for _, b := range all {
		if len(b.value) > 0 {
			// Counting only the methods with EM keeps their colours apart.
			p := newPen(len(used), plain(b.method.Label))
			lines, used = append(lines, climb{p, meanRise(b.value)}), append(used, p)
		}
	}
	if len(lines) == 0 {
		return figure{}, fs.ErrNotExist
	}
	key := newLegend(used, boundWidth)
	return stack(name, boundWidth,
		textBand(s.heading("EM on the test images of"), headingFont, boundWidth),
		textBand("An image that has stopped keeps its last bound, and a line ends when all have. "+
			"Each method has its own energy, so a higher line is no better.", captionFont, boundWidth),
		band{boundHeight, func(c draw.Canvas) { lines.plot().Draw(draw.Crop(c, 0, -margin, margin, -margin)) }},
		band{key.height(), key.draw},
	), nil
}

// meanRise averages each image's bound less its first.
func meanRise(bounds [][]float64) []float64 {
	rounds := 0
	for _, b := range bounds {
		rounds = max(rounds, len(b))
	}
	rise := make([]float64, rounds)
	for _, b := range bounds {
		for round := range rise {
			rise[round] += (b[min(round, len(b)-1)] - b[0]) / float64(len(bounds))
		}
	}
	return rise
}

func (lines climbs) plot() *plot.Plot {
	axes := newPlot("Round of EM", "Mean rise of the bound")
	rounds, low, high := 1, 0.0, 0.0
	for _, l := range lines {
		rounds = max(rounds, len(l.rise)-1)
		for _, y := range l.rise {
			low, high = min(low, y), max(high, y)
		}
	}
	if low == high {
		high = 1
	}
	var ticks plot.ConstantTicks
	for round := 0; round <= rounds; round += (rounds + 9) / 10 {
		ticks = append(ticks, plot.Tick{Value: float64(round), Label: strconv.Itoa(round)})
	}
	axes.X.Min, axes.X.Max, axes.X.Tick.Marker = 0, float64(rounds), ticks
	axes.Y.Min, axes.Y.Max = low, high+0.05*(high-low)
	axes.Add(faintGrid(), lines)
	return axes
}

// Plot draws each line, with markers on its first rounds and its last.
func (lines climbs) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	for _, l := range lines {
		points := make([]vg.Point, len(l.rise))
		for round, rise := range l.rise {
			points[round] = vg.Point{X: x(float64(round)), Y: y(rise)}
		}
		c.StrokeLines(l.pen.line, points)
		for round, at := range points {
			if round > 0 && round <= curveMarkers || round == len(points)-1 {
				l.pen.mark(c, at)
			}
		}
	}
}
