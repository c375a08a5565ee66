package dense

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// A kernelSet holds the inner loops for one instruction set. The kernels check
// nothing: the exported functions that call them do.
type kernelSet struct {
	name string

	// panelWidth is the most columns that multiply and pack take at once.
	panelWidth int
	// multiply computes a panel of at most panelWidth columns. It may change p.b, p.c and p.cols.
	multiply func(p *panel)
	// pack copies rows of exactly panelWidth elements from src to dst, without gaps.
	pack func(dst, src []float32, srcStride, rows int)
	// transpose writes the transpose of the rows×cols matrix src to dst.
	transpose transposer

	exp, sigmoid, sqrt            func(dst, x []float32)
	softplus                      func(dst, slope, x []float32)
	add, sub, product, addProduct func(dst, x, y []float32)
	product3                      func(dst, x, y, z []float32)
	axpy                          func(dst, x []float32, alpha float32)
	affine                        func(dst, x []float32, alpha, shift float32)
	dot                           func(x, y []float32) float32
	sum                           func(x []float32) float32

	adam     func(w, grad, m, v []float32, beta1, beta2, rate, epsilon, keep float32)
	momentum func(w, grad, velocity []float32, rate, momentum, decay float32)

	// uniform fills dst, whose length is a multiple of streams, from [0, 1).
	uniform func(dst []float32, state *noiseState)
	// less sets dst to 1 where x < y and to 0 elsewhere.
	less func(dst, x, y []float32)
	// boxMuller turns pairs of uniform numbers into pairs of normal ones, in place.
	boxMuller func(u, v []float32)

	// sample fills one row of Sample.
	sample func(dst, x, y, src []float32, width int32, lastX, lastY, dx, dy float32)
}

type transposer func(dst []float32, dstStride int, src []float32, srcStride, rows, cols int)

// Variable is the environment variable that names a kernel set.
const Variable = "REPRODUCE_KERNELS"

var active, errActive = choose(os.Getenv(Variable), supportedSets())

// Active names the kernel set in use. The error is not nil when
// REPRODUCE_KERNELS could not be obeyed, and the portable set is then in use.
func Active() (name string, err error) { return active.name, errActive }

// supportedSets lists the sets that this CPU can run, slowest first.
func supportedSets() []*kernelSet { return append([]*kernelSet{genericSet()}, vectorSets()...) }

func choose(request string, supported []*kernelSet) (*kernelSet, error) {
	if request == "" {
		return supported[len(supported)-1], nil
	}
	var names []string
	for _, s := range supported {
		if s.name == request {
			return s, nil
		}
		names = append(names, s.name)
	}
	cause := "there is no such kernel set"
	if slices.Contains([]string{"avx2", "avx512", "neon"}, request) {
		cause = "this CPU cannot run that kernel set"
	}
	return supported[0], fmt.Errorf("%s=%q: %s; unset it, or use one of: %s",
		Variable, request, cause, strings.Join(names, ", "))
}
