// Package method joins the models to the harness. A method is one file: a struct
// whose fields are its config keys, its Fit, its size and its saved form. Models
// lists them all. No type here can carry a test label.
package method

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
)

// Job names one method on one run of one data set.
type Job struct {
	Dataset string `json:"dataset"`
	Method  string `json:"method"`
	Run     int    `json:"run"`
}

// Session is what a job lends to a method while it trains.
type Session struct {
	Job
	Rand *rand.Rand
	// Again returns the numbers of Rand from their start.
	Again func() *rand.Rand
	// OnEpoch, if set, hears of each finished epoch, counted from 1.
	OnEpoch func(epoch, epochs int, loss, validation float64)
}

// Verifier is a method that learns to tell matched pairs from mismatched ones.
// Its inputs are shared between jobs: it must not change them.
type Verifier interface {
	config.Settings
	Fit(ctx context.Context, train, validation models.Labelled, s Session) (Scorer, error)
}

// verifying marks a model's settings as meant for verification.
type verifying struct{}

func (verifying) Task() config.Task { return config.Verification }

// A sizer tells how much memory its training takes. Any other method gets a generous allowance.
type sizer interface {
	// values counts the numbers that training holds for samples of so many inputs, or pixels.
	values(inputs float64) float64
}

// A copier also holds so many values for each one of its samples.
type copier interface{ copiesOfData() float64 }

// A lengthy method has default rates that suit inputs of one size only, and so gets
// default feature steps. Any other gets its samples as they are.
type lengthy interface{ needsLength() bool }

// A scorerReader is a Verifier that can be saved.
type scorerReader interface {
	// readScorer returns the zero Scorer for a kind that the method does not save.
	readScorer(r *reader, p scorerPart, inputs int) Scorer
}

// Scorer is a trained Verifier.
type Scorer struct {
	// Score returns one number per pair. Higher means matched.
	Score func(models.Pairs) []float64
	save  func(*writer) scorerPart
}

// unordered makes a score ignore the order of a pair, by averaging over both, unless
// one order will do: tied filters ignore it already, and ordered pairs mean it.
func unordered(s Scorer, oneOrder bool) Scorer {
	if oneOrder {
		return s
	}
	score := func(p models.Pairs) []float64 {
		n, scores := len(p.Index), s.Score(p.BothOrders())
		for i := range n {
			scores[i] = (scores[i] + scores[n+i]) / 2
		}
		return scores[:n]
	}
	return Scorer{score, func(w *writer) scorerPart {
		p := s.save(w)
		p.BothOrders = true
		return p
	}}
}

// Savable tells, before any training, whether a model file can hold what a
// method learns, or at least its features. That of a fusion also depends on its members.
func Savable(model config.Settings) bool {
	switch m := model.(type) {
	case scorerReader, labellerReader, Fuser:
		return true
	case ExternalVerifier:
		return m.Task() == config.Verification
	}
	return false
}

// Models lists the methods that a config may name. Each function returns a
// method with its default parameters.
func Models() []func() config.Settings {
	return []func() config.Settings{
		newCosine,
		newITML,
		newSubSML,
		newLDML,
		newGatedRBM,
		newMorphBM,
		newCHBM,
		newFiltersGen,
		newFiltersDis,
		newGatedGen,
		newGatedDis,
		newSiamese,
		newPhaseCorrelation,
		newCrossCorrelation,
		newFusion,
		newMeanMask,
		newUnaryOnly,
		newIPW,
		newIPWPrior,
		newIPWJPrior,
		newIPWNearest,
		newIPWRBM,
		newIPWJRBM,
		newVerifyingCommand,
		newSegmentingCommand,
	}
}
