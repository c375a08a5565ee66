package dense

import (
	"sync"
	"testing"
)

type broken struct{}

func (broken) Part(_, _ int) { panic("in every part") }

// If an assistant let a panic through, the process would end; if one stayed hired, reclaim would hang.
func TestPanicInASharedTaskReachesTheCaller(t *testing.T) {
	defer Lend(2)()
	var group sync.WaitGroup
	for range 200 {
		group.Go(func() {
			defer func() {
				if recover() == nil {
					t.Error("the panic was swallowed")
				}
			}()
			Share(broken{}, 3)
		})
	}
	group.Wait()
	if first, n := spare.hire(2); n != 2 {
		t.Fatalf("%d of 2 assistants are free", n)
	} else {
		first.next.hired.Unlock()
		first.hired.Unlock()
	}
}
