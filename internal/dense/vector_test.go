package dense

import (
	"math"
	"slices"
	"testing"
)

// arguments are the operands of an elementwise operation. All write to w, and
// some to m and v, which starts out positive.
type arguments struct {
	w, x, m, v []float32
	noise      *Noise
}

func newArguments(n int) arguments {
	rng := newRand()
	a := arguments{normals(rng, n), normals(rng, n), normals(rng, n), normals(rng, n), NewNoise(rng)}
	for i, v := range a.v {
		a.v[i] = v*v + 0.01
	}
	return a
}

type operation struct {
	name string
	run  func(a arguments)
	// exact gives an element of w from the operands' elements. It is nil for noise.
	exact func(w, x, m, v float64) float64
}

func exactSigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func exactSoftplus(x float64) float64 {
	if x > 700 {
		return x
	}
	return math.Log1p(math.Exp(x))
}

func operations() []operation {
	return []operation{
		{"Exp", func(a arguments) { Exp(a.w, a.x) }, func(_, x, _, _ float64) float64 { return math.Exp(x) }},
		{"Sigmoid", func(a arguments) { Sigmoid(a.w, a.x) }, func(_, x, _, _ float64) float64 { return exactSigmoid(x) }},
		{"Softplus", func(a arguments) { Softplus(a.w, a.m, a.w) }, func(w, _, _, _ float64) float64 { return exactSoftplus(w) }},
		{"SoftplusSlope", func(a arguments) { Softplus(a.m, a.w, a.w) }, func(w, _, _, _ float64) float64 { return exactSigmoid(w) }},
		{"Sqrt", func(a arguments) { Sqrt(a.w, a.v) }, func(_, _, _, v float64) float64 { return math.Sqrt(v) }},
		{"Add", func(a arguments) { Add(a.w, a.x, a.m) }, func(_, x, m, _ float64) float64 { return x + m }},
		{"Sub", func(a arguments) { Sub(a.w, a.x, a.w) }, func(w, x, _, _ float64) float64 { return x - w }},
		{"Product", func(a arguments) { Product(a.w, a.w, a.x) }, func(w, x, _, _ float64) float64 { return w * x }},
		{"Product3", func(a arguments) { Product3(a.w, a.m, a.x, a.w) }, func(w, x, m, _ float64) float64 { return m * x * w }},
		{"AddProduct", func(a arguments) { AddProduct(a.w, a.x, a.m) }, func(w, x, m, _ float64) float64 { return w + x*m }},
		{"Axpy", func(a arguments) { Axpy(a.w, 0.3, a.x) }, func(w, x, _, _ float64) float64 { return w + 0.3*x }},
		{"Scale", func(a arguments) { Scale(a.w, 0.3, a.x) }, func(_, x, _, _ float64) float64 { return 0.3 * x }},
		{"Affine", func(a arguments) { Affine(a.w, 0.3, a.x, -2) }, func(_, x, _, _ float64) float64 { return 0.3*x - 2 }},
		{
			"Adam",
			func(a arguments) {
				Adam(a.w, a.x, a.m, a.v, AdamStep{Rate: 0.1, Beta1: 0.75, Beta2: 0.875, Epsilon: 0.01, Decay: 0.2, T: 3})
			},
			func(w, g, m, v float64) float64 {
				m = (0.75*m + 0.25*g) / (1 - 0.75*0.75*0.75)
				v = (0.875*v + 0.125*g*g) / (1 - 0.875*0.875*0.875)
				return w*(1-0.1*0.2) - 0.1*m/(math.Sqrt(v)+0.01)
			},
		},
		{
			"Momentum", func(a arguments) { Momentum(a.w, a.x, a.m, 0.1, 0.9, 0.2) },
			func(w, g, m, _ float64) float64 { return w + 0.9*m - 0.1*(g+0.2*w) },
		},
		{"Uniform", func(a arguments) { a.noise.Uniform(a.w) }, nil},
		{"AddNormal", func(a arguments) { a.noise.AddNormal(a.w, 0.3) }, nil},
		{"Bernoulli", func(a arguments) { a.noise.Bernoulli(a.w, a.v) }, nil},
	}
}

func awkwardLengths() []int {
	lengths := []int{63, 64, 65, 101, 257, 511, 512, 513, 1031}
	for n := range 35 {
		lengths = append(lengths, n)
	}
	return lengths
}

func TestElementwiseAgreesWithFloat64(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		for _, op := range operations() {
			for _, n := range awkwardLengths() {
				checkOperation(t, op, n)
			}
		}
	})
}

func checkOperation(t *testing.T, op operation, n int) {
	a := newArguments(n)
	got := arguments{guarded(t, a.w, n%5), guarded(t, a.x, 1), guarded(t, a.m, 2), guarded(t, a.v, 3), a.noise}
	op.run(got)
	if !slices.Equal(got.x, a.x) {
		t.Fatalf("%s changes its input of %d elements", op.name, n)
	}
	for i := 0; i < n && op.exact != nil; i++ {
		if want := op.exact(float64(a.w[i]), float64(a.x[i]), float64(a.m[i]), float64(a.v[i])); !near(got.w[i], want, 5e-7*(1+math.Abs(want))) {
			t.Fatalf("%s, element %d of %d: got %v, want %v", op.name, i, n, got.w[i], want)
		}
	}
}

func TestTranscendentalsOverTheirWholeRange(t *testing.T) {
	x := []float32{nan, -nan, inf, -inf, 0, 1e-40, -1e-20, 88.72, 88.73, 1e4, -1e4, math.MaxFloat32, -math.MaxFloat32}
	for v := -110.0; v < 110; v += 0.0103 {
		x = append(x, float32(v))
	}
	got, unused := make([]float32, len(x)), make([]float32, len(x))
	eachSet(t, func(t *testing.T) {
		for _, f := range []struct {
			name  string
			run   func(dst, x []float32)
			exact func(float64) float64
		}{
			{"exp", Exp, math.Exp},
			{"sigmoid", Sigmoid, exactSigmoid},
			{"softplus", func(dst, x []float32) { Softplus(dst, unused, x) }, exactSoftplus},
			{"slope", func(dst, x []float32) { Softplus(unused, dst, x) }, exactSigmoid},
		} {
			f.run(got, x)
			for i, v := range x {
				want := f.exact(float64(v))
				if v < minExponent {
					want = 0
				}
				if !near(got[i], want, 4e-7*want) {
					t.Fatalf("%s(%v) = %v, want %v", f.name, v, got[i], want)
				}
			}
		}
	})
}

func TestElementDoesNotDependOnItsPosition(t *testing.T) {
	const n = 37
	eachSet(t, func(t *testing.T) {
		for _, op := range operations() {
			if op.exact == nil {
				continue
			}
			together, alone := newArguments(n), newArguments(n)
			op.run(together)
			for i := range n {
				op.run(arguments{w: alone.w[i : i+1], x: alone.x[i : i+1], m: alone.m[i : i+1], v: alone.v[i : i+1]})
			}
			if !slices.Equal(together.w, alone.w) {
				t.Errorf("%s gives other results one element at a time", op.name)
			}
		}
	})
}

// Small integers add up exactly, in any order.
func TestDotAndSum(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		rng := newRand()
		for _, n := range awkwardLengths() {
			x, y := guarded(t, make([]float32, n), 1), guarded(t, make([]float32, n), 2)
			var dot, sum int
			for i := range n {
				a, b := rng.IntN(99)-40, rng.IntN(99)-40
				x[i], y[i], dot, sum = float32(a), float32(b), dot+a*b, sum+a
			}
			if Dot(x, y) != float32(dot) || Sum(x) != float32(sum) {
				t.Errorf("length %d: dot %v and sum %v, want %d and %d", n, Dot(x, y), Sum(x), dot, sum)
			}
		}
	})
}
