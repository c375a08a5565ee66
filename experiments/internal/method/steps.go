package method

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// Steps lists the feature steps that a config may name, with their defaults.
func Steps() []func() config.Settings {
	return []func() config.Settings{
		newLBP,
		newSIFT,
		newCurvature,
		newDenseSIFT,
		newStandardize,
		newGradients,
		newTurnedRBF,
		func() config.Settings { return &Auto{} },
		func() config.Settings { return &sqrtStep{} },
		func() config.Settings { return &pcaStep{Dims: 100} },
		func() config.Settings { return &intraPCAStep{Ridge: 0.1} },
		func() config.Settings { return &wccnStep{Ridge: 0.02, Cap: 6} },
		func() config.Settings { return &interPCAStep{Dims: 400, Saturation: 5} },
		func() config.Settings { return &normalizeStep{Length: 1} },
		func() config.Settings { return &scaleStep{RMS: 1} },
		func() config.Settings { return &rbfStep{Centres: 1000, Sharpness: 8, Iterations: 10} },
		func() config.Settings { return &constantStep{Value: 1} },
	}
}

// stepSettings are the settings of one feature step.
type stepSettings interface {
	config.Settings
	fitStep(ctx context.Context, train func() models.Labelled, rng *rand.Rand) (features.Step, error)
}

type sqrtStep struct{}

func (*sqrtStep) Kind() string { return "sqrt" }

func (*sqrtStep) fitStep(context.Context, func() models.Labelled, *rand.Rand) (features.Step, error) {
	return features.Sqrt{}, nil
}

type pcaStep struct {
	Dims   int     `yaml:"dims" check:"min=1"`
	Whiten float64 `yaml:"whiten" check:"min=0,max=0.5"`
}

func (*pcaStep) Kind() string { return "pca" }

func (s *pcaStep) size(n, width float64) (outputs, values float64) {
	side := min(n, width)
	dims := min(side, float64(s.Dims))
	if side > features.MaxScatter {
		return dims, KrylovValues(dims, n, width)
	}
	return dims, float64(2*side*side) + float64(4*side*dims)
}

// KrylovValues estimates what features.FitPCAOn holds, which is more than Gram.Scores does.
func KrylovValues(dims, n, width float64) float64 { return 4 * (dims + 200) * (n + width) }

func (s *pcaStep) fitStep(ctx context.Context, train func() models.Labelled, rng *rand.Rand) (features.Step, error) {
	return features.FitPCA(ctx, train().Samples, features.PCAOptions(*s), rng)
}

type intraPCAStep struct {
	Ridge float64 `yaml:"ridge" check:"min=0"`
}

func (*intraPCAStep) Kind() string { return "intra_pca" }

func (s *intraPCAStep) size(_, width float64) (outputs, values float64) {
	return width, 8 * width * width
}

func (s *intraPCAStep) fitStep(ctx context.Context, train func() models.Labelled, _ *rand.Rand) (features.Step, error) {
	return features.FitIntraPCA(ctx, train().OfClass(models.Matched), features.IntraPCAOptions(*s))
}

type wccnStep struct {
	Ridge float64 `yaml:"ridge" check:"min=0"`
	Cap   int     `yaml:"cap" check:"min=1"`
}

func (*wccnStep) Kind() string { return "wccn" }

func (s *wccnStep) size(n, width float64) (outputs, values float64) {
	return width, float64(n*width) + float64(8*width*width)
}

func (s *wccnStep) fitStep(ctx context.Context, train func() models.Labelled, _ *rand.Rand) (features.Step, error) {
	t := train()
	return features.FitWCCN(ctx, t.Samples, t.Identity, features.WCCNOptions(*s))
}

type interPCAStep struct {
	Dims       int     `yaml:"dims" check:"min=1"`
	Saturation float64 `yaml:"saturation" check:"min=0"`
}

func (*interPCAStep) Kind() string { return "inter_pca" }

func (s *interPCAStep) size(n, width float64) (outputs, values float64) {
	side := min(n/2, width) // At most half as many classes as samples count.
	return min(side, float64(s.Dims)), float64(n*width/2) + float64(8*side*side)
}

func (s *interPCAStep) fitStep(ctx context.Context, train func() models.Labelled, rng *rand.Rand) (features.Step, error) {
	t := train()
	return features.FitInterPCA(ctx, t.Samples, t.Identity, features.InterPCAOptions(*s), rng)
}

type normalizeStep struct {
	Length float64 `yaml:"length" check:"above=0"`
}

func (*normalizeStep) Kind() string { return "normalize" }

func (s *normalizeStep) fitStep(context.Context, func() models.Labelled, *rand.Rand) (features.Step, error) {
	return features.Normalize(*s), nil
}

type scaleStep struct {
	RMS float64 `yaml:"rms" check:"above=0"`
}

func (*scaleStep) Kind() string { return "scale" }

func (s *scaleStep) fitStep(_ context.Context, train func() models.Labelled, _ *rand.Rand) (features.Step, error) {
	return features.FitScale(train().Samples, s.RMS)
}

type rbfStep struct {
	Centres    int     `yaml:"centres" check:"min=1"`
	Sharpness  float64 `yaml:"sharpness" check:"above=0"`
	Iterations int     `yaml:"iterations" check:"min=0"`
}

func (*rbfStep) Kind() string { return "rbf" }

func (s *rbfStep) size(n, width float64) (outputs, values float64) {
	centres := min(n, float64(s.Centres))
	return centres, 3 * centres * width
}

func (s *rbfStep) fitStep(ctx context.Context, train func() models.Labelled, rng *rand.Rand) (features.Step, error) {
	return features.FitRBF(ctx, train().Samples, features.RBFOptions(*s), rng)
}

type constantStep struct {
	Value float64 `yaml:"value"`
}

func (*constantStep) Kind() string { return "constant" }

func (s *constantStep) fitStep(context.Context, func() models.Labelled, *rand.Rand) (features.Step, error) {
	return features.Constant(*s), nil
}

type standardizeStep struct {
	Clip float64 `yaml:"clip" check:"min=0"`
}

// The clip keeps a column that is nearly always the same, such as a pixel at an
// image's edge, from outweighing all others when it is not.
func newStandardize() config.Settings { return &standardizeStep{Clip: 3} }

func (*standardizeStep) Kind() string { return "standardize" }

func (s *standardizeStep) fitStep(_ context.Context, train func() models.Labelled, _ *rand.Rand) (features.Step, error) {
	return features.FitStandardize(train().Samples, s.Clip)
}

// Describer is a feature step that turns a photograph of a face into numbers.
// It can only be the first step, and only on a data set of faces.
type Describer interface {
	config.Settings
	Descriptor() face.Descriptor
}

// descriptorStep is the step of one face.Texture.
type descriptorStep struct {
	Scales   []int `yaml:"scales" check:"min=16,max=1000"`
	Cells    int   `yaml:"cells" check:"min=1,max=16"`
	CellSize int   `yaml:"cell_size" check:"min=2,max=64"`
	texture  face.Texture
}

func paperScales() []int { return []int{300, 212, 150, 106, 75} }

func newLBP() config.Settings {
	return &descriptorStep{Scales: paperScales(), Cells: 3, CellSize: 12, texture: face.LBP}
}

func newSIFT() config.Settings {
	return &descriptorStep{Scales: paperScales(), Cells: 4, CellSize: 10, texture: face.SIFT}
}

func newCurvature() config.Settings {
	return &descriptorStep{Scales: []int{212, 150, 106}, Cells: 3, CellSize: 10, texture: face.Curvature}
}

func newDenseSIFT() config.Settings {
	return &descriptorStep{Scales: []int{150, 90}, Cells: 4, CellSize: 8, texture: face.DenseSIFT}
}

func (s *descriptorStep) Kind() string { return s.texture.String() }

func (s *descriptorStep) Descriptor() face.Descriptor {
	return face.Descriptor{Texture: s.texture, Scales: s.Scales, Cells: s.Cells, CellSize: s.CellSize}
}
