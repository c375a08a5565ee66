package method

import (
	"context"
	"fmt"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/models"
)

// Verify has the program score the validation and the test pairs.
func (p *Program) Verify(ctx context.Context, in protocol.Inputs, seed int32) (validation, test []float64, err error) {
	write := func(f folder) error {
		for _, split := range []struct {
			name  string
			pairs models.Labelled
		}{{"train", in.Train}, {"validation", in.Validation}, {"test", models.Labelled{Pairs: in.Test}}} {
			x := split.pairs.Samples
			if err := f.writeArray(ctx, split.name+"-samples", []int{x.Rows, x.Cols}, x.Row); err != nil {
				return err
			}
			if err := f.writePairs(ctx, split.name+"-pairs.csv", split.pairs); err != nil {
				return err
			}
		}
		return f.writeBrief(brief{Task: config.Verification, Seed: seed, Features: in.Train.Samples.Cols, Options: p.Options})
	}
	err = p.exchange(ctx, write, func(f folder) (err error) {
		if validation, err = f.readScores("validation", in.Validation.Pairs); err == nil {
			test, err = f.readScores("test", in.Test)
		}
		return err
	})
	return validation, test, err
}

func (f folder) readScores(split string, p models.Pairs) ([]float64, error) {
	return f.read(answer{name: split + "-scores.csv", rows: len(p.Index), cols: 1, item: "pair", layout: "one score, with a decimal point,"})
}

// Segment has the program mark the validation and the test images, which all have one size.
func (p *Program) Segment(ctx context.Context, in protocol.SceneInputs, seed int32) (validation, test []models.Mask, err error) {
	width, height := in.Train.Images[0].Width, in.Train.Images[0].Height
	write := func(f folder) error {
		for _, split := range []struct {
			name   string
			scenes models.Segmented
		}{{"train", in.Train}, {"validation", in.Validation}, {"test", models.Segmented{Images: in.Test}}} {
			if err := f.writeScenes(ctx, split.name, split.scenes); err != nil {
				return err
			}
		}
		return f.writeBrief(brief{Task: config.Segmentation, Seed: seed, Width: width, Height: height, Options: p.Options})
	}
	err = p.exchange(ctx, write, func(f folder) (err error) {
		if validation, err = f.readMasks("validation", len(in.Validation.Images), width, height); err == nil {
			test, err = f.readMasks("test", len(in.Test), width, height)
		}
		return err
	})
	return validation, test, err
}

func (f folder) writeScenes(ctx context.Context, split string, s models.Segmented) error {
	shape := []int{len(s.Images), s.Images[0].Height, s.Images[0].Width, 3}
	err := f.writeArray(ctx, split+"-images", shape, func(i int) []float32 { return s.Images[i].RGB })
	if err != nil || s.Masks == nil {
		return err
	}
	row := make([]float32, shape[1]*shape[2])
	return f.writeArray(ctx, split+"-masks", shape[:3], func(i int) []float32 {
		for j, label := range s.Masks[i].Labels {
			row[j] = float32(label)
		}
		return row
	})
}

func (f folder) readMasks(split string, count, width, height int) ([]models.Mask, error) {
	area := width * height
	numbers, err := f.read(answer{
		name: split + "-predictions.csv", rows: count, cols: area, binary: true,
		item: "image", layout: fmt.Sprintf("the %d labels of one image, row by row,", area),
	})
	if err != nil {
		return nil, err
	}
	masks := make([]models.Mask, count)
	for i := range masks {
		masks[i] = models.Mask{Width: width, Height: height, Labels: make([]uint8, area)}
		for j := range area {
			masks[i].Labels[j] = uint8(numbers[i*area+j])
		}
	}
	return masks, nil
}
