// Package siamese implements a plain siamese network: both samples of a pair
// pass through one multilayer perceptron, and a logistic head compares their
// embeddings. It is a baseline for the high-order models.
//
// A model may score from several goroutines at once, but not while it is being
// fitted. Scoring panics on samples of another width than the model's inputs.
package siamese

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Config is the size of a Model.
type Config struct {
	// Widths are those of the inputs, of each hidden layer of rectified linear
	// units, and of the embedding, which is linear.
	Widths []int
	// Product compares embeddings u and v by Σ w_k·u_k·v_k, in place of
	// Σ w_k·(u_k − v_k)².
	Product bool
	// Joined makes it a concatenating network, and no siamese one: the tower reads a pair's samples
	// side by side, and the head weighs its output. The order of a pair then matters.
	Joined bool
}

// DefaultConfig is the harness's, for samples of so many inputs.
func DefaultConfig(inputs int) Config {
	return Config{Widths: []int{inputs, 128, 128, 32}, Product: true}
}

// Model gives the log odds of a match as a bias plus the head's sum.
type Model struct {
	config Config
	tower  []layer
	head   layer

	// params backs all that is learned: first the weights, then the biases.
	params  []float32
	weights int
}

// layer has a row of w for each input and a column for each output.
type layer struct {
	w models.Matrix
	b []float32
}

// New returns an untrained Model. Its tower starts as He et al. (2015) propose,
// and its head as a small multiple of the inner product or of minus the squared
// distance.
func New(c Config, rng *rand.Rand) (*Model, error) {
	if len(c.Widths) < 2 || slices.Min(c.Widths) < 1 {
		return nil, errors.New("a siamese network needs inputs and an embedding, and at least one unit in each layer")
	}
	c.Widths = slices.Clone(c.Widths)
	m, noise := zero(c), dense.NewNoise(rng)
	for _, l := range m.tower {
		noise.AddNormal(l.w.Data, float32(math.Sqrt(2/float64(l.w.Rows))))
	}
	start := 1 / float32(m.head.w.Rows)
	if !c.Product {
		start = -start
	}
	for k := range m.head.w.Data {
		m.head.w.Data[k] = start
	}
	return m, nil
}

func zero(c Config) *Model {
	widths := append(slices.Clone(c.Widths), 1)
	if c.Joined {
		widths[0] *= 2
	}
	m, units := &Model{config: c}, 0
	for i, out := range widths[1:] {
		m.weights, units = m.weights+widths[i]*out, units+out
	}
	m.params = make([]float32, m.weights+units)
	weights, biases := m.params[:m.weights], m.params[m.weights:]
	layers := make([]layer, len(c.Widths))
	for i, out := range widths[1:] {
		n := widths[i] * out
		layers[i] = layer{models.Matrix{Rows: widths[i], Cols: out, Data: weights[:n]}, biases[:out]}
		weights, biases = weights[n:], biases[out:]
	}
	m.tower, m.head = layers[:len(layers)-1], layers[len(layers)-1]
	return m
}

// block is so many rows as stay in cache.
const block = 256

// Score returns the log odds of [models.Matched] against [models.Mismatched].
// The order of a pair does not matter, unless the model is Joined.
func (m *Model) Score(p models.Pairs) []float64 {
	if m.config.Joined {
		return m.scoreJoined(p)
	}
	// Pairs share samples, so each sample is embedded once.
	embedded := models.NewMatrix(p.Samples.Rows, m.head.w.Rows)
	pass := newPass(m, block)
	for from := 0; from < embedded.Rows; from += block {
		to := min(from+block, embedded.Rows)
		copy(embedded.Slice(from, to).Data, pass.forward(p.Samples.Slice(from, to)).Data)
	}
	scores, terms := make([]float64, len(p.Index)), make([]float32, embedded.Cols)
	for i, pair := range p.Index {
		scores[i] = float64(m.compare(terms, embedded.Row(pair.Left), embedded.Row(pair.Right)))
	}
	return scores
}

// compare returns the log odds, and leaves in terms what the head weighs.
func (m *Model) compare(terms, u, v []float32) float32 {
	if m.config.Product {
		dense.Product(terms, u, v)
	} else {
		dense.Sub(terms, u, v)
		dense.Product(terms, terms, terms)
	}
	return m.head.b[0] + dense.Dot(m.head.w.Data, terms)
}

// Clone returns an independent copy of m.
func (m *Model) Clone() *Model {
	c := zero(m.config)
	copy(c.params, m.params)
	return c
}

// Parameters returns the weights w1, w2, … of the tower and w of the head, with
// a row for each input and a column for each output, and their biases b1, b2, …
// and b, as one row each. They share m's storage, so copying into those of a
// new model restores a trained one.
func (m *Model) Parameters() map[string]models.Matrix {
	all := map[string]models.Matrix{}
	add := func(suffix string, l layer) {
		all["w"+suffix], all["b"+suffix] = l.w, models.Matrix{Rows: 1, Cols: len(l.b), Data: l.b}
	}
	for i, l := range m.tower {
		add(strconv.Itoa(i+1), l)
	}
	add("", m.head)
	return all
}
