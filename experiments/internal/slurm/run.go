package slurm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

var errOutage = errors.New("tasks that were submitted go on, and the same command again adopts them")

// run is the state of one Cluster.Run.
type run struct {
	Cluster
	units   []*Unit
	byID    map[string]*Unit
	program string
	// lock is held from reading the queue until sbatch has ended, so that no two
	// processes submit the same unit.
	lock *os.File

	tasks     []*task
	manifests map[string]manifest // by array
	own       map[string]bool     // the arrays that we gave to sbatch
	// unsure is the arrays that sbatch may have submitted, though it did not say so.
	unsure []string
	limit  int // of an array's tasks; 0 if the cluster has no arrays
	full   int // how many tasks we had when the queue took no more, or 0
	// heard tells that squeue has answered once, and so is set up.
	heard bool

	silent, refused time.Time // since when squeue, or sbatch, has failed
	said            map[string]bool
	status          string
}

// task is a task in the queue that does units of ours.
type task struct {
	place
	entry
	units   bundle
	started bool
	over    time.Time // since when it has been seen to be over
	barred  time.Time // since when it has been seen to be unable to start
}

func (c Cluster) newRun(ctx context.Context, program string, units []*Unit) (*run, error) {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return nil, err
	}
	// The queue is read for one user, so each has a lock.
	lock, err := os.OpenFile(filepath.Join(c.Dir, "lock-"+strconv.Itoa(os.Getuid())), os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	r := &run{
		Cluster: c, units: units, program: program, lock: lock, limit: arrayLimit(ctx),
		byID: map[string]*Unit{}, manifests: map[string]manifest{}, own: map[string]bool{}, said: map[string]bool{},
	}
	for _, u := range units {
		r.byID[u.ID] = u
	}
	return r, nil
}

func (r *run) logf(format string, args ...any) { fmt.Fprintf(r.Log, "slurm: "+format+"\n", args...) }

func (r *run) logOnce(line string) {
	if !r.said[line] {
		r.said[line] = true
		r.logf("%s", line)
	}
}

func (r *run) folder(array string) string { return filepath.Join(r.Dir, array) }

// follow looks ever less often, as the manual asks of those who poll the controller.
func (r *run) follow(ctx context.Context) error {
	for start := time.Now(); ; {
		if err := r.round(ctx); err != nil {
			return err
		}
		r.showStatus()
		if !slices.ContainsFunc(r.units, func(u *Unit) bool { return !u.ended && u.Collect != nil }) {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(start)/20, r.pace.first), r.pace.last)):
		}
	}
}

func (r *run) round(ctx context.Context) error {
	locked := tryLock(r.lock)
	if locked {
		defer unlock(r.lock)
	}
	queue, err := readQueue(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && !r.heard && !unanswered(err):
		return setupError{fmt.Errorf("%w; run this where squeue works, or leave out -slurm", err)}
	case err != nil:
		// Reports need no queue, so the run may yet finish.
		return errors.Join(r.review(nil), r.endure(&r.silent, err))
	}
	r.silent, r.heard = time.Time{}, true
	r.adopt(queue)
	if err := r.review(queue); err != nil {
		return err
	}
	units := r.ready()
	switch {
	case len(units) == 0, 0 < r.full && r.full <= len(r.tasks):
		return nil
	case !locked:
		r.logOnce("waiting for another process that is submitting through this cache")
		return nil
	}
	r.full = 0
	return r.submit(ctx, units)
}

// endure bears with an error until it has lasted too long.
func (r *run) endure(since *time.Time, err error) error {
	if since.IsZero() {
		*since = time.Now()
		r.logf("%v; trying again for up to %s", err, r.pace.outage)
	}
	if time.Since(*since) > r.pace.outage {
		return fmt.Errorf("after trying for %s: %w; %w", r.pace.outage, err, errOutage)
	}
	return nil
}

// adopt follows the live tasks that do units which we have not placed.
func (r *run) adopt(queue map[place]entry) {
	before := len(r.tasks)
	for at, e := range queue {
		if e.ended() {
			continue
		}
		m, known := r.manifests[at.array]
		if !known {
			var err error
			if m, err = readJSON[manifest](filepath.Join(r.folder(at.array), manifestFile)); err != nil {
				continue // It works for another cache.
			}
			r.manifests[at.array] = m
		}
		if at.index >= len(m.Tasks) {
			continue
		}
		var units bundle
		for _, id := range m.Tasks[at.index].IDs {
			if u := r.byID[id]; u != nil && !u.ended && u.task == nil {
				units = append(units, u)
			}
		}
		if len(units) > 0 {
			r.track(at, e, units)
		}
	}
	if n := len(r.tasks) - before; n > 0 {
		r.refused = time.Time{}
		r.logf("adopted %s already in the queue", count(n, "task"))
	}
}

func (r *run) track(at place, e entry, units bundle) {
	t := &task{place: at, entry: e, units: units}
	for _, u := range units {
		u.task = t
	}
	r.tasks = append(r.tasks, t)
}

// ready returns the units to submit now.
func (r *run) ready() []*Unit {
	wanted := map[*Unit]bool{}
	for _, u := range r.units {
		if u.ended || u.task != nil || u.Collect == nil {
			continue
		}
		// Another process may have made it since it was planned.
		if u.ended = !u.Redo && u.Collect(); u.ended {
			continue
		}
		first := u
		for first.After != nil && !first.After.ended {
			first = first.After
		}
		if stage := first.After; stage != nil && stage.failure != "" {
			u.fail(fmt.Sprintf("%s: %s", stage.Name, stage.failure))
			continue
		}
		wanted[first] = first.task == nil
	}
	return slices.DeleteFunc(slices.Clone(r.units), func(u *Unit) bool { return !wanted[u] })
}

func (u *Unit) fail(cause string) {
	if u.ended, u.failure = true, cause; u.Fail != nil {
		u.Fail(cause)
	}
}

// showStatus prints a line whenever the counts change.
func (r *run) showStatus() {
	var jobs, done, failed, running, waiting int
	for _, u := range r.units {
		if u.Collect == nil {
			continue
		}
		jobs++
		if u.failure != "" {
			failed++
		} else if u.ended {
			done++
		}
	}
	for _, t := range r.tasks {
		switch t.state {
		case "RUNNING":
			running++
		case "PENDING":
			waiting++
		}
	}
	status := fmt.Sprintf("%d/%d jobs done", done, jobs)
	if failed > 0 {
		status += fmt.Sprintf(", %d failed", failed)
	}
	if done+failed < jobs {
		status += fmt.Sprintf("; tasks: %d running, %d waiting", running, waiting)
	}
	if status != r.status {
		r.status = status
		r.logf("%s", status)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// cancel ends the tasks that we follow, in less time than Ctrl-C may take.
func (r *run) cancel(ctx context.Context) {
	ids := map[string]bool{}
	for _, t := range r.tasks {
		switch whole, _, _ := strings.Cut(t.id, "_"); {
		case t.ended():
		case r.own[t.array]:
			ids[whole] = true
		default: // The other tasks of an adopted array may be another command's.
			ids[t.id] = true
		}
	}
	var commands [][]string
	if len(ids) > 0 {
		commands = append(commands, slices.Sorted(maps.Keys(ids)))
	}
	for _, name := range r.unsure {
		commands = append(commands, []string{"--user=" + strconv.Itoa(os.Getuid()), "--name=" + name})
	}
	// A slow scancel is left to finish by itself.
	answers := make([]chan error, len(commands))
	for i, args := range commands {
		answers[i] = make(chan error, 1)
		go func() {
			_, err := call(context.WithoutCancel(ctx), nil, "scancel", append([]string{"--quiet"}, args...)...)
			answers[i] <- err
		}()
	}
	deadline := time.Now().Add(1200 * time.Millisecond)
	for i, args := range commands {
		err := errors.New("scancel has not answered yet")
		select {
		case err = <-answers[i]:
		case <-time.After(max(time.Until(deadline), time.Millisecond)):
		}
		if err != nil {
			r.logf("%v; if tasks stay in the queue, run scancel %s", err, Quote(args...))
		} else {
			r.logf("cancelled %s", Quote(args...))
		}
	}
}
