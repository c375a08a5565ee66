// Package report turns a result folder into tables, figures and a page. It
// reads nothing but the folder, so redrawing never needs data or training.
package report

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
)

// Write puts table.md, table.tex, the figures and index.html into dir, and
// removes the figures of an earlier call that the results no longer support.
func Write(dir string, f *result.Folder) error {
	t := newTable(f)
	if err := store.Write(filepath.Join(dir, result.MarkdownFile), []byte(t.markdown())); err != nil {
		return err
	}
	if err := store.Write(filepath.Join(dir, result.LaTeXFile), []byte(t.latex())); err != nil {
		return err
	}
	drawn := drawings{plots: plotFigures(f), published: publishedFigures(f), learning: learningFigures(f)}
	var err error
	if drawn.task, err = figuresOf(f); err != nil {
		return err
	}
	if err := writeFigures(dir, slices.Concat(drawn.plots, drawn.task, drawn.published, drawn.learning)); err != nil {
		return err
	}
	return writePage(dir, f, t, drawn)
}

// drawings are a folder's figures, by their section of the page.
type drawings struct{ plots, published, task, learning []figure }

// figuresOf draws the figures that the task names.
func figuresOf(f *result.Folder) (all []figure, err error) {
	drawers := map[string]func(*result.Folder) ([]figure, error){
		"roc":     func(f *result.Folder) ([]figure, error) { return rocFigures(f), nil },
		"masks":   segmentationFigures,
		"filters": filterFigures,
	}
	for _, name := range f.Config.Task.Figures {
		some, err := drawers[name](f)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// group is the methods that share a block of the table and a panel of a figure.
type group struct {
	title   string
	methods []config.Method
}

// groupsOf returns the groups in the order of their first methods.
func groupsOf(e *config.Experiment) []group {
	var groups []group
	index := make(map[string]int)
	for _, m := range e.Methods {
		i, ok := index[m.Group]
		if !ok {
			i, index[m.Group] = len(groups), len(groups)
			groups = append(groups, group{title: m.Group})
		}
		groups[i].methods = append(groups[i].methods, m)
	}
	return groups
}

// shownRun is the run whose jobs leave files for the figures.
const shownRun = 1

// subject is a data set of a folder.
type subject struct {
	*result.Folder
	dataset config.Dataset
}

// heading says what is shown, and of which data.
func (s subject) heading(what string) string {
	return fmt.Sprintf("%s %s, run %d%s", what, nameOf(s.dataset), shownRun, caveats(s.Folder, s.dataset))
}

// nameOf names a data set within a sentence. A bare id would read as a stray word.
func nameOf(d config.Dataset) string {
	if d.Title == d.ID {
		return "the data set “" + d.ID + "”"
	}
	return plain(d.Title)
}

// caveats end a heading, since a figure travels without its table.
func caveats(f *result.Folder, d config.Dataset) (s string) {
	if data, _ := f.Dataset(d.ID); data.Origin == result.StandIn {
		s += ", stand-in data"
	}
	if f.Config.Quick {
		s += ", quick settings"
	}
	return s
}

// owned is what one method left.
type owned[T any] struct {
	method config.Method
	value  T
}

// gather reads a file of each method that has it. If none does, the error is a
// result.ErrLeftOut or else an fs.ErrNotExist.
func gather[T any](s subject, read func(dataset, method string, run int) (T, error)) ([]owned[T], error) {
	var all []owned[T]
	absence := fs.ErrNotExist
	for _, m := range s.Config.Methods {
		value, err := read(s.dataset.ID, m.ID, shownRun)
		switch {
		case err == nil:
			all = append(all, owned[T]{m, value})
		case errors.Is(err, result.ErrLeftOut):
			absence = err
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	if len(all) == 0 {
		return nil, absence
	}
	return all, nil
}

// named fixes the name of the file that a reader takes.
func named[T any](name string, read func(dataset, method string, run int, name string) (T, error)) func(string, string, int) (T, error) {
	return func(dataset, method string, run int) (T, error) { return read(dataset, method, run, name) }
}

// first is gather for a file that is the same whichever method left it.
func first[T any](s subject, read func(dataset, method string, run int) (T, error)) (value T, err error) {
	found := false
	all, err := gather(s, func(dataset, method string, run int) (T, error) {
		if found {
			return value, fs.ErrNotExist
		}
		v, err := read(dataset, method, run)
		found = err == nil
		return v, err
	})
	if err != nil {
		return value, err
	}
	return all[0].value, nil
}
