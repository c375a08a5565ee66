package dataset

import (
	"context"
	"fmt"
)

// Shapes is the format `shapes`: generated figures among clutter.
type Shapes struct {
	Count         int `yaml:"count" check:"min=3,max=100000"`
	SceneSettings `yaml:",inline"`
	Test          float64 `yaml:"test" check:"above=0,below=1"`
}

// NewShapes returns a data set about as large as the horses.
func NewShapes() *Shapes {
	return &Shapes{Count: 400, SceneSettings: defaultSceneSettings(), Test: defaultTestShare}
}

// Kind implements config.Settings.
func (*Shapes) Kind() string { return "shapes" }

// Status implements Format.
func (*Shapes) Status(Env) Status { return Status{Present: true, Detail: "generated"} }

func (s *Shapes) scenes() int {
	if s.Limit > 0 {
		return min(s.Count, s.Limit)
	}
	return s.Count
}

// Validate refuses a data set that would not fit in memory.
func (s *Shapes) Validate() error {
	const maxPixels = 1 << 28
	if s.scenes()*s.Size*s.Size > maxPixels {
		return fmt.Errorf("%d images of %d×%d are more than %d pixels; lower `count` or `size`", s.scenes(), s.Size, s.Size, maxPixels)
	}
	return nil
}

// LoadScenes implements Segmentation.
func (s *Shapes) LoadScenes(ctx context.Context, _ Env) (*Scenes, error) {
	all := make([]Scene, s.scenes())
	for i := range all {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		family, picture, mask := drawShape(i)
		id := fmt.Sprintf("%05d-%s", i, family)
		all[i] = Scene{
			ID: id, Photo: id,
			Image: cutImage(picture, picture.Bounds(), s.Size),
			Mask:  cutMask(mask, mask.Bounds(), s.Size, labelling([]int{1}, nil)),
		}
	}
	return s.collect(all, s.Test, Synthetic, "generated figures among clutter")
}
