package experiments

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
)

// earlierFolder holds, under a number, each state of a result folder that a
// failed run would have lost rows of.
const earlierFolder = "earlier"

// publish merges the batch into dir and draws the report, as one transaction.
// The folder that it returns has the tables, and cannot read the files of jobs.
func publish(ctx context.Context, dir string, b result.Batch, build runner.Build, log io.Writer) (*result.Folder, error) {
	p := publication{dir: dir, batch: b, build: build}
	if err := store.Update(ctx, dir, log, store.Change{Files: result.Files, Edit: p.edit}); err != nil {
		return nil, fmt.Errorf("%w\nThe folder has lost nothing. The same command goes on from the cached jobs, also with another -out", err)
	}
	name := b.Config.Name
	if p.loss.Spared > 0 {
		fmt.Fprintf(log, "%s: %d of the failed jobs had finished before with the same settings, and keep those results\n", name, p.loss.Spared)
	}
	if p.earlier != "" {
		fmt.Fprintf(log, "%s: this run has no result for %d of the jobs that the folder held; the folder as it was is kept in %s\n",
			name, p.loss.Dropped, filepath.Join(dir, p.earlier))
	} else if p.loss.Dropped > 0 {
		fmt.Fprintf(log, "%s: dropped %d of the folder's jobs, which came from other settings, data or code\n", name, p.loss.Dropped)
	}
	return p.folder, nil
}

// publication is one batch on its way into dir.
type publication struct {
	dir   string
	batch result.Batch
	build runner.Build

	folder  *result.Folder
	loss    result.Loss
	earlier string // within dir; empty unless the folder was set aside
}

func (p *publication) edit(draft string) error {
	before, err := result.Outline(draft)
	if errors.Is(err, fs.ErrNotExist) {
		before = new(result.Folder)
	} else if err != nil {
		return err
	}
	// A data set that was not read this time is taken to be as the folder records it.
	keys := p.build.Keys(p.batch.Config, slices.Concat(p.batch.Data, before.Data))
	if err := result.Write(draft, p.batch, keys); err != nil {
		return err
	}
	if p.folder, err = result.Read(draft, runner.Catalog()); err != nil {
		return err
	}
	if p.loss = result.LossOf(p.batch, before.Jobs, p.folder.Jobs); p.loss.ByFault {
		if err := p.setAside(draft); err != nil {
			return err
		}
	}
	return report.Write(draft, p.folder)
}

// setAside copies the folder, which is still as it was, into the draft.
func (p *publication) setAside(draft string) error {
	for n := 1; ; n++ {
		p.earlier = filepath.Join(earlierFolder, strconv.Itoa(n))
		if _, err := os.Lstat(filepath.Join(p.dir, p.earlier)); err != nil {
			break
		}
	}
	names, err := result.Files(p.dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		err := store.Copy(filepath.Join(p.dir, name), filepath.Join(draft, p.earlier, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
