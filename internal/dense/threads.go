package dense

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Lend lets products and other tasks use n more cores, until reclaim is called. Loans add up,
// and all goroutines share them. reclaim returns once the cores are free; only
// its first call does anything.
func Lend(n int) (reclaim func()) {
	var lent []*assistant
	var running sync.WaitGroup
	for range n {
		a := &assistant{called: make(bell, 1), finished: make(bell, 1)}
		lent = append(lent, a)
		running.Go(a.serve)
	}
	spare.edit(func(all []*assistant) []*assistant { return append(all, lent...) })
	return sync.OnceFunc(func() {
		spare.edit(func(all []*assistant) []*assistant {
			return slices.DeleteFunc(all, func(a *assistant) bool { return slices.Contains(lent, a) })
		})
		for _, a := range lent {
			a.hired.Lock() // for good, since a task may still have the old list
			a.state.Store(dismissed)
			a.called.ring()
		}
		running.Wait()
	})
}

// spare is global because cores belong to the process. It changes no result.
var spare crew

// A crew is a list of assistants that is replaced, never changed, so that
// tasks read it without a lock.
type crew struct {
	editing sync.Mutex
	members atomic.Pointer[[]*assistant]
}

func (c *crew) list() []*assistant {
	if members := c.members.Load(); members != nil {
		return *members
	}
	return nil
}

func (c *crew) edit(change func([]*assistant) []*assistant) {
	c.editing.Lock()
	defer c.editing.Unlock()
	members := change(slices.Clone(c.list()))
	c.members.Store(&members)
}

// hire returns a chain of the free assistants, up to the given number.
func (c *crew) hire(most int) (first *assistant, n int) {
	for _, a := range c.list() {
		if n >= most {
			break
		}
		if a.hired.TryLock() {
			first, a.next = a, first
			n++
		}
	}
	return first, n
}

// The states of an assistant.
const (
	idle int32 = iota
	offered
	working
	dismissed
)

// An assistant is a goroutine on a lent core.
type assistant struct {
	state            atomic.Int32
	called, finished bell
	// Whoever holds hired owns next, and owns task and panicked while the state is idle.
	hired    sync.Mutex
	next     *assistant
	task     part
	panicked any
}

func (a *assistant) serve() {
	<-a.called // a lent core that is never used costs nothing
	for a.state.Load() != dismissed {
		if a.state.CompareAndSwap(offered, working) {
			a.panicked = a.task.attempt()
			a.state.Store(idle)
			a.finished.ring()
		}
		a.awaitChange(idle, a.called)
	}
}

func (a *assistant) offer(p part) {
	a.task = p
	a.state.Store(offered)
	a.called.ring()
}

// collect takes back a task that has not been started, so its owner never
// waits for an assistant to wake.
func (a *assistant) collect() (panicked any) {
	if a.state.CompareAndSwap(offered, idle) {
		a.panicked = a.task.attempt()
	}
	a.awaitChange(working, a.finished)
	a.task = part{} // the caller's matrices must not be kept alive
	return a.panicked
}

// Waking a thread takes as long as a small product, so a wait spins at first.
// patience bridges the gaps between the products of a training step.
const patience = 100 * time.Microsecond

func (a *assistant) awaitChange(from int32, b bell) {
	for start := time.Now(); a.state.Load() == from; {
		if time.Since(start) > patience {
			<-b
			start = time.Now()
		}
	}
}

// A bell wakes a sleeper. It remembers one ring, so none is missed.
type bell chan struct{}

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}
