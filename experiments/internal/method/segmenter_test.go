package method

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
)

// shapeRun is one run on the generated shapes. It keeps every stage, and
// records the names of those that draw random numbers.
type shapeRun struct {
	stages *Stages
	test   models.Segmented
	seeded []string
}

func newShapeRun(t *testing.T, count int) *shapeRun {
	format := dataset.NewShapes()
	format.Count, format.Size = count, 16
	scenes, err := format.LoadScenes(t.Context(), dataset.Env{})
	if err != nil {
		t.Fatal(err)
	}
	r, e := &shapeRun{}, Examples{}
	for i, scene := range scenes.All {
		split := []*models.Segmented{&e.Train, &e.Validation, &r.test, &e.Train, &r.test}[5*i/count]
		split.Images, split.Masks = append(split.Images, scene.Image), append(split.Masks, scene.Mask)
	}
	r.stages = NewStages(work.NewValue(func(context.Context) (Examples, error) { return e, nil }), func(name string) *rand.Rand {
		r.seeded = append(r.seeded, name)
		return rand.New(rand.NewPCG(1, uint64(len(name))))
	})
	return r
}

func (r *shapeRun) fit(t *testing.T, m config.Settings, s Session) Labeller {
	fitting := m.(Segmenter).Plan(r.stages)
	for _, need := range fitting.Needs {
		need.Hold()
	}
	s.Rand = rand.New(rand.NewPCG(2, 2))
	l, err := fitting.Fit(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func (r *shapeRun) iou(l Labeller) float64 {
	sum := 0.0
	for n, image := range r.test.Images {
		mask, _ := l.Label(image)
		sum += models.IOU(mask.Labels, r.test.Masks[n].Labels)
	}
	return sum / float64(len(r.test.Images))
}

func smallRBM(composition string, temperature float64) *ipwRBM {
	m := defaultIPWRBM()
	m.Prior.Pairwise.Offsets, m.Prior.Pairwise.Smoothness, m.Prior.Weights = []float64{0.2, 0.8}, []float64{1, 4}, []float64{0.7, 1.2}
	m.RBM.Hidden, m.RBM.Epochs, m.RBM.Composition, m.Temperature = 24, 100, composition, temperature
	return &m
}

func TestAppearancePositionAndShapeEachAddToTheIOU(t *testing.T) {
	r := newShapeRun(t, 400)
	iou := func(m config.Settings) float64 { return r.iou(r.fit(t, m, Session{})) }
	mean, unary, prior := iou(newMeanMask()), iou(newUnaryOnly()), iou(newIPWPrior())
	if mean < 0.35 || unary < mean+0.05 || prior < unary+0.02 {
		t.Errorf("mean mask %.3f, unary %.3f and prior %.3f do not rise", mean, unary, prior)
	}
	for _, composition := range []string{"sum", "one-of-j"} {
		for _, temperature := range []float64{0, 1} {
			if got := iou(smallRBM(composition, temperature)); got < prior+0.01 {
				t.Errorf("%s at T = %v has IOU %.3f, and the prior %.3f", composition, temperature, got, prior)
			}
		}
	}
	// One unary, one prior, and an RBM for each composition.
	if len(r.seeded) != 4 {
		t.Errorf("these stages were fitted: %q", r.seeded)
	}
}

func TestPairwiseTermShortensTheOutline(t *testing.T) {
	r := newShapeRun(t, 50)
	outline := func(m config.Settings) (cuts int) {
		l := r.fit(t, m, Session{})
		for _, image := range r.test.Images {
			mask, _ := l.Label(image)
			for i, label := range mask.Labels[mask.Width:] {
				cuts += int(label ^ mask.Labels[i])
			}
		}
		return cuts
	}
	alone, smooth := newUnaryOnly().(*unaryOnly), defaultIPW()
	alone.Offsets, smooth.Offsets, smooth.Smoothness = []float64{0.5}, []float64{0.5}, []float64{2}
	smooth.Contrast.Floor = 0.5
	if before, after := outline(alone), outline(&smooth); after > before*9/10 || after < before/3 {
		t.Errorf("the outline goes from %d to %d edges", before, after)
	}
}

func TestJointTrainingLowersTheLossAndSparesItsStart(t *testing.T) {
	r, start := newShapeRun(t, 150), smallRBM("sum", 1)
	before := r.fit(t, start, Session{})
	iou, patterns := r.iou(before), before.RBM().W.Clone()
	for _, m := range []config.Settings{
		&ipwJRBM{Start: *start, Joint: defaultJoint(0.003)},
		&ipwJPrior{Start: start.Prior, Joint: defaultJoint(0.2)},
	} {
		var losses []float64
		l := r.fit(t, m, Session{OnEpoch: func(_, _ int, loss, _ float64) { losses = append(losses, loss) }})
		if len(losses) != 15 || losses[14] > losses[0]-0.01 {
			t.Errorf("%s: the losses are %.3f", m.Kind(), losses)
		}
		if _, bounds := l.Label(r.test.Images[0]); (bounds != nil) != (m.Kind() == "ipw-jrbm") || (l.RBM() != nil) != (bounds != nil) {
			t.Errorf("%s: only hidden units give an RBM and bounds", m.Kind())
		}
	}
	if r.iou(before) != iou || !slices.Equal(before.RBM().W.Data, patterns.Data) {
		t.Error("joint training changed the model that it shares with iPW+RBM")
	}
}

func TestLabellerMaximisesTheEnergyThatWasTrainedJointly(t *testing.T) {
	r := newShapeRun(t, 50)
	start := r.fit(t, smallRBM("sum", 1), Session{}).(*gridCRF)
	joint := &chopp.Joint{Potential: start.rbm, Unary: 2, Pairwise: 0.5}
	image := r.test.Images[0]
	mask, bounds := start.after(joint, 1).Label(image)
	want := joint.Potential.Score(start.weigh(start.evidence(image)).Scaled(joint.Unary, joint.Pairwise), mask.Labels)
	if got := joint.Unary * bounds[len(bounds)-1]; math.Abs(got-want) > 0.01 {
		t.Errorf("the last bound is %v in the joint model's units, want %v", got, want)
	}
}

func TestGridPrefersAHillToASpike(t *testing.T) {
	g := grid{offsets: []float64{0, 1, 2, 3, 4}, smoothness: []float64{1, 2, 3}, weights: []float64{1, 2, 3, 4}}
	hill, spike := balance{1, 2, 3}, balance{3, 2, 2}
	got, err := g.best(t.Context(), func(b balance) float64 {
		if b == spike {
			return 1
		}
		x, y, z := b.offset-hill.offset, b.smoothness-hill.smoothness, b.weight-hill.weight
		return -x*x - y*y - z*z
	})
	if got != hill || err != nil {
		t.Errorf("got %v, %v; want %v", got, err, hill)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.best(ctx, func(balance) float64 { return 0 }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestCandidatesMustRise(t *testing.T) {
	m := newIPWJRBM().(*ipwJRBM)
	for want, weights := range map[string][]float64{"weights is empty": {}, "weights has 1 after 2": {2, 1}, "rising order": {1, 1}} {
		m.Start.Prior.Weights = weights
		if err := m.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("weights %v: got %v, want %q", weights, err, want)
		}
	}
}
