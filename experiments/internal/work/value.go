package work

import (
	"context"
	"sync"
)

// Node is a Value of any type.
type Node interface {
	// Hold announces a user. It computes nothing.
	Hold()
	// Release ends a Hold. After the last one the value is dropped.
	Release()
	// Ready tells whether Prepare would return at once.
	Ready() bool
	// Prepare computes the value, or waits for whoever is computing it.
	Prepare(context.Context) error
}

// Value is a result that jobs share. The first to ask computes it, and it is
// dropped when the last lets go. An error or a panic is remembered like a
// result, so that every user reports it.
type Value[V any] struct {
	compute func(context.Context) (V, error)
	parents []Node

	mu      sync.Mutex
	holders int
	attempt *attempt[V]
}

type attempt[V any] struct {
	done  chan struct{} // closed once value and err are set
	value V
	err   error
}

// NewValue returns a value that nobody holds yet. The parents are the values that
// compute reads. They are held for as long as the new value is.
func NewValue[V any](compute func(context.Context) (V, error), parents ...Node) *Value[V] {
	return &Value[V]{compute: compute, parents: parents}
}

// Hold implements Node.
func (v *Value[V]) Hold() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.holders++; v.holders == 1 {
		for _, p := range v.parents {
			p.Hold()
		}
	}
}

// Release implements Node.
func (v *Value[V]) Release() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.holders--; v.holders == 0 {
		v.attempt = nil
		for _, p := range v.parents {
			p.Release()
		}
	}
}

// Ready implements Node.
func (v *Value[V]) Ready() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.attempt == nil {
		return false
	}
	select {
	case <-v.attempt.done:
		return true
	default:
		return false
	}
}

// Prepare implements Node.
func (v *Value[V]) Prepare(ctx context.Context) error {
	_, err := v.Get(ctx)
	return err
}

// Get returns the value, which its users share and must not change.
func (v *Value[V]) Get(ctx context.Context) (V, error) {
	v.Hold()
	defer v.Release()
	a, first := v.join()
	if first {
		a.value, a.err = Call(ctx, v.compute)
		close(a.done)
	}
	select {
	case <-a.done:
		return a.value, a.err
	case <-ctx.Done():
		var none V
		return none, ctx.Err()
	}
}

func (v *Value[V]) join() (a *attempt[V], first bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if first = v.attempt == nil; first {
		v.attempt = &attempt[V]{done: make(chan struct{})}
	}
	return v.attempt, first
}

// Table finds the Value for a key. The zero Table is empty. It is filled
// while jobs are planned, and is not safe for concurrent use.
type Table[K comparable, V any] struct {
	values map[K]*Value[V]
}

// Share returns the key's value, made by NewValue on the first call. The key must
// cover all that decides the result of compute.
func (t *Table[K, V]) Share(key K, compute func(context.Context) (V, error), parents ...Node) *Value[V] {
	if t.values == nil {
		t.values = map[K]*Value[V]{}
	}
	if t.values[key] == nil {
		t.values[key] = NewValue(compute, parents...)
	}
	return t.values[key]
}

// Scope holds values until it is closed.
type Scope struct{ held []Node }

// Close lets go of the values, so that those which nobody else holds are dropped.
func (s *Scope) Close() {
	for _, n := range s.held {
		n.Release()
	}
}

// Get computes a value now, and holds it until s is closed.
func Get[V any](ctx context.Context, s *Scope, v *Value[V]) (V, error) {
	v.Hold()
	s.held = append(s.held, v)
	return v.Get(ctx)
}

// From is NewValue for a function of one other value.
func From[A, V any](parent *Value[A], compute func(context.Context, A) (V, error)) *Value[V] {
	return NewValue(func(ctx context.Context) (v V, err error) {
		a, err := parent.Get(ctx)
		if err != nil {
			return v, err
		}
		return compute(ctx, a)
	}, parent)
}
