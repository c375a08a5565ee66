package frontend

import (
	"context"
	"image"
	"runtime"

	"github.com/highorder/highorder/experiments/internal/work"
)

// each runs the n steps of a stage on all workers, until one fails or panics.
func (f *Front) each(ctx context.Context, name string, n int, do func(ctx context.Context, i int) error) error {
	step := f.Stage(name, n)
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
