package method

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

// mostImageSize is the bound on the cells, rings, turns and directions of a step.
const mostImageSize = 64

// frameOf returns the frame of an image of so many pixels. A width of 0 stands
// for a square.
func frameOf(pixels, width int) (features.Frame, error) {
	if width == 0 {
		if width = int(math.Sqrt(float64(pixels))); width*width != pixels {
			return features.Frame{}, fmt.Errorf("a sample has %d values, which make no square grey image; use grey images, put this step first, and give their width if they are not square", pixels)
		}
	}
	if width < 1 || pixels%width != 0 {
		return features.Frame{}, fmt.Errorf("a sample has %d values, which make no grey image of width %d; correct the width, and put this step first", pixels, width)
	}
	return features.Frame{Width: width, Height: pixels / width}, nil
}

type gradientsStep struct {
	Width      int `yaml:"width" check:"min=0"`
	Cells      int `yaml:"cells" check:"min=1,max=64"`
	Directions int `yaml:"directions" check:"min=2,max=64"`
}

func newGradients() config.Settings { return &gradientsStep{Cells: 7, Directions: 8} }

func (*gradientsStep) Kind() string { return "gradients" }

func (s *gradientsStep) size(_, _ float64) (outputs, values float64) {
	return float64(s.Cells * s.Cells * s.Directions), 0
}

func (s *gradientsStep) fitStep(_ context.Context, train func() models.Labelled, _ *rand.Rand) (features.Step, error) {
	frame, err := frameOf(train().Samples.Cols, s.Width)
	if err != nil {
		return nil, err
	}
	g := features.Gradients{Frame: frame, Cells: s.Cells, Directions: s.Directions}
	return g, g.Check()
}

type turnedRBFStep struct {
	Width      int     `yaml:"width" check:"min=0"`
	Turns      int     `yaml:"turns" check:"min=2,max=64"`
	Rings      int     `yaml:"rings" check:"min=1,max=64"`
	Directions int     `yaml:"directions" check:"min=2,max=64"`
	PCA        pcaStep `yaml:",inline"`
	RBF        rbfStep `yaml:",inline"`
}

func newTurnedRBF() config.Settings {
	return &turnedRBFStep{
		Turns: 16, Rings: 4, Directions: 8,
		PCA: pcaStep{Dims: 64, Whiten: 0.125}, RBF: rbfStep{Centres: 1000, Sharpness: 5, Iterations: 3},
	}
}

func (*turnedRBFStep) Kind() string { return "turned_rbf" }

func (s *turnedRBFStep) Validate() error {
	if s.Turns%s.Directions != 0 {
		return fmt.Errorf("turns is %d; it must be a multiple of directions, which is %d", s.Turns, s.Directions)
	}
	return nil
}

// size counts what fitting holds: the descriptions of so many images, their
// scatter matrix and, for k-means, the components of every turn.
func (s *turnedRBFStep) size(images, _ float64) (outputs, values float64) {
	described := float64(s.Turns * s.Rings * s.Directions)
	side := min(images, described)
	values = float64(images*described) + float64(side*side)
	if s.RBF.Iterations > 0 {
		values += float64(images * float64(s.Turns) * min(side, float64(s.PCA.Dims)))
	}
	return min(images, float64(s.RBF.Centres)), values
}

func (s *turnedRBFStep) fitStep(ctx context.Context, train func() models.Labelled, rng *rand.Rand) (features.Step, error) {
	images := train().Samples
	frame, err := frameOf(images.Cols, s.Width)
	if err != nil {
		return nil, err
	}
	return features.FitTurnedRBF(ctx, images, features.TurnedRBFOptions{
		Polar: features.Polar{Frame: frame, Sectors: s.Turns, Rings: s.Rings, Directions: s.Directions},
		PCA:   features.PCAOptions(s.PCA), RBF: features.RBFOptions(s.RBF),
	}, rng)
}
