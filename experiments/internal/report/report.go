// Package report turns a result folder into tables, figures and a page. It
// reads nothing but the folder, so redrawing never needs data or training.
package report

import (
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
