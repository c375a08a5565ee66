// Package masks is the task segmentation: marking the pixels of an object.
package masks

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
)

// Task implements runner.Task.
type Task struct{}

// Info implements runner.Task.
func (Task) Info() config.TaskInfo {
	return config.TaskInfo{
		Name: config.Segmentation, Metric: "iou", Noun: "IOU", Caption: "Mean foreground IOU of the test images",
		Others: []string{result.UnariesIOU, result.Gain, result.GainLow, result.GainHigh}, Figures: []string{"masks"},
	}
}

// Open implements runner.Task.
func (Task) Open(ctx context.Context, d config.Dataset, env runner.Env) (runner.Data, error) {
	all, scenes, err := runner.Load(ctx, env, d.Format.(dataset.Segmentation).LoadScenes, func(s *dataset.Scenes) string { return s.Checksum })
	if err != nil {
		return runner.Data{}, err
	}
	images, pixels, maps := len(scenes.All), len(scenes.All[0].Mask.Labels), scenes.Maps
	divide := func(ctx context.Context, run runner.Run, scope *work.Scope) (runner.Split, error) {
		s := split{run: run, data: all, images: images, pixels: pixels, maps: maps}
		s.trial = work.From(all, func(_ context.Context, scenes *dataset.Scenes) (*protocol.SceneTrial, error) {
			t, err := protocol.DrawScenes(scenes, run.SplitStream())
			if err == nil && run.ValidationOnly {
				t = t.WithoutTest()
			}
			return t, err
		})
		// The methods are shown the training and validation splits, and no more.
		s.stages = method.NewStages(work.From(s.trial, func(_ context.Context, t *protocol.SceneTrial) (method.Examples, error) {
			in := t.Inputs()
			return method.Examples{Train: in.Train, Validation: in.Validation}, nil
		}), run.SharedStream)
		t, err := work.Get(ctx, scope, s.trial)
		if err != nil {
			return runner.Split{}, err
		}
		return runner.Split{CSV: t.SplitsCSV(), Work: s.work}, nil
	}
	return runner.Data{About: result.Data{Origin: scenes.Origin, Note: scenes.Note, Checksum: scenes.Checksum}, Split: divide}, nil
}

// split is one run, whose methods share its trial and stages.
type split struct {
	run            runner.Run
	data           work.Node
	images, pixels int
	maps           *dataset.MapRule
	trial          *work.Value[*protocol.SceneTrial]
	stages         *method.Stages
}

func (s split) work(_ context.Context, spec runner.Spec) (runner.Work, error) {
	// For each pixel: three colours, a map, the log odds and a byte of the mask; and a job's unary terms, edges and samples.
	const stored, working = 21, 24
	all := float64(s.images) * float64(s.pixels)
	w := runner.Work{
		Needs: []runner.Need{{Node: s.data, Bytes: stored * all}, {Node: s.trial}},
		Bytes: method.Estimate(spec.Setup, s.images, s.pixels).Training + float64(working*all),
	}
	var fitting method.Fitting
	external, isExternal := spec.Params.(method.ExternalSegmenter)
	if !isExternal {
		fitting, w.Group = spec.Params.(method.Segmenter).Plan(s.stages), "stages"
	}
	for _, stage := range fitting.Needs {
		w.Needs = append(w.Needs, runner.Need{Node: stage})
	}
	w.Do = func(ctx context.Context, session method.Session, _ []result.Job) (runner.Outcome, error) {
		t, err := s.trial.Get(ctx)
		if err != nil {
			return runner.Outcome{}, err
		}
		if isExternal {
			return s.segmentExternally(ctx, external, t, session)
		}
		labeller, err := fitting.Fit(ctx, session)
		if err != nil {
			return runner.Outcome{}, err
		}
		return s.segment(ctx, labeller, t)
	}
	return w, nil
}

func (s split) segment(ctx context.Context, l method.Labeller, t *protocol.SceneTrial) (runner.Outcome, error) {
	in := t.Inputs()
	images, held := slices.Concat(in.Validation.Images, in.Test), len(in.Validation.Images)
	masks, bounds := make([]models.Mask, len(images)), make([][]float64, len(images))
	for i, image := range images {
		if err := ctx.Err(); err != nil {
			return runner.Outcome{}, err
		}
		masks[i], bounds[i] = l.Label(image)
	}
	out, err := s.judge(ctx, t, masks[:held], masks[held:], method.Refines(l))
	width, height := images[0].Width, images[0].Height
	out.Learnt = &method.Saved{Segmenter: &method.SavedSegmenter{Labeller: l, Width: width, Height: height}}
	if method.Refines(l) {
		out.Learnt.Segmenter.Maps = s.maps
	}
	out.Files = slices.Insert(out.Files, 0, chosenFile(l.Chosen()))
	if rbm := l.RBM(); rbm != nil && s.run.Number == 1 {
		out.Files = append(out.Files,
			result.TilesFile(result.Patterns, width, height, rbm.W),
			result.TilesFile(result.Samples, width, height, sampleMasks(rbm, s.run.SharedStream("samples"))),
			result.BoundsFile(bounds[held:]))
	}
	return out, err
}

// segmentExternally shuffles the test images, whose order may tell their kind.
func (s split) segmentExternally(ctx context.Context, m method.ExternalSegmenter, t *protocol.SceneTrial, session method.Session) (runner.Outcome, error) {
	in := t.Inputs()
	order := session.Rand.Perm(len(in.Test))
	in.Test = protocol.Gather(in.Test, order)
	validation, test, err := m.Segment(ctx, in, session)
	if err != nil {
		return runner.Outcome{}, err
	}
	return s.judge(ctx, t, validation, protocol.Gather(test, protocol.Inverse(order)), true)
}

// judge gives the first run the files that the figures are drawn from.
func (s split) judge(ctx context.Context, t *protocol.SceneTrial, validation, test []models.Mask, refines bool) (out runner.Outcome, err error) {
	o, err := t.Evaluate(ctx, validation, test, enlarger(refines))
	if err != nil {
		return out, err
	}
	out.Scores, out.Metrics = o.ScoresCSV, []result.Metric{{Name: "iou", Value: o.IOU}, {Name: "validation_iou", Value: o.ValidationIOU}}
	if o.Given != nil {
		out.Metrics = append(out.Metrics, result.Gains(o.Refined, o.Given)...)
	}
	if _, scenes := t.TestScenes(); s.run.Number == 1 {
		out.Files = []result.File{result.MasksFile(result.PredictedMasks, test), result.MasksFile(result.TrueMasks, scenes.Masks), result.PhotosFile(scenes.Images)}
	}
	return out, nil
}

// chosenFile shows what validation data picked, so that a reader can tell when
// a choice lies at the edge of its candidates.
func chosenFile(choices []method.Choice) result.File {
	var all []result.Choice
	for _, c := range choices {
		all = append(all, result.Choice{Setting: c.Name, Value: strconv.FormatFloat(c.Value, 'g', -1, 64)})
	}
	return result.ChosenFile(all)
}

// sampleMasks returns one draw from the RBM in each row.
func sampleMasks(rbm *chopp.Potential, rng *rand.Rand) models.Matrix {
	const count, sweeps = 32, 1000
	tiles := models.NewMatrix(count, rbm.W.Cols)
	for n, labels := range rbm.SampleRBM(count, sweeps, rng) {
		for i, label := range labels {
			tiles.Row(n)[i] = float32(label)
		}
	}
	return tiles
}
