package work

import (
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// Board shows how far a set of jobs is: bars on a terminal, and one line per
// job anywhere else. It is safe for concurrent use.
type Board struct {
	title string
	total int
	clock clock
	bars  *bars // nil unless the output is a terminal

	// The bars call back for their text, so mu is never held while calling them.
	mu    sync.Mutex
	out   io.Writer
	ended int
}

// Job is a running job on a Board.
type Job struct {
	board   *Board
	name    string
	started time.Time
	stage   string
	bar     *jobBar
}

// NewBoard starts a board for so many jobs. The caller must Close it.
func NewBoard(out io.Writer, title string, total int) *Board {
	b := &Board{title: title, total: total, out: out, clock: newClock()}
	if isTerminal(out) {
		b.bars = newBars(out, title, b.total, b.status)
	}
	return b
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// Close ends the display. Abandoned jobs may still call Stage and Epoch.
func (b *Board) Close() {
	if b.bars != nil {
		b.bars.close()
	}
}

// Log prints a line, above the bars if there are any.
func (b *Board) Log(line string) {
	if b.bars != nil {
		b.bars.log(line)
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	fmt.Fprintln(b.out, line)
}

func (b *Board) status() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return fmt.Sprintf("%d/%d jobs%s", b.ended, b.total, b.clock.left(b.ended, b.total))
}

// Start announces a job.
func (b *Board) Start(name string) *Job {
	j := &Job{board: b, name: name, started: time.Now()}
	if b.bars != nil {
		j.bar = b.bars.add(name, j.status)
	}
	return j
}

// Stage says in a few words what the job is doing.
func (j *Job) Stage(stage string) {
	j.board.mu.Lock()
	defer j.board.mu.Unlock()
	j.stage = stage
}

// Epoch says that the job has finished an epoch, counted from 1.
func (j *Job) Epoch(epoch, epochs int) {
	j.Stage(fmt.Sprintf("epoch %d/%d", epoch, epochs))
	if j.bar != nil {
		j.bar.set(epoch, epochs)
	}
}

func (j *Job) status() string {
	j.board.mu.Lock()
	defer j.board.mu.Unlock()
	return j.stage
}

// End announces the end of the job, with its outcome in a few words.
func (j *Job) End(outcome string) {
	b, now := j.board, time.Now()
	b.mu.Lock()
	b.ended++
	b.mu.Unlock()
	if j.bar != nil {
		j.bar.end()
		return
	}
	b.Log(fmt.Sprintf("%s: %s: %s in %.1fs (%s)", b.title, j.name, outcome, now.Sub(j.started).Seconds(), b.status()))
}

// Abandon removes a job that was interrupted, without counting it.
func (j *Job) Abandon() {
	if j.bar != nil {
		j.bar.remove()
	}
}

// Columns of fixed width keep the bars still as jobs come and go, and fit a
// terminal of 80.
const (
	nameWidth = 32
	barWidth  = 16
)

// clock tells the time left from the pace so far.
type clock struct{ eta decor.Decorator }

func newClock() clock { return clock{decor.AverageETA(decor.ET_STYLE_GO)} }

// left is a clause to follow a count, or nothing before the first step and after the last.
func (c clock) left(done, total int) string {
	if done == 0 || done == total {
		return ""
	}
	left, _ := c.eta.Decor(decor.Statistics{Current: int64(done), Total: int64(total)})
	return ", about " + left + " left"
}

// bars draws one bar per running job, and below them one for all jobs.
type bars struct {
	container *mpb.Progress
	overall   *mpb.Bar
}

type jobBar struct{ bar, overall *mpb.Bar }

func newBars(out io.Writer, title string, total int, status func() string) *bars {
	container := mpb.New(mpb.WithOutput(out))
	overall := container.AddBar(int64(total), append(layout(title, status), mpb.BarPriority(math.MaxInt32))...)
	return &bars{container: container, overall: overall}
}

func layout(name string, status func() string) []mpb.BarOption {
	return []mpb.BarOption{
		mpb.BarWidth(barWidth),
		mpb.PrependDecorators(decor.Name(name, decor.WC{W: nameWidth, C: decor.DindentRight})),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return status() })),
	}
}

func (b *bars) add(name string, status func() string) *jobBar {
	return &jobBar{bar: b.container.AddBar(0, layout("  "+name, status)...), overall: b.overall}
}

func (b *bars) log(line string) { fmt.Fprintln(b.container, line) }

func (b *bars) close() {
	b.overall.Abort(false)
	b.container.Wait()
}

func (j *jobBar) set(done, total int) {
	j.bar.SetTotal(int64(total), false)
	j.bar.SetCurrent(int64(done))
}

func (j *jobBar) remove() { j.bar.Abort(true) }

func (j *jobBar) end() {
	j.remove()
	j.overall.Increment()
}

const stageInterval = 10 * time.Second

// Stage follows work that is not a job, made of steps of about equal length.
// It is safe for concurrent use.
type Stage struct {
	log   func(string)
	name  string
	total int
	clock clock

	mu              sync.Mutex
	done            int
	started, logged time.Time
}

// NewStage starts a stage of total steps.
func NewStage(log func(string), name string, total int) *Stage {
	now := time.Now()
	return &Stage{log: log, name: name, total: total, clock: newClock(), started: now, logged: now}
}

// Step counts a finished step. It logs the time left now and then, and the
// time taken after the last.
func (s *Stage) Step() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done++
	now := time.Now()
	switch {
	case s.done == s.total:
		s.log(fmt.Sprintf("%s: done in %.1fs", s.name, now.Sub(s.started).Seconds()))
	case now.Sub(s.logged) >= stageInterval:
		s.logged = now
		s.log(fmt.Sprintf("%s: %d/%d%s", s.name, s.done, s.total, s.clock.left(s.done, s.total)))
	}
}
