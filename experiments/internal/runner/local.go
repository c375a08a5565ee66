package runner

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/docker/go-units"

	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/internal/dense"
)

// TakesAllAtOnce tells whether the experiments of a command should be planned and executed
// together. On many cores, most would otherwise idle while each one's longest jobs end. A
// smaller machine is better off with the data of just one in memory.
func (r Runner) TakesAllAtOnce() bool {
	const manyWorkers, roomy = 16, 16 << 30
	budget := work.MemoryBudget(r.Memory)
	return r.Slurm != nil || r.Workers >= manyWorkers && (budget == 0 || budget >= roomy)
}

// Execute finishes the jobs of the plans, which r has made. A cluster gets them
// first, and this machine runs what it leaves. A job that fails gets a Failure,
// and the others go on.
func (r Runner) Execute(ctx context.Context, plans ...*Plan) error {
	if r.Slurm != nil {
		if err := r.Slurm.execute(ctx, plans); err != nil {
			return err
		}
	}
	return runHere(ctx, plans...)
}

// runHere runs the unfinished jobs on this machine, in one queue, and caches each as
// it ends. A job that another process is running is left for last, and then read
// from the cache. The only error is the end of ctx.
func runHere(ctx context.Context, plans ...*Plan) error {
	plans = slices.DeleteFunc(slices.Clone(plans), func(p *Plan) bool { return len(p.pending()) == 0 })
	if len(plans) == 0 {
		return nil
	}
	x := &execution{runner: plans[0].runner, name: plans[0].name, several: len(plans) > 1, budget: work.MemoryBudget(plans[0].runner.Memory)}
	if x.several {
		x.name = fmt.Sprintf("%d experiments", len(plans))
	}
	for _, p := range plans {
		x.jobs = append(x.jobs, p.jobs...)
	}
	// Plans may have jobs in common, as a table has with the one that fuses its rows.
	alike := groupBy(unfinished(x.jobs), (*job).identity)
	var pending []*job
	for _, jobs := range alike {
		pending = append(pending, jobs[0])
		for _, twin := range jobs[1:] {
			twin.release()
		}
	}
	prepareAhead(ctx, pending)
	x.workers, x.board = min(x.runner.Workers, len(pending)), work.NewBoard(x.runner.Log, x.name, len(pending))
	defer x.board.Close()
	x.warnOfSize(pending)

	for wave := 0; len(unfinished(pending)) > 0 && ctx.Err() == nil; wave++ {
		x.drain(ctx, slices.DeleteFunc(unfinished(pending), func(j *job) bool { return j.wave != wave }))
		for _, jobs := range alike {
			for _, twin := range jobs[1:] {
				twin.Job, twin.finished = jobs[0].Job, jobs[0].finished
			}
		}
	}
	return ctx.Err()
}

func prepareAhead(ctx context.Context, jobs []*job) {
	for _, j := range jobs {
		if j.work.Ahead != nil {
			_ = j.work.Ahead.Prepare(ctx) // The jobs that need it report its error.
		}
	}
}

// execution is one call of runHere.
type execution struct {
	runner Runner
	name   string
	// several tells that the jobs are of more than one experiment.
	several bool
	jobs    []*job
	workers int
	budget  float64
	board   *work.Board
	// Each reason for idle cores is given once.
	toldOfMemory, toldOfOthers bool
	// drifted tells that a job's files changed under it. The jobs of later waves
	// may build on it, so they are not cached either.
	drifted atomic.Bool
}

func (x *execution) nameOf(j *job) string {
	if x.several {
		return j.origin.Experiment.Name + " " + j.name()
	}
	return j.name()
}

// drain returns when the jobs have finished, or ctx has ended.
func (x *execution) drain(ctx context.Context, jobs []*job) {
	q := newQueue(jobs)
	q.budget, q.claim = x.budget, x.runner.claim
	for _, j := range x.jobs {
		q.learn(j)
	}
	spare := spareCores{cores: min(x.runner.Workers, runtime.GOMAXPROCS(0)), lend: dense.Lend}
	defer spare.fit(0)
	ended := make(chan *job)
	for {
		clear(q.elsewhere)
		for len(q.running) < x.workers && ctx.Err() == nil {
			j := q.take()
			if j == nil {
				x.explainIdling(q)
				break
			}
			go func() {
				x.finish(ctx, j)
				j.unclaim()
				ended <- j
			}()
		}
		if len(q.running) == 0 && len(q.elsewhere) == 0 {
			return
		}
		spare.fit(len(q.running))
		var again <-chan time.Time
		if len(q.elsewhere) > 0 {
			again = time.After(store.PollEvery)
		}
		select { // Both come soon after ctx has ended.
		case j := <-ended:
			q.done(j)
		case <-again:
		}
	}
}

// warnOfSize names the largest job if even alone it may pass the budget. It
// still runs, since an estimate errs on the high side.
func (x *execution) warnOfSize(jobs []*job) {
	largest := slices.MaxFunc(jobs, func(a, b *job) int { return cmp.Compare(a.arrays(), b.arrays()) })
	if bytes := resident(largest.arrays()); x.budget > 0 && bytes > x.budget {
		x.board.Log(fmt.Sprintf("%s: %s may take about %s, and the budget is %s (-memory). Such jobs run one at a time",
			x.name, x.nameOf(largest), units.BytesSize(bytes), units.BytesSize(x.budget)))
	}
}

// explainIdling says why a worker has no job, though some are waiting.
func (x *execution) explainIdling(q *queue) {
	if q.cramped != nil && !x.toldOfMemory {
		x.toldOfMemory = true
		x.board.Log(fmt.Sprintf("%s: memory holds jobs back: %s would make it about %s, and the budget is %s (-memory). Their cores help the jobs that run",
			x.name, x.nameOf(q.cramped), units.BytesSize(q.with(q.cramped)), units.BytesSize(x.budget)))
	}
	if len(q.waiting) > 0 && len(q.elsewhere) == len(q.waiting) && !x.toldOfOthers {
		x.toldOfOthers = true
		x.board.Log(fmt.Sprintf("%s: waiting for another process that uses this cache to finish %d of the jobs", x.name, len(q.waiting)))
	}
}

// finish runs a job and records how it ended.
func (x *execution) finish(ctx context.Context, j *job) {
	shown := x.board.Start(x.nameOf(j))
	// Any damage was reported when the job was planned.
	if _ = x.runner.lookUp(j); j.finished {
		shown.End("done by another process")
		return
	}
	patience := ctx
	if j.startsProcesses() {
		patience = context.WithoutCancel(ctx)
	}
	outcome, err := work.Call(patience, func(context.Context) (Outcome, error) { return j.compute(ctx, shown) })
	var model string
	if err == nil && j.spec.Save {
		model, err = x.runner.keepModel(j, outcome.Learnt)
	}
	switch {
	case err == nil:
		j.Job, j.finished = outcome.Job, true
		j.Model = model // The cached job must not name a folder, which may move.
		if err := x.store(j, outcome.Job); err != nil {
			x.board.Log(fmt.Sprintf("%s: %s could not be cached, and will run again next time: %v", x.name, x.nameOf(j), err))
		}
		shown.End("done")
	case ctx.Err() != nil:
		shown.Abandon()
	default:
		j.Failure, j.finished = x.runner.portable(err.Error()), true
		message := fmt.Sprintf("%s: %s: %v", x.name, x.nameOf(j), err)
		if panicked, ok := errors.AsType[*work.PanicError](err); ok {
			message += "\n" + string(panicked.Stack)
		}
		x.board.Log(message)
		shown.End("failed")
	}
}

// store caches an outcome, unless its key may no longer say what made it.
func (x *execution) store(j *job, outcome result.Job) error {
	if j.wave > 0 && x.drifted.Load() {
		return errors.New("the files of a method changed during the run")
	}
	if err := method.Drift(j.spec.Params); err != nil {
		x.drifted.Store(true)
		return err
	}
	return x.runner.jobs().Put(j.Key, func(w io.Writer) error { return gob.NewEncoder(w).Encode(outcome) })
}
