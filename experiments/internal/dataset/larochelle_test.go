package dataset

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

// amatText gives image i the first pixel i/65536 and the label i mod 10.
func amatText(first, count int) []byte {
	var out []byte
	blank := strings.Repeat(" 0", digitPixels-1)
	for i := first; i < first+count; i++ {
		out = fmt.Appendf(out, "%v%s %d.0\n", float64(i)/65536, blank, i%10)
	}
	return out
}

func smallAmat(v Variant) tree {
	_, names := amatNames(v)
	return tree{names[0]: amatText(0, 9), names[1]: amatText(9, 5)}
}

// loadSmallAmat takes the published counts to be 6, 3 and 5.
func loadSmallAmat(t *testing.T, files tree, v Variant, images Counts) (*Collection, error) {
	t.Helper()
	found, err := findAmat(files.write(t), v)
	if err != nil {
		return nil, err
	}
	if found == nil {
		t.Fatal("the files were not found")
	}
	return found.load(t.Context(), images, Counts{6, 3, 5})
}

func wantAmatImages(t *testing.T, c *Collection, want ...int) {
	t.Helper()
	if c.Origin != result.Original || c.Samples.Rows != len(want) {
		t.Fatalf("got %d %s images", c.Samples.Rows, c.Origin)
	}
	for row, i := range want {
		if c.Samples.At(row, 0) != float32(i)/65536 || c.Classes[row] != i%10 || c.IDs[row] != fmt.Sprintf("amat-%05d", i) {
			t.Errorf("row %d is %s of class %d, want image %d", row, c.IDs[row], c.Classes[row], i)
		}
	}
}

func TestAmatPlaces(t *testing.T) {
	nested := smallAmat(Rot).under("unpacked")
	nested["__MACOSX/unpacked/._mnist_all_rotation_normalized_float_test.amat"] = []byte("junk")
	for name, files := range map[string]tree{
		"root":         smallAmat(Rot),
		"mnist":        smallAmat(Rot).under("mnist"),
		"unpacked":     smallAmat(Rot).under("mnist_rotation_new"),
		"zip in root":  {"mnist_rotation_new.zip": smallAmat(Rot).zipped(t)},
		"zip in mnist": {"mnist/mnist_rotation_new.zip": nested.zipped(t)},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := loadSmallAmat(t, files, Rot, Counts{6, 3, 5})
			must(t, err)
			wantAmatImages(t, c, sequence(0, 14)...)
		})
	}
}

func TestAmatOtherCounts(t *testing.T) {
	c, err := loadSmallAmat(t, smallAmat(Basic), Basic, Counts{2, 2, 3})
	must(t, err)
	wantAmatImages(t, c, 0, 1, 6, 7, 9, 10, 11)
	c, err = loadSmallAmat(t, smallAmat(Basic), Basic, Counts{3, 5, 2})
	must(t, err)
	wantAmatImages(t, c, 0, 1, 2, 4, 5, 6, 7, 8, 9, 10)
	for _, images := range []Counts{{7, 3, 5}, {6, 3, 6}} {
		_, err = loadSmallAmat(t, smallAmat(Basic), Basic, images)
		wantError[*input.Error](t, err, "only 9 images for training and validation, and 5 for testing")
	}
}

func TestAmatFileErrors(t *testing.T) {
	whole := smallAmat(Basic).zipped(t)
	half := tree{"mnist_train.amat": amatText(0, 9)}
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"one file":      {half, "mnist_test.amat: the file is missing"},
		"one member":    {tree{"mnist.zip": half.zipped(t)}, "mnist.zip: the archive lacks mnist_test.amat"},
		"web page":      {tree{"mnist.zip": []byte(webPage)}, "mnist.zip: this is a web page"},
		"truncated zip": {tree{"mnist.zip": whole[:len(whole)/2]}, "mnist.zip: the file is truncated"},
		"damaged pixel": {tree{"mnist.zip": bytes.Replace(whole, []byte(" 0 0 "), []byte(" 0 1 "), 1)}, "checksum error"},
		"swapped":       {tree{"mnist_train.amat": amatText(9, 5), "mnist_test.amat": amatText(0, 9)}, "holds 5 images of 9"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := loadSmallAmat(t, c.files, Basic, Counts{6, 3, 5})
			wantError[*input.Error](t, err, c.want)
		})
	}
}

func TestSourceSelectsTheFiles(t *testing.T) {
	files, _, _ := smallMNIST()
	files["mnist_train.amat"], files["mnist_test.amat"] = amatText(0, 12_000), amatText(12_000, 25)
	env := Env{Root: files.under("mnist").write(t), Offline: true}

	m := smallSettings(Basic)
	c, err := m.Load(t.Context(), env)
	must(t, err)
	wantAmatImages(t, c, slices.Concat(sequence(0, 20), sequence(10_000, 10), sequence(12_000, 25))...)
	if s := m.Status(env); !s.Present || !strings.Contains(s.Detail, "Larochelle's files") {
		t.Errorf("status %+v", s)
	}

	m.Source = FromRebuilt
	for _, m := range []*MNIST{m, smallSettings(Rot)} {
		c, err = m.Load(t.Context(), env)
		must(t, err)
		if !strings.HasPrefix(c.IDs[0], "mnist-") {
			t.Errorf("%+v read %s", m, c.Note)
		}
	}

	m.Variant, m.Source = Rot, FromAmat
	_, err = m.Load(t.Context(), env)
	wantError[*MissingError](t, err, "mnist_rotation_new.zip", env.Root)
	if m.Status(env).Present {
		t.Error("rot's .amat files count as present")
	}
}
