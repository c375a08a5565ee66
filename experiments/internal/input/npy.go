package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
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

const npyMagic = "\x93NUMPY"

// parseNPY reads versions 1 to 3 of NumPy's format. The array shares content,
// so nothing is allocated on a header's word.
func parseNPY(path string, content []byte) (Array, error) {
	header, data, err := splitNPY(path, content)
	if err != nil {
		return Array{}, err
	}
	a := Array{data: data}
	if a.element, err = npyElement(path, npyField(header, "descr", `['"]([^'"]*)['"]`)); err != nil {
		return Array{}, err
	}
	order := npyField(header, "fortran_order", `(True|False)`)
	if a.Shape = npyShape(npyField(header, "shape", `\(([^)]*)\)`)); a.Shape == nil || order == "" {
		return Array{}, &Error{File: path, Cause: "the header gives no shape or no order", Remedy: "save an array of at least one axis with numpy.save"}
	}
	a.fortran = order == "True"
	promised := float64(a.element.size)
	for _, length := range a.Shape {
		promised = min(promised*float64(length), math.MaxInt64)
	}
	switch held := float64(len(data)); {
	case promised == 0:
		return Array{}, &Error{File: path, Cause: fmt.Sprintf("the shape %v has no values", a.Shape), Remedy: "save the array again"}
	case promised > held:
		return Array{}, resave(path, "the file is truncated: its header promises the shape %v, or %.0f bytes, and it holds %d", a.Shape, promised, len(data))
	case promised < held:
		return Array{}, resave(path, "the file holds more than the shape %v that its header promises", a.Shape)
	}
	return a, nil
}

func resave(path, format string, args ...any) error {
	return &Error{File: path, Cause: fmt.Sprintf(format, args...), Remedy: "copy it again, or save one array to it with numpy.save"}
}

func pickled(path string) error {
	return &Error{
		File: path, Cause: "this holds pickled Python objects, which are never loaded",
		Remedy: "convert the array with astype(float) or astype(str), and write it with numpy.save",
	}
}

func splitNPY(path string, content []byte) (header string, data []byte, err error) {
	rest := content[len(npyMagic):]
	if len(rest) < 6 {
		return "", nil, resave(path, "the file is truncated in its header")
	}
	var length uint64
	switch rest[0] {
	case 1:
		length, rest = uint64(binary.LittleEndian.Uint16(rest[2:])), rest[4:]
	case 2, 3:
		length, rest = uint64(binary.LittleEndian.Uint32(rest[2:])), rest[6:]
	default:
		return "", nil, resave(path, "version %d of the npy format is unknown", rest[0])
	}
	if length > uint64(len(rest)) {
		return "", nil, resave(path, "the file is truncated in its header")
	}
	return string(rest[:length]), rest[length:], nil
}

// npyField returns the group of pattern in the value of a key of the header,
// which is a Python dictionary, or "".
func npyField(header, key, pattern string) string {
	if match := regexp.MustCompile(`['"]` + key + `['"]\s*:\s*` + pattern).FindStringSubmatch(header); match != nil {
		return match[1]
	}
	return ""
}

func npyShape(tuple string) []int {
	var shape []int
	for _, field := range strings.Fields(strings.ReplaceAll(tuple, ",", " ")) {
		length, err := strconv.Atoi(strings.TrimSuffix(field, "L")) // as Python 2 wrote it
		if err != nil || length < 0 {
			return nil
		}
		shape = append(shape, length)
	}
	return shape
}

func npyElement(path, descr string) (element, error) {
	e := element{order: binary.LittleEndian}
	if strings.HasPrefix(descr, ">") {
		e.order = binary.BigEndian
	}
	if name := strings.TrimLeft(descr, "<>|="); name != "" {
		size, _ := strconv.ParseUint(name[1:], 10, 20) // A bad size matches no type below.
		e.kind, e.size = name[0], int(size)
	}
	switch {
	case e.kind == 'O':
		return e, pickled(path)
	case e.kind == 'U' && e.size > 0:
		e.size *= 4
		return e, nil
	case e.kind == 'S' && e.size > 0, e.kind == 'b' && e.size == 1,
		e.kind == 'f' && slices.Contains([]int{2, 4, 8}, e.size),
		(e.kind == 'i' || e.kind == 'u') && slices.Contains([]int{1, 2, 4, 8}, e.size):
		return e, nil
	}
	return e, &Error{
		File: path, Cause: fmt.Sprintf("the array's type %q is no plain number or text", descr),
		Remedy: "convert it with astype(float); records and complex numbers cannot be read",
	}
}
