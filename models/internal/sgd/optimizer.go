package sgd

import (
	"sync/atomic"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// optimizer steps the parts of an Objective.
type optimizer struct {
	parts       []Part
	memory      [][2]moments // of each part's weights and biases
	training    models.Training
	done, steps int
	// size counts the parameters.
	size int

	rate float32
	// meanwhile is one more piece of work for the threads of a step, and taken counts the pieces.
	meanwhile func()
	taken     atomic.Int32
}

// moments are Adam's. first is also SGD's velocity.
type moments struct{ first, second []float32 }

func newOptimizer(parts []Part, t models.Training, steps int) *optimizer {
	o := &optimizer{parts: parts, training: t, steps: steps}
	remember := func(p Parameters) (m moments) {
		if o.size += len(p.Values); t.Optimizer != models.PlainSGD {
			m = moments{make([]float32, len(p.Values)), make([]float32, len(p.Values))}
		}
		return m
	}
	for _, p := range parts {
		o.memory = append(o.memory, [2]moments{remember(p.Weights), remember(p.Biases)})
	}
	return o
}

// step follows the gradient of a batch of so many pairs, and calls meanwhile.
func (o *optimizer) step(pairs int, meanwhile func()) {
	o.rate = float32(o.training.Rate * (1 - float64(o.done)/float64(o.steps)))
	if o.training.Optimizer == models.PlainSGD {
		o.rate = float32(o.training.Rate)
	}
	o.done++
	o.meanwhile = meanwhile
	o.taken.Store(0)
	dense.Share(o, min(len(o.parts)+1, dense.MostParts(o.size, 1, pairs)))
}

// Part implements dense.Task. A thread takes whatever piece is next.
func (o *optimizer) Part(_, _ int) {
	for {
		switch i := int(o.taken.Add(1)) - 1; {
		case i < len(o.parts):
			o.move(&o.parts[i], &o.memory[i])
		case i == len(o.parts):
			o.meanwhile()
		default:
			return
		}
	}
}

func (o *optimizer) move(p *Part, memory *[2]moments) {
	if p.Sum != nil {
		p.Sum()
	}
	o.update(p.Weights, memory[0], float32(o.training.Decay))
	o.update(p.Biases, memory[1], 0)
	if p.Moved != nil {
		p.Moved()
	}
}

func (o *optimizer) update(p Parameters, m moments, decay float32) {
	switch o.training.Optimizer {
	case models.PlainSGD:
		if decay > 0 {
			dense.Axpy(p.Grad, decay, p.Values)
		}
		dense.Axpy(p.Values, -o.rate, p.Grad)
	case models.SGD:
		dense.Momentum(p.Values, p.Grad, m.first, o.rate, 0.9, decay)
	case models.Adam:
		dense.Adam(p.Values, p.Grad, m.first, m.second,
			dense.AdamStep{Rate: o.rate, Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, Decay: decay, T: o.done})
	}
}

func (o *optimizer) finite() bool {
	sum := float32(0)
	for _, p := range o.parts {
		sum += dense.Sum(p.Weights.Values) + dense.Sum(p.Biases.Values)
	}
	return dense.Finite(float64(sum))
}
