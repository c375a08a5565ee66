package method

import "github.com/highorder/highorder/experiments/internal/config"

const (
	bytesPerValue = 4
	// copies counts a parameter with its gradient, the optimiser's state and
	// the model of the best epoch.
	copies = 4
	// buffers covers a job's batches, packed matrices and scores.
	buffers = 16 << 20
	// unknownModel is granted to a method that is no sizer, beside two copies of
	// its inputs. It covers an interpreter, too.
	unknownModel = 256 << 20
)

// Memory estimates the bytes of a job beside its data.
type Memory struct {
	// Features are shared between jobs. Fitting is what making them takes besides.
	Features, Fitting float64
	Training          float64
}

// A sizedStep changes the length of a sample, or takes room to fit.
type sizedStep interface {
	// size gives, for n samples of a width, that of the output and the values that fitting holds.
	size(n, width float64) (outputs, values float64)
}

// Estimate is for a job on so many samples of so many inputs, or pixels.
func Estimate(setup config.Setup, samples, inputs int) (m Memory) {
	n, width, before := float64(samples), float64(inputs), 0.0
	for _, step := range setup.Features {
		held := 0.0
		if s, ok := step.(sizedStep); ok {
			width, held = s.size(n, width)
		}
		// Only the training samples, about half, pass through the steps at once.
		m.Fitting, before = max(m.Fitting, bytesPerValue*(before+held+float64(n*width/2))), n*width/2
		m.Features = bytesPerValue * n * width
	}
	m.Training = unknownModel + float64(2*bytesPerValue*n*width)
	if s, ok := setup.Params.(sizer); ok {
		m.Training = buffers
		if values := s.values(width); values > 0 { // A model maps the samples that it scores, and keeps some of its epochs.
			m.Training += float64(bytesPerValue * (float64(2*values) + float64(n*width)))
		}
	}
	if c, ok := setup.Params.(copier); ok {
		m.Training += float64(bytesPerValue * c.copiesOfData() * n * width)
	}
	return m
}
