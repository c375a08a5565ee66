package dense

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/highorder/highorder/models"
)

// sharedShapes are cut by rows and by columns, with ragged last parts.
var sharedShapes = []shape{{200, 101, 128}, {51, 200, 257}, {13, 513, 401}, {487, 259, 17}, {25, 2100, 25}}

func TestLentCoresChangeNoBit(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		for _, s := range sharedShapes {
			a, b, c := operands(newRand(), s)
			want := c.Clone()
			Gemm(N, N, 0.7, a, b, 0.3, want)
			for i, f := range forms {
				reclaim, got := Lend(i+1), guardedMatrix(t, c, i)
				Gemm(f.ta, f.tb, 0.7, stored(a, f.ta), stored(b, f.tb), 0.3, got)
				reclaim()
				if !slices.Equal(got.Data, want.Data) {
					t.Errorf("%s %v differs with %d lent cores", f.name, s, i+1)
				}
			}
		}
	})
}

func productOf(a, b, c models.Matrix) product {
	return product{active, viewOf(a, N), viewOf(b, N), viewOf(c, N), 1, 1}
}

func TestPartsCoverAProductOnce(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		for _, s := range sharedShapes {
			p := productOf(operands(newRand(), s))
			if p.mostParts() < 2 {
				t.Errorf("%v is not shared", s)
			}
			for n := 1; n <= p.mostParts(); n++ {
				covered := 0
				for i := range n {
					c := p.part(i, n).c
					if covered += c.rows * c.cols; c.rows < 1 || c.cols < 1 {
						t.Errorf("%v: part %d of %d is empty", s, i, n)
					}
				}
				if covered != s.m*s.n {
					t.Errorf("%v: %d parts cover %d elements", s, n, covered)
				}
			}
		}
	})
}

// assistantsAsleep reads from the goroutines' stacks how many assistants are blocked.
func assistantsAsleep() int {
	stacks, n := make([]byte, 1<<20), 0
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "(*assistant).serve") && strings.Contains(stack, "[chan receive") {
			n++
		}
	}
	return n
}

func eventually(t *testing.T, what string, holds func() bool) {
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("waited in vain until " + what)
		}
	}
}

func TestAssistantWorksThenSleepsThenLeaves(t *testing.T) {
	reclaim := Lend(1)
	defer reclaim()
	a, b, got := operands(newRand(), shape{9, 9, 9})
	want := got.Clone()
	for range 2 {
		Gemm(N, N, 1, a, b, 1, want)
		hired, _ := spare.hire(1)
		if _, n := spare.hire(1); n != 0 {
			t.Fatal("one core was hired twice")
		}
		hired.offer(part{&workspace{shared: productOf(a, b, got)}, 0, 1})
		eventually(t, "the assistant finished", func() bool { return hired.state.Load() == idle })
		hired.hired.Unlock()
		if !slices.Equal(got.Data, want.Data) {
			t.Error("the assistant's product is wrong")
		}
		eventually(t, "the assistant slept", func() bool { return assistantsAsleep() == 1 })
	}
	if reclaim(); len(spare.list()) != 0 || assistantsAsleep() != 0 {
		t.Error("the assistant outlives its loan")
	}
}

func TestLoansComeAndGoDuringProducts(t *testing.T) {
	defer Lend(1)()
	var group sync.WaitGroup
	for range 3 {
		a, b, want := operands(newRand(), shape{64, 300, 64})
		Mul(want, a, b)
		group.Go(func() {
			got := want.Clone()
			for range 20 {
				reclaim := Lend(1)
				clear(got.Data)
				Mul(got, a, b)
				if reclaim(); !slices.Equal(got.Data, want.Data) {
					t.Error("a shared product is wrong")
				}
			}
		})
	}
	group.Wait()
}

// BenchmarkLend alternates one core and two, and compares their fastest rounds.
func BenchmarkLend(b *testing.B) {
	for _, s := range []shape{{100, 100, 128}, {200, 51, 256}, {200, 256, 128}, {200, 400, 1024}} {
		for _, f := range forms[:3] {
			b.Run(f.name+"/"+s.String(), func(b *testing.B) {
				x, y, c := operands(newRand(), s)
				x, y = stored(x, f.ta), stored(y, f.tb)
				var rounds [2][]float64
				for b.Loop() {
					for lent := range rounds {
						reclaim := Lend(lent)
						for range 20 {
							rounds[lent] = append(rounds[lent], seconds(func() { Gemm(f.ta, f.tb, 1, x, y, 0, c) }))
						}
						reclaim()
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(1e6*slices.Min(rounds[0]), "µs-alone")
				b.ReportMetric(slices.Min(rounds[0])/slices.Min(rounds[1]), "speed-up")
			})
		}
	}
}
