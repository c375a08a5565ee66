package report

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

const examplesPerRank = 2

type prediction = owned[[]models.Mask]

// comparison holds each method's masks for the test images of one run.
type comparison struct {
	names       []string
	truth       []models.Mask
	predictions []prediction
	// Images are ranked by the gain of last over first, or by IOU if the two are one.
	first, last prediction
}

// example is a test image that is shown.
type example struct {
	rank  string
	image int
	merit float64
}

func (s subject) comparison() (c comparison, err error) {
	if c.predictions, err = gather(s, allMethods, named(result.PredictedMasks, s.Masks)); err != nil {
		return c, err
	}
	truth, err := gather(s, oneMethod, named(result.TrueMasks, s.Masks))
	if err != nil {
		return c, err
	}
	c.truth = truth[0].value
	for _, p := range c.predictions {
		if len(p.value) != len(c.truth) || p.value[0].Width != c.truth[0].Width || p.value[0].Height != c.truth[0].Height {
			return c, s.mismatch("masks of " + p.method.ID)
		}
	}
	ranked := only(c.predictions, func(p prediction) bool {
		return slices.ContainsFunc(s.Config.Published.Values, func(v config.Value) bool { return v.Method == p.method.ID })
	})
	if len(ranked) < 2 {
		ranked = c.predictions
	}
	c.first, c.last = ranked[0], ranked[len(ranked)-1]

	c.names, err = s.TestImages(s.dataset.ID, c.first.method.ID, shownRun)
	if errors.Is(err, fs.ErrNotExist) {
		c.names, err = make([]string, len(c.truth)), nil
	}
	if err == nil && len(c.names) != len(c.truth) {
		err = s.mismatch("scores of " + c.first.method.ID)
	}
	return c, err
}

func (s subject) mismatch(what string) error {
	return fmt.Errorf("the %s on %s, run %d, do not match the true masks in number or size; run the whole experiment again",
		what, s.dataset.ID, shownRun)
}

func (c comparison) byGain() bool { return c.first.method.ID != c.last.method.ID }

func (c comparison) iou(p prediction, image int) float64 {
	return models.IOU(p.value[image].Labels, c.truth[image].Labels)
}

// examples returns the best, the middle and the worst images, none of them twice.
func (c comparison) examples() []example {
	all := make([]example, len(c.truth))
	for i := range all {
		all[i] = example{image: i, merit: c.iou(c.last, i)}
		if c.byGain() {
			all[i].merit -= c.iou(c.first, i)
		}
	}
	slices.SortStableFunc(all, func(a, b example) int { return cmp.Compare(b.merit, a.merit) })
	n := len(all)
	ends := min(examplesPerRank, (n+1)/3)
	middle := min(examplesPerRank, n-2*ends)
	var chosen []example
	take := func(rank string, from, count int) {
		for _, e := range all[from : from+count] {
			e.rank = rank
			chosen = append(chosen, e)
		}
	}
	take("Best", 0, ends)
	take("Median", (n-middle)/2, middle)
	take("Worst", n-ends, ends)
	return chosen
}

const (
	exampleDots   = 128
	exampleGap    = vg.Length(3)
	exampleFont   = 6.5
	exampleMargin = vg.Length(56) // holds the row labels
	examplePitch  = (narrowWidth - exampleMargin) / (3 * examplesPerRank)
)

// agreement is how a pixel of a mask stands to the truth.
type agreement int

const (
	background agreement = iota
	found
	added
	missed
	void
)

func agreementOf(predicted, truth uint8) agreement {
	switch {
	case truth == models.Void:
		return void
	case predicted == models.Foreground && truth == models.Foreground:
		return found
	case predicted == models.Foreground:
		return added
	case truth == models.Foreground:
		return missed
	default:
		return background
	}
}

// colour is dark for all that a method calls foreground, so that its mask shows in grey too.
func (a agreement) colour() color.RGBA {
	return [...]color.RGBA{
		background: {0xf0, 0xf0, 0xf0, 0xff}, found: {0x21, 0x21, 0x21, 0xff}, added: {0xd5, 0x5e, 0x00, 0xff},
		missed: {0x8c, 0xcb, 0xf0, 0xff}, void: {0xb4, 0xb4, 0xb4, 0xff},
	}[a]
}

func maskPicture(predicted, truth models.Mask) image.Image {
	return paint(truth.Width, truth.Height, func(i int) color.RGBA { return agreementOf(predicted.Labels[i], truth.Labels[i]).colour() })
}

func (s subject) maskExamples() (drawing, error) { return s.examples(nil) }

func (s subject) photoExamples() (drawing, error) {
	photos, err := gather(s, oneMethod, s.Photos)
	if err != nil {
		return drawing{}, err
	}
	return s.examples(photos[0].value)
}

// gallery is the grid of the examples, with a column for each.
type gallery struct {
	comparison
	shown []example
	tile  vg.Point
}

func (s subject) examples(photos []image.Image) (drawing, error) {
	c, err := s.comparison()
	if err != nil {
		return drawing{}, err
	}
	if photos != nil && len(photos) != len(c.truth) {
		return drawing{}, s.mismatch("photographs")
	}
	g := gallery{c, c.examples(), tileSize(c.truth[0].Width, c.truth[0].Height, exampleDots)}
	order := "the IOU of " + plain(c.last.method.Label)
	if c.byGain() {
		order = fmt.Sprintf("the gain in IOU of %s over %s", plain(c.last.method.Label), plain(c.first.method.Label))
	}
	bands := []band{g.header()}
	if photos != nil {
		bands = append(bands, g.row("Image", func(i int) (image.Image, string) { return photos[i], "" }))
	}
	bands = append(bands, g.row("Truth", func(i int) (image.Image, string) { return maskPicture(c.truth[i], c.truth[i]), "" }))
	for _, p := range c.predictions {
		bands = append(bands, g.row(plain(p.method.Label), func(i int) (image.Image, string) {
			return maskPicture(p.value[i], c.truth[i]), fmt.Sprintf("%.3f", c.iou(p, i))
		}))
	}
	caption := fmt.Sprintf("Chosen from %d by %s. Under each mask is its IOU.", len(c.truth), order)
	return stack(narrowWidth, s.heading("Test images of"), caption, append(bands, spacer(), g.key())...), nil
}

// centre is the middle of a column.
func (gallery) centre(c draw.Canvas, column int) vg.Length {
	return c.Min.X + exampleMargin + (vg.Length(column)+0.5)*examplePitch
}

func (g gallery) header() band {
	style := aligned(exampleFont, text.XCenter, text.YBottom)
	var labels []string
	for _, e := range g.shown {
		label := e.rank
		if g.byGain() {
			label += strings.Replace(fmt.Sprintf("\n%+.3f", e.merit), "-", "−", 1)
		}
		labels = append(labels, label+"\n"+tail(plain(g.names[e.image]), style, examplePitch-1))
	}
	return band{style.Height(labels[0]) + 2*exampleGap, func(c draw.Canvas) {
		for i, label := range labels {
			c.FillText(style, vg.Point{X: g.centre(c, i), Y: c.Min.Y + exampleGap}, label)
		}
	}}
}

// row has a picture of each example, perhaps with a caption.
func (g gallery) row(label string, of func(image int) (image.Image, string)) band {
	side, below := aligned(exampleFont, text.XLeft, text.YCenter), aligned(exampleFont, text.XCenter, text.YTop)
	label = boxed(label, side, exampleMargin-exampleGap)
	return band{max(g.tile.Y+exampleFont+exampleGap, side.Height(label)), func(c draw.Canvas) {
		c.FillText(side, vg.Point{X: c.Min.X, Y: c.Max.Y - max(g.tile.Y, side.Height(label))/2}, label)
		for i, e := range g.shown {
			picture, caption := of(e.image)
			hang(c, vg.Point{X: g.centre(c, i) - g.tile.X/2, Y: c.Max.Y}, g.tile, picture)
			c.FillText(below, vg.Point{X: g.centre(c, i), Y: c.Max.Y - g.tile.Y - 0.5}, caption)
		}
	}}
}

// key explains the colours, and void only if an example has some.
func (g gallery) key() band {
	meanings := []string{"foreground", "wrongly foreground", "missed foreground"}
	if slices.ContainsFunc(g.shown, func(e example) bool { return slices.Contains(g.truth[e.image].Labels, models.Void) }) {
		meanings = append(meanings, "void")
	}
	style := aligned(captionFont, text.XLeft, text.YCenter)
	return band{captionFont, func(c draw.Canvas) {
		x := c.Min.X
		for i, meaning := range meanings {
			swatch := paint(1, 1, func(int) color.RGBA { return (found + agreement(i)).colour() })
			hang(c, vg.Point{X: x, Y: c.Max.Y}, vg.Point{X: captionFont, Y: captionFont}, swatch)
			x += captionFont + exampleGap
			c.FillText(style, vg.Point{X: x, Y: c.Center().Y + 1}, meaning)
			x += style.Width(meaning) + 3*exampleGap
		}
	}}
}
