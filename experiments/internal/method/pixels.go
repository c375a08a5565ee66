package method

import (
	"errors"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/crf"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/unet"
)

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

func (k pixelKeys) stage(s *Stages) *work.Value[*pixelModel] {
	if k.Network.used() {
		return learn(s, &s.unaries, k.Network, k.Network.fit)
	}
	return learn(s, &s.unaries, k.Unary, k.Unary.fit)
}

// pixelModel gives the log odds of the foreground at each pixel of an image.
type pixelModel struct {
	// network, if set, stands in for the three fields below it.
	network   *unet.Network
	features  features.Pixels
	describer *features.Describer
	unary     *crf.Unary
	// share is the foreground's share of the training pixels.
	share float64
}

func (m *pixelModel) logOdds(image models.Image) []float32 {
	if m.network != nil {
		return m.network.LogOdds(image)
	}
	return m.unary.LogOdds(m.describer.Describe(image))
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
