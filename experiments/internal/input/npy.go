package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	// magic starts a file. The length of the header's text follows, in two bytes.
	magic = "\x93NUMPY\x01\x00"
	// opening is the text up to the shape, given the width of a float in bytes.
	opening = "{'descr': '<f%d', 'fortran_order': False, 'shape': ("
	// align divides the length of a header.
	align = 64
)

// Float is what an array may hold.
type Float interface{ float32 | float64 }

// NPYHeader returns all that comes before the values of an array whose floats are
// width bytes wide.
func NPYHeader(width int, shape ...int) []byte {
	sizes := make([]string, len(shape))
	for i, n := range shape {
		sizes[i] = strconv.Itoa(n)
	}
	text := fmt.Sprintf(opening, width) + strings.Join(sizes, ", ") + "), }"
	text += strings.Repeat(" ", align-1-(len(magic)+2+len(text))%align) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}

// EncodeNPY returns the file of an array.
func EncodeNPY[T Float](values []T, shape ...int) []byte {
	file, _ := binary.Append(NPYHeader(binary.Size(T(0)), shape...), binary.LittleEndian, values) // Floats always have a size.
	return file
}

// DecodeNPY accepts only what EncodeNPY returns, and allocates only what the file
// really holds. No size but the first may be 0.
func DecodeNPY[T Float](file []byte, dimensions int) (values []T, shape []int, err error) {
	width := binary.Size(T(0))
	shape = shapeOf(file)
	body, ok := bytes.CutPrefix(file, NPYHeader(width, shape...))
	if !ok || len(shape) != dimensions {
		return nil, nil, fmt.Errorf("not a NumPy array of float%d with %d dimensions", 8*width, dimensions)
	}
	size := float64(width) // a float cannot wrap round
	for i, n := range shape {
		if n < min(i, 1) {
			return nil, nil, fmt.Errorf("the shape %v is invalid", shape)
		}
		size *= float64(n)
	}
	if size != float64(len(body)) {
		return nil, nil, errors.New("the array's length does not match its shape")
	}
	values = make([]T, len(body)/width)
	_, err = binary.Decode(body, binary.LittleEndian, values)
	return values, shape, err
}

// shapeOf returns what a header has in brackets, with 0 for what is no number.
func shapeOf(file []byte) (shape []int) {
	_, list, _ := strings.Cut(string(file[:min(len(file), 2*align)]), "': (")
	list, _, _ = strings.Cut(list, ")")
	for size := range strings.SplitSeq(list, ", ") {
		n, _ := strconv.Atoi(size)
		shape = append(shape, n)
	}
	return shape
}
