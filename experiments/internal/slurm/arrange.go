package slurm

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// bundle is the units of one task.
type bundle []*Unit

// gib is the memory to ask for, with so many units running at once.
func (b bundle) gib(cpus int) int {
	const spare, margin = 512 << 20, 1.5
	sizes := make([]float64, len(b))
	for i, u := range b {
		sizes[i] = u.Bytes
	}
	slices.Sort(sizes)
	var bytes float64
	for _, size := range sizes[max(len(sizes)-cpus, 0):] {
		bytes += size
	}
	return int(math.Ceil((spare+margin*bytes)/(1<<30))) << b[0].doubled
}

func (b bundle) String() string {
	names := make([]string, len(b))
	for i, u := range b {
		names[i] = u.Name
	}
	return strings.Join(names, ", ")
}

// array is tasks that ask for the same resources.
type array struct {
	gib   int
	tasks []bundle
}

// arrange packs units into arrays of at most limit tasks.
func (c Cluster) arrange(units []*Unit, limit int) []array {
	var bundles []bundle
	open := map[string]int{}
	for _, u := range units {
		at, found := open[u.Group]
		switch {
		case u.Group == "" || u.alone:
			bundles = append(bundles, bundle{u})
		case found && len(bundles[at]) < max(groupSize, c.Options.cpus()):
			bundles[at] = append(bundles[at], u)
		default:
			open[u.Group], bundles = len(bundles), append(bundles, bundle{u})
		}
	}
	var arrays []array
	for _, b := range bundles {
		var gib int
		if c.Options.estimates() {
			gib = b.gib(c.Options.cpus())
		}
		at := slices.IndexFunc(arrays, func(a array) bool { return a.gib == gib && len(a.tasks) < limit })
		if at < 0 {
			at, arrays = len(arrays), append(arrays, array{gib: gib})
		}
		arrays[at].tasks = append(arrays[at].tasks, b)
	}
	return arrays
}

// request returns the options of sbatch that say what an array needs.
func (c Cluster) request(a array, limit int) []string {
	args := c.Options.resources(a.gib)
	if limit > 0 {
		args = append([]string{fmt.Sprintf("--array=0-%d", len(a.tasks)-1)}, args...)
	}
	return args
}

// Print lists the arrays that Run would submit to an empty queue.
func (c Cluster) Print(ctx context.Context, w io.Writer, units []*Unit) error {
	limit := arrayLimit(ctx)
	var text strings.Builder
	for ready := following(units, nil); len(ready) > 0; ready = following(units, ready) {
		when := "Would submit"
		if ready[0].After != nil {
			when = "Would then submit"
		}
		for _, a := range c.arrange(ready, limit) {
			fmt.Fprintf(&text, "\n%s: sbatch %s\n", when, Quote(c.request(a, limit)...))
			for i, b := range a.tasks {
				fmt.Fprintf(&text, "  task %d: %s\n", i, b)
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// following returns the units that wait for one of earlier, or for nothing if that is nil.
func following(units, earlier []*Unit) []*Unit {
	return slices.DeleteFunc(slices.Clone(units), func(u *Unit) bool {
		return (earlier != nil || u.After != nil) && !slices.Contains(earlier, u.After)
	})
}
