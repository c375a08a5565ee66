package input

import (
	"slices"
	"strings"
	"testing"
)

func TestArraysAreLaidOutAsNumPyDoes(t *testing.T) {
	want := "\x93NUMPY\x01\x00v\x00{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2), }" + strings.Repeat(" ", 58) + "\n\x00\x00\x80?\x00\x00\x00\xc0"
	if got := EncodeNPY([]float32{1, -2}, 1, 2); string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestArraysReadBack(t *testing.T) {
	want := []float64{1, -2, 0.1, 4, 5, 6}
	if got, shape, err := DecodeNPY[float64](EncodeNPY(want, 1, 2, 3), 3); err != nil || !slices.Equal(got, want) || !slices.Equal(shape, []int{1, 2, 3}) {
		t.Errorf("got %v in the shape %v, %v", got, shape, err)
	}
	if got, _, err := DecodeNPY[float32](EncodeNPY([]float32{}, 0, 2), 2); err != nil || len(got) != 0 {
		t.Errorf("an array with no rows gave %v, %v", got, err)
	}
}

func TestDamagedArraysAreRefused(t *testing.T) {
	array := EncodeNPY([]float32{1, 2}, 1, 2)
	for n := range array {
		if _, _, err := DecodeNPY[float32](array[:n], 2); err == nil {
			t.Errorf("an array cut to %d bytes was read", n)
		}
	}
	for name, file := range map[string][]byte{
		"too long":   append(array, 0),
		"float64":    EncodeNPY([]float64{1}, 1, 1),
		"no columns": NPYHeader(4, 5, 0),
		"negative":   EncodeNPY([]float32{1}, -1, -1),
		"overflow":   NPYHeader(4, 1<<31-1, 1<<31-1),
	} {
		if _, _, err := DecodeNPY[float32](file, 2); err == nil {
			t.Errorf("%s: the array was read", name)
		}
	}
}
