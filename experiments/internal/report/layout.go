package report

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths are in points.
const (
	margin      = vg.Length(6)
	headingFont = 9
	captionFont = 7
)

// narrowWidth is that of every figure on a page. It suits a phone, and a column of a paper.
const narrowWidth = 3.9 * vg.Inch

// band is a part of a figure that spans its width.
type band struct {
	height vg.Length
	draw   func(draw.Canvas)
}

// stack puts bands below a heading and its caption, with a margin all round.
func stack(width vg.Length, heading, caption string, bands ...band) drawing {
	bands = append([]band{textBand(heading, headingFont, width), textBand(caption, captionFont, width)}, bands...)
	height := 2 * margin
	for _, b := range bands {
		height += b.height
	}
	whole := func(l vg.Length) vg.Length { return vg.Length(math.Ceil(float64(l))) }
	return drawing{whole(width + 2*margin), whole(height), func(c draw.Canvas) {
		c = draw.Crop(c, margin, -margin, margin, -margin)
		for _, b := range bands {
			c.Min.Y = c.Max.Y - b.height
			b.draw(c)
			c.Max.Y = c.Min.Y
		}
	}}
}

// textBand is a paragraph, flush left.
func textBand(s string, size, width vg.Length) band {
	style := aligned(size, text.XLeft, text.YTop)
	s = wrapLettering(s, style, width)
	return band{style.Height(s) + size/2, func(c draw.Canvas) { c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, s) }}
}

func spacer() band { return band{margin / 2, func(draw.Canvas) {}} }

// tileSize is about so many dots along the longer side, with a whole number of
// dots for each pixel where the picture is small enough.
func tileSize(width, height, dots int) vg.Point {
	scale := float64(dots) / float64(max(width, height))
	if scale > 2 {
		scale = math.Floor(scale)
	}
	return vg.Point{X: vg.Length(width), Y: vg.Length(height)}.Scale(vg.Length(scale) * dot)
}

// hang draws a picture below and to the right of a corner.
func hang(c draw.Canvas, corner, size vg.Point, picture image.Image) {
	c.DrawImage(vg.Rectangle{Min: vg.Point{X: corner.X, Y: corner.Y - size.Y}, Max: vg.Point{X: corner.X + size.X, Y: corner.Y}}, picture)
}

// paint makes a picture from the colour of each pixel, counted row by row.
func paint(width, height int, colour func(pixel int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetRGBA(i%width, i/width, colour(i))
	}
	return picture
}

// lettering is the text style of all figures, at a size in points.
func lettering(size vg.Length) text.Style {
	return text.Style{
		Color:   color.Black,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: plot.DefaultTextHandler,
	}
}

func aligned(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	style := lettering(size)
	style.XAlign, style.YAlign = x, y
	return style
}

func wrapLettering(s string, style text.Style, width vg.Length) string {
	return wrap(s, func(line string) bool { return style.Width(line) <= width })
}

// boxed wraps a label, and shortens any word that is still too wide.
func boxed(label string, style text.Style, width vg.Length) string {
	lines := strings.Split(wrapLettering(label, style, width), "\n")
	for i, line := range lines {
		lines[i] = tail(line, style, width)
	}
	return strings.Join(lines, "\n")
}

// tail shortens a name from the front, as names tend to differ at the end.
func tail(name string, style text.Style, width vg.Length) string {
	for rest := []rune(name); len(rest) > 0 && style.Width(name) > width; {
		rest = rest[1:]
		name = "…" + string(rest)
	}
	return name
}

// wrap breaks text between words into lines that fit. A longer word, such as an
// address to copy, stays whole.
func wrap(s string, fits func(line string) bool) string {
	var lines []string
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+" "+word) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

// newPlot returns empty axes in the figures' lettering.
func newPlot(xLabel, yLabel string, labelSize vg.Length) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = lettering(labelSize).Font
		axis.Label.Padding = 3
		axis.Tick.Label.Font = lettering(8).Font
		axis.Tick.Length = 4
		axis.Padding = 0
	}
	return p
}

// wrapAll wraps each text in place, and returns the height of the tallest.
func wrapAll(texts []string, style text.Style, width vg.Length) (height vg.Length) {
	for i := range texts {
		texts[i] = wrapLettering(texts[i], style, width)
		height = max(height, style.Height(texts[i]))
	}
	return height
}

func lettered(i int, title string) string { return fmt.Sprintf("(%c) %s", 'a'+i%26, title) }

// drawPanel draws the axes in area, and hangs a title from top, centred on their data.
func drawPanel(area draw.Canvas, axes *plot.Plot, top vg.Length, style text.Style, title string) {
	axes.Draw(area)
	inner := axes.DataCanvas(area)
	area.FillText(style, vg.Point{X: inner.Center().X, Y: top}, title)
}

// evenTicks labels the multiples of step/per up to last/per.
func evenTicks(last, step, per int, format string) (ticks plot.ConstantTicks) {
	for i := 0; i <= last; i += step {
		at := float64(i) / float64(per)
		ticks = append(ticks, plot.Tick{Value: at, Label: fmt.Sprintf(format, at)})
	}
	return ticks
}

func faintGrid() *plotter.Grid {
	faint := draw.LineStyle{Color: color.Gray{Y: 0xe0}, Width: 0.4}
	return &plotter.Grid{Vertical: faint, Horizontal: faint}
}

// roundTicks labels the multiples of 1, 2 or 5 times a power of ten, at most
// seven of them and no closer than finest. The library's own are often too
// few to read a value from.
func roundTicks(low, high, finest float64) plot.ConstantTicks {
	least := max((high-low)/6.5, finest)
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= least {
			step = multiple * power
		}
	}
	var ticks plot.ConstantTicks
	for i := int(math.Ceil(low / step)); float64(i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: strconv.FormatFloat(float64(i)*step, 'g', 6, 64)})
	}
	return ticks
}

// padded widens a range a little, and so that it is never empty.
func padded(low, high float64) (float64, float64) {
	pad := max(0.05*(high-low), 1e-3*math.Abs(high), 1e-6)
	return low - pad, high + pad
}
