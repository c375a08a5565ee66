package input

import (
	"math"
	"testing"
)

func TestHalfFloats(t *testing.T) {
	for bits, want := range map[uint64]float64{0x3c00: 1, 0xc100: -2.5, 0x7bff: 65504, 0x0001: 0x1p-24, 0xfc00: math.Inf(-1)} {
		if got := halfFloat(bits); got != want {
			t.Errorf("%#x is %v, want %v", bits, got, want)
		}
	}
}
