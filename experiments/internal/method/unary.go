package method

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/crf"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/unet"
)

// unaryOnly labels each pixel by itself.
type unaryOnly struct {
	crfMethod
	Pixels  pixelKeys `yaml:",inline"`
	Offsets []float64 `yaml:"offsets" check:"min=-100,max=100"`
}

func newUnaryOnly() config.Settings {
	return &unaryOnly{Pixels: defaultPixels(), Offsets: []float64{-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.5}}
}

func (*unaryOnly) Kind() string { return "unary" }

func (m *unaryOnly) Validate() error { return m.search().check() }

func (m *unaryOnly) search() crfSearch {
	return crfSearch{pixels: m.Pixels, grid: grid{offsets: m.Offsets, smoothness: []float64{0}, weights: []float64{0}}}
}

func (m *unaryOnly) values(pixels float64) float64 { return m.Pixels.values(pixels) }

func (m *unaryOnly) Plan(s *Stages) Fitting { return m.search().fitting(s, m) }

// unaryKeys set up the pixel features and the logistic regression on them.
type unaryKeys struct {
	Scales       []float64 `yaml:"scales" check:"min=0.1,max=256"`
	Wavelengths  []float64 `yaml:"wavelengths" check:"min=2,max=256"`
	Orientations int       `yaml:"orientations" check:"min=1,max=32"`
	WeightDecay  float64   `yaml:"weight_decay" check:"above=0"`
	Pixels       int       `yaml:"pixels" check:"min=1"`
}

func defaultUnary() unaryKeys {
	return unaryKeys{Scales: []float64{1, 2, 4, 8}, Wavelengths: []float64{2.5, 5, 10}, Orientations: 4, WeightDecay: 0.0003, Pixels: 100_000}
}

func (unaryKeys) Kind() string { return "unary" }

// fit draws equally many pixels from each image, to bound time and memory.
func (k unaryKeys) fit(ctx context.Context, e Examples, rng *rand.Rand) (*pixelModel, error) {
	images := e.Train.Images
	m, dims := newPixelModel(e), 1
	if images[0].Unary == nil {
		m.features = features.Pixels{Scales: k.Scales, Wavelengths: k.Wavelengths, Orientations: k.Orientations}
		m.describer, dims = m.features.Describer(images[0].Width, images[0].Height), m.features.Dims()
	} else if usual := defaultUnary(); !slices.Equal(k.Scales, usual.Scales) || !slices.Equal(k.Wavelengths, usual.Wavelengths) || k.Orientations != usual.Orientations {
		return nil, errors.New("the data set's `unaries` take the place of the pixel features: remove `scales`, `wavelengths` and `orientations`")
	}
	area := images[0].Width * images[0].Height
	each := min(area, max(1, k.Pixels/len(images)))
	x, labels := models.NewMatrix(each*len(images), dims), make([]uint8, 0, each*len(images))
	for n, image := range images {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		described := m.describe(image)
		for _, i := range rng.Perm(area)[:each] {
			copy(x.Row(len(labels)), described.Row(i))
			labels = append(labels, e.Train.Masks[n].Labels[i])
		}
	}
	var err error
	m.unary, err = crf.FitUnary(ctx, x, labels, k.WeightDecay)
	return m, err
}

// pixelKeys set up the unary term: a logistic regression, or else a network.
type pixelKeys struct {
	Unary   unaryKeys   `yaml:"unary"`
	Network networkKeys `yaml:"network"`
}

func defaultPixels() pixelKeys { return pixelKeys{Unary: defaultUnary(), Network: defaultNetwork()} }

func (k pixelKeys) check() error {
	if k.Network.used() && config.Canonical(k.Unary) != config.Canonical(defaultUnary()) {
		return errors.New("network takes the place of the logistic regression that unary sets up: remove one of the two")
	}
	return k.Network.check()
}

func (k pixelKeys) values(pixels float64) float64 {
	const described = 64 // about so many features for each pixel of one image
	return float64(k.Network.training().Bytes(int(pixels))/bytesPerValue) + float64(described*pixels)
}

func (k pixelKeys) stage(s *Stages) *work.Value[*pixelModel] {
	if k.Network.used() {
		return learn(s, &s.unaries, k.Network, k.Network.fit)
	}
	return learn(s, &s.unaries, k.Unary, k.Unary.fit)
}

// pixelModel gives the log odds of the foreground at each pixel of an image.
type pixelModel struct {
	// network, if set, stands in for the three fields below it.
	network  *unet.Network
	features features.Pixels
	// describer is nil if the one feature is a segmenter's log odds, which unary then calibrates.
	describer *features.Describer
	unary     *crf.Unary
	// share is the foreground's share of the training pixels.
	share float64
	// seen, if set, keeps the log odds of each image by the address of its pixels,
	// since all rows of a run ask about the same ones.
	seen *sync.Map
}

func newPixelModel(e Examples) *pixelModel {
	return &pixelModel{share: foregroundShare(e.Train.Masks), seen: new(sync.Map)}
}

// logOdds returns a slice that must not be changed.
func (m *pixelModel) logOdds(image models.Image) []float32 {
	if m.seen == nil {
		return m.computeLogOdds(image)
	}
	once, _ := m.seen.LoadOrStore(&image.RGB[0], sync.OnceValue(func() []float32 { return m.computeLogOdds(image) }))
	return once.(func() []float32)()
}

func (m *pixelModel) computeLogOdds(image models.Image) []float32 {
	if m.network != nil {
		return m.network.LogOdds(image)
	}
	return m.unary.LogOdds(m.describe(image))
}

func (m *pixelModel) describe(image models.Image) models.Matrix {
	if m.describer == nil {
		return models.Matrix{Rows: len(image.Unary), Cols: 1, Data: image.Unary}
	}
	return m.describer.Describe(image)
}

// Refines tells whether a Labeller starts from a segmenter's maps.
func Refines(l Labeller) bool {
	m, ok := l.(*gridCRF)
	return ok && m.pixels.network == nil && m.pixels.describer == nil
}

// foregroundShare is strictly between 0 and 1, by Laplace's rule.
func foregroundShare(masks []models.Mask) float64 {
	counts := [2]float64{1, 1}
	for _, mask := range masks {
		for _, label := range mask.Labels {
			if label != models.Void {
				counts[label]++
			}
		}
	}
	return counts[models.Foreground] / (counts[0] + counts[1])
}
