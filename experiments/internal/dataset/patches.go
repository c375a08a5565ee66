package dataset

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Patches is the format `patches`: pairs of grey patches from one photograph of a horse.
// A pair counts as matched if a shift links its patches, and as mismatched if a turn does.
type Patches struct {
	Size int `yaml:"size" check:"min=4,max=20"`
	// A shift, in pixels, and a turn, in degrees, are from a quarter of these up to them.
	MaxShift float64 `yaml:"max_shift" check:"above=0,max=8"`
	MaxTurn  float64 `yaml:"max_turn" check:"above=0,max=180"`
	// Noise is the standard deviation of what is added to a patch, whose own is 1.
	Noise float64 `yaml:"noise" check:"min=0,max=100"`
	Pairs Counts  `yaml:"pairs"`
}

// NewPatches returns patches of the size of Figure 2's. A turn moves their pixels about as far as a shift.
func NewPatches() *Patches {
	return &Patches{Size: 13, MaxShift: 4, MaxTurn: 60, Pairs: Counts{Train: 20_000, Validation: 2_000, Test: 10_000}}
}

// Kind implements config.Settings.
func (*Patches) Kind() string { return "patches" }

// Status implements Format.
func (*Patches) Status(env Env) fetch.Status { return NewHorse().Status(env) }

// Validate checks the rule that spans keys.
func (p *Patches) Validate() error { return checkGenerated(p.Pairs.total(), p.Size) }

// To change the seed is to change every result on patches.
const patchesSeed = 2010

// Load implements Verification. Each split has photographs of its own.
func (p *Patches) Load(ctx context.Context, env Env) (*Collection, error) {
	horses, err := NewHorse().LoadScenes(ctx, env)
	if err != nil {
		return nil, err
	}
	photos, err := splitPhotos(horses)
	if err != nil {
		return nil, err
	}
	n := 2 * p.Pairs.total()
	c := &Collection{
		Origin: result.Synthetic, Layout: Layout{Inputs: p.Size * p.Size}, Division: &SplitRule{},
		Samples: models.NewMatrix(n, p.Size*p.Size), IDs: make([]string, 0, n), Classes: make([]int, n),
		Note: fmt.Sprintf("shifted (matched) or turned (mismatched) patches of %d×%[1]d with noise %g, from %d / %d / %d photographs of horses",
			p.Size, p.Noise, len(photos[0]), len(photos[1]), len(photos[2])),
	}
	for k, count := range []int{p.Pairs.Train, p.Pairs.Validation, p.Pairs.Test} {
		part, rng := TrainPart+Part(k), rand.New(rand.NewPCG(patchesSeed, uint64(k)))
		noise := dense.NewNoise(rng)
		for i, place := range rng.Perm(count) {
			pair := ListedPair{Pair: models.Pair{Left: len(c.IDs), Right: len(c.IDs) + 1}, Class: place % 2}
			both := c.Samples.Slice(pair.Left, pair.Right+1)
			p.cut(both, photos[k][rng.IntN(len(photos[k]))], pair.Class, rng)
			noise.AddNormal(both.Data, float32(p.Noise))
			c.IDs = append(c.IDs, fmt.Sprintf("%s-%d-a", part, i), fmt.Sprintf("%s-%d-b", part, i))
			c.Division.Listed = append(c.Division.Listed, AssignedPair{pair, part})
			c.Division.Parts = append(c.Division.Parts, part, part)
		}
	}
	c.Checksum = c.digest()
	return c, ctx.Err()
}

// splitPhotos returns grey pictures for training, validation and testing. A fixed test set stays one.
func splitPhotos(s *Scenes) (photos [3][]models.Matrix, err error) {
	order, free := rand.New(rand.NewPCG(patchesSeed, 3)).Perm(len(s.All)), 0
	for place, i := range order {
		image, split := s.All[i].Image, 2
		if !s.All[i].Test && float64(place) >= s.TestShare*float64(len(order)) {
			if split = 0; free%5 == 0 {
				split = 1
			}
			free++
		}
		grey := models.NewMatrix(image.Height, image.Width)
		for j := range grey.Data {
			grey.Data[j] = image.RGB[3*j] + image.RGB[3*j+1] + image.RGB[3*j+2]
		}
		photos[split] = append(photos[split], grey)
	}
	if min(len(photos[0]), len(photos[1]), len(photos[2])) == 0 {
		err = fault("", "add images", "training, validation and testing need a photograph each, and there are %d horses", len(s.All))
	}
	return photos, err
}

// cut fills the two rows of pair. The places and angles of each patch are spread
// alike in both classes, so that neither tells the class by itself.
func (p *Patches) cut(pair, photo models.Matrix, class int, rng *rand.Rand) {
	between := func(low, high float64) float64 { return low + float64((high-low)*rng.Float64()) }
	margin := min(0.7*float64(p.Size), float64(photo.Cols-1)/2)
	x, y, angle := between(margin, float64(photo.Cols-1)-margin), between(margin, float64(photo.Rows-1)-margin), between(0, 2*math.Pi)
	half := between(0.25, 1) / 2
	sin, cos := portable.Sincos(between(0, 2*math.Pi))
	dx, dy := float64(half*p.MaxShift*cos), float64(half*p.MaxShift*sin)
	if class == models.Matched {
		p.sample(pair.Row(0), photo, x-dx, y-dy, angle)
		p.sample(pair.Row(1), photo, x+dx, y+dy, angle)
		return
	}
	turn := float64(half * p.MaxTurn * math.Pi / 180 * float64(1-2*rng.IntN(2)))
	p.sample(pair.Row(0), photo, x+dx, y+dy, angle-turn)
	p.sample(pair.Row(1), photo, x+dx, y+dy, angle+turn)
}

// sample gives a patch a mean of 0 and, unless it is nearly flat, a variance of 1.
func (p *Patches) sample(patch []float32, photo models.Matrix, centreX, centreY, angle float64) {
	sin, cos := portable.Sincos(angle)
	x, y, half := make([]float32, p.Size), make([]float32, p.Size), float64(float64(p.Size-1)/2)
	for i := range x {
		across := float64(i) - half
		x[i], y[i] = float32(centreX+float64(across*cos)+float64(half*sin)), float32(centreY+float64(across*sin)-float64(half*cos))
	}
	dense.Sample(models.Matrix{Rows: p.Size, Cols: p.Size, Data: patch}, photo, x, y, float32(-sin), float32(cos))
	n := float32(len(patch))
	dense.Affine(patch, 1, patch, -dense.Sum(patch)/n)
	dense.Scale(patch, float32(1/math.Sqrt(float64(dense.Dot(patch, patch)/n)+1e-4)), patch)
}
