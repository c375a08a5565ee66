package dataset

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

func npyFile[T any](descr, fortran, shape string, values []T) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }  \n", descr, fortran, shape)
	out := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	var order binary.ByteOrder = binary.LittleEndian
	if descr[0] == '>' {
		order = binary.BigEndian
	}
	out, _ = binary.Append(out, order, values) // Numbers always have a size.
	return out
}

// upTo18 holds three images of 2×3.
func upTo18[T uint8 | int64 | float32 | float64]() []T {
	values := make([]T, 18)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

func loadArrays(t testing.TB, samples, labels []byte) (*Collection, error) {
	root, a := tree{"x.npy": samples, "y.npy": labels}.write(t), NewNPY()
	a.Path, a.Labels = config.Path(filepath.Join(root, "x.npy")), config.Path(filepath.Join(root, "y.npy"))
	return a.Load(t.Context(), Env{})
}

func TestArraysAsUsersBringThem(t *testing.T) {
	samples, labels := npyFile("<f4", "False", "3, 6", upTo18[float32]()), npyFile("<i8", "False", "3,", []int64{-5, 2, -5})
	clean, err := loadArrays(t, samples, labels)
	must(t, err)
	wantSample(t, clean, "1", 6, 7, 8, 9, 10, 11)
	fortran := []uint8{0, 6, 12, 3, 9, 15, 1, 7, 13, 4, 10, 16, 2, 8, 14, 5, 11, 17}
	for name, files := range map[string][2][]byte{
		"float64":      {npyFile("<f8", "False", "3, 6", upTo18[float64]()), labels},
		"big-endian":   {npyFile(">f4", "False", "3L, 6L", upTo18[float32]()), npyFile(">i2", "False", "3, 1", []int16{1, 256, 1})},
		"int64 images": {npyFile("<i8", "False", "3, 2, 3", upTo18[int64]()), npyFile("<f8", "False", "3,", []float64{1, 0, 1})},
		"Fortran":      {npyFile("|u1", "True", "3, 2, 3", fortran), npyFile("|b1", "False", "3,", []bool{true, false, true})},
		"words":        {samples, npyFile("<U2", "False", "3,", []rune("é\x00noé\x00"))},
		"long numbers": {samples, npyFile("<i8", "False", "3,", []int64{1 << 60, 1<<60 + 1, 1 << 60})},
		"idx":          {idxFile(upTo18[uint8](), 3, 2, 3), idxFile([]byte{1, 0, 1}, 3)},
		"gzipped idx":  {gzipped(t, idxFile(upTo18[uint8](), 3, 2, 3)), gzipped(t, idxFile([]byte{1, 0, 1}, 3))},
		"text":         {samples, []byte("cat\r\ndog\r\ncat\r\n")},
		"headed text":  {samples, []byte("kind\n4\n5\n4\n")},
		"savetxt":      {samples, []byte("1.000000000000000000e+00\n2.000000000000000000e+00\n1.000000000000000000e+00\n")},
	} {
		if c, err := loadArrays(t, files[0], files[1]); err != nil || c.Checksum != clean.Checksum {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestArrayErrors(t *testing.T) {
	samples, labels := npyFile("|u1", "False", "3, 6", upTo18[uint8]()), idxFile([]byte{1, 0, 1}, 3)
	holed := upTo18[float64]()
	holed[8] = math.NaN()
	for want, files := range map[string][2][]byte{
		"x.npy: this is a web page":           {[]byte(webPage), labels},
		"y.npy: this is a web page":           {samples, []byte(webPage)},
		"x.npy: the file is truncated":        {samples[:len(samples)-1], labels},
		"promises the shape [9000000000 900]": {npyFile("<f8", "False", "9000000000, 900", holed), labels},
		"x.npy: the file holds more":          {slices.Concat(samples, samples), labels},
		"x.npy: this holds pickled":           {npyFile("|O", "False", "3,", []byte("\x80\x04")), labels},
		"y.npy: this holds pickled":           {samples, []byte("\x80\x04\x95")},
		"x.npy: this is a zip":                {tree{"a.npy": samples}.zipped(t), labels},
		"x.npy: this is no npy":               {[]byte("1,2\n"), labels},
		"no plain number":                     {npyFile("<c8", "False", "3, 6", holed), labels},
		"x.npy: sample 1, value 2":            {npyFile("<f8", "False", "3, 6", holed), labels},
		"swapped":                             {labels, samples},
		"y.npy: there are 2 labels for the 3": {samples, idxFile([]byte{1, 0}, 2)},
		"y.npy: the labels have the shape":    {samples, samples},
		"y.npy: label 1 (counted from 0)":     {samples, npyFile("<f8", "False", "3,", holed[7:10])},
	} {
		_, err := loadArrays(t, files[0], files[1])
		wantError[*input.Error](t, err, want)
	}
}

func TestLayoutReadsNewArrays(t *testing.T) {
	path := fileOf(t, "new", string(idxFile([]byte{0, 51, 102, 255}, 1, 2, 2)))
	for want, layout := range map[float32]Layout{51: {Inputs: 4}, 0.2: imageLayout(2, false)} {
		if s, err := layout.ReadSamples(t.Context(), path, input.TableOptions{}); err != nil || s.Matrix.Data[1] != want {
			t.Errorf("got %v, %v; want a value of %v", s, err, want)
		}
	}
	_, err := Layout{Inputs: 5}.ReadSamples(t.Context(), path, input.TableOptions{})
	wantError[*input.Error](t, err, "4 values here, and had 5")
}

func FuzzNPY(f *testing.F) {
	f.Add(npyFile("<f4", "True", "3, 2, 3", upTo18[float32]()))
	f.Add(npyFile(">U1", "False", "2,", []rune("ab")))
	f.Fuzz(func(t *testing.T, content []byte) {
		a, err := input.ParseArray("x", content)
		if err != nil {
			wantError[*input.Error](t, err)
			return
		}
		if labels, err := labelsOf(a, "x"); err == nil && len(labels) != a.Shape[0] {
			t.Errorf("%d labels in the shape %v", len(labels), a.Shape)
		}
		if g, err := gridOf(a, "x"); err == nil {
			if m, err := g.narrow("x", g.rebases()); err == nil && len(m.Data) != a.Len() {
				t.Errorf("%d values of %d", len(m.Data), a.Len())
			}
		}
	})
}
