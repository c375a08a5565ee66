package report

import (
	"io/fs"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	trendHeight = 2.3 * vg.Inch
	trendCap    = 1.5 // half the width of a bar's end, in points
)

// Trend is a line chart of a metric against a setting, in one panel or several.
type Trend struct {
	Name             string // of its files, without the extension
	Heading, Caption string
	Panels           []TrendPanel
	// Across is the number of panels in a row; 0 means 1.
	Across int
	// SharedY gives the panels of a row one scale.
	SharedY bool
}

// TrendPanel is one pair of axes.
type TrendPanel struct {
	Title, XLabel, YLabel string
	// Settings label the x axis. If all are numbers they stand in order, on a
	// logarithmic scale if that spreads them better. Otherwise they are
	// categories, which no line joins.
	Settings []string
	Series   []TrendSeries
}

// TrendSeries is one line. Those of one label look alike in every panel.
type TrendSeries struct {
	Label string
	Model string // whose colour it has, if any
	// Points go with the panel's Settings. One with N = 0 is a gap, and one
	// with N = 1 has no bar.
	Points []result.Sample
	// Flat makes the first point a reference line across the panel.
	Flat bool
}

// Write saves the chart in dir, as PNG, SVG and PDF.
func (t Trend) Write(dir string) error { return t.drawing().write(dir, t.Name) }

func (t Trend) drawing() drawing {
	across := max(1, min(len(t.Panels), t.Across))
	width := max(vg.Length(across)*panelWidth, narrowWidth)
	var bands []band
	pens := t.pens()
	for row := range slices.Chunk(t.Panels, across) {
		bands = append(bands, spacer(), t.row(row, across, width, pens))
	}
	return stack(width, t.Heading, t.Caption, append(bands, legend(pens, width))...)
}

// pens has one for each label. A label that is only ever flat gets no marker.
func (t Trend) pens() []pen {
	var lines []config.Method
	marked := map[string]bool{}
	for _, p := range t.Panels {
		for _, s := range p.Series {
			lines = append(lines, config.Method{Label: s.Label, Model: s.Model})
			marked[plain(s.Label)] = marked[plain(s.Label)] || !s.Flat
		}
	}
	pens := pensByLabel(lines)
	for i, p := range pens {
		if !marked[p.label] {
			pens[i].marker = marker{corners: 1, filled: true}
		}
	}
	return pens
}

func (t Trend) row(panels []TrendPanel, across int, width vg.Length, pens []pen) band {
	style := aligned(legendFont, text.XCenter, text.YTop)
	titles := make([]string, len(panels))
	for i, p := range panels {
		titles[i] = p.Title
	}
	titleHeight := wrapAll(titles, style, width/vg.Length(across)-8*margin)
	return band{titleHeight + trendHeight, func(c draw.Canvas) {
		for i, p := range panels {
			scaled := panels[i : i+1]
			if t.SharedY {
				scaled = panels
			}
			tile := draw.Tiles{Cols: across, Rows: 1}.At(c, i, 0)
			area := draw.Crop(tile, 0, -margin, margin, -titleHeight-3)
			axes := trendPlot{p, newSettingAxis(p.Settings), pens}.axes(scaled, area.Size().X-6*margin)
			drawPanel(area, axes, tile.Max.Y, style, titles[i])
		}
	}}
}

// reach returns the ends of a point's bar, and whether the point can be drawn.
func reach(s result.Sample) (low, high float64, ok bool) {
	low, high = s.Mean, s.Mean
	if s.N > 1 && s.SD <= math.MaxFloat32 {
		low, high = s.Mean-s.SD, s.Mean+s.SD
	}
	return low, high, s.N > 0 && math.Abs(s.Mean) <= math.MaxFloat32
}

func trendRange(panels []TrendPanel) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range panels {
		for _, s := range p.Series {
			for _, point := range s.Points {
				if from, to, ok := reach(point); ok {
					low, high = min(low, from), max(high, to)
				}
			}
		}
	}
	if low > high {
		return 0, 1
	}
	return padded(low, high)
}

// trendPlot is a panel that is ready to draw.
type trendPlot struct {
	TrendPanel
	axis settingAxis
	pens []pen
}

// axes span the points of the scaled panels, and are about width wide.
func (p trendPlot) axes(scaled []TrendPanel, width vg.Length) *plot.Plot {
	label := p.XLabel
	if p.axis.logarithmic {
		label += " (log scale)"
	}
	axes := newPlot(wrapLettering(label, lettering(legendFont), width), p.YLabel, legendFont)
	ticks, crowded := p.axis.ticks(width)
	axes.X.Min, axes.X.Max, axes.X.Tick.Marker = 0, 1, ticks
	if names := &axes.X.Tick.Label; crowded {
		names.Rotation, names.XAlign, names.YAlign = math.Pi/6, text.XRight, text.YTop
	}
	axes.Y.Min, axes.Y.Max = trendRange(scaled)
	axes.Y.Tick.Marker = roundTicks(axes.Y.Min, axes.Y.Max, 0)
	axes.Add(faintGrid(), p)
	return axes
}

// Plot draws the reference lines, and the other series over them.
func (p trendPlot) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	var varying []TrendSeries
	for _, s := range p.Series {
		if !s.Flat {
			varying = append(varying, s)
		} else if len(s.Points) > 0 {
			if _, _, ok := reach(s.Points[0]); ok {
				c.StrokeLine2(p.pens[penFor(p.pens, s.Label)].line, x(0), y(s.Points[0].Mean), x(1), y(s.Points[0].Mean))
			}
		}
	}
	// Series stand a little apart, so that one bar does not hide another.
	step := vg.Length(1.5)
	if p.axis.categorical {
		step = 8
	}
	step = min(step, 0.6*(x(p.axis.closest())-x(0))/vg.Length(max(len(varying), 1)))
	for i, s := range varying {
		shift := step * (vg.Length(i) - vg.Length(len(varying)-1)/2)
		p.drawSeries(c, s, func(at float64) vg.Length { return x(at) + shift }, y)
	}
	if at := p.axis.broken; at > 0 {
		for _, dx := range []vg.Length{-1.2, 1.2} {
			c.StrokeLine2(axes.X.LineStyle, x(at)+dx-1.2, c.Min.Y-3, x(at)+dx+1.2, c.Min.Y+3)
		}
	}
}

func (p trendPlot) drawSeries(c draw.Canvas, s TrendSeries, x, y func(float64) vg.Length) {
	pen := p.pens[penFor(p.pens, s.Label)]
	bar := draw.LineStyle{Color: pen.line.Color, Width: 0.6}
	stretches := p.stretches(s)
	for _, stretch := range stretches {
		var line []vg.Point
		for _, stop := range stretch {
			at := x(stop.at)
			line = append(line, vg.Point{X: at, Y: y(s.Points[stop.index].Mean)})
			if low, high, _ := reach(s.Points[stop.index]); low < high {
				c.StrokeLine2(bar, at, y(low), at, y(high))
				c.StrokeLine2(bar, at-trendCap, y(low), at+trendCap, y(low))
				c.StrokeLine2(bar, at-trendCap, y(high), at+trendCap, y(high))
			}
		}
		if len(line) > 1 {
			c.StrokeLines(pen.line, line)
		}
		for _, point := range line {
			pen.mark(c, point)
		}
	}
}

// stretches groups the points that a line joins, from left to right.
func (p trendPlot) stretches(s TrendSeries) [][]stop {
	var all [][]stop
	joined := false
	for _, at := range p.axis.stops {
		ok := at.index < len(s.Points)
		if ok {
			_, _, ok = reach(s.Points[at.index])
		}
		switch {
		case ok && joined:
			all[len(all)-1] = append(all[len(all)-1], at)
		case ok:
			all = append(all, []stop{at})
		}
		joined = ok && !p.axis.categorical
	}
	return all
}

// plotFigures has the config's plots, of which those with a point to show are drawn.
func plotFigures(f *result.Folder) (figures []figure) {
	for _, p := range f.Config.Plots {
		figures = append(figures, figure{name: "plot-" + p.ID, alt: plain(p.Title), layout: func() (drawing, error) {
			if t := trendOf(f, p); len(t.Panels) > 0 {
				return t.drawing(), nil
			}
			return drawing{}, fs.ErrNotExist
		}})
	}
	return figures
}

func trendOf(f *result.Folder, p config.Plot) Trend {
	t := Trend{Heading: plain(p.Title), Caption: measureLine(f)}
	for _, d := range f.Config.Datasets {
		if panel, ok := (subject{f, d}).plotPanel(p); ok {
			t.Panels = append(t.Panels, panel)
		}
	}
	for _, axis := range p.Along {
		if panel, ok := panelAlong(f, axis); ok {
			t.Panels = append(t.Panels, panel)
		}
	}
	return t
}

// panelAlong has a line for each method that runs on some of the data sets.
func panelAlong(f *result.Folder, axis config.Series) (panel TrendPanel, anyPoint bool) {
	panel = TrendPanel{XLabel: plain(axis.Label), YLabel: measureTitle(f.Config)}
	for _, point := range axis.Points {
		panel.Settings = append(panel.Settings, point.X)
	}
	for _, m := range f.Config.Methods {
		if !slices.ContainsFunc(axis.IDs(), m.Covers) {
			continue
		}
		line := TrendSeries{Label: m.Label, Model: m.Model}
		for _, point := range axis.Points {
			sample := subject{f, config.Dataset{ID: point.ID}}.plotted(m.ID)
			line.Points, anyPoint = append(line.Points, sample), anyPoint || sample.N > 0
		}
		panel.Series = append(panel.Series, line)
	}
	return panel, anyPoint
}

// plotPanel has the series whose methods all run on the data set.
func (s subject) plotPanel(p config.Plot) (panel TrendPanel, anyPoint bool) {
	panel = TrendPanel{Title: s.title(), XLabel: plain(p.XLabel), YLabel: measureTitle(s.Config)}
	for _, series := range p.Series {
		if s.Config.Absent(s.dataset.ID, series.IDs()...) != "" {
			continue
		}
		first := slices.IndexFunc(s.Config.Methods, func(m config.Method) bool { return m.ID == series.Points[0].ID })
		line := TrendSeries{Label: series.Label, Model: s.Config.Methods[first].Model}
		for _, point := range series.Points {
			if !slices.Contains(panel.Settings, point.X) {
				panel.Settings = append(panel.Settings, point.X)
			}
			line.Points = append(line.Points, make([]result.Sample, len(panel.Settings)-len(line.Points))...)
			sample := s.plotted(point.ID)
			line.Points[slices.Index(panel.Settings, point.X)], anyPoint = sample, anyPoint || sample.N > 0
		}
		panel.Series = append(panel.Series, line)
	}
	for _, m := range s.Config.Methods {
		if sample := s.plotted(m.ID); slices.Contains(p.References, m.ID) && sample.N > 0 {
			panel.Series = append(panel.Series, TrendSeries{Label: m.Label, Model: m.Model, Points: []result.Sample{sample}, Flat: true})
		}
	}
	return panel, anyPoint
}

// plotted leaves a gap for a cell with a failed run: the survivors are no fair sample.
func (s subject) plotted(method string) result.Sample {
	r, ok := s.Main(s.dataset.ID, method)
	if !ok || r.Verdict == result.Failed {
		return result.Sample{}
	}
	scale := unitScale(s.Config.Published.Unit)
	return result.Sample{N: r.N, Mean: scale * r.Mean, SD: scale * r.SD}
}
