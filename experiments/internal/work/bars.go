package work

import (
	"fmt"
	"io"
	"math"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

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
