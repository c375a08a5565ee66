package dataset

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/models"
)

// Relation is how the second image of a pair of dots comes from the first.
type Relation string

// The relations.
const (
	Unrelated   Relation = "random"
	Translation Relation = "translation"
	Rotation    Relation = "rotation"
)

// maxGeneratedBytes turns a slip in the counts into an error, not a crash.
const maxGeneratedBytes = 8 << 30

// Dots is the format `dots`: the random-dot pairs of the CHBM paper's §5.1.
type Dots struct {
	Classes  []Relation `yaml:"classes" check:"oneof=random translation rotation"`
	Size     int        `yaml:"size" check:"min=8,max=64"`
	Density  float64    `yaml:"density" check:"above=0,below=1"`
	MaxShift int        `yaml:"max_shift" check:"min=0"`
	// Standardize gives pixels mean 0 and variance 1, in place of the values 0 and 1.
	Standardize bool `yaml:"standardize"`
	// Pairs counts the pairs of each class.
	Pairs Counts `yaml:"pairs"`
}

// NewDots returns the paper's translated and random pairs.
func NewDots() *Dots {
	return &Dots{
		Classes: []Relation{Unrelated, Translation}, Size: 13, Density: 0.1, MaxShift: 3, Standardize: true,
		Pairs: Counts{Train: 10_000, Validation: 2_000, Test: 5_000},
	}
}

// Kind implements config.Settings.
func (*Dots) Kind() string { return "dots" }

// Task keeps the format out of other tasks.
func (*Dots) Task() config.Task { return config.Filters }

// Status implements Format.
func (*Dots) Status(Env) fetch.Status {
	return fetch.Status{Present: true, Detail: "generated from the seed"}
}

// Validate checks the rules that span keys.
func (d *Dots) Validate() error {
	distinct := slices.Compact(slices.Sorted(slices.Values(d.Classes)))
	switch {
	case len(d.Classes) < 2 || len(distinct) < len(d.Classes):
		return errors.New("classes must name two or three of random, translation and rotation, each once")
	case d.MaxShift > (d.Size-1)/2:
		return fmt.Errorf("shifts wrap around, so at size %d max_shift must be at most %d", d.Size, (d.Size-1)/2)
	}
	return checkGenerated(d.Pairs.total()*len(d.Classes), d.Size)
}

// checkGenerated refuses more pairs of square images than memory is likely to hold.
func checkGenerated(pairs, side int) error {
	if bytes := float64(pairs) * float64(2*side*side*4); bytes > maxGeneratedBytes {
		return fmt.Errorf("these pairs would take %.1f GiB, and the limit is %d: lower pairs or size", bytes/(1<<30), maxGeneratedBytes>>30)
	}
	return nil
}

// Note says in a few words how the data is made.
func (d *Dots) Note() string {
	return fmt.Sprintf("%d×%d random dots, %d training pairs in each of %d classes", d.Size, d.Size, d.Pairs.Train, len(d.Classes))
}

// LayOut lists so many pairs of each class, on images of their own, with no samples yet.
func (d *Dots) LayOut(perClass int) models.Labelled {
	var out models.Labelled
	for i := range perClass * len(d.Classes) {
		out.Index = append(out.Index, models.Pair{Left: 2 * i, Right: 2*i + 1})
		out.Class = append(out.Class, i%len(d.Classes))
	}
	return out
}

// Generate draws the samples for pairs that LayOut listed.
func (d *Dots) Generate(ctx context.Context, pairs models.Labelled, rng *rand.Rand) (models.Matrix, error) {
	samples := models.NewMatrix(2*len(pairs.Index), d.Size*d.Size)
	p := d.newSprinkler(rng)
	for i, pair := range pairs.Index {
		if err := ctx.Err(); err != nil {
			return models.Matrix{}, err
		}
		x, y := samples.Row(pair.Left), samples.Row(pair.Right)
		p.fill(x)
		switch d.Classes[pairs.Class[i]] {
		case Unrelated:
			p.fill(y)
		case Translation:
			p.shift(y, x, rng.IntN(2*d.MaxShift+1)-d.MaxShift, rng.IntN(2*d.MaxShift+1)-d.MaxShift)
		case Rotation:
			p.rotate(y, x, drawTurns(1, rng)[0])
		}
	}
	return samples, nil
}

// sprinkler draws and moves the dots of square images.
type sprinkler struct {
	side         int
	density      float64
	black, white float32
	rng          *rand.Rand
}

func (d *Dots) newSprinkler(rng *rand.Rand) sprinkler {
	p := sprinkler{side: d.Size, density: d.Density, white: 1, rng: rng}
	if d.Standardize {
		odds := math.Sqrt(d.Density / (1 - d.Density))
		p.black, p.white = float32(-odds), float32(1/odds)
	}
	return p
}

func (p sprinkler) pixel() float32 {
	if p.rng.Float64() < p.density {
		return p.white
	}
	return p.black
}

func (p sprinkler) fill(image []float32) {
	for i := range image {
		image[i] = p.pixel()
	}
}

// shift moves src down and to the right, wrapping around the edges.
func (p sprinkler) shift(dst, src []float32, down, right int) {
	for i, v := range src {
		dst[(i/p.side+down+p.side)%p.side*p.side+(i%p.side+right+p.side)%p.side] = v
	}
}

// rotate turns src anticlockwise about its centre. It takes the nearest pixel,
// and fresh dots from beyond the edges: grey pixels or dark corners would give
// the class away without a look at the first image.
func (p sprinkler) rotate(dst, src []float32, t turn) {
	side := int64(p.side)
	for i := range dst {
		// Twice the offset from the centre is a whole number.
		dx, dy := 2*(int64(i)%side)+1-side, 2*(int64(i)/side)+1-side
		col := (side*fixedOne + t.cos*dx - t.sin*dy) >> (fractionBits + 1)
		row := (side*fixedOne + t.sin*dx + t.cos*dy) >> (fractionBits + 1)
		if min(row, col) < 0 || max(row, col) >= side {
			dst[i] = p.pixel()
		} else {
			dst[i] = src[row*side+col]
		}
	}
}
