package method

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
)

// meanMask answers every image with the mean training mask, cut at a threshold.
// It shows what is to be had without looking at the image.
type meanMask struct {
	segmenting
	Thresholds []float64 `yaml:"thresholds" check:"above=0,below=1"`
}

func newMeanMask() config.Settings {
	return &meanMask{Thresholds: []float64{0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6}}
}

func (*meanMask) Kind() string { return "mean-mask" }

func (m *meanMask) Validate() error { return checkCandidates("thresholds", m.Thresholds) }

func (*meanMask) values(float64) float64 { return 0 }

func (m *meanMask) Plan(s *Stages) Fitting {
	prior := pixelPrior{}.stage(s)
	return Fitting{Needs: []work.Node{s.examples, prior}, Fit: func(ctx context.Context, _ Session) (Labeller, error) {
		examples, err := s.examples.Get(ctx)
		if err != nil {
			return nil, err
		}
		p, err := prior.Get(ctx)
		if err != nil {
			return nil, err
		}
		return m.choose(p.B, examples.Validation.Masks), nil
	}}
}

func (m *meanMask) choose(logOdds []float32, validation []models.Mask) fixedMask {
	masks, scores := make([]fixedMask, len(m.Thresholds)), make([]float64, len(m.Thresholds))
	for k, threshold := range m.Thresholds {
		masks[k] = fixedMask{labels: make([]uint8, len(logOdds)), threshold: threshold}
		for i, odds := range logOdds {
			if float64(odds) > portable.Log(threshold/(1-threshold)) {
				masks[k].labels[i] = models.Foreground
			}
		}
		for _, truth := range validation {
			scores[k] += models.IOU(masks[k].labels, truth.Labels)
		}
	}
	return masks[peak(scores, len(scores))]
}

type fixedMask struct {
	labels    []uint8
	threshold float64
}

func (m fixedMask) Label(image models.Image) (models.Mask, []float64) {
	return models.Mask{Width: image.Width, Height: image.Height, Labels: m.labels}, nil
}

func (m fixedMask) Chosen() []Choice { return []Choice{{"threshold", m.threshold}} }

func (fixedMask) RBM() *chopp.Potential { return nil }

func (m fixedMask) save(w *writer, p *segmentationPart) {
	mask := models.NewMatrix(p.Height, p.Width)
	for i, label := range m.labels {
		mask.Data[i] = float32(label)
	}
	p.Arrays = arrays{"mask": w.matrix(mask)}
}

func (*meanMask) readLabeller(r *reader, p *segmentationPart) Labeller {
	if p.Kind != "" || p.CRF != nil {
		return nil
	}
	var m fixedMask
	for _, v := range r.matrix(p.Arrays, "mask", p.Height, p.Width).Data {
		r.require(v == 0 || v == 1, "its mask holds %v", v)
		m.labels = append(m.labels, uint8(v))
	}
	return m
}
