package slurm

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
