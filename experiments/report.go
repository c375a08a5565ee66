package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/highorder/highorder/experiments/internal/report"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Report redraws the tables, figures and pages of the result folder dir, or of
// every result folder below it, with no data and no training. It uses only
// Stdout and Stderr of o. A damaged folder does not stop the others: it is in
// the error that Report returns at the end.
func Report(ctx context.Context, dir string, o Options) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return inputError{fmt.Errorf("%s is not a folder; name a result folder such as results/table1, or a folder that holds some", dir)}
	}
	r := redrawing{stdout: cmp.Or(o.Stdout, io.Discard), stderr: cmp.Or(o.Stderr, io.Discard)}
	r.visit(ctx, dir)
	if r.found == 0 && len(r.errs) == 0 && ctx.Err() == nil {
		return inputError{fmt.Errorf("%s holds no result folder; run an experiment first, or name the folder that -out named", dir)}
	}
	return explained(errors.Join(append(r.errs, ctx.Err())...))
}

// redrawing is one walk through a tree of result folders.
type redrawing struct {
	stdout, stderr io.Writer
	found          int
	errs           []error
}

// visit follows a link only if it leads straight to a result folder, so the walk cannot loop.
func (r *redrawing) visit(ctx context.Context, dir string) {
	if report.IsFolder(dir) {
		r.found++
		r.note(r.redraw(ctx, dir))
		return
	}
	entries, err := os.ReadDir(dir)
	r.note(err)
	holdsResults := false
	for _, entry := range entries {
		if ctx.Err() != nil {
			return
		}
		path := filepath.Join(dir, entry.Name())
		isResult := report.IsFolder(path)
		if isResult || entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			r.visit(ctx, path)
		}
		holdsResults = holdsResults || isResult
	}
	if holdsResults {
		r.note(writeOverview(ctx, dir, r.stderr))
	}
}

func (r *redrawing) note(err error) {
	if err != nil {
		r.errs = append(r.errs, err)
	}
}

func (r *redrawing) redraw(ctx context.Context, dir string) error {
	if _, err := result.Outline(dir); err != nil {
		return inputError{err}
	}
	var folder *result.Folder
	err := result.Update(ctx, dir, nil, r.stderr, func(draft string) (err error) {
		if folder, err = result.Read(draft, runner.Catalog(tasks...)); err != nil {
			return inputError{err}
		}
		return report.Write(draft, folder)
	})
	if err != nil {
		return err
	}
	if err := report.Print(r.stdout, folder); err != nil {
		return err
	}
	fmt.Fprintf(r.stderr, "%s: the report is %s\n", folder.Config.Name, filepath.Join(dir, result.PageFile))
	return nil
}

// writeOverview rewrites the page for all the result folders in dir. A user's
// own index.html there earns a remark, and is no failure.
func writeOverview(ctx context.Context, dir string, stderr io.Writer) error {
	err := store.Update(ctx, dir, stderr, store.Change{Owned: report.OwnedOverview, Edit: func(d *store.Draft) error {
		return report.WriteOverview(d.Root, dir, runner.Catalog(tasks...))
	}})
	if errors.Is(err, report.ErrForeignPage) {
		fmt.Fprintln(stderr, err)
		return nil
	}
	return err
}
