package runner

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// modelKey is a model's part of a job's key.
func modelKey(model config.Settings) string {
	if external, ok := model.(method.External); ok {
		return config.Placeless(model) + " " + external.Version()
	}
	return config.Canonical(model)
}

// verifyExternally shuffles the test samples and pairs, since a data set or a
// list of pairs may be sorted by class.
func verifyExternally(ctx context.Context, v method.ExternalVerifier, t *protocol.Trial, x samples, rng *rand.Rand) (result.Job, error) {
	in := t.Inputs()
	in.Train.Samples, in.Validation.Samples, in.Test.Samples = x.train, x.validation, x.test
	rows, order := rng.Perm(in.Test.Samples.Rows), rng.Perm(len(in.Test.Index))
	place := inverse(rows)
	in.Test = models.Pairs{Samples: protocol.CopyRows(in.Test.Samples, rows), Index: permuted(in.Test.Index, order)}
	for i, p := range in.Test.Index {
		in.Test.Index[i] = models.Pair{Left: place[p.Left], Right: place[p.Right]}
	}
	validation, test, err := v.Verify(ctx, in, rng)
	if err != nil {
		return result.Job{}, err
	}
	if len(test) == len(order) { // judge reports any other length.
		test = permuted(test, inverse(order))
	}
	return judge(t, validation, test)
}

// externalSegmentation shuffles the test images, whose order may tell their kind.
func externalSegmentation(s method.ExternalSegmenter, trial *work.Value[*protocol.SceneTrial], run int) computation {
	return computation{needs: []work.Node{trial}, run: func(ctx context.Context, session method.Session) (result.Job, error) {
		t, err := trial.Get(ctx)
		if err != nil {
			return result.Job{}, err
		}
		in := t.Inputs()
		order := session.Rand.Perm(len(in.Test))
		in.Test = permuted(in.Test, order)
		validation, test, err := s.Segment(ctx, in, session.Rand)
		if err != nil {
			return result.Job{}, err
		}
		test = permuted(test, inverse(order))
		job, err := judgeMasks(t, validation, test)
		if err == nil && run == 1 {
			job.Files = maskFiles(t, test)
		}
		return job, err
	}}
}

func permuted[T any](items []T, order []int) []T {
	out := make([]T, len(order))
	for i, from := range order {
		out[i] = items[from]
	}
	return out
}

func inverse(order []int) []int {
	out := make([]int, len(order))
	for i, from := range order {
		out[from] = i
	}
	return out
}
