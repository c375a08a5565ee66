package method

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/metric"
)

// shifting holds the keys of the models that call two grey images matched if a shift links them.
type shifting struct {
	Width int     `yaml:"width" check:"min=0"`
	Reach int     `yaml:"reach" check:"min=1,max=64"`
	Still float64 `yaml:"still" check:"min=0,max=8"`
}

// mostShiftedPixels bounds tables that grow with their square.
const mostShiftedPixels = 64 * 64

// on settles the width for images of so many pixels.
func (s shifting) on(pixels int) (shifting, error) {
	side := int(math.Sqrt(float64(pixels)))
	if side*side != pixels {
		side = pixels
	}
	if s.Width = cmp.Or(s.Width, side); pixels%s.Width != 0 || pixels > mostShiftedPixels {
		return s, fmt.Errorf("samples of %d values are not grey images of width %d and at most %d pixels: set `width`, or shrink them", pixels, s.Width, mostShiftedPixels)
	}
	return s, nil
}

func (s shifting) saver(kind string, own ...float64) func(*writer) scorerPart {
	settings := append([]float64{float64(s.Width), float64(s.Reach), s.Still}, own...)
	return func(w *writer) scorerPart {
		return scorerPart{Kind: kind, Arrays: arrays{"settings": putVector(w, settings)}}
	}
}

// shifting reads what saver wrote, with the two settings that are a model's own.
func (r *reader) shifting(p scorerPart, inputs int) (s shifting, own []float64) {
	v := r.doubles(p.Arrays, "settings", 5)
	r.require(r.err != nil || within(v[:2], 1, mostShiftedPixels) && within(v[2:], 0, 180) && inputs <= mostShiftedPixels && inputs%int(v[0]) == 0,
		"its correlation is out of range")
	if r.err != nil {
		return s, make([]float64, 2)
	}
	return shifting{int(v[0]), int(v[1]), v[2]}, v[3:]
}

type phaseCorrelation struct {
	verifying
	Shifts shifting `yaml:",inline"`
	Whiten float64  `yaml:"whiten" check:"min=0,max=1"`
	Taper  float64  `yaml:"taper" check:"min=0,max=8"`
}

func newPhaseCorrelation() config.Settings {
	return &phaseCorrelation{Shifts: shifting{Reach: 4}, Whiten: 1, Taper: 1}
}

func (*phaseCorrelation) Kind() string { return "phase-correlation" }

func (*phaseCorrelation) values(inputs float64) float64 { return 2 * inputs * inputs }

func (*phaseCorrelation) copiesOfData() float64 { return 2 }

func (m *phaseCorrelation) Fit(_ context.Context, train, _ models.Labelled, _ Session) (Scorer, error) {
	s, err := m.Shifts.on(train.Samples.Cols)
	return m.scorer(s, m.Whiten, m.Taper), err
}

func (m *phaseCorrelation) scorer(s shifting, whiten, taper float64) Scorer {
	c := metric.PhaseCorrelation{Width: s.Width, Reach: s.Reach, Still: s.Still, Whiten: whiten, Taper: taper}
	return Scorer{c.Score, s.saver(m.Kind(), whiten, taper)}
}

func (m *phaseCorrelation) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	if p.Kind != m.Kind() {
		return Scorer{}
	}
	s, own := r.shifting(p, inputs)
	r.require(own[0] <= 1 && own[1] <= 8, "its phase correlation is out of range")
	return m.scorer(s, own[0], own[1])
}

type crossCorrelation struct {
	verifying
	Shifts shifting `yaml:",inline"`
	Blur   float64  `yaml:"blur" check:"min=0,max=8"`
	Turn   float64  `yaml:"turn" check:"min=0,max=180"`
}

func newCrossCorrelation() config.Settings { return &crossCorrelation{Shifts: shifting{Reach: 4}} }

func (*crossCorrelation) Kind() string { return "cross-correlation" }

func (*crossCorrelation) values(inputs float64) float64 { return inputs * inputs }

func (*crossCorrelation) copiesOfData() float64 { return 1 }

func (m *crossCorrelation) Fit(_ context.Context, train, _ models.Labelled, _ Session) (Scorer, error) {
	s, err := m.Shifts.on(train.Samples.Cols)
	return m.scorer(s, m.Blur, m.Turn), err
}

func (m *crossCorrelation) scorer(s shifting, blur, turn float64) Scorer {
	c := metric.CrossCorrelation{Width: s.Width, Reach: s.Reach, Still: s.Still, Blur: blur, Turn: turn}
	return Scorer{c.Score, s.saver(m.Kind(), blur, turn)}
}

func (m *crossCorrelation) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	if p.Kind != m.Kind() {
		return Scorer{}
	}
	s, own := r.shifting(p, inputs)
	return m.scorer(s, own[0], own[1])
}
