package dataset

import (
	"fmt"
	"image"
	"slices"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// voidIndex marks, in a palette mask, the pixels that nobody labelled.
const voidIndex = 255

// CropSettings are the keys of the formats that cut objects out of photographs.
type CropSettings struct {
	SceneSettings `yaml:",inline"`
	Test          float64 `yaml:"test" check:"above=0,below=1"`
	// MinSide leaves out objects whose bounding box is narrower or lower.
	MinSide int `yaml:"min_side" check:"min=1"`
}

func defaultCropSettings(minSide int) CropSettings {
	return CropSettings{SceneSettings: defaultSceneSettings(), Test: defaultTestShare, MinSide: minSide}
}

// readIndices reads a mask of the indices 0 to last, and void.
func readIndices(path string, last uint16) (*input.Raster, error) {
	mask, err := input.ReadLabels(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(mask.Pix, func(v uint16) bool { return v > last && v != voidIndex }); i >= 0 {
		return nil, &input.Error{
			File:   path,
			Cause:  fmt.Sprintf("the pixel at (%d, %d) is %d, and no index from 0 to %d", i%mask.Width, i/mask.Width, mask.Pix[i], last),
			Remedy: "use the data set's own PNG, whose palette has not been turned into colours",
		}
	}
	return mask, nil
}

func boundingBox(mask *input.Raster, index uint16) (box image.Rectangle) {
	for i, v := range mask.Pix {
		if v == index {
			x, y := i%mask.Width, i/mask.Width
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func checkSameSize(path string, r *input.Raster, otherPath string, other *input.Raster) error {
	if r.Bounds() == other.Bounds() {
		return nil
	}
	return &input.Error{
		File:   path,
		Cause:  fmt.Sprintf("it is %d×%d, but %s is %d×%d", r.Width, r.Height, otherPath, other.Width, other.Height),
		Remedy: "use the data set's own files",
	}
}

// crops cuts out the bounding box of each of the given indices of p's mask.
// Other objects in a box are background. An object too thin to show at all is left out.
func (s CropSettings) crops(p photo, mask *input.Raster, indices ...uint16) ([]Scene, error) {
	if len(indices) == 0 {
		return nil, nil
	}
	picture, err := input.ReadColour(p.image)
	if err != nil {
		return nil, err
	}
	if err := checkSameSize(p.mask, mask, p.image, picture); err != nil {
		return nil, err
	}
	var scenes []Scene
	for _, index := range indices {
		box := boundingBox(mask, index)
		if min(box.Dx(), box.Dy()) < s.MinSide {
			continue
		}
		small := cutMask(mask, box, s.Size, labelling([]int{int(index)}, []int{voidIndex}))
		if slices.Contains(small.Labels, models.Foreground) {
			scenes = append(scenes, Scene{ID: fmt.Sprintf("%s-%d", p.id, index), Photo: p.id, Image: cutImage(picture, box, s.Size), Mask: small})
		}
	}
	return scenes, nil
}

// labelling maps the values of a mask file to the labels of a models.Mask.
func labelling(foreground, void []int) func(uint16) uint8 {
	return func(value uint16) uint8 {
		switch {
		case slices.Contains(foreground, int(value)):
			return models.Foreground
		case slices.Contains(void, int(value)):
			return models.Void
		}
		return models.Background
	}
}

func (s CropSettings) noObjects(dir, class string) error {
	return &input.Error{
		File:   dir,
		Cause:  fmt.Sprintf("no %s of at least %d×%d pixels is in these photos", class, s.MinSide, s.MinSide),
		Remedy: "use the whole data set, another `class` or a lower `min_side`",
	}
}
