package experiments

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/models"
)

// Model is a model of your own, made by [Verifier] or [Segmenter]. Once it is
// in [Options.Models], a config can name it as it does a built-in one.
//
// Its jobs are cached under a checksum of the running executable, so any edit
// to your program runs them again, and no others. All else that decides their
// numbers must be in the parameters.
type Model struct {
	name   string
	task   config.Task
	params reflect.Type
	create func(executable string) config.Settings
}

// Verifier returns a model for the task verification.
//
// P is a struct that receives a method's params on top of the defaults. Its
// exported fields are bool, string, int, int64, uint64, float64, or slices and
// structs of these. A key is the field's `yaml` tag, or else its name in lower
// case. A tag such as `check:"min=1,max=9"`, `check:"above=0,below=1"` or
// `check:"oneof=adam sgd"` bounds a value, and a method Validate() error may
// check the whole.
//
// fit is called once for each job, from many goroutines, with data of its own
// after the method's features. It must not change the slices in params, and
// should take all its randomness from rng. The function that it returns gives
// one score for each pair, higher for a match.
func Verifier[P any](name string, defaults P,
	fit func(ctx context.Context, params P, train, validation models.Labelled, rng *rand.Rand) (score func(models.Pairs) []float64, err error),
) Model {
	return Model{name, config.Verification, reflect.TypeFor[P](), func(executable string) config.Settings {
		return &method.LinkedVerifier[P]{Linked: method.Linked[P]{Name: name, Params: defaults, Program: executable}, Fit: fit}
	}}
}

// Segmenter returns a model for the task segmentation, on the terms of
// [Verifier]. The function that fit returns gives a mask of the image's size.
func Segmenter[P any](name string, defaults P,
	fit func(ctx context.Context, params P, train, validation models.Segmented, rng *rand.Rand) (label func(models.Image) models.Mask, err error),
) Model {
	return Model{name, config.Segmentation, reflect.TypeFor[P](), func(executable string) config.Settings {
		return &method.LinkedSegmenter[P]{Linked: method.Linked[P]{Name: name, Params: defaults, Program: executable}, Fit: fit}
	}}
}

func executableChecksum() (string, error) {
	// On Linux this is the running code, even after a rebuild has replaced its file.
	if sum, err := store.DigestFile("/proc/self/exe"); err == nil {
		return sum, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return store.DigestFile(path)
}

var modelName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

func (m Model) check(earlier []Model) error {
	switch {
	case m.create == nil:
		return errors.New("it is empty; make it with Verifier or Segmenter")
	case !modelName.MatchString(m.name):
		return errors.New("a name is a lower-case letter, and then letters, digits, - and _")
	case slices.ContainsFunc(method.Models(), func(create func() config.Settings) bool { return create().Kind() == m.name }):
		return errors.New("a built-in model has that name; choose another")
	case slices.ContainsFunc(earlier, func(e Model) bool { return e.name == m.name && e.task == m.task }):
		return errors.New("it is listed twice; keep one")
	}
	return config.CheckParams(m.params)
}
