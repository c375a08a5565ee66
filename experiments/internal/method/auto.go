package method

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/metric"
)

// Auto is the last feature step, and stands for those that validation data chooses.
type Auto struct {
	// Regularise has validation data choose among some settings of the model too.
	Regularise bool `yaml:"regularise"`
}

// Kind implements config.Settings.
func (*Auto) Kind() string { return "auto" }

const (
	widestFront = 512
	widestBare  = 2048
	mostCentres = 1000
	// The search sees no more pairs than this, so its cost is bounded.
	searchTrainPairs, searchValidationPairs = 20_000, 10_000
)

func (*Auto) size(n, width float64) (outputs, values float64) {
	rows, side := min(n, 2*(searchTrainPairs+searchValidationPairs)), min(n, width)
	return max(widestFront, min(width, widestBare)) + 2, float64(rows*(float64(3*width)+4*mostCentres)) + float64(2*side*side)
}

// SplitAuto parts the step auto, if there is one, from those before it.
func SplitAuto(steps []config.Settings) (before []config.Settings, auto *Auto) {
	if len(steps) > 0 {
		if auto, ok := steps[len(steps)-1].(*Auto); ok {
			return steps[:len(steps)-1], auto
		}
	}
	return steps, nil
}

// front is a family of front ends. Each whitens the differences of matched pairs and keeps
// the directions that then vary most, which is discriminant analysis from pairs alone.
type front struct {
	standardize bool
	// dims is the size of the first pca. With 0 the samples stay as they are.
	dims   int
	whiten float64
	ridge  float64
	// sharpness, unless 0, adds an RBF layer, and the same again with its own ridge.
	sharpness, rbfRidge float64
	// keep is the number of directions. The larger lift is, the more a sample's length counts.
	keep int
	lift float64
}

// body returns the steps up to the last pca, which keeps so many directions.
func (f front) body(keep int) (steps []config.Settings) {
	if f.dims == 0 {
		return nil
	}
	if f.standardize {
		steps = append(steps, newStandardize())
	}
	steps = append(steps, &pcaStep{Dims: f.dims, Whiten: f.whiten}, &intraPCAStep{Ridge: f.ridge})
	if f.sharpness > 0 {
		steps = append(steps, &scaleStep{RMS: 1}, &constantStep{Value: 0.5},
			&rbfStep{Centres: mostCentres, Sharpness: f.sharpness, Iterations: 5}, &normalizeStep{Length: 1},
			&pcaStep{Dims: 192}, &intraPCAStep{Ridge: f.rbfRidge})
	}
	return append(steps, &pcaStep{Dims: keep})
}

// tail gives the samples the length that the models' rates suit. After a large constant,
// the cosine of two samples falls with their distance.
func (f front) tail() (steps []config.Settings) {
	if f.lift > 0 {
		steps = []config.Settings{&scaleStep{RMS: 1}, &constantStep{Value: f.lift}}
	}
	return append(steps, &normalizeStep{Length: 8}, &constantStep{Value: 4})
}

// trial is a front end with the protocol.Loss of the cosine on validation pairs.
type trial struct {
	front
	loss float64
}

// clearlyLess asks for a gain that is not likely to be luck.
func clearlyLess(loss, than float64) bool { return loss < 0.97*than }

func (t trial) beats(other trial) bool { return clearlyLess(t.loss, other.loss) }

// frontSearch changes one setting of a front at a time.
type frontSearch struct {
	given             []config.Settings
	train, validation models.Labelled
	rng               *rand.Rand
	// last has the samples after each step of the last trial, which the next mostly shares.
	last  []stage
	tried map[front]trial
	err   error
}

type stage struct {
	step              string
	train, validation models.Matrix
}

// ChooseFeatures returns the steps that are to follow the given ones.
func ChooseFeatures(ctx context.Context, given []config.Settings, train, validation models.Labelled, rng *rand.Rand) ([]config.Settings, error) {
	s := frontSearch{
		given: given, rng: rng, tried: map[front]trial{},
		train: protocol.AtMost(train, searchTrainPairs), validation: protocol.AtMost(validation, searchValidationPairs),
	}
	best := s.try(ctx, front{standardize: true, dims: 64, ridge: 0.1})
	best = s.vary(ctx, best, func(f *front, _ int) { f.standardize = false }, 1)
	best = s.vary(ctx, best, func(f *front, i int) { f.dims = []int{32, 16, 8}[i] }, 3)
	if best.dims == 64 {
		best = s.vary(ctx, best, func(f *front, i int) { f.dims = []int{128, 256, widestFront}[i] }, 3)
	}
	best = s.vary(ctx, best, func(f *front, i int) { f.ridge = []float64{1, 10}[i] }, 2)
	best = s.vary(ctx, best, func(f *front, _ int) { f.ridge = 0.01 }, 1)
	best = s.vary(ctx, best, func(f *front, _ int) { f.whiten = 0.5 }, 1)

	curved := best.front
	curved.dims, curved.sharpness, curved.rbfRidge = min(best.dims, 48), 4, 0.1
	if rbf := s.try(ctx, curved); rbf.loss < 1.5*best.loss {
		rbf = s.vary(ctx, rbf, func(f *front, _ int) { f.ridge = 10 }, 1)
		rbf = s.vary(ctx, rbf, func(f *front, i int) { f.sharpness = []float64{8, 16}[i] }, 2)
		rbf = s.vary(ctx, rbf, func(f *front, _ int) { f.rbfRidge = 0.01 }, 1)
		// So supple a front can fit the luck of a few samples.
		if doubt := min(0.5, 3/math.Sqrt(float64(s.validation.Samples.Rows))); rbf.loss < (1-doubt)*best.loss {
			best = rbf
		}
	}
	s.last = slices.Delete(s.last, min(len(given), len(s.last)), len(s.last)) // No later trial reads those samples.
	// A PCA of few samples loses what lies outside their span.
	if bare, _ := s.fit(ctx, given); bare.train.Cols <= widestBare {
		if t := s.try(ctx, front{}); t.loss < best.loss {
			best = t
		}
	}
	if best.keep == 0 || ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), s.err)
	}
	return append(best.body(best.keep), best.tail()...), nil
}

// vary tries so many values of a setting in turn, for as long as each is no worse.
func (s *frontSearch) vary(ctx context.Context, best trial, set func(f *front, i int), values int) trial {
	for i := range values {
		f := best.front
		set(&f, i)
		switch t := s.try(ctx, f); {
		case t.beats(best):
			best = t
		case best.beats(t) && best.keep > 0:
			return best
		}
	}
	return best
}

// try also chooses keep and lift, which cost no fit. A front that cannot be fitted loses to all.
func (s *frontSearch) try(ctx context.Context, f front) trial {
	f.keep, f.lift = 0, 0
	if t, known := s.tried[f]; known {
		return t
	}
	best := trial{f, 2}
	wide, err := s.fit(ctx, append(slices.Clip(s.given), f.body(widestFront)...))
	sizes := sizesUpTo(wide.train.Cols)
	if f.dims == 0 {
		sizes = sizes[:min(1, len(sizes))]
	}
	for _, keep := range sizes {
		train, validation := models.Labelled{Pairs: models.Pairs{Samples: leading(wide.train, keep)}}, s.validation.Pairs
		kept := leading(wide.validation, keep)
		for _, lift := range []float64{0, 0.2, 0.6, 2} {
			t := trial{front: f}
			t.keep, t.lift = keep, lift
			if tail, err := FitFeatures(ctx, t.tail(), train, s.rng); err == nil && (lift > 0 || keep > 1) {
				validation.Samples = tail.Apply(kept)
				if t.loss = protocol.Loss(metric.Cosine(validation), s.validation.Class); t.loss < best.loss {
					best = t
				}
			}
		}
	}
	if s.tried[f] = best; s.err == nil {
		s.err = err
	}
	return best
}

// sizesUpTo falls from most, in steps of one among the smallest and of about a quarter above.
func sizesUpTo(most int) (sizes []int) {
	for size := 1; size < most; size += max(1, size/4) {
		sizes = append(sizes, size)
	}
	if most > 0 {
		sizes = append(sizes, most)
	}
	slices.Reverse(sizes)
	return sizes
}

func leading(x models.Matrix, cols int) models.Matrix {
	if cols == x.Cols {
		return x
	}
	out := models.NewMatrix(x.Rows, cols)
	for i := range x.Rows {
		copy(out.Row(i), x.Row(i))
	}
	return out
}

func (s *frontSearch) fit(ctx context.Context, steps []config.Settings) (stage, error) {
	now := stage{train: s.train.Samples, validation: s.validation.Samples}
	for i, step := range steps {
		if name := config.Canonical(step); i >= len(s.last) || s.last[i].step != name {
			train := s.train
			train.Samples, s.last = now.train, s.last[:i]
			chain, err := FitFeatures(ctx, []config.Settings{step}, train, s.rng)
			if err != nil {
				return stage{}, err
			}
			s.last = append(s.last, stage{name, chain.Apply(now.train), chain.Apply(now.validation)})
		}
		now = s.last[i]
	}
	return now, nil
}
