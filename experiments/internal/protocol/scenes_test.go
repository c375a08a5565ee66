package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

func strip(labels ...uint8) models.Mask {
	return models.Mask{Width: len(labels), Height: 1, Labels: labels}
}

// album has from one to three scenes of each photo. Scene i is the image {i}.
func album(photos int, test float64) *dataset.Scenes {
	s := &dataset.Scenes{TestShare: test, ValidationShare: 0.2}
	for photo := range photos {
		for crop := range 1 + photo%3 {
			s.All = append(s.All, dataset.Scene{
				ID: fmt.Sprintf("%d,%d", photo, crop), Photo: fmt.Sprint(photo),
				Image: models.Image{RGB: []float32{float32(len(s.All))}}, Mask: strip(1, 1, 0, models.Void),
			})
		}
	}
	return s
}

func drawScenes(t *testing.T, s *dataset.Scenes, seed uint64) *SceneTrial {
	t.Helper()
	trial, err := DrawScenes(s, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

func TestScenesOfOnePhotoShareASplit(t *testing.T) {
	s := album(50, 0.3)
	trial := drawScenes(t, s, 1)
	in := trial.Inputs()
	images, rows := slices.Concat(in.Train.Images, in.Validation.Images, in.Test), readCSV(t, trial.SplitsCSV(), "split,image")
	if len(images) != len(s.All) || len(rows) != len(s.All) {
		t.Fatalf("%d images and %d rows for %d scenes", len(images), len(rows), len(s.All))
	}
	home, photos := map[string]string{}, map[string]int{}
	for i, row := range rows {
		scene := s.All[int(images[i].RGB[0])]
		if home[scene.Photo] == "" {
			home[scene.Photo] = row[0]
			photos[row[0]]++
		}
		if scene.ID != row[1] || home[scene.Photo] != row[0] {
			t.Errorf("row %v is scene %s, whose photo is in %s", row, scene.ID, home[scene.Photo])
		}
	}
	if photos["train"] != 28 || photos["validation"] != 7 || photos["test"] != 15 {
		t.Error(photos)
	}
	if !bytes.Equal(trial.SplitsCSV(), drawScenes(t, s, 1).SplitsCSV()) || bytes.Equal(trial.SplitsCSV(), drawScenes(t, s, 2).SplitsCSV()) {
		t.Error("the split does not follow the seed")
	}
}

func TestFixedTestScenesServeInEveryRun(t *testing.T) {
	s := album(30, 0)
	s.All[0].Test, s.All[6].Test = true, true
	a, b := drawScenes(t, s, 1), drawScenes(t, s, 2)
	for _, trial := range []*SceneTrial{a, b} {
		if ids, scenes := trial.TestScenes(); !slices.Equal(ids, []string{"0,0", "3,0"}) || len(scenes.Masks) != 2 {
			t.Error(ids)
		}
	}
	if bytes.Equal(a.SplitsCSV(), b.SplitsCSV()) {
		t.Error("two runs have the same validation scenes")
	}
}

func TestThreePhotosAreEnoughAndTwoAreNot(t *testing.T) {
	drawScenes(t, album(3, 0.01), 1)
	drawScenes(t, album(3, 0.99), 1)
	_, err := DrawScenes(album(2, 0.3), rand.New(rand.NewPCG(1, 0)))
	if _, ok := errors.AsType[*input.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestIOUIsAMeanOverImages(t *testing.T) {
	s := album(3, 0)
	s.All[1].Test, s.All[2].Mask = true, strip(0, 0, 0, models.Void)
	trial := drawScenes(t, s, 1)
	validation := slices.Repeat([]models.Mask{strip(1, 0, 0, 1)}, len(trial.Inputs().Validation.Images))
	o, err := trial.Evaluate(t.Context(), validation, []models.Mask{strip(1, 0, 1, 1), strip(0, 0, 0, 1)}, nil)
	if err != nil || math.Abs(o.IOU-2.0/3) > 1e-15 || o.ValidationIOU != 0.5 {
		t.Fatal(o.IOU, o.ValidationIOU, err)
	}
	rows := readCSV(t, o.ScoresCSV, "split,image,iou")
	if got := fmt.Sprint(rows[len(validation):]); got != "[[test 1,0 0.3333333333333333] [test 1,1 1]]" {
		t.Error(got)
	}
	for part, test := range map[string][]models.Mask{
		"1 masks for 2": {strip(0, 0, 0, 0)},
		"1×1":           {strip(0, 0, 0, 0), strip(0)},
		"label 255":     {strip(0, 0, 0, 0), strip(0, 0, 0, 255)},
	} {
		if _, err := trial.Evaluate(t.Context(), validation, test, nil); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q", err, part)
		}
	}
}

func TestFewerTrainingPhotosLeaveTheOtherSplitsAlone(t *testing.T) {
	s := album(50, 0.3)
	all := drawScenes(t, s, 1)
	s.MostTrain = 4
	few := drawScenes(t, s, 1)
	photos := map[string]bool{}
	for _, scene := range few.train.scenes {
		photos[scene.Photo] = true
	}
	if len(photos) != 4 || !reflect.DeepEqual(few.validation, all.validation) || !reflect.DeepEqual(few.test, all.test) {
		t.Errorf("it trains on %v", photos)
	}
}
