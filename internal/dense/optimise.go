package dense

import (
	"math"

	"github.com/highorder/highorder/internal/portable"
)

// The optimisers store 0 for anything smaller than negligible. A decaying value
// would otherwise become denormal, which many CPUs handle very slowly.
const negligible = 1e-30

// AdamStep holds the settings of one step of Adam (Kingma and Ba, 2015).
type AdamStep struct {
	Rate, Beta1, Beta2, Epsilon float32
	// Decay is decoupled from the gradient: w is first multiplied by 1-Rate*Decay.
	Decay float32
	// T counts the steps, from 1.
	T int
}

// Adam moves w one step against grad, and updates the moments m and v.
func Adam(w, grad, m, v []float32, s AdamStep) {
	checkLengths(len(w), len(grad), len(m), len(v))
	if s.T < 1 {
		panic("dense: Adam counts its steps from 1")
	}
	// Both bias corrections fold into the rate and epsilon.
	first := 1 - portable.Pow(float64(s.Beta1), float64(s.T))
	second := math.Sqrt(1 - portable.Pow(float64(s.Beta2), float64(s.T)))
	active.adam(w, grad, m, v, s.Beta1, s.Beta2, s.Rate*float32(second/first), s.Epsilon*float32(second), 1-float32(s.Rate*s.Decay))
}

// Momentum sets velocity = momentum*velocity - rate*(grad+decay*w), and adds it to w.
func Momentum(w, grad, velocity []float32, rate, momentum, decay float32) {
	checkLengths(len(w), len(grad), len(velocity))
	active.momentum(w, grad, velocity, rate, momentum, decay)
}
