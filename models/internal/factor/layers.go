package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

type layer int

const (
	layerX layer = iota
	layerY
	layerH
	layerZ
)

func (m *Machine) layer(l layer) (w models.Matrix, bias []float32) {
	return [...]models.Matrix{m.Wx, m.Wy, m.Wh, m.Wz}[l], [...][]float32{m.A, m.B, m.C, m.D}[l]
}

// packed is a layer's weights as they lead forth to the factors, and back from them.
type packed struct{ forth, back *dense.Packed }

func pack(w models.Matrix) packed { return packed{dense.Pack(dense.N, w), dense.Pack(dense.T, w)} }

func (p packed) renew(rows int) {
	p.forth.Renew(0, rows)
	p.back.Renew(0, rows)
}

// weights are those of each layer. They must be renewed when the Machine has changed.
type weights [4]packed

func (m *Machine) pack() (w weights) {
	w[layerX], w[layerH], w[layerZ] = pack(m.Wx), pack(m.Wh), pack(m.Wz)
	if w[layerY] = w[layerX]; !m.Tied {
		w[layerY] = pack(m.Wy)
	}
	return w
}

// latent returns Wh and Wz as one slice, and c and d as another.
func (m *Machine) latent() (weights, biases []float32) {
	units := m.Hidden + m.Classes
	return m.params[m.weights-units*m.Factors : m.weights], m.params[len(m.params)-units:]
}

// packVisible packs only what leads forth from x and y.
func (m *Machine) packVisible() (w [2]*dense.Packed) {
	w[layerX] = dense.Pack(dense.N, m.Wx)
	if w[layerY] = w[layerX]; !m.Tied {
		w[layerY] = dense.Pack(dense.N, m.Wy)
	}
	return w
}

// learner returns a layer for training, which keeps the given copies of its weights up to date.
func (m *Machine) learner(grad *Machine, l layer, copies ...*dense.Packed) *sgd.Layer {
	w, bias := m.layer(l)
	dW, dBias := grad.layer(l)
	return &sgd.Layer{W: w, Grad: dW, Biases: sgd.Parameters{Values: bias, Grad: dBias}, Packed: copies}
}

// visibleParts joins the two layers if they are tied. Their terms then alternate.
func (m *Machine) visibleParts(x, y *sgd.Layer) []sgd.Part {
	if !m.Tied {
		return append(x.Parts(), y.Parts()...)
	}
	both := *x
	both.Terms = nil
	for i := range x.Terms {
		both.Terms = append(both.Terms, x.Terms[i], y.Terms[i])
	}
	return both.Parts()
}

// classPart is Wz and d, to whose gradient add adds.
func (m *Machine) classPart(grad *Machine, add, moved func()) sgd.Part {
	return sgd.Part{
		Weights: sgd.Parameters{Values: m.Wz.Data, Grad: grad.Wz.Data}, Biases: sgd.Parameters{Values: m.D, Grad: grad.D}, Moved: moved,
		Sum: func() {
			clear(grad.Wz.Data)
			clear(grad.D)
			add()
		},
	}
}

// block is so few pairs that their factor responses stay in the cache.
const block = 48

// own returns a block's rows of a matrix that has a row for each pair.
func own(m models.Matrix, b sgd.Block) models.Matrix { return m.Slice(b.From, b.To) }

// scratch returns the rows that a block may use for what it need not keep.
func scratch(m models.Matrix, b sgd.Block) models.Matrix {
	return m.Slice(b.Scratch, b.Scratch+b.Len())
}
