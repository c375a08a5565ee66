// Package work runs things: the one parallel loop, values that jobs share, the
// memory that there is, and reports of progress.
package work

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// PanicError is a recovered panic. Its text leaves out the stack, which names
// files of the machine that built the program.
type PanicError struct {
	Value string
	Stack []byte
}

func (e *PanicError) Error() string { return "panic: " + e.Value }

// Panic returns what f returns, or a *PanicError if f panics. Nothing recovers
// across goroutines, so each one that does real work needs it.
func Panic(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = &PanicError{Value: fmt.Sprint(p), Stack: debug.Stack()}
		}
	}()
	return f()
}

// Call returns what f returns, or a *PanicError if f panics. When ctx ends it
// returns at once and abandons f: a long factorisation cannot be interrupted,
// and Ctrl-C must not wait for it.
func Call[V any](ctx context.Context, f func(context.Context) (V, error)) (V, error) {
	var none V
	if err := ctx.Err(); err != nil {
		return none, err
	}
	type outcome struct {
		value V
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() { done <- o }()
		o.err = Panic(func() (err error) {
			o.value, err = f(ctx)
			return err
		})
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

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
