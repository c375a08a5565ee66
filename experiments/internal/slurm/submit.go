package slurm

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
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

// submit gives Slurm as many of the units as it will take now.
func (r *run) submit(ctx context.Context, units []*Unit) error {
	for size := r.limit; len(units) > 0; {
		a := r.arrange(units, size)[0]
		name := newName()
		if err := r.writeArray(r.folder(name), r.program, a.tasks); err != nil {
			return err
		}
		switch err := r.sbatch(ctx, name, a); {
		case err == nil:
			r.refused = time.Time{}
			units = slices.DeleteFunc(units, func(u *Unit) bool { return u.task != nil })
		case ctx.Err() != nil || unanswered(err) && !tooMany(err):
			r.unsure = append(r.unsure, name) // If it got through, the next round adopts it.
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return r.endure(&r.refused, err)
		default:
			_ = os.RemoveAll(r.folder(name)) // It would cost only space.
			if size, err = r.shrink(a, err); err != nil || size < 0 {
				return err
			}
		}
	}
	return nil
}

// shrink answers a refusal with the size of the next array to try, or with -1 to wait.
func (r *run) shrink(a array, refusal error) (int, error) {
	switch {
	case mentions(refusal, "invalid job array") && r.limit > 0:
		r.limit = len(a.tasks) / 2
		return r.limit, nil
	case !tooMany(refusal):
		remedy := "see the -slurm-* flags"
		if mentions(refusal, "memory", "--mem") {
			remedy += "; -slurm-memory none leaves the memory to the cluster"
		}
		return -1, setupError{fmt.Errorf("%w; it was asked for %s: %s", refusal, Quote(r.request(a, r.limit)...), remedy)}
	case len(a.tasks) > 1:
		return len(a.tasks) / 2, nil
	case len(r.tasks) > 0:
		r.full = len(r.tasks)
		r.logOnce(fmt.Sprintf("the queue takes no more for now (%v); the rest follows as tasks end", refusal))
		return -1, nil
	}
	return -1, r.endure(&r.refused, refusal)
}

func (r *run) sbatch(ctx context.Context, name string, a array) error {
	folder, log := r.folder(name), "%a.log"
	if r.limit == 0 {
		log = "0.log"
	}
	r.own[name] = true
	out, err := call(ctx, r.lock, "sbatch", append(r.request(a, r.limit),
		"--parsable", "--job-name="+name, "--chdir=/", "--open-mode=append",
		"--output="+filepath.Join(strings.ReplaceAll(folder, "%", "%%"), log), filepath.Join(folder, scriptFile))...)
	if err != nil {
		return err
	}
	// A site's wrapper may print before the id, and ";cluster" may follow it.
	out = strings.TrimSpace(out)
	id, _, _ := strings.Cut(out[strings.LastIndexAny(out, " \n")+1:], ";")
	for i, b := range a.tasks {
		e := entry{id: id, state: "PENDING"}
		if r.limit > 0 {
			e.id += "_" + strconv.Itoa(i)
		}
		r.track(place{name, i}, e, b)
	}
	r.logf("submitted job %s with %s; logs are in %s", id, count(len(a.tasks), "task"), folder)
	return nil
}
