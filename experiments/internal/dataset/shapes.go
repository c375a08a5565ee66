package dataset

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Shapes is the format `shapes`: generated figures among clutter.
type Shapes struct {
	Count         int `yaml:"count" check:"min=3,max=100000"`
	SceneSettings `yaml:",inline"`
	Test          float64 `yaml:"test" check:"above=0,below=1"`
}

// NewShapes returns a data set about as large as the horses.
func NewShapes() *Shapes {
	return &Shapes{Count: 400, SceneSettings: defaultSceneSettings(), Test: defaultTestShare}
}

// Kind implements config.Settings.
func (*Shapes) Kind() string { return "shapes" }

// Status implements Format.
func (*Shapes) Status(Env) fetch.Status { return fetch.Status{Present: true, Detail: "generated"} }

func (s *Shapes) scenes() int { return min(s.Count, cmp.Or(s.Limit, s.Count)) }

// Validate refuses a data set that would not fit in memory.
func (s *Shapes) Validate() error {
	const maxPixels = 1 << 28
	if s.scenes()*s.Size*s.Size > maxPixels {
		return fmt.Errorf("%d images of %d×%d are more than %d pixels; lower `count` or `size`", s.scenes(), s.Size, s.Size, maxPixels)
	}
	return nil
}

// LoadScenes implements Segmentation.
func (s *Shapes) LoadScenes(ctx context.Context, _ Env) (*Scenes, error) {
	all := make([]Scene, s.scenes())
	err := work.Each(ctx, len(all), runtime.GOMAXPROCS(0), func(i int) error {
		all[i] = drawShape(i, s.Size)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.collect(all, s.Test, result.Synthetic, "generated figures among clutter")
}

// drawShape returns the nth scene. All is drawn in integers from a constant seed,
// so every machine gets the same bits.
func drawShape(n, size int) Scene {
	const seed = 0x736861706573
	d := dice{rand.New(rand.NewPCG(seed, uint64(n)))}
	family, figure := d.figure(n)
	picture, mask := d.paintScene(figure)
	id, all := fmt.Sprintf("%05d-%s", n, family), picture.Bounds()
	return Scene{ID: id, Photo: id, Image: cutImage(picture, all, size), Mask: cutMask(mask, all, size, labelling([]int{1}, nil))}
}

// dice draws the parts of one scene.
type dice struct{ rng *rand.Rand }

func (d dice) between(low, high int) int { return low + d.rng.IntN(high-low+1) }

func (d dice) near(x, y, spread int) image.Point {
	return image.Pt(d.between(x-spread, x+spread), d.between(y-spread, y+spread))
}

type colour [3]int

func (d dice) colourNear(c colour, spread int) colour {
	for i := range c {
		c[i] += d.between(-spread, spread)
	}
	return c
}

// paintScene leaves the mask whole where bars hide the figure, and gives some
// clutter the figure's colours. Only the shape can put those pixels right.
func (d dice) paintScene(figure []stroke) (picture, mask *input.Raster) {
	picture, mask = newCanvas(3, math.MaxUint8), newCanvas(1, 1)
	ground, coat := d.colourNear(colour{105, 130, 125}, 35), d.colourNear(colour{160, 110, 85}, 35)
	stroke{radius: 2 * canvasSide}.paint(picture, ground)
	for range 14 {
		d.blob(5, 16).paint(picture, d.colourNear(ground, 35))
	}
	for range 4 {
		d.blob(4, 9).paint(picture, d.colourNear(coat, 25))
	}
	for _, s := range figure {
		s.paint(picture, d.colourNear(coat, 20))
		s.paint(mask, colour{1})
	}
	for range 2 {
		stroke{d.near(64, 64, 60), d.near(64, 64, 45), d.between(4, 8)}.paint(picture, d.colourNear(ground, 35))
	}
	d.addGrain(picture)
	return picture, mask
}

func (d dice) blob(thinnest, thickest int) stroke {
	from := d.near(64, 64, 64)
	return stroke{from, d.near(from.X, from.Y, 18), d.between(thinnest, thickest)}
}

// addGrain adds noise in squares, which shrinking does not average away.
func (d dice) addGrain(picture *input.Raster) {
	const square, across = 4, canvasSide / 4
	var grain [across * across]colour
	for i := range grain {
		grain[i] = d.colourNear(colour{}, 30)
	}
	for i, v := range picture.Pix {
		x, y := i/3%canvasSide, i/3/canvasSide
		picture.Pix[i] = level(int(v) + grain[y/square*across+x/square][i%3])
	}
}

// figure draws the nth figure. The families take turns; each has two poses and
// faces either way, so the masks have twelve modes that no mean mask fits.
func (d dice) figure(n int) (family string, strokes []stroke) {
	otherPose := d.between(0, 1) == 1
	switch n % 3 {
	case 0:
		family, strokes = "beast", d.beast(otherPose)
	case 1:
		family, strokes = "walker", d.walker(otherPose)
	default:
		family, strokes = "bird", d.bird(otherPose)
	}
	mirrored, shift := d.between(0, 1) == 1, d.near(0, 0, 3)
	for i := range strokes {
		s := &strokes[i]
		if mirrored {
			s.from.X, s.to.X = canvasSide-1-s.from.X, canvasSide-1-s.to.X
		}
		s.from, s.to = s.from.Add(shift), s.to.Add(shift)
	}
	return family, strokes
}

func (d dice) beast(grazing bool) []stroke {
	chest, rump := d.near(52, 58, 2), d.near(96, 58, 2)
	head, nose := d.near(30, 20, 3), d.near(14, 30, 3)
	if grazing {
		head, nose = d.near(20, 84, 3), d.near(16, 108, 3)
	}
	return []stroke{
		{chest, rump, d.between(15, 18)}, {chest, head, 9}, {head, nose, 8},
		{chest, d.near(50, 114, 4), 7}, {rump, d.near(104, 114, 4), 7},
	}
}

func (d dice) walker(waving bool) []stroke {
	head, chest, hip := d.near(60, 17, 2), d.near(62, 44, 2), d.near(64, 72, 2)
	front, back := d.near(26, 72, 4), d.near(100, 72, 4)
	if waving {
		front, back = d.near(22, 14, 4), d.near(108, 34, 4)
	}
	return []stroke{
		{chest, hip, d.between(13, 16)}, {head, head, 13}, {chest, front, 7}, {chest, back, 7},
		{hip, d.near(38, 116, 4), 8}, {hip, d.near(84, 116, 4), 8},
	}
}

func (d dice) bird(flying bool) []stroke {
	if flying {
		chest, belly := d.near(44, 76, 2), d.near(78, 82, 2)
		return []stroke{
			{chest, belly, d.between(13, 16)}, {chest, d.near(14, 68, 3), 8}, {belly, d.near(114, 96, 4), 7},
			{chest, d.near(54, 16, 4), 10}, {belly, d.near(98, 22, 4), 11},
		}
	}
	head, chest, belly := d.near(34, 22, 3), d.near(48, 50, 2), d.near(68, 72, 2)
	return []stroke{
		{chest, belly, d.between(20, 23)}, {head, head, 15}, {head, d.near(10, 26, 2), 5},
		{belly, d.near(112, 110, 4), 9}, {belly, d.near(56, 116, 3), 5},
	}
}

// canvasSide is the side in pixels on which a scene is drawn.
const canvasSide = 128

func newCanvas(channels int, white uint16) *input.Raster {
	return &input.Raster{
		Width: canvasSide, Height: canvasSide, Channels: channels, White: white,
		Pix: make([]uint16, canvasSide*canvasSide*channels),
	}
}

func level(v int) uint16 { return uint16(min(max(v, 0), math.MaxUint8)) }

// stroke is all that lies within radius of a line segment.
type stroke struct {
	from, to image.Point
	radius   int
}

func (s stroke) covers(p image.Point) bool {
	dot := func(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }
	line, start, end := s.to.Sub(s.from), p.Sub(s.from), p.Sub(s.to)
	switch {
	case dot(start, line) <= 0:
		return dot(start, start) <= s.radius*s.radius
	case dot(end, line) >= 0:
		return dot(end, end) <= s.radius*s.radius
	}
	cross := start.X*line.Y - start.Y*line.X
	return cross*cross <= s.radius*s.radius*dot(line, line)
}

func (s stroke) paint(canvas *input.Raster, c colour) {
	box := image.Rectangle{Min: s.from, Max: s.to}.Canon().Inset(-s.radius - 1).Intersect(canvas.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if !s.covers(image.Pt(x, y)) {
				continue
			}
			for channel := range canvas.Channels {
				canvas.Pix[(y*canvasSide+x)*canvas.Channels+channel] = level(c[channel])
			}
		}
	}
}
