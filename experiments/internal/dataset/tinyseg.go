package dataset

import (
	"context"
	"image"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

const (
	tinySegImages = "JPEGImages"
	tinySegMasks  = "Annotations"
	tinySegPerson = 1
	tinySegBird   = 5 // the last class
)

// TinySeg is the format `tinyseg`, which stands in for VOC's birds and persons.
type TinySeg struct {
	Class        string      `yaml:"class" check:"oneof=bird person"`
	Path         config.Path `yaml:"path"`
	CropSettings `yaml:",inline"`
}

// NewTinySeg returns the birds, at the poster's size.
func NewTinySeg() *TinySeg { return &TinySeg{Class: "bird", CropSettings: defaultCropSettings(32)} }

// Kind implements config.Settings.
func (*TinySeg) Kind() string { return "tinyseg" }

// Status implements Format.
func (t *TinySeg) Status(env Env) Status { return fetch.StatusOf(t.find(env.Root)) }

func (t *TinySeg) find(root string) (string, error) {
	for _, dir := range places(t.Path, root, "tinyseg", "TinySeg") {
		if hasFolders(dir, tinySegImages, tinySegMasks) {
			return dir, nil
		}
	}
	const layout = tinySegImages + "/ and " + tinySegMasks + "/"
	return "", notFound(t.Path, "TinySeg", layout, "put TinySeg's "+layout+" into "+underRoot(root, "tinyseg"))
}

// LoadScenes implements Segmentation.
func (t *TinySeg) LoadScenes(ctx context.Context, env Env) (*Scenes, error) {
	dir, err := t.find(env.Root)
	if err != nil {
		return nil, err
	}
	photos, err := listPhotos(filepath.Join(dir, tinySegImages), "", filepath.Join(dir, tinySegMasks), "")
	if err != nil {
		return nil, err
	}
	all, err := cutAll(ctx, photos, t.Limit, t.cut)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, t.noObjects(dir, t.Class)
	}
	return t.collect(all, t.Test, StandIn, t.Class+" crops from TinySeg")
}

// cut passes over a photo in which the class is in pieces: TinySeg does not
// tell objects apart, so they may be several.
func (t *TinySeg) cut(p photo) ([]Scene, error) {
	class := uint16(tinySegBird)
	if t.Class == "person" {
		class = tinySegPerson
	}
	mask, err := readIndices(p.mask, tinySegBird)
	if err != nil || !isOneRegion(mask, class) {
		return nil, err
	}
	return t.crops(p, mask, class)
}

// isOneRegion tells whether the pixels with the index are one 8-connected region.
func isOneRegion(mask *input.Raster, index uint16) bool {
	first := slices.Index(mask.Pix, index)
	if first < 0 {
		return false
	}
	left := slices.Clone(mask.Pix)
	for stack := []int{first}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		x, y := i%mask.Width, i/mask.Width
		around := image.Rect(x-1, y-1, x+2, y+2).Intersect(mask.Bounds())
		for y := around.Min.Y; y < around.Max.Y; y++ {
			for j := y*mask.Width + around.Min.X; j < y*mask.Width+around.Max.X; j++ {
				if left[j] == index {
					left[j], stack = 0, append(stack, j)
				}
			}
		}
	}
	return !slices.Contains(left, index)
}
