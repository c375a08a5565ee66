package pairs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"

	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// Images is a set of photographs.
type Images struct {
	Count int
	// Checksum covers their order and content.
	Checksum string
	// Grey decodes one. It is called from many goroutines.
	Grey func(i int) (*image.Gray, error)
}

// Front turns photographs of faces into principal components, in three stages:
// landmarks, the Gram matrix of their descriptions, and one PCA for each training set.
// Above maxGramFaces, the PCAs read the descriptions themselves. Every stage is stored, and is read or computed only if a later one is missing.
// It uses all its workers itself, and is not safe for concurrent use.
//
// The stored stages outlive changes to the rest of the program, so Build.Features
// of package runner must cover whatever the files front*.go compute with.
type Front struct {
	Images Images
	Locate func(*image.Gray) (shape face.Shape, found bool)
	// Faceless, if set, refuses the images in which Locate found no face.
	// Otherwise they get an average face's landmarks.
	Faceless func(images []int) error
	// Build names the code and kernels that compute the stages.
	Build   string
	Store   *store.Shelf // nil keeps nothing
	Force   bool         // ignore what is stored
	Workers int
	Log     func(string)
	// Stage announces work of so many steps, and returns what to call after each.
	Stage func(name string, steps int) (step func())

	shapes []face.Shape
}

// PCA asks for principal components that are fitted on the images Train alone.
type PCA struct {
	Train   []int
	Options features.PCAOptions
}

// Check decodes every image, so that a corrupt one is found before the long
// work starts. Images whose landmarks are stored have been decoded before.
func (f *Front) Check(ctx context.Context) error {
	if !f.Force && f.Store != nil && f.Store.Has(f.landmarksKey()) {
		return nil
	}
	return f.eachImage(ctx, "checking the images", func(int, *image.Gray) {})
}

// Scores returns one matrix for each PCA, with a row for every image. The name
// is that of the descriptor in the log.
func (f *Front) Scores(ctx context.Context, name string, d face.Descriptor, wanted []PCA) ([]models.Matrix, error) {
	scores := make([]models.Matrix, len(wanted))
	read := func(i int) func(io.Reader) error {
		return func(r io.Reader) (err error) {
			scores[i], err = readMatrix(r, f.Images.Count)
			return err
		}
	}
	var missing []int
	for i, p := range wanted {
		if !f.recall(f.scoresKey(d, p), read(i)) {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return scores, nil
	}
	defer debug.FreeOSMemory() // of what the solver holds, before the next descriptor
	solve, err := f.scoresSolver(ctx, name, d)
	if err != nil {
		return nil, err
	}
	return scores, f.each(ctx, name+": PCA", len(missing), func(ctx context.Context, k int) error {
		i := missing[k]
		return f.once(ctx, f.scoresKey(d, wanted[i]), name+": PCA", read(i), func() (err error) {
			if scores[i], err = solve(wanted[i]); err != nil {
				return fmt.Errorf("pca of %s: %w", name, err)
			}
			f.keep(f.scoresKey(d, wanted[i]), func(w io.Writer) error { return writeMatrix(w, scores[i]) })
			return nil
		})
	})
}

// maxGramFaces is where the Gram matrix takes 1 GiB. It grows with the square of the
// faces, but below that it is the cheaper, since every training set shares it.
var maxGramFaces = 1 << 14

// scoresSolver does the work that the PCAs of a descriptor share.
func (f *Front) scoresSolver(ctx context.Context, name string, d face.Descriptor) (func(PCA) (models.Matrix, error), error) {
	if f.Images.Count <= maxGramFaces {
		gram, err := f.gram(ctx, name, d)
		return func(p PCA) (models.Matrix, error) { return gram.Scores(ctx, p.Train, p.Options, solverStart()) }, err
	}
	x, err := f.describe(ctx, name, d)
	return func(p PCA) (models.Matrix, error) {
		axes, err := features.FitPCAOn(ctx, x, p.Train, p.Options, solverStart())
		if err != nil {
			return models.Matrix{}, err
		}
		return features.Chain{axes}.Apply(x), nil
	}, err
}

// solverStart is fixed, so that all who have the same training images share a result.
func solverStart() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

func (f *Front) landmarksKey() string { return key("landmarks", f.Build+" "+f.Images.Checksum) }

func (f *Front) gramKey(d face.Descriptor) string {
	return key("gram", fmt.Sprintf("%s %#v", f.landmarksKey(), d))
}

func (f *Front) scoresKey(d face.Descriptor, p PCA) string {
	return key("scores", fmt.Sprintf("%s %#v", f.gramKey(d), p))
}

func key(stage, inputs string) string {
	return fmt.Sprintf("%s-%x", stage, sha256.Sum256([]byte(inputs)))
}

func (f *Front) recall(key string, read func(io.Reader) error) bool {
	if f.Force || f.Store == nil {
		return false
	}
	found, err := f.Store.Get(key, read)
	if err != nil {
		f.Log(fmt.Sprintf("%v, and is made again", err))
	}
	return found
}

func (f *Front) keep(key string, write func(io.Writer) error) {
	if f.Store == nil {
		return
	}
	if err := f.Store.Put(key, write); err != nil {
		f.Log(fmt.Sprintf("features could not be cached, and will be made again next time: %v", err))
	}
}

// once calls produce, which is to keep an entry that recall did not find, unless
// another process is making that entry: then it waits, and reads it.
func (f *Front) once(ctx context.Context, key, name string, read func(io.Reader) error, produce func() error) error {
	if f.Store == nil {
		return produce()
	}
	release, err := f.Store.Claim(ctx, key, func() { f.Log(name + ": waiting for another process that is making the same") })
	if err != nil {
		return err
	}
	defer release()
	if !f.Force {
		if found, _ := f.Store.Get(key, read); found { // recall has reported any damage.
			return nil
		}
	}
	return produce()
}

// each runs the n steps of a stage on all workers, until one fails or panics.
func (f *Front) each(ctx context.Context, name string, n int, do func(ctx context.Context, i int) error) error {
	step := f.Stage(name, n)
	defer dense.Lend(min(f.Workers, runtime.GOMAXPROCS(0)) - n)() // the workers that get no step
	return work.Each(ctx, n, f.Workers, func(i int) error {
		err := do(ctx, i)
		if err == nil {
			step()
		}
		return err
	})
}

// Left alone, the collector lets garbage grow as large as the descriptions,
// which are gigabytes. They hold no pointers, so collecting often is cheap.
const imagesPerCollection = 128

func (f *Front) eachImage(ctx context.Context, name string, do func(i int, img *image.Gray)) error {
	return f.each(ctx, name, f.Images.Count, func(_ context.Context, i int) error {
		if (i+1)%imagesPerCollection == 0 {
			runtime.GC()
		}
		img, err := f.Images.Grey(i)
		if err == nil {
			do(i, img)
		}
		return err
	})
}
