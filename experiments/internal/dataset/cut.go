package dataset

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// cutAll cuts scenes from photos until it has limit of them, and sorts them by
// id. Neither they nor the error depend on the number of cores.
func cutAll(ctx context.Context, photos []photo, limit int, cut func(photo) ([]Scene, error)) ([]Scene, error) {
	const maxWorkers = 8 // each holds a whole photograph
	var all []Scene
	for batch := range slices.Chunk(photos, min(runtime.GOMAXPROCS(0), maxWorkers)) {
		// An error counts only if its photograph comes before the limit.
		scenes, errs := make([][]Scene, len(batch)), make([]error, len(batch))
		if err := work.Each(ctx, len(batch), len(batch), func(i int) error {
			scenes[i], errs[i] = cut(batch[i])
			return nil
		}); err != nil {
			return nil, err
		}
		for i, err := range errs {
			if err != nil {
				return nil, err
			}
			if all = append(all, scenes[i]...); limit > 0 && len(all) >= limit {
				return sortedByID(all[:limit]), nil
			}
		}
	}
	return sortedByID(all), nil
}

func sortedByID(scenes []Scene) []Scene {
	slices.SortFunc(scenes, func(a, b Scene) int { return cmp.Compare(a.ID, b.ID) })
	return scenes
}

func cutImage(r *input.Raster, box image.Rectangle, size int) models.Image {
	return models.Image{Width: size, Height: size, RGB: r.Resize(box, size, size)}
}

func cutMask(r *input.Raster, box image.Rectangle, size int, label func(uint16) uint8) models.Mask {
	return models.Mask{Width: size, Height: size, Labels: r.ResizeLabels(box, size, size, label)}
}

// whole makes one scene of all of a photograph. Its mask may have another size.
func (p photo) whole(mask *input.Raster, size int, label func(uint16) uint8) ([]Scene, error) {
	picture, err := input.ReadColour(p.image)
	if err != nil {
		return nil, err
	}
	if isSideways(picture, mask) {
		return nil, &input.Error{
			File: p.mask,
			Cause: fmt.Sprintf("the mask is %d×%d, but its image is %d×%d when upright",
				mask.Width, mask.Height, picture.Width, picture.Height),
			Remedy: "turn the mask, or remove the image's EXIF orientation",
		}
	}
	scene := Scene{
		ID: p.id, Photo: p.id,
		Image: cutImage(picture, picture.Bounds(), size),
		Mask:  cutMask(mask, mask.Bounds(), size, label),
	}
	var drawn [256]int
	for _, v := range mask.Pix {
		drawn[label(v)]++
	}
	if drawn[models.Void] == len(mask.Pix) {
		return nil, &input.Error{File: p.mask, Cause: "the mask is all void, so no answer could be wrong", Remedy: "label it, or remove it with its image"}
	}
	share := float64(drawn[models.Foreground]) / float64(len(mask.Pix))
	for small := scene.Mask; !isFaithful(small, share); small = cutMask(mask, mask.Bounds(), scene.sizeNeeded, label) {
		scene.maskFile = p.mask
		if scene.sizeNeeded = min(2*small.Width, maxSize); small.Width == maxSize {
			scene.sizeNeeded++
			break
		}
	}
	return []Scene{scene}, nil
}

// isFaithful tells whether a resized mask can stand for one of which this share
// was foreground: it is not all void, and keeps a third of the object or more.
func isFaithful(small models.Mask, share float64) bool {
	kept := bytes.Count(small.Labels, []byte{models.Foreground})
	return 3*float64(kept) >= share*float64(len(small.Labels)) && bytes.Count(small.Labels, []byte{models.Void}) < len(small.Labels)
}

// isSideways tells whether the mask has the picture's shape only when turned.
func isSideways(picture, mask *input.Raster) bool {
	aspect := func(r *input.Raster) float64 { return math.Log(float64(r.Width) / float64(r.Height)) }
	return math.Abs(aspect(picture)-aspect(mask)) > 0.1 && math.Abs(aspect(picture)+aspect(mask)) < 0.02
}

// silhouette makes one scene of a photograph whose mask shows one object.
func (p photo) silhouette(size int) ([]Scene, error) {
	mask, err := input.ReadSilhouette(p.mask)
	if err != nil {
		return nil, err
	}
	return p.whole(mask, size, func(value uint16) uint8 { return uint8(value) })
}
