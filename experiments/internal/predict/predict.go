// Package predict applies a saved model to new files: it scores pairs, or
// segments images. It trains nothing, and needs none of the run's data.
package predict

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Request is one call of predict.
type Request struct {
	Model    string
	Inputs   []string
	Pairs    string
	Encoding string
	// Out is a CSV file, or the folder for masks.
	Out string
	// Force allows replacing files, though never an input.
	Force bool

	// Env is where the face detector is found. Its Log must be set.
	Env     dataset.Env
	Workers int
	Stdout  io.Writer
}

// WriteError is the one kind of error that is not the fault of the request.
type WriteError struct{ error }

func (e WriteError) Unwrap() error { return e.error }

// Run writes nothing until it has read every input.
func (r Request) Run(ctx context.Context) error {
	// The face detector's and min-cut's loops do not hear of an interruption.
	_, err := work.Call(ctx, func(ctx context.Context) (none struct{}, _ error) {
		m, err := saved.Read(r.Model)
		switch {
		case err != nil:
			return none, err
		case m.Verifier != nil:
			return none, r.verify(ctx, m.Verifier)
		}
		return none, r.segment(ctx, m.Segmenter)
	})
	return err
}

// checkOutputs refuses to replace an input under any of its names, and any
// other file unless forced.
func (r Request) checkOutputs(outputs, inputs []string) error {
	// Only files of one size can be the same, which spares comparing all with all.
	bySize := map[int64][]fs.FileInfo{}
	for _, path := range append([]string{r.Model, r.Pairs}, inputs...) {
		if info, err := os.Stat(path); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], info)
		}
	}
	var taken error
	for _, path := range outputs {
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return fmt.Errorf("%w; choose another -out", err)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is there, and is no file; choose another -out", path)
		}
		for _, input := range bySize[info.Size()] {
			if os.SameFile(info, input) {
				return fmt.Errorf("%s is an input, and is never replaced; choose another -out", path)
			}
		}
		if taken == nil && !r.Force {
			taken = fmt.Errorf("%s is there already; choose another -out, or give -force to replace it", path)
		}
	}
	return taken
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
