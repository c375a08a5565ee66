package work

import (
	"strings"
	"testing"

	"github.com/docker/go-units"
)

func TestBudgetIsTheWishOrTheGrantWithinWhatThereIs(t *testing.T) {
	have := totalMemory()
	if have == 0 {
		t.Skip("this system does not tell its memory")
	}
	for _, c := range []struct {
		wish                  int64
		perNode, perCPU, cpus string
		want                  uint64
	}{
		{want: have},
		{wish: 5 << 20, want: 5 << 20},
		{wish: 1 << 61, want: have},
		{perNode: "7", want: 7 << 20},
		{perNode: "0", want: have},
		{perCPU: "3", cpus: "4", want: 12 << 20},
		{wish: 9 << 20, perNode: "7", want: 9 << 20},
	} {
		t.Setenv("SLURM_MEM_PER_NODE", c.perNode)
		t.Setenv("SLURM_MEM_PER_CPU", c.perCPU)
		t.Setenv("SLURM_CPUS_ON_NODE", c.cpus)
		if got := MemoryBudget(c.wish); got != float64(c.want) {
			t.Errorf("%+v: the budget is %.0f", c, got)
		}
	}
	if err := CheckMemory(2 * float64(have)); CheckMemory(float64(have)) != nil || err == nil || !strings.Contains(err.Error(), units.BytesSize(float64(have))) {
		t.Errorf("Check of twice the memory = %v, and of all of it %v", err, CheckMemory(float64(have)))
	}
}
