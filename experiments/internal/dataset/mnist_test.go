package dataset

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

func loadSmall(t *testing.T, files tree, m *MNIST) (*Collection, error) {
	t.Helper()
	return m.Load(t.Context(), Env{Root: files.write(t), Offline: true})
}

func TestBasicHoldsThePooledImages(t *testing.T) {
	files, pixels, labels := smallMNIST()
	c, err := loadSmall(t, files, smallSettings(Basic))
	must(t, err)
	if !slices.Equal(slices.Concat(c.Splits.Train, c.Splits.Validation, c.Splits.Test), sequence(0, 55)) ||
		len(c.Splits.Train) != 20 || len(c.Splits.Test) != 25 {
		t.Fatalf("splits %v", c.Splits)
	}
	seen := map[int]bool{}
	for row, id := range c.IDs {
		var i int
		_, err := fmt.Sscanf(id, "mnist-%d", &i)
		must(t, err)
		same := slices.EqualFunc(c.Samples.Row(row), pixels[i*digitPixels:][:digitPixels],
			func(v float32, grey byte) bool { return v == float32(grey)/255 })
		if !same || seen[i] || c.Classes[row] != int(labels[i]) {
			t.Errorf("row %d is not image %d, or repeats it", row, i)
		}
		seen[i] = true
	}
}

func TestOnlyTheOfficialFilesCountAsRebuilt(t *testing.T) {
	files, _, _ := smallMNIST()
	found, err := findMNIST(files.write(t))
	must(t, err)
	pool, err := found.read(t.Context())
	must(t, err)
	for _, want := range []result.Origin{result.StandIn, result.Rebuilt} {
		c, err := rebuild(t.Context(), pool, Basic, Counts{2, 2, 2})
		must(t, err)
		if c.Origin != want {
			t.Errorf("origin %s, want %s", c.Origin, want)
		}
		pool.official = true
	}
}

// The sums pin the shuffle, the angles and the arithmetic on every CPU.
func TestRecipeIsFixed(t *testing.T) {
	files, _, _ := smallMNIST()
	for v, want := range map[Variant]string{
		Basic: "476ae376f2f4c52b038dc7640810a0282ccd3f2ea06bd72fa6a15bd6010b5bdb",
		Rot:   "fc6e2f5b4984414bd179b256ecc043721d72ac86ef21f00e2b27cae9d02aa189",
	} {
		c, err := loadSmall(t, files, smallSettings(v))
		must(t, err)
		if c.Checksum != want {
			t.Errorf("%s has checksum %s", v, c.Checksum)
		}
	}
}

func TestChecksumFollowsTheContent(t *testing.T) {
	files, _, _ := smallMNIST()
	c, err := loadSmall(t, files, smallSettings(Basic))
	must(t, err)
	for name, change := range map[string]func(){
		"pixel": func() { c.Samples.Data[len(c.Samples.Data)-1]++ },
		"class": func() { c.Classes[3]++ },
		"id":    func() { c.IDs[3] += "x" },
		"split": func() { c.Splits.Test = c.Splits.Test[1:] },
		"pairs": func() { c.Pairs.Test++ },
	} {
		before := c.digest()
		if change(); c.digest() == before {
			t.Errorf("the checksum ignores a changed %s", name)
		}
	}
}

func TestSmallerSplitsArePartsOfTheFullOnes(t *testing.T) {
	choose := func(images Counts) []int {
		chosen := chooseImages(70_000, images, rand.New(rand.NewPCG(1, 2)))
		if len(slices.Compact(slices.Sorted(slices.Values(chosen)))) != images.total() {
			t.Errorf("%v: an image is chosen twice", images)
		}
		return chosen
	}
	full := choose(publishedImages())
	if !slices.Equal(choose(Counts{100, 20, 500}), slices.Concat(full[:100], full[10_000:10_020], full[12_000:12_500])) {
		t.Error("an image changed its split")
	}
	choose(Counts{60_000, 5_000, 5_000})
	choose(Counts{100, 9_900, 60_000})
}

func TestAnImageKeepsItsAngle(t *testing.T) {
	files, _, _ := smallMNIST()
	m := smallSettings(Rot)
	full, err := loadSmall(t, files, m)
	must(t, err)
	m.Images.Train, m.Images.Test = 5, 4
	part, err := loadSmall(t, files, m)
	must(t, err)
	for _, row := range slices.Concat(part.Splits.Train, part.Splits.Test) {
		if !slices.Equal(part.Samples.Row(row), full.Samples.Row(slices.Index(full.IDs, part.IDs[row]))) {
			t.Errorf("%s differs", part.IDs[row])
		}
	}
}

func TestMNISTAsUsersBringIt(t *testing.T) {
	plain, _, _ := smallMNIST()
	want, err := loadSmall(t, plain.under("mnist"), smallSettings(Basic))
	must(t, err)
	packed := tree{}
	for name, content := range plain {
		packed[name] = gzipped(t, content)
	}
	withGz := func(name string) string { return name + ".gz" }
	// Kaggle's copy has dotted names, and folders under the official ones.
	kaggle := plain.renamed(func(name string) string { return strings.Replace(name, "-idx", ".idx", 1) })
	kaggle["train-images-idx3-ubyte/train-images-idx3-ubyte"] = plain["train-images-idx3-ubyte"]
	kaggle["mnist.zip"] = plain.zipped(t)
	for name, files := range map[string]tree{
		"gzipped":                  packed.renamed(withGz).under("mnist"),
		"unpacked but named .gz":   plain.renamed(withGz).under("mnist"),
		"packed but not named .gz": packed.under("mnist"),
		"kaggle":                   kaggle.under("mnist"),
		"torchvision":              plain.under("MNIST/raw"),
		"in the root":              plain,
	} {
		t.Run(name, func(t *testing.T) {
			got, err := loadSmall(t, files, smallSettings(Basic))
			must(t, err)
			if got.Checksum != want.Checksum {
				t.Error("the data differs")
			}
		})
	}
}

func TestMNISTErrors(t *testing.T) {
	const images, labels = "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"
	for name, c := range map[string]struct {
		file    string
		content []byte
		want    string
	}{
		"missing":          {labels, nil, "the file is missing"},
		"web page":         {images, []byte(webPage), "web page"},
		"counts differ":    {labels, idxFile(make([]byte, 19), 19), "19 labels for the 20 images of " + images},
		"labels as images": {images, idxFile(make([]byte, 20), 20), "not that of 28×28 images"},
		"images as labels": {labels, idxFile(make([]byte, 20), 20, 1, 1), "not that of a list of labels"},
		"no digit":         {labels, idxFile(append(make([]byte, 19), 26), 20), "label 20 is 26"},
	} {
		t.Run(name, func(t *testing.T) {
			files, _, _ := smallMNIST()
			if files[c.file] = c.content; c.content == nil {
				delete(files, c.file)
			}
			_, err := loadSmall(t, files, smallSettings(Basic))
			wantError[*input.Error](t, err, c.file, c.want)
		})
	}
	files, _, _ := smallMNIST()
	_, err := loadSmall(t, files, NewMNIST())
	wantError[*input.Error](t, err, "62000 images, and MNIST has 60")
}

func TestLoadStopsWhenCancelled(t *testing.T) {
	files, _, _ := smallMNIST()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := smallSettings(Rot).Load(ctx, Env{Root: files.write(t), Offline: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
