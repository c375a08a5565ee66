package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// chain is a batch of joint states (x, y, h, z) with each layer's factor
// responses. Every conditional is the product of the other three responses,
// projected back through the layer's own weights. The response of z is a row of Wz.
type chain struct {
	m          *Machine
	weights    weights
	x, y, h    models.Matrix
	z          []int
	fx, fy, fh models.Matrix
	// others holds that product for each layer.
	others [4]models.Matrix
	logits models.Matrix
	// scale is what each state counts in a gradient.
	scale float32
}

func newChain(m *Machine, rows int) *chain {
	responses := func() models.Matrix { return models.NewMatrix(rows, m.Factors) }
	c := chain{m: m, weights: m.pack(), fx: responses(), fy: responses(), fh: responses(), logits: models.NewMatrix(rows, m.Classes)}
	return c.sibling()
}

// sibling returns a chain that goes on from c's responses, and overwrites them.
func (c chain) sibling() *chain {
	c.h = models.NewMatrix(c.fx.Rows, c.m.Hidden)
	for l := range c.others {
		c.others[l] = models.NewMatrix(c.fx.Rows, c.m.Factors)
	}
	return &c
}

// block returns some of the states. Their responses last until the next block.
func (c chain) block(b sgd.Block) chain {
	c.x, c.y, c.h, c.z = own(c.x, b), own(c.y, b), own(c.h, b), c.z[b.From:b.To]
	c.fx, c.fy, c.fh, c.logits = scratch(c.fx, b), scratch(c.fy, b), scratch(c.fh, b), scratch(c.logits, b)
	for l, o := range c.others {
		c.others[l] = own(o, b)
	}
	return c
}

// start takes over x, y and z, which later steps overwrite. h is left unset.
func (c *chain) start(x, y models.Matrix, z []int) {
	c.x, c.y, c.z = x, y, z
	*c = c.block(sgd.Block{To: x.Rows})
	c.respondX()
	c.respondY()
}

func (c *chain) respondX() { dense.MulPacked(c.fx, c.x, c.weights[layerX].forth) }
func (c *chain) respondY() { dense.MulPacked(c.fy, c.y, c.weights[layerY].forth) }
func (c *chain) respondH() { dense.MulPacked(c.fh, c.h, c.weights[layerH].forth) }

// product multiplies the responses of all layers but l.
func (c *chain) product(l layer) models.Matrix {
	f, g, dst := &c.fx, &c.fh, &c.others[l]
	switch l {
	case layerX:
		f = &c.fy
	case layerH:
		g = &c.fy
	case layerZ:
		dense.Product3(dst.Data, c.fx.Data, c.fy.Data, c.fh.Data)
		return *dst
	}
	for i, t := range c.z {
		dense.Product3(dst.Row(i), f.Row(i), g.Row(i), c.m.Wz.Row(t))
	}
	return *dst
}

// project sets dst to the input of a layer's units.
func (c *chain) project(dst models.Matrix, l layer, bias []float32) {
	dense.MulPacked(dst, c.product(l), c.weights[l].back)
	dense.AddRow(dst, bias)
}

func (c *chain) mean(dst models.Matrix, l layer, bias []float32, units models.Units) {
	if c.project(dst, l, bias); units == models.Binary {
		dense.Sigmoid(dst.Data, dst.Data)
	}
}

// meanX sets x to its mean given y, h and z (Eq 7).
func (c *chain) meanX() { c.mean(c.x, layerX, c.m.A, c.m.Units) }

// meanY sets y to its mean given x, h and z (Eq 8).
func (c *chain) meanY() { c.mean(c.y, layerY, c.m.B, c.m.Units) }

// meanH sets h to its mean given x, y and z (Eq 9).
func (c *chain) meanH() { c.mean(c.h, layerH, c.m.C, models.Binary) }

// logitsZ returns the exponents of p(z | x, y, h) (Eq 10).
func (c *chain) logitsZ() models.Matrix {
	c.project(c.logits, layerZ, c.m.D)
	return c.logits
}

// completeOthers follows meanH, which has made the product for h. A layer's
// product is also ∂(−E)/∂ of its response, which the gradient needs.
func (c *chain) completeOthers() {
	c.respondH()
	c.product(layerX)
	c.product(layerY)
	if c.m.Classes > 1 {
		c.product(layerZ)
	}
}
