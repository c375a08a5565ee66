package dense

import (
	"fmt"
	"strings"
	"testing"

	"github.com/highorder/highorder/models"
)

func TestChoose(t *testing.T) {
	supported := []*kernelSet{{name: "generic"}, {name: "avx2"}}
	for _, test := range []struct{ request, want, cause string }{
		{"", "avx2", ""},
		{"generic", "generic", ""},
		{"avx2", "avx2", ""},
		{"avx512", "generic", "this CPU cannot run that kernel set; unset it, or use one of: generic, avx2"},
		{"fast", "generic", `REPRODUCE_KERNELS="fast": there is no such kernel set`},
	} {
		s, err := choose(test.request, supported)
		if s.name != test.want || (err == nil) != (test.cause == "") || !strings.Contains(fmt.Sprint(err), test.cause) {
			t.Errorf("%q: got %s, %v; want %s, %q", test.request, s.name, err, test.want, test.cause)
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	v := newArguments(70)
	a, b, c := operands(newRand(), shape{20, 20, 133})
	calls := map[string]func(){
		"Mul":         func() { Mul(c, a, b) },
		"MulT":        func() { MulT(a, b, c) },
		"TMul":        func() { TMul(c, a, b) },
		"Transpose":   func() { Transpose(models.Matrix{Rows: c.Cols, Cols: c.Rows, Data: c.Data}, b) },
		"Dot and Sum": func() { v.w[0] = Dot(v.x, v.m) + Sum(v.x) },
		"row by row":  func() { AddRow(c, b.Row(0)); ScaleColumns(c, c, b.Row(0)); AddColumnSums(c.Row(0), 1, b) },
	}
	for _, op := range operations() {
		calls[op.name] = func() { op.run(v) }
	}
	eachSet(t, func(t *testing.T) {
		for name, call := range calls {
			if n := testing.AllocsPerRun(20, call); n != 0 {
				t.Errorf("%s allocates %v times", name, n)
			}
		}
	})
}

func TestMismatchedShapesPanic(t *testing.T) {
	a, b, c := operands(newRand(), shape{2, 3, 4})
	calls := map[string]func(){
		"MulT":          func() { MulT(c, a, b) },
		"short storage": func() { Mul(models.Matrix{Rows: 2, Cols: 4, Data: c.Data[:7]}, a, b) },
		"Transpose":     func() { Transpose(a, a) },
		"AddRow":        func() { AddRow(a, b.Row(0)) },
		"ScaleColumns":  func() { ScaleColumns(c, b, b.Row(0)) },
		"AddColumnSums": func() { AddColumnSums(b.Row(0), 1, a) },
		"Dot":           func() { Dot(a.Data, b.Data) },
	}
	v := newArguments(9)
	v.w = v.w[:8]
	for _, op := range operations() {
		if op.exact != nil {
			calls[op.name] = func() { op.run(v) }
		}
	}
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if r := fmt.Sprint(recover()); !strings.HasPrefix(r, "dense: ") {
					t.Errorf("recovered %s, want a panic of this package", r)
				}
			}()
			call()
		})
	}
}
