package work

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
)

// Each makes a Call of each step from 0 to n-1, on so many workers, until one
// fails. It begins them in order, so the error is always that of the first bad one.
func Each(ctx context.Context, n, workers int, do func(i int) error) error {
	errs := make([]error, n)
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for i := 0; i < n && going.Err() == nil; i++ {
		group.Go(func() error {
			_, errs[i] = Call(ctx, func(context.Context) (struct{}, error) { return struct{}{}, do(i) })
			return errs[i]
		})
	}
	if group.Wait() != nil {
		return cmp.Or(errs...)
	}
	return ctx.Err()
}
