package method

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
)

// Segmenter is a method that learns to mark the foreground of an image.
type Segmenter interface {
	config.Settings
	// Plan names the method's stages, and computes nothing.
	Plan(*Stages) Fitting
}

// Fitting is the training of a Segmenter on one run.
type Fitting struct {
	// Needs are the stages that Fit reads, each after those that it reads itself.
	Needs []work.Node
	Fit   func(context.Context, Session) (Labeller, error)
}

// Labeller is a trained Segmenter. It is safe to use from many goroutines.
type Labeller interface {
	// Label segments an image of the size that it was trained on. The bounds are
	// those of EM, and nil for a method that has none.
	Label(models.Image) (mask models.Mask, bounds []float64)
	// Chosen lists what was chosen on validation data.
	Chosen() []Choice
	// RBM returns the potential before it was weighted, at temperature 1, or nil
	// for a method without hidden units.
	RBM() *chopp.Potential
	// save fills in a part that has the size of the images.
	save(*writer, *segmentationPart)
}

// A labellerReader is a Segmenter that can be saved.
type labellerReader interface {
	// readLabeller returns nil for a part that the method does not save. The result need only Label.
	readLabeller(*reader, *segmentationPart) Labeller
}

// Choice is the value that validation data picked for a setting.
type Choice struct {
	Name  string
	Value float64
}

// Examples are all that a Segmenter learns from. Neither part is empty, and
// all images have one size.
type Examples struct{ Train, Validation models.Segmented }

// Stages holds the work that the Segmenters of one run share. A stage is named,
// and seeded, by its settings, so it is the same whichever method asks for it.
// Stages are named while jobs are planned, by one goroutine.
type Stages struct {
	examples *work.Value[Examples]
	stream   func(settings string) *rand.Rand

	unaries    work.Table[string, *pixelModel]
	potentials work.Table[string, *chopp.Potential]
	crfs       work.Table[string, *gridCRF]
}

// NewStages returns the stages of a run. stream gives the random numbers that
// belong to a name.
func NewStages(examples *work.Value[Examples], stream func(settings string) *rand.Rand) *Stages {
	return &Stages{examples: examples, stream: stream}
}

// learn shares a stage that needs nothing but the training examples.
func learn[V any](s *Stages, table *work.Table[string, V], settings config.Settings,
	fit func(context.Context, Examples, *rand.Rand) (V, error),
) *work.Value[V] {
	name := config.Canonical(settings)
	return table.Share(name, func(ctx context.Context) (V, error) {
		examples, err := s.examples.Get(ctx)
		if err != nil {
			var none V
			return none, err
		}
		return fit(ctx, examples, s.stream(StreamName(settings)))
	}, s.examples)
}

// segmenting marks a model's settings as meant for segmentation.
type segmenting struct{}

func (segmenting) Task() config.Task { return config.Segmentation }
