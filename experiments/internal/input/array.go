package input

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Array is the content of an npy or idx file. It has at least one axis and one value.
type Array struct {
	Shape   []int
	element element
	// fortran tells that the first index varies fastest.
	fortran bool
	data    []byte
}

// element is a NumPy type: kind is one of its letters b, i, u, f, S and U.
type element struct {
	kind  byte
	size  int
	order binary.ByteOrder
}

const zipMagic = "PK\x03\x04"

// IsArray tells an array, or what is often mistaken for one, from a table.
func IsArray(head []byte) bool {
	return slices.ContainsFunc([]string{npyMagic, "\x00\x00", "\x1f\x8b", zipMagic, "\x80"}, func(magic string) bool {
		return bytes.HasPrefix(head, []byte(magic))
	})
}

// ParseArray goes by the content, not by the file's name.
func ParseArray(path string, content []byte) (Array, error) {
	switch {
	case bytes.HasPrefix(content, []byte(npyMagic)):
		return parseNPY(path, content)
	case bytes.HasPrefix(content, []byte(zipMagic)):
		return Array{}, &Error{File: path, Cause: "this is a zip archive, such as .npz", Remedy: "unzip it, and name a file from inside"}
	case bytes.HasPrefix(content, []byte{0x80}):
		return Array{}, pickled(path)
	case len(content) > 0 && !IsArray(content) && !IsWebPage(content):
		return Array{}, &Error{File: path, Cause: "this is no npy or idx file", Remedy: "write it with numpy.save; a table takes `format: csv`"}
	}
	idx, err := parseIDX(path, content)
	return Array{Shape: idx.Shape, element: element{kind: 'u', size: 1}, data: idx.Data}, err
}

// Len is the number of values.
func (a Array) Len() int { return len(a.data) / a.element.size }

// IsText tells whether the values are strings, which make no Rows.
func (a Array) IsText() bool { return a.element.kind == 'S' || a.element.kind == 'U' }

// IsBytes tells whether the values are unsigned bytes.
func (a Array) IsBytes() bool { return a.element.kind == 'u' && a.element.size == 1 }

// Rows takes each index of the first axis for a row of cols numbers, in
// row-major order whatever the file's.
func (a Array) Rows() (cols int, at func(row, col int) float64) {
	rows := a.Shape[0]
	cols = a.Len() / rows
	if !a.fortran {
		return cols, func(i, j int) float64 { return a.number(i*cols + j) }
	}
	starts := make([]int, cols)
	for j := range starts {
		rest := j
		for _, length := range slices.Backward(a.Shape[1:]) {
			starts[j], rest = starts[j]*length+rest%length, rest/length
		}
	}
	return cols, func(i, j int) float64 { return a.number(starts[j]*rows + i) }
}

func (a Array) bits(i int) uint64 {
	b := a.data[i*a.element.size:]
	switch a.element.size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(a.element.order.Uint16(b))
	case 4:
		return uint64(a.element.order.Uint32(b))
	}
	return a.element.order.Uint64(b)
}

func (a Array) signed(i int) int64 {
	spare := 64 - 8*a.element.size
	return int64(a.bits(i)<<spare) >> spare
}

func (a Array) number(i int) float64 {
	switch e := a.element; {
	case e.kind == 'i':
		return float64(a.signed(i))
	case e.kind != 'f':
		return float64(a.bits(i))
	case e.size == 2:
		return halfFloat(a.bits(i))
	case e.size == 4:
		return float64(math.Float32frombits(uint32(a.bits(i))))
	}
	return math.Float64frombits(a.bits(i))
}

func halfFloat(bits uint64) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// Text spells value i. It keeps every digit of a long integer, which a float64 would not.
func (a Array) Text(i int) string {
	raw := a.data[i*a.element.size:][:a.element.size]
	switch a.element.kind {
	case 'S':
		return strings.TrimRight(string(raw), "\x00")
	case 'U':
		var runes []rune
		for unit := range slices.Chunk(raw, 4) {
			runes = append(runes, rune(a.element.order.Uint32(unit)))
		}
		return strings.TrimRight(string(runes), "\x00")
	case 'i':
		return strconv.FormatInt(a.signed(i), 10)
	case 'f':
		return strconv.FormatFloat(a.number(i), 'f', -1, 64)
	}
	return strconv.FormatUint(a.bits(i), 10)
}
