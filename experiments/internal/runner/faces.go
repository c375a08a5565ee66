package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/cache"
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/embedded"
	"github.com/highorder/highorder/experiments/internal/frontend"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// faces is verification on photographs. The first two feature steps, a
// descriptor and pca, belong to the front end, which serves all runs at once.
type faces struct {
	seeds    seeds
	about    result.Data
	album    *dataset.Album
	front    *frontend.Front
	saving   bool
	draws    map[portion]draw     // work adds the keys, and split the values
	batches  map[string]*pcaBatch // by descriptor
	features work.Table[chain, samples]
	// rehearsing puts each validation split in the place of its test split.
	rehearsing bool
}

// draw is a run's pairs, and the images that they stand on.
type draw struct {
	trial *protocol.Trial
	rows  protocol.Rows
}

// pcaBatch is every PCA of one descriptor that a pending job needs. It grows
// while jobs are planned.
type pcaBatch struct {
	names  []chain
	scores *work.Value[[]models.Matrix] // one for each name
	wanted []frontend.PCA
	// axes are made after the scores, and are nil unless models are saved.
	axes *work.Value[[]*features.PCA]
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
		return fmt.Errorf("%s can only be the first step, and only on a data set of faces; remove it", steps[i].Kind())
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

func (r Runner) openFaces(ctx context.Context, id string, format dataset.Faces, env dataset.Env, s seeds) (study, error) {
	album, err := format.LoadFaces(ctx, env)
	if err != nil {
		return nil, err
	}
	front, err := r.front(ctx, id, album, env)
	if err != nil {
		return nil, err
	}
	if err := front.Check(ctx); err != nil {
		return nil, err
	}
	return &faces{
		seeds: s, album: album, front: front, saving: r.SaveModels, draws: map[portion]draw{}, batches: map[string]*pcaBatch{},
		about: result.Data{ID: id, Origin: result.Origin(album.Origin), Note: album.Note, Checksum: album.Checksum},
	}, nil
}

func (r Runner) front(ctx context.Context, id string, album *dataset.Album, env dataset.Env) (*frontend.Front, error) {
	cascades, err := dataset.Cascades(ctx, env)
	if err != nil {
		return nil, err
	}
	locator, err := face.NewLocator(cascades)
	if err != nil {
		return nil, err
	}
	code, err := embedded.FeatureVersion()
	if err != nil {
		return nil, err
	}
	log := func(line string) { env.Log(id + ": " + line) }
	return &frontend.Front{
		Images: frontend.Images{Count: len(album.IDs), Checksum: album.ImageChecksum, Grey: album.Grey},
		Locate: locator.Locate,
		Room:   work.CheckMemory,
		Build:  strings.Join([]string{code, r.Build.Target, r.Build.Kernels}, " "),
		Store:  cache.Features{Dir: env.Cache, Version: code}, Force: r.Force, Workers: r.Workers, Log: log,
		Stage: func(name string, steps int) func() { return work.NewStage(log, name, steps).Step },
	}, nil
}

func (f *faces) data() result.Data { return f.about }

func (f *faces) close() {}

func (f *faces) reseeded(s seeds) study {
	c := *f
	c.seeds, c.draws, c.batches = s, map[portion]draw{}, map[string]*pcaBatch{}
	return &c
}

func (f *faces) split(_ context.Context, run int) ([]byte, error) {
	trial, rows, err := protocol.DrawFaces(f.album, run, f.seeds.split(run))
	if err != nil {
		return nil, err
	}
	if f.rehearsing {
		trial, rows.Test = trial.Rehearsal(), rows.Validation
	}
	f.draws[portion{run: run}] = draw{trial, rows}
	for p := range f.draws {
		if p.run != run || p.pairs == 0 {
			continue
		}
		narrow, kept, err := trial.FirstPairs(p.pairs)
		if err != nil {
			return nil, err
		}
		f.draws[p] = draw{narrow, rows.WithTrain(kept)}
	}
	return trial.SplitsCSV(), nil
}

func (f *faces) trial(run int) *work.Value[*protocol.Trial] {
	return work.NewValue(func(context.Context) (*protocol.Trial, error) { return f.draws[portion{run: run}].trial, nil })
}

// batch returns the batch of a descriptor step.
func (f *faces) batch(step config.Settings) *pcaBatch {
	name := config.Canonical(step)
	if f.batches[name] == nil {
		b := new(pcaBatch)
		b.scores = work.NewValue(func(ctx context.Context) ([]models.Matrix, error) {
			// A run is drawn after its jobs are planned.
			for i, name := range b.names {
				b.wanted[i].Train = f.draws[name.portion].rows.Train
			}
			return f.front.Scores(ctx, step.Kind(), step.(method.Describer).Descriptor(), b.wanted)
		})
		b.axes = work.NewValue(func(ctx context.Context) ([]*features.PCA, error) {
			if _, err := b.scores.Get(ctx); err != nil || !f.saving {
				return nil, err
			}
			return f.front.Axes(ctx, step.Kind(), step.(method.Describer).Descriptor(), b.wanted)
		}, b.scores)
		f.batches[name] = b
	}
	return f.batches[name]
}

// add asks for a pca step on a run, and returns the place of its scores.
func (b *pcaBatch) add(step config.Settings, p portion) int {
	name := chain{p, config.Canonical(step)}
	if !slices.Contains(b.names, name) {
		options, _ := method.PCAOptionsOf(step)
		b.names, b.wanted = append(b.names, name), append(b.wanted, frontend.PCA{Options: options})
	}
	return slices.Index(b.names, name)
}

func (f *faces) work(setup config.Setup, run int) computation {
	steps, canonical := setup.Features, config.Canonical(setup.Features...)
	batch := f.batch(steps[0])
	p := portion{run, setup.TrainPairs}
	f.draws[p] = draw{}
	at := batch.add(steps[1], p)
	features := f.features.Share(chain{p, canonical}, func(ctx context.Context) (samples, error) {
		scores, err := batch.scores.Get(ctx)
		if err != nil {
			return samples{}, err
		}
		d, x := f.draws[p], scores[at]
		raw := samples{train: protocol.CopyRows(x, d.rows.Train), validation: protocol.CopyRows(x, d.rows.Validation), test: protocol.CopyRows(x, d.rows.Test)}
		return transform(ctx, steps[2:], d.trial, raw, f.seeds.shared(run, canonical))
	}, batch.scores)
	learnt := &saved.Model{Verifier: &saved.Verifier{Input: saved.Input{Faces: true}}}
	return computation{
		learnt: learnt,
		ahead:  batch.axes,
		needs:  []work.Node{batch.axes, features},
		run: func(ctx context.Context, s method.Session) (result.Job, error) {
			x, err := features.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			axes, err := batch.axes.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			job, err := verify(ctx, setup.Params, f.draws[p].trial, x, s, learnt.Verifier)
			if axes != nil {
				learnt.Verifier.Rule.Features = faceFeatures(steps[0], axes[at], x.steps)
			}
			return job, err
		},
	}
}

// faceFeatures puts the front end before the later steps.
func faceFeatures(step config.Settings, axes *features.PCA, later features.Chain) saved.Features {
	descriptor := step.(method.Describer).Descriptor()
	return saved.Features{Descriptor: &descriptor, Steps: append(features.Chain{axes}, later...)}
}
