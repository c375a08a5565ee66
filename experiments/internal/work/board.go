package work

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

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
