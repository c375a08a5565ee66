package masks

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// answer is an image's mask at the model's size, with the image's own size.
type answer struct {
	mask models.Mask
	size image.Point
}

// Predict implements runner.Predictor.
func (Task) Predict(ctx context.Context, m *method.Saved, r runner.Request) error {
	if r.Pairs != "" || r.Out == "" || len(r.Inputs) == 0 {
		return fmt.Errorf("%s segments images; give -out DIR for the masks, and images or a folder of them, with no -pairs", r.Model)
	}
	images, err := listImages(r.Inputs)
	if err != nil {
		return err
	}
	outputs, err := maskPaths(r.Out, images)
	if err != nil {
		return err
	}
	if err := r.CheckOutputs(outputs, images); err != nil {
		return err
	}
	workers := min(r.Workers, 8) // each holds a whole photograph
	labeller, answers := m.Segmenter, make([]answer, len(images))
	if err := work.Each(ctx, len(images), workers, func(i int) error {
		photo, err := input.ReadColour(images[i])
		if err != nil {
			return err
		}
		small := models.Image{Width: labeller.Width, Height: labeller.Height, RGB: photo.Resize(photo.Bounds(), labeller.Width, labeller.Height)}
		mask, _ := labeller.Label(small)
		answers[i] = answer{mask, photo.Bounds().Size()}
		return nil
	}); err != nil {
		return err
	}
	if err := work.Each(ctx, len(images), workers, func(i int) error { return answers[i].write(outputs[i]) }); err != nil {
		return runner.WriteError{Err: err}
	}
	r.Env.Log(fmt.Sprintf("masks written to %s: %d", r.Out, len(outputs)))
	return nil
}

func listImages(inputs []string) (images []string, err error) {
	for _, given := range inputs {
		if !input.IsFolder(given) {
			images = append(images, given)
			continue
		}
		names, err := input.ListImages(given)
		if err != nil {
			return nil, err
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("%s: the folder holds no images; put them directly in it, or name the folders below", given)
		}
		for _, name := range names {
			images = append(images, filepath.Join(given, name))
		}
	}
	return images, nil
}

// maskPaths names each mask by its image's stem, as `format: masks` expects.
func maskPaths(dir string, images []string) (paths []string, err error) {
	owners := map[string]string{}
	for _, path := range images {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".png"
		// Some file systems ignore case, and how an accent is spelt.
		key := strings.ToLower(norm.NFC.String(name))
		if twin, taken := owners[key]; taken {
			return nil, fmt.Errorf("%s and %s would both have the mask %s; rename one, or segment them into different folders", twin, path, name)
		}
		owners[key], paths = path, append(paths, filepath.Join(dir, name))
	}
	return paths, nil
}

func (a answer) write(path string) error {
	var file bytes.Buffer
	if err := png.Encode(&file, enlarge(a.mask, a.size)); err != nil {
		return err
	}
	return store.Write(path, file.Bytes())
}

// enlarge interpolates a mask bilinearly and cuts it at one half, which rounds
// its corners. A label still covers most of its own cell, so shrinking a much
// larger result gives the mask back. The foreground is white.
func enlarge(m models.Mask, size image.Point) *image.Gray {
	out := image.NewGray(image.Rectangle{Max: size})
	columns := blends(m.Width, size.X)
	whole := 4 * int64(size.X) * int64(size.Y)
	for y, row := range blends(m.Height, size.Y) {
		upper, lower := m.Labels[row.first*m.Width:], m.Labels[row.second*m.Width:]
		for x, column := range columns {
			if 2*(row.firstWeight*column.of(upper)+row.secondWeight*column.of(lower)) > whole {
				out.Pix[y*out.Stride+x] = math.MaxUint8
			}
		}
	}
	return out
}

// blend is the two cells between whose centres a pixel's centre lies. Whole
// weights give the same mask on every CPU.
type blend struct {
	first, second             int
	firstWeight, secondWeight int64
}

func (b blend) of(labels []uint8) int64 {
	return b.firstWeight*int64(labels[b.first]) + b.secondWeight*int64(labels[b.second])
}

// blends returns one for each pixel. Its weights sum to twice the pixels.
func blends(cells, pixels int) []blend {
	all, unit := make([]blend, pixels), 2*int64(pixels)
	for i := range all {
		at := max(int64(2*i+1)*int64(cells)-int64(pixels), 0)
		first := int(at / unit)
		all[i] = blend{first, min(first+1, cells-1), unit - at%unit, at % unit}
	}
	return all
}
