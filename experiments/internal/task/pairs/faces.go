package pairs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// faces is verification on photographs. The first two feature steps, a
// descriptor and pca, belong to the front end, which serves all runs at once.
type faces struct {
	album   *dataset.Album
	front   *Front
	batches map[string]*pcaBatch // by descriptor
}

// pcaBatch is every PCA of one descriptor that a pending job needs. It grows
// while jobs are planned.
type pcaBatch struct {
	wanted []PCA
	made   *work.Value[components]
	saved  bool
}

// components has an element for each PCA of a batch. There are axes only if models are saved.
type components struct {
	scores []models.Matrix
	axes   []*features.PCA
}

// checkFaceSteps refuses features that do not suit the kind of data set.
func checkFaceSteps(format config.Settings, steps []config.Settings) error {
	_, photographs := format.(dataset.Faces)
	if photographs {
		if len(steps) < 2 || !isDescriber(steps[0]) || !isPCA(steps[1]) {
			return errors.New("features of faces must start with a descriptor and then pca; write `features: [lbp, {pca: {dims: 400}}]`")
		}
		steps = steps[2:]
	}
	if i := slices.IndexFunc(steps, isDescriber); i >= 0 {
		return fmt.Errorf("%s can only be the first step, and only on a data set of faces; remove it, or read a folder of them with `format: faces`", steps[i].Kind())
	}
	return nil
}

func isDescriber(step config.Settings) bool {
	_, ok := step.(method.Describer)
	return ok
}

func isPCA(step config.Settings) bool {
	_, ok := method.PCAOptionsOf(step)
	return ok
}

// newFront returns a front end that keeps nothing, and reports on its stages.
func newFront(ctx context.Context, images Images, env dataset.Env, workers int) (*Front, error) {
	cascades, err := dataset.Cascades(ctx, env)
	if err != nil {
		return nil, err
	}
	locator, err := face.NewLocator(cascades)
	if err != nil {
		return nil, err
	}
	stage := func(name string, steps int) func() { return work.NewStage(env.Log, name, steps).Step }
	return &Front{Images: images, Locate: locator.Locate, Workers: workers, Log: env.Log, Stage: stage}, nil
}

func openFaces(ctx context.Context, id string, format dataset.Faces, env runner.Env) (data runner.Data, err error) {
	f := &faces{batches: map[string]*pcaBatch{}}
	if f.album, err = format.LoadFaces(ctx, env.Env); err != nil {
		return data, err
	}
	named, b := env.Env, env.Build
	named.Log = func(line string) { env.Log(id + ": " + line) }
	if f.front, err = newFront(ctx, Images{len(f.album.IDs), f.album.ImageChecksum, f.album.Grey}, named, env.Workers); err != nil {
		return data, err
	}
	f.front.Build, f.front.Store, f.front.Force = strings.Join([]string{b.Features, b.Libraries, b.Forced}, " "), new(store.Features(env.Cache, b.Features)), env.Force
	data = runner.Data{About: result.Data{Origin: f.album.Origin, Note: f.album.Note, Checksum: f.album.Checksum}, Split: f.split}
	if own, ok := f.album.Design.(dataset.OwnDivision); ok {
		data.Folds = len(own.Samples.Division.Folds)
	}
	return data, f.front.Check(ctx)
}

func (f *faces) split(ctx context.Context, run runner.Run, scope *work.Scope) (runner.Split, error) {
	trial, rows, err := protocol.DrawFaces(f.album, run.Number, run.SplitStream())
	if err != nil {
		return runner.Split{}, err
	}
	if run.ValidationOnly {
		trial, rows.Test = trial.WithoutTest(), rows.Validation
	}
	s := &split{run: run, shared: map[string]fitted{}, trial: work.NewValue(func(context.Context) (*protocol.Trial, error) { return trial, nil })}
	s.start = func(t *protocol.Trial, kept []int, spec runner.Spec) start {
		return f.start(t, rows.WithTrain(kept), spec)
	}
	return s.open(ctx, scope)
}

func (f *faces) start(t *protocol.Trial, rows protocol.Rows, spec runner.Spec) start {
	descriptor := spec.Features[0].(method.Describer).Descriptor()
	options, _ := method.PCAOptionsOf(spec.Features[1])
	b, images := f.batch(spec), len(f.album.IDs)
	dims, n, length := min(options.Dims, images), float64(images), float64(descriptor.Len())
	at := slices.IndexFunc(b.wanted, func(p PCA) bool { return p.Options == options && slices.Equal(p.Train, rows.Train) })
	if at < 0 {
		at, b.wanted = len(b.wanted), append(b.wanted, PCA{rows.Train, options})
	}
	samples := work.From(b.made, func(_ context.Context, c components) (prepared, error) {
		p, x := prepared{trial: t, Inputs: t.Inputs(), input: method.Input{Faces: true}}, c.scores[at]
		p.Train.Samples, p.Validation.Samples, p.Test.Samples = protocol.CopyRows(x, rows.Train), protocol.CopyRows(x, rows.Validation), protocol.CopyRows(x, rows.Test)
		if c.axes != nil {
			p.made = method.SavedFeatures{Descriptor: &descriptor, Steps: features.Chain{c.axes[at]}}
		}
		return p, nil
	})
	// This run's part of the batch is counted with its copy of it.
	bytes := float64(2 * 4 * n * float64(dims))
	if spec.Save {
		bytes += float64(4 * length * float64(dims))
	}
	return start{samples: samples, rows: images, cols: dims, steps: spec.Features[2:], work: runner.Work{
		Needs: []runner.Need{{Node: b.made}, {Node: samples, Bytes: bytes}},
		Ahead: b.made, AheadBytes: describedBytes(images, descriptor), CoreBytes: 4 * method.KrylovValues(float64(dims), n, length),
	}}
}

func (f *faces) batch(spec runner.Spec) *pcaBatch {
	step := spec.Features[0].(method.Describer)
	name := config.Canonical(step)
	if f.batches[name] == nil {
		b := new(pcaBatch)
		b.made = work.NewValue(func(ctx context.Context) (c components, err error) {
			if c.scores, err = f.front.Scores(ctx, step.Kind(), step.Descriptor(), b.wanted); err == nil && b.saved {
				c.axes, err = f.front.Axes(ctx, step.Kind(), step.Descriptor(), b.wanted)
			}
			return c, err
		})
		f.batches[name] = b
	}
	f.batches[name].saved = f.batches[name].saved || spec.Save
	return f.batches[name]
}
