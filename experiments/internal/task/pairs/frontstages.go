package pairs

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"runtime/debug"
	"time"

	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

func (f *Front) landmarks(ctx context.Context) ([]face.Shape, error) {
	if f.shapes != nil {
		return f.shapes, nil
	}
	shapes := make([]face.Shape, f.Images.Count)
	read := func(r io.Reader) error { return binary.Read(r, binary.LittleEndian, shapes) }
	if !f.recall(f.landmarksKey(), read) {
		if err := f.once(ctx, f.landmarksKey(), "landmarks", read, func() error { return f.locate(ctx, shapes) }); err != nil {
			return nil, err
		}
	}
	f.shapes = shapes
	return shapes, nil
}

func (f *Front) locate(ctx context.Context, shapes []face.Shape) error {
	found := make([]bool, len(shapes))
	if err := f.eachImage(ctx, "landmarks", func(i int, img *image.Gray) { shapes[i], found[i] = f.Locate(img) }); err != nil {
		return err
	}
	var missed []int
	for i, ok := range found {
		if !ok {
			missed = append(missed, i)
		}
	}
	if missed != nil && f.Faceless != nil {
		return f.Faceless(missed)
	}
	if missed != nil {
		f.Log(fmt.Sprintf("landmarks: no face was found in %d of %d images; those get an average face's landmarks", len(missed), len(shapes)))
	}
	f.keep(f.landmarksKey(), func(w io.Writer) error { return binary.Write(w, binary.LittleEndian, shapes) })
	return nil
}

func (f *Front) gram(ctx context.Context, name string, d face.Descriptor) (g features.Gram, err error) {
	read := func(r io.Reader) (err error) {
		g.Products, err = readTriangle(r, f.Images.Count)
		return err
	}
	if f.recall(f.gramKey(d), read) {
		return g, nil
	}
	err = f.once(ctx, f.gramKey(d), name+": Gram matrix", read, func() (err error) {
		g, err = f.makeGram(ctx, name, d)
		return err
	})
	return g, err
}

func (f *Front) makeGram(ctx context.Context, name string, d face.Descriptor) (g features.Gram, err error) {
	x, err := f.describe(ctx, name, d)
	if err != nil {
		return g, err
	}
	if g, err = f.multiply(ctx, name, x); err != nil {
		return g, fmt.Errorf("the Gram matrix of %s: %w", name, err)
	}
	debug.FreeOSMemory() // of x, by far the largest thing in a run
	f.keep(f.gramKey(d), func(w io.Writer) error { return writeTriangle(w, g.Products) })
	return g, nil
}

// describedBytes counts the descriptions and their Gram matrix, which are held together.
func describedBytes(images int, d face.Descriptor) float64 {
	if images > maxGramFaces {
		return 4 * float64(images) * float64(d.Len())
	}
	return 4 * float64(images) * float64(d.Len()+images)
}

func (f *Front) describe(ctx context.Context, name string, d face.Descriptor) (models.Matrix, error) {
	if err := work.CheckMemory(describedBytes(f.Images.Count, d)); err != nil {
		return models.Matrix{}, fmt.Errorf("describing %d faces by %s needs %w; give it fewer scales or cells", f.Images.Count, name, err)
	}
	shapes, err := f.landmarks(ctx)
	if err != nil {
		return models.Matrix{}, err
	}
	x := models.NewMatrix(len(shapes), d.Len())
	return x, f.eachImage(ctx, name+": descriptors", func(i int, img *image.Gray) { d.Describe(x.Row(i), img, shapes[i]) })
}

// The product is one call that tells nothing of its progress. So its time is
// foretold from a fraction of the rows, if there are enough to matter.
const (
	probeFraction = 12
	probeFrom     = 4000
)

func (f *Front) multiply(ctx context.Context, name string, x models.Matrix) (features.Gram, error) {
	name += ": Gram matrix"
	if x.Rows >= probeFrom {
		start := time.Now()
		if _, err := features.NewGram(ctx, x.Slice(0, x.Rows/probeFraction), f.Workers); err != nil {
			return features.Gram{}, err
		}
		left := time.Since(start) * probeFraction * probeFraction
		f.Log(fmt.Sprintf("%s: %d descriptions of %d numbers, about %s left", name, x.Rows, x.Cols, left.Round(time.Second)))
	}
	done := f.Stage(name, 1)
	g, err := features.NewGram(ctx, x, f.Workers)
	if err == nil {
		done()
	}
	return g, err
}

// writeMatrix leaves out the number of rows, which the reader knows.
func writeMatrix(w io.Writer, m models.Matrix) error {
	if err := binary.Write(w, binary.LittleEndian, int64(m.Cols)); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, m.Data)
}

func readMatrix(r io.Reader, rows int) (models.Matrix, error) {
	var cols int64
	if err := binary.Read(r, binary.LittleEndian, &cols); err != nil {
		return models.Matrix{}, err
	}
	m := models.NewMatrix(rows, int(cols))
	return m, binary.Read(r, binary.LittleEndian, m.Data)
}

// writeTriangle writes the lower half of a symmetric matrix, row by row.
func writeTriangle(w io.Writer, m models.Matrix) error {
	for i := range m.Rows {
		if err := binary.Write(w, binary.LittleEndian, m.Row(i)[:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func readTriangle(r io.Reader, n int) (models.Matrix, error) {
	m := models.NewMatrix(n, n)
	for i := range n {
		row := m.Row(i)[:i+1]
		if err := binary.Read(r, binary.LittleEndian, row); err != nil {
			return models.Matrix{}, err
		}
		for j, v := range row {
			m.Row(j)[i] = v
		}
	}
	return m, nil
}
