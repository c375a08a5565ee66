package factor

import (
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// With h always on, the means are x = 2y and y = 2x. From (1, 5), a sweep that
// visits x first ends at (10, 20), and one that visits y first at (4, 2).
func TestOrderOfASweep(t *testing.T) {
	m := zero(Shape{Inputs: 1, Factors: 1, Hidden: 1, Classes: 1})
	m.Wx.Data[0], m.Wy.Data[0], m.Wh.Data[0], m.Wz.Data[0], m.C[0] = 1, 1, 2, 1, 100
	const sweeps = 600
	grad := zero(m.Shape) // That for a visible bias is where the unit ends, less where it began.
	for fixed, want := range map[bool][2]int{true: {sweeps, sweeps}, false: {250, 350}} {
		o := m.generative(grad, 1, Joint, models.Contrastive{MeanVisible: true, FixedOrder: fixed}, rand.New(rand.NewPCG(5, 5)))
		xFirst := 0
		for range sweeps {
			b := sgd.Batch{X: models.NewMatrix(1, 1), Y: models.NewMatrix(1, 1), Class: []int{0}}
			b.X.Data[0], b.Y.Data[0] = 1, 5
			o.Gradient(b)
			switch end := [2]float32{grad.A[0] + 1, grad.B[0] + 5}; end {
			case [2]float32{10, 20}:
				xFirst++
			case [2]float32{4, 2}:
			default:
				t.Fatalf("a sweep ends at %v", end)
			}
		}
		if xFirst < want[0] || xFirst > want[1] {
			t.Errorf("FixedOrder %v: x came first in %d of %d sweeps", fixed, xFirst, sweeps)
		}
	}
}
