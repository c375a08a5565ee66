package protocol

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// SceneOutcome is how a method did on a SceneTrial.
type SceneOutcome struct {
	// IOU and ValidationIOU are means over the images of a split.
	IOU, ValidationIOU float64
	// ScoresCSV holds split,image,iou for validation and test.
	ScoresCSV []byte
}

// Evaluate judges one predicted mask for each image of Inputs, in their order.
func (t *SceneTrial) Evaluate(validation, test []models.Mask) (SceneOutcome, error) {
	if err := t.validation.check(validation); err != nil {
		return SceneOutcome{}, err
	}
	if err := t.test.check(test); err != nil {
		return SceneOutcome{}, err
	}
	validationIOU, validationRows := t.validation.score(validation)
	testIOU, testRows := t.test.score(test)
	rows := slices.Concat([][]string{{"split", "image", "iou"}}, validationRows, testRows)
	return SceneOutcome{IOU: testIOU, ValidationIOU: validationIOU, ScoresCSV: input.CSV(rows)}, nil
}

func (s sceneSplit) check(masks []models.Mask) error {
	if len(masks) != len(s.scenes) {
		return fmt.Errorf("the method gave %d masks for %d %s images", len(masks), len(s.scenes), s.name)
	}
	for i, mask := range masks {
		id, truth := s.scenes[i].ID, s.scenes[i].Mask
		if mask.Width != truth.Width || mask.Height != truth.Height || len(mask.Labels) != len(truth.Labels) {
			return fmt.Errorf("the method's mask for %s is %d×%d with %d labels, and the image is %d×%d",
				id, mask.Width, mask.Height, len(mask.Labels), truth.Width, truth.Height)
		}
		if top := slices.Max(mask.Labels); top > models.Foreground {
			return fmt.Errorf("the method's mask for %s holds the label %d; a prediction is 0 or 1", id, top)
		}
	}
	return nil
}

func (s sceneSplit) score(masks []models.Mask) (mean float64, rows [][]string) {
	sum := 0.0
	for i, scene := range s.scenes {
		iou := models.IOU(masks[i].Labels, scene.Mask.Labels)
		sum += iou
		rows = append(rows, []string{s.name, input.AsText(scene.ID), strconv.FormatFloat(iou, 'g', -1, 64)})
	}
	return sum / float64(len(s.scenes)), rows
}

// SplitsCSV returns split,image for every image, in the order of Inputs.
func (t *SceneTrial) SplitsCSV() []byte {
	rows := [][]string{{"split", "image"}}
	for _, s := range []sceneSplit{t.train, t.validation, t.test} {
		for _, scene := range s.scenes {
			rows = append(rows, []string{s.name, input.AsText(scene.ID)})
		}
	}
	return input.CSV(rows)
}
