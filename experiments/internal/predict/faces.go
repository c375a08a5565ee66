package predict

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/frontend"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features/face"
)

// quietBelow is the number of photographs that take too little time to report on.
const quietBelow = 200

func (r Request) faceExtractor(ctx context.Context, g gallery, rows []int) (func(saved.Features) (models.Matrix, error), error) {
	cascades, err := dataset.Cascades(ctx, r.Env)
	if err != nil {
		return nil, err
	}
	locator, err := face.NewLocator(cascades)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(rows))
	for i, row := range rows {
		paths[i] = g.files[row]
	}
	front := &frontend.Front{
		Images: photographs(paths), Locate: locator.Locate, Workers: r.Workers, Log: r.Env.Log,
		Faceless: func(images []int) error {
			names := make([]string, len(images))
			for i, image := range images {
				names[i] = paths[image]
			}
			return fmt.Errorf("no face was found in %s; give photographs with one upright face near the middle, or leave these out of the pairs", strings.Join(names, ", "))
		},
		Stage: func(name string, steps int) func() {
			if len(paths) < quietBelow {
				return func() {}
			}
			return work.NewStage(r.Env.Log, name, steps).Step
		},
	}
	return func(f saved.Features) (models.Matrix, error) {
		return front.Project(ctx, "faces", *f.Descriptor, f.Steps)
	}, nil
}

func photographs(paths []string) frontend.Images {
	album := dataset.AlbumOf(paths)
	return frontend.Images{Count: len(paths), Grey: func(i int) (*image.Gray, error) {
		img, err := album.Grey(i)
		if err == nil && min(img.Rect.Dx(), img.Rect.Dy()) < 2 {
			err = fmt.Errorf("%s: the image is %d×%d; give a photograph of a face", paths[i], img.Rect.Dx(), img.Rect.Dy())
		}
		return img, err
	}}
}
