package method

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/siamese"
)

type siameseNetwork struct {
	verifying
	Layers    int     `yaml:"layers" check:"min=0,max=16"`
	Hidden    int     `yaml:"hidden" check:"min=1"`
	Embedding int     `yaml:"embedding" check:"min=1"`
	Head      string  `yaml:"head" check:"oneof=distance product joined"`
	Descent   descent `yaml:",inline"`
}

// joinedHead selects the concatenating network.
const joinedHead = "joined"

func siameseConfig(widths []int, head string) siamese.Config {
	return siamese.Config{Widths: widths, Product: head == "product", Joined: head == joinedHead}
}

func newSiamese() config.Settings {
	return &siameseNetwork{Layers: 2, Hidden: 128, Embedding: 32, Head: "product", Descent: defaultDescent(20, 0.005)}
}

func (*siameseNetwork) Kind() string { return "siamese" }

func (m *siameseNetwork) widths(inputs int) []int {
	return slices.Concat([]int{inputs}, slices.Repeat([]int{m.Hidden}, m.Layers), []int{m.Embedding})
}

func (*siameseNetwork) needsLength() bool { return true }

func (m *siameseNetwork) values(inputs float64) float64 {
	weights := 0.0
	if m.Head == joinedHead {
		inputs *= 2
	}
	for _, outputs := range m.widths(0)[1:] {
		weights, inputs = weights+float64(inputs*float64(outputs)), float64(outputs)
	}
	return copies * weights
}

func (m *siameseNetwork) variants(inputs int) []Verifier {
	if m.Head == joinedHead {
		return []Verifier{m} // It has no start that compares two samples.
	}
	return []Verifier{variant(m, func(v *siameseNetwork) {
		v.Layers, v.Embedding = 0, min(4*inputs, max(inputs, 1024)) // So wide a random map keeps inner products.
		v.Descent.gently(3, 0.00002)
	}), m}
}

func (m *siameseNetwork) Fit(ctx context.Context, train, validation models.Labelled, s Session) (Scorer, error) {
	model, err := siamese.New(siameseConfig(m.widths(train.Samples.Cols), m.Head), s.Rand)
	if err != nil {
		return Scorer{}, err
	}
	epochs := newSelector(m, validation, s, m.Descent.Epochs, func() Scorer {
		return unordered(parameterScorer("siamese-"+m.Head, model.Clone()), m.Head != joinedHead)
	})
	return epochs.result(model.Fit(ctx, train, m.Descent.training(false, epochs.candidate), s.Rand))
}

func (*siameseNetwork) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	head, ok := strings.CutPrefix(p.Kind, "siamese-")
	if !ok || !slices.Contains([]string{"distance", "product", joinedHead}, head) {
		return Scorer{}
	}
	// Layers may share one array, so a small file could ask for any size.
	const mostLayers = 16
	r.require(len(p.Arrays) <= 2*(mostLayers+2), "its scorer has over %d hidden layers", mostLayers)
	widths := []int{inputs}
	if head == joinedHead {
		widths[0] *= 2
	}
	for i := 1; p.Arrays["w"+strconv.Itoa(i)] != ""; i++ {
		widths = append(widths, r.matrix(p.Arrays, "w"+strconv.Itoa(i), widths[i-1], anySize).Cols)
	}
	widths[0] = inputs
	return parameterScorer(p.Kind, restore(r, p.Arrays, siamese.New, siameseConfig(widths, head)))
}
