package pairs

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// Axes returns, for each PCA, the step that takes any description to its
// Scores. It must describe every image again, so only saved models ask for it.
func (f *Front) Axes(ctx context.Context, name string, d face.Descriptor, wanted []PCA) ([]*features.PCA, error) {
	axes := make([]*features.PCA, len(wanted))
	read := func(i int) func(io.Reader) error {
		return func(r io.Reader) (err error) {
			axes[i], err = readAxes(r, d.Len())
			return err
		}
	}
	var missing []int
	for i, p := range wanted {
		if !f.recall(f.axesKey(d, p), read(i)) {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return axes, nil
	}
	// The descriptions are the cost, so the last entry is claimed for them all.
	last := missing[len(missing)-1]
	return axes, f.once(ctx, f.axesKey(d, wanted[last]), name+": axes for saved models", func(io.Reader) error {
		for _, i := range missing {
			if !f.recall(f.axesKey(d, wanted[i]), read(i)) {
				return io.ErrUnexpectedEOF
			}
		}
		return nil
	}, func() error { return f.makeAxes(ctx, name, d, wanted, missing, axes) })
}

// makeAxes fills in the missing axes.
func (f *Front) makeAxes(ctx context.Context, name string, d face.Descriptor, wanted []PCA, missing []int, axes []*features.PCA) error {
	defer debug.FreeOSMemory() // of the descriptions and the Gram matrix
	fit := features.FitPCAOn
	if f.Images.Count <= maxGramFaces {
		gram, err := f.gram(ctx, name, d)
		if err != nil {
			return err
		}
		fit = gram.PCA
	}
	x, err := f.describe(ctx, name, d)
	if err != nil {
		return err
	}
	return f.each(ctx, name+": axes for saved models", len(missing), func(ctx context.Context, k int) (err error) {
		i := missing[k]
		if axes[i], err = fit(ctx, x, wanted[i].Train, wanted[i].Options, solverStart()); err != nil {
			return fmt.Errorf("pca of %s: %w", name, err)
		}
		f.keep(f.axesKey(d, wanted[i]), func(w io.Writer) error { return writeAxes(w, axes[i]) })
		return nil
	})
}

func (f *Front) axesKey(d face.Descriptor, p PCA) string { return key("axes", f.scoresKey(d, p)) }

func writeAxes(w io.Writer, p *features.PCA) error {
	if err := binary.Write(w, binary.LittleEndian, int64(p.Components.Rows)); err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, p.Mean); err != nil {
		return err
	}
	return writeMatrix(w, p.Components)
}

func readAxes(r io.Reader, length int) (p *features.PCA, err error) {
	var rows int64
	if err := binary.Read(r, binary.LittleEndian, &rows); err != nil {
		return nil, err
	}
	p = &features.PCA{Mean: make([]float32, length)}
	if err := binary.Read(r, binary.LittleEndian, p.Mean); err != nil {
		return nil, err
	}
	p.Components, err = readMatrix(r, int(rows))
	return p, err
}

// projectionBlock is how many descriptions share one pass over the axes.
const projectionBlock = 32

// Project returns the description of each image after steps that are fitted
// already. It never holds more than a few descriptions.
func (f *Front) Project(ctx context.Context, name string, d face.Descriptor, steps features.Chain) (models.Matrix, error) {
	shapes, err := f.landmarks(ctx)
	if err != nil {
		return models.Matrix{}, err
	}
	x := models.NewMatrix(len(shapes), steps.Apply(models.NewMatrix(0, d.Len())).Cols)
	blocks := (x.Rows + projectionBlock - 1) / projectionBlock
	return x, f.each(ctx, name+": descriptors", blocks, func(_ context.Context, k int) error {
		from := k * projectionBlock
		block := models.NewMatrix(min(projectionBlock, x.Rows-from), d.Len())
		for i := range block.Rows {
			img, err := f.Images.Grey(from + i)
			if err != nil {
				return err
			}
			d.Describe(block.Row(i), img, shapes[from+i])
		}
		copy(x.Slice(from, from+block.Rows).Data, steps.Apply(block).Data)
		return nil
	})
}
