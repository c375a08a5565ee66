package report

import (
	"image/color"
	"io/fs"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	// narrowWidth keeps the lettering legible on a phone.
	narrowWidth  = 3.9 * vg.Inch
	gapLabels    = vg.Length(76)
	gapRowHeight = vg.Length(12)
	gapAxis      = vg.Length(28)
)

// gapChart sets our means beside the paper's, a method to a row.
type gapChart struct {
	tolerance float64
	low, high float64 // the ends of the axis, as fractions
	verdicts  vg.Length
	ours      pen
	paper     pen
}

func publishedFigures(f *result.Folder) []figure {
	return eachDataset(f, kind{name: "published-%s", alt: "Our means beside the published values on %s", layout: subject.published})
}

// published draws the results that the paper has too.
func (s subject) published() (drawing, error) {
	rows := only(s.Summary, func(r result.Row) bool { return r.Dataset == s.dataset.ID && !math.IsNaN(r.Delta) })
	if len(rows) == 0 {
		return drawing{}, fs.ErrNotExist
	}
	chart := newGapChart(rows, s.Config.Published.Tolerance)
	var bands []band
	for _, g := range groupsOf(s.Config) {
		bands = append(bands, chart.group(g, rows)...)
	}
	const caption = "A dot is our mean, with a bar of one standard deviation each way. " +
		"A diamond is the published value, and the grey band the tolerance around it."
	return stack(narrowWidth, "Ours against the paper on "+s.title(), caption, append(bands, chart.axis(s.Config))...), nil
}

func newGapChart(rows []result.Row, tolerance float64) gapChart {
	g := gapChart{
		tolerance: tolerance, low: math.Inf(1), high: math.Inf(-1),
		ours:  pen{line: draw.LineStyle{Color: color.RGBA{0x00, 0x72, 0xb2, 0xff}, Width: 1}, marker: marker{corners: 12, radius: 2.2, filled: true}},
		paper: pen{line: draw.LineStyle{Color: color.Black}, marker: marker{corners: 4, radius: 3.4}},
	}
	for _, r := range rows {
		low, high, _ := reach(result.Sample{N: r.N, Mean: r.Mean, SD: r.SD})
		g.low, g.high = min(g.low, low, r.Paper-tolerance), max(g.high, high, r.Paper+tolerance)
		g.verdicts = max(g.verdicts, lettering(captionFont).Width(string(r.Verdict))+margin)
	}
	g.low, g.high = padded(g.low, g.high)
	return g
}

func (g gapChart) x(c draw.Canvas, value float64) vg.Length {
	return c.Min.X + gapLabels + vg.Length((value-g.low)/(g.high-g.low))*(c.Size().X-gapLabels-g.verdicts)
}

func (g gapChart) group(of group, rows []result.Row) []band {
	var bands []band
	for _, m := range of.methods {
		if i := slices.IndexFunc(rows, func(r result.Row) bool { return r.Method == m.ID }); i >= 0 {
			bands = append(bands, g.row(plain(m.Label), rows[i]))
		}
	}
	if len(bands) == 0 || of.title == "" {
		return bands
	}
	return append([]band{spacer(), textBand(of.title, legendFont, narrowWidth)}, bands...)
}

func (g gapChart) row(label string, r result.Row) band {
	right, left := aligned(captionFont, text.XRight, text.YCenter), aligned(captionFont, text.XLeft, text.YCenter)
	lines := strings.Split(wrapLettering(label, right, gapLabels-margin), "\n")
	for i, line := range lines {
		lines[i] = tail(line, right, gapLabels-margin)
	}
	label = strings.Join(lines, "\n")
	return band{max(gapRowHeight, right.Height(label)+2), func(c draw.Canvas) {
		y := c.Center().Y
		span := func(shade color.Color, width vg.Length, from, to float64) {
			c.StrokeLine2(draw.LineStyle{Color: shade, Width: width}, g.x(c, from), y, g.x(c, to), y)
		}
		span(color.Gray{Y: 0xe0}, 0.4, g.low, g.high)
		span(color.Gray{Y: 0xd5}, 8, r.Paper-g.tolerance, r.Paper+g.tolerance)
		g.paper.mark(c, vg.Point{X: g.x(c, r.Paper), Y: y})
		low, high, _ := reach(result.Sample{N: r.N, Mean: r.Mean, SD: r.SD})
		span(g.ours.line.Color, g.ours.line.Width, low, high)
		g.ours.mark(c, vg.Point{X: g.x(c, r.Mean), Y: y})
		c.FillText(right, vg.Point{X: c.Min.X + gapLabels - margin, Y: y + 1}, label)
		c.FillText(left, vg.Point{X: c.Max.X - g.verdicts + margin, Y: y + 1}, string(r.Verdict))
	}}
}

func (g gapChart) axis(e *config.Experiment) band {
	scale := unitScale(e.Published.Unit)
	line, style := draw.LineStyle{Color: color.Black, Width: 0.5}, aligned(legendFont, text.XCenter, text.YTop)
	return band{gapAxis, func(c draw.Canvas) {
		y := c.Max.Y - 2
		c.StrokeLine2(line, g.x(c, g.low), y, g.x(c, g.high), y)
		for _, tick := range roundTicks(scale*g.low, scale*g.high, 0) {
			x := g.x(c, tick.Value/scale)
			c.StrokeLine2(line, x, y, x, y-3)
			c.FillText(style, vg.Point{X: x, Y: y - 4}, tick.Label)
		}
		c.FillText(style, vg.Point{X: g.x(c, (g.low+g.high)/2), Y: y - 16}, measureTitle(e))
	}}
}
