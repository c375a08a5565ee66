package protocol

import (
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// SceneTrial is the split of one run of a segmentation data set. It never
// changes, so jobs may share it.
type SceneTrial struct{ train, validation, test sceneSplit }

type sceneSplit struct {
	name   string
	scenes []dataset.Scene
}

// DrawScenes draws the split of one run, photo by photo. If there are too few
// to fill every split, the error is a *input.Error.
func DrawScenes(s *dataset.Scenes, rng *rand.Rand) (*SceneTrial, error) {
	t := &SceneTrial{sceneSplit{name: "train"}, sceneSplit{name: "validation"}, sceneSplit{name: "test"}}
	home := t.splitPhotos(s, rng)
	for _, scene := range s.All {
		home[scene.Photo].scenes = append(home[scene.Photo].scenes, scene)
	}
	if len(t.train.scenes) == 0 || len(t.validation.scenes) == 0 || len(t.test.scenes) == 0 {
		return nil, &input.Error{
			Cause:  fmt.Sprintf("training, validation and testing need a photo each, and the data set has %d in all, not counting copies", len(home)),
			Remedy: "add images, or raise `limit`",
		}
	}
	return t, nil
}

// SceneInputs is all that a method may see. The lists are the caller's own, but
// the pixels are shared between jobs and must not be written to.
type SceneInputs struct {
	Train, Validation models.Segmented
	Test              []models.Image
}

// Inputs returns the scenes, those for testing without their masks.
func (t *SceneTrial) Inputs() SceneInputs {
	return SceneInputs{Train: t.train.segmented(), Validation: t.validation.segmented(), Test: t.test.segmented().Images}
}

// TestScenes returns the test scenes with their masks, in the order of Inputs.
// It is for drawing figures after scoring, and never for a method.
func (t *SceneTrial) TestScenes() (ids []string, scenes models.Segmented) {
	for _, scene := range t.test.scenes {
		ids = append(ids, scene.ID)
	}
	return ids, t.test.segmented()
}

func (s sceneSplit) segmented() models.Segmented {
	var out models.Segmented
	for _, scene := range s.scenes {
		out.Images = append(out.Images, scene.Image)
		out.Masks = append(out.Masks, scene.Mask)
	}
	return out
}
