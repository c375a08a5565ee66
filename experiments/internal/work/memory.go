package work

import (
	"cmp"
	"fmt"
	"os"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/docker/go-units"
)

// CheckMemory fails if the process cannot have so many bytes. It passes where the
// machine does not tell how many it has. The error completes "it needs".
func CheckMemory(bytes float64) error {
	if have := float64(totalMemory()); have > 0 && bytes > have {
		return fmt.Errorf("about %s of memory, and this machine has %s", units.BytesSize(bytes), units.BytesSize(have))
	}
	return nil
}

// MemoryBudget returns the bytes that the process should keep to, or 0 if nothing
// tells. That is the user's wish or, if it is 0, Slurm's grant, which a cluster
// need not enforce; but never more than the process can have.
func MemoryBudget(wish int64) float64 {
	return float64(lower(totalMemory(), cmp.Or(uint64(wish), slurmGrant(os.Getenv))))
}

// slurmGrant reads the memory of this node's allocation, given in MiB.
func slurmGrant(getenv func(string) string) uint64 {
	number := func(name string) uint64 {
		n, err := strconv.ParseUint(getenv(name), 10, 32)
		if err != nil {
			return 0
		}
		return n
	}
	cpus := cmp.Or(number("SLURM_CPUS_ON_NODE"), number("SLURM_CPUS_PER_TASK"), 1)
	return cmp.Or(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU")*cpus) << 20
}

// lower takes 0 for no limit.
func lower(a, b uint64) uint64 {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// totalMemory is the machine's, or its container's if that is less, or 0 if neither tells.
func totalMemory() uint64 {
	machine, _ := memlimit.FromSystem()
	container, _ := memlimit.FromCgroup()
	return lower(machine, container)
}
