package work

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestComputedOnceAndDroppedAfterTheLastUser(t *testing.T) {
	var calls atomic.Int32
	parent := NewValue(func(context.Context) (int, error) { return 20, nil })
	var table Table[string, int]
	share := func() *Value[int] {
		return table.Share("key", func(ctx context.Context) (int, error) {
			calls.Add(1)
			n, err := parent.Get(ctx)
			return n + 1, err
		}, parent)
	}
	users := make([]*Value[int], 8)
	for i := range users {
		users[i] = share()
		users[i].Hold()
	}
	if users[0].Ready() {
		t.Error("Hold computed the value")
	}
	var wg sync.WaitGroup
	for _, v := range users {
		wg.Go(func() {
			if n, err := v.Get(t.Context()); n != 21 || err != nil {
				t.Errorf("Get = %d, %v", n, err)
			}
		})
	}
	wg.Wait()
	for i, v := range users {
		if !v.Ready() || !parent.Ready() {
			t.Fatalf("dropped with %d users left", len(users)-i)
		}
		v.Release()
	}
	if calls.Load() != 1 || users[0].Ready() || parent.Ready() {
		t.Errorf("%d calls; still kept: value %v, parent %v", calls.Load(), users[0].Ready(), parent.Ready())
	}
}

func TestEveryUserLearnsOfAPanic(t *testing.T) {
	calls := 0
	v := NewValue(func(context.Context) (int, error) { calls++; panic("broken") })
	v.Hold()
	for range 2 {
		var p *PanicError
		if err := v.Prepare(t.Context()); !errors.As(err, &p) || p.Value != "broken" {
			t.Errorf("Prepare = %v", err)
		}
	}
	if calls != 1 {
		t.Errorf("computed %d times", calls)
	}
}

func TestCancellingDoesNotWaitForTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	v := NewValue(func(context.Context) (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if err := v.Prepare(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Prepare = %v", err)
	}
}
