// Package frontend turns photographs of faces into principal components, in
// three stages: landmarks, the Gram matrix of their descriptions, and one PCA
// for each training set. Every stage is stored, and is read or computed only
// if a later one is missing.
//
// The stored stages outlive changes to the rest of the program, so whatever
// this package imports must be covered by embedded.FeatureVersion.
package frontend

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"runtime/debug"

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

// Store keeps the stages between runs.
type Store interface {
	Has(key string) bool
	// Get calls read only on an intact entry, and fails on a damaged one.
	Get(key string, read func(io.Reader) error) (found bool, err error)
	Put(key string, write func(io.Writer) error) error
	// Claim keeps other processes from making an entry. It waits for one that
	// is making it, and calls waiting first.
	Claim(ctx context.Context, key string, waiting func()) (release func(), err error)
}

// Front is the front end of one set of photographs. It uses all its workers
// itself, and is not safe for concurrent use.
type Front struct {
	Images Images
	Locate func(*image.Gray) (shape face.Shape, found bool)
	// Faceless, if set, refuses the images in which Locate found no face.
	// Otherwise they get an average face's landmarks.
	Faceless func(images []int) error
	// Build names the code and kernels that compute the stages.
	Build   string
	Store   Store // nil keeps nothing
	Force   bool  // ignore what is stored
	Workers int
	// Room, if set, fails if so many bytes cannot be had. Its error completes "it needs".
	Room func(bytes float64) error
	Log  func(string)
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
	defer debug.FreeOSMemory() // of the Gram matrix, before the next descriptor
	gram, err := f.gram(ctx, name, d)
	if err != nil {
		return nil, err
	}
	return scores, f.each(ctx, name+": PCA", len(missing), func(ctx context.Context, k int) error {
		i := missing[k]
		return f.once(ctx, f.scoresKey(d, wanted[i]), name+": PCA", read(i), func() (err error) {
			if scores[i], err = gram.Scores(ctx, wanted[i].Train, wanted[i].Options, solverStart()); err != nil {
				return fmt.Errorf("pca of %s: %w", name, err)
			}
			f.keep(f.scoresKey(d, wanted[i]), func(w io.Writer) error { return writeMatrix(w, scores[i]) })
			return nil
		})
	})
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
