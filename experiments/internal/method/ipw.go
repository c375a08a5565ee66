package method

import (
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models/crf"
)

// ipw is the unary with image-sensitive pairwise potentials.
type ipw struct {
	crfMethod
	Pixels     pixelKeys    `yaml:",inline"`
	Contrast   contrastKeys `yaml:"contrast"`
	Offsets    []float64    `yaml:"offsets" check:"min=-100,max=100"`
	Smoothness []float64    `yaml:"smoothness" check:"min=0,max=1000"`
}

type contrastKeys struct {
	Sharpness float64 `yaml:"sharpness" check:"min=0"`
	Floor     float64 `yaml:"floor" check:"min=0,max=1"`
}

func newIPW() config.Settings {
	m := defaultIPW()
	// Without a shape to hold them, thin parts are soon smoothed away.
	m.Smoothness = append([]float64{0.5, 1}, m.Smoothness...)
	return &m
}

func defaultIPW() ipw {
	return ipw{
		Pixels: defaultPixels(), Contrast: contrastKeys{Sharpness: 4},
		Offsets: []float64{0, 0.3, 0.6, 0.9, 1.2}, Smoothness: []float64{2, 4, 8, 16},
	}
}

func (*ipw) Kind() string { return "ipw" }

func (m *ipw) Validate() error { return m.search([]float64{0}).check() }

// search tries each of the weights on a shape that the caller may add.
func (m *ipw) search(weights []float64) crfSearch {
	return crfSearch{pixels: m.Pixels, contrast: crf.Contrast(m.Contrast), grid: grid{m.Offsets, m.Smoothness, weights}}
}

func (m *ipw) values(pixels float64) float64 { return m.Pixels.values(pixels) }

func (m *ipw) Plan(s *Stages) Fitting { return m.search([]float64{0}).fitting(s, m) }
