package work

import (
	"context"
	"fmt"
	"runtime/debug"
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
