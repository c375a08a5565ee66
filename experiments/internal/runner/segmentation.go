package runner

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// segmentation shares the scenes among the runs, and a run's trial and stages
// among its methods.
type segmentation struct {
	seeds  seeds
	about  result.Data
	scenes *work.Value[*dataset.Scenes]
	trials work.Table[int, *protocol.SceneTrial]
	stages map[int]*method.Stages
	// images and pixels are the number of scenes, and the size of each.
	images, pixels int
}

func openSegmentation(ctx context.Context, d config.Dataset, env dataset.Env, s seeds) (study, error) {
	format, ok := d.Format.(dataset.Segmentation)
	if !ok {
		return nil, fmt.Errorf("the format %s does not suit the task segmentation", d.Format.Kind())
	}
	g := &segmentation{seeds: s, stages: map[int]*method.Stages{}}
	g.scenes = work.NewValue(func(ctx context.Context) (*dataset.Scenes, error) {
		scenes, err := format.LoadScenes(ctx, env)
		if err != nil {
			return nil, err
		}
		return scenes, unchanged(g.about, scenes.Checksum)
	})
	g.scenes.Hold()
	scenes, err := g.scenes.Get(ctx)
	if err != nil {
		return nil, err
	}
	g.images, g.pixels = len(scenes.All), len(scenes.All[0].Mask.Labels)
	g.about = result.Data{ID: d.ID, Origin: result.Origin(scenes.Origin), Note: scenes.Note, Checksum: scenes.Checksum}
	return g, nil
}

func (g *segmentation) data() result.Data { return g.about }

func (g *segmentation) close() { g.scenes.Release() }

func (g *segmentation) reseeded(s seeds) study {
	c := *g
	c.seeds, c.stages = s, map[int]*method.Stages{}
	return &c
}

func (g *segmentation) split(ctx context.Context, run int) ([]byte, error) {
	trial, err := g.trial(run).Get(ctx)
	if err != nil {
		return nil, err
	}
	return trial.SplitsCSV(), nil
}

func (g *segmentation) trial(run int) *work.Value[*protocol.SceneTrial] {
	return g.trials.Share(run, func(ctx context.Context) (*protocol.SceneTrial, error) {
		scenes, err := g.scenes.Get(ctx)
		if err != nil {
			return nil, err
		}
		return protocol.DrawScenes(scenes, g.seeds.split(run))
	}, g.scenes)
}

// stagesOf shows the methods the training and validation splits, and no more.
func (g *segmentation) stagesOf(run int) *method.Stages {
	if g.stages[run] == nil {
		trial := g.trial(run)
		examples := work.NewValue(func(ctx context.Context) (method.Examples, error) {
			t, err := trial.Get(ctx)
			if err != nil {
				return method.Examples{}, err
			}
			in := t.Inputs()
			return method.Examples{Train: in.Train, Validation: in.Validation}, nil
		}, trial)
		g.stages[run] = method.NewStages(examples, func(settings string) *rand.Rand { return g.seeds.shared(run, settings) })
	}
	return g.stages[run]
}

func (g *segmentation) work(setup config.Setup, run int) computation {
	if external, ok := setup.Params.(method.ExternalSegmenter); ok {
		return externalSegmentation(external, g.trial(run), run)
	}
	segmenter, err := segmenterOf(setup)
	if err != nil {
		return computation{run: func(context.Context, method.Session) (result.Job, error) { return result.Job{}, err }}
	}
	trial, fitting := g.trial(run), segmenter.Plan(g.stagesOf(run))
	learnt := new(saved.Model)
	return computation{
		learnt: learnt,
		needs:  append([]work.Node{trial}, fitting.Needs...),
		run: func(ctx context.Context, s method.Session) (result.Job, error) {
			t, err := trial.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			labeller, err := fitting.Fit(ctx, s)
			if err != nil {
				return result.Job{}, err
			}
			first := t.Inputs().Train.Images[0]
			learnt.Segmenter = method.PartsOf(labeller, first.Width, first.Height)
			job, test, err := segment(ctx, labeller, t)
			if err == nil && run == 1 {
				job.Files = append(job.Files, exhibits(labeller, t, test, g.seeds.shared(run, "samples"))...)
			}
			return job, err
		},
	}
}

func segmenterOf(setup config.Setup) (method.Segmenter, error) {
	segmenter, ok := setup.Params.(method.Segmenter)
	if !ok {
		return nil, fmt.Errorf("the model %s does not suit the task segmentation", setup.Params.Kind())
	}
	return segmenter, nil
}

// labelling is a method's answer for a list of images.
type labelling struct {
	masks  []models.Mask
	bounds [][]float64
}

func label(ctx context.Context, l method.Labeller, images []models.Image) (labelling, error) {
	out := labelling{make([]models.Mask, len(images)), make([][]float64, len(images))}
	for i, image := range images {
		if err := ctx.Err(); err != nil {
			return labelling{}, err
		}
		out.masks[i], out.bounds[i] = l.Label(image)
	}
	return out, nil
}

// segment scores a trained method, and returns its answer for the test images too.
func segment(ctx context.Context, l method.Labeller, t *protocol.SceneTrial) (result.Job, labelling, error) {
	in := t.Inputs()
	validation, err := label(ctx, l, in.Validation.Images)
	if err != nil {
		return result.Job{}, labelling{}, err
	}
	test, err := label(ctx, l, in.Test)
	if err != nil {
		return result.Job{}, labelling{}, err
	}
	job, err := judgeMasks(t, validation.masks, test.masks)
	job.Files = []result.File{chosenFile(l.Chosen())}
	return job, test, err
}

func judgeMasks(t *protocol.SceneTrial, validation, test []models.Mask) (result.Job, error) {
	o, err := t.Evaluate(validation, test)
	if err != nil {
		return result.Job{}, err
	}
	return result.Job{
		Scores:  o.ScoresCSV,
		Metrics: []result.Metric{{Name: "iou", Value: o.IOU}, {Name: "validation_iou", Value: o.ValidationIOU}},
	}, nil
}
