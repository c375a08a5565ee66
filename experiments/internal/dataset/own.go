package dataset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// ownSamples is what a format has read from the user's files.
type ownSamples struct {
	Samples
	// labels is nil if there are none. They come from labelPath.
	labels          []string
	layout          Layout
	path, labelPath string
	// lines has each row's line, if the samples come from a table.
	lines []int
	// exact has the file's values, unless they are pixels.
	exact grid
	// counters names the columns that were left out unasked.
	counters []string
}

// take makes the samples of a file's values.
func (own *ownSamples) take(g grid) (err error) {
	own.exact, own.layout.Inputs, own.layout.Rebased = g, g.cols, g.rebases()
	own.Matrix, err = g.narrow(own.path, own.layout.Rebased)
	return err
}

// collect completes a data set.
func (s OwnSettings) collect(own ownSamples, env Env) (*Collection, error) {
	if err := own.settleLabels(s.SimilarLabels); err != nil {
		return nil, err
	}
	c := own.arrange()
	c.Origin, c.Layout = Original, own.layout
	c.Note = fmt.Sprintf("own data; %d samples of %d values", c.Samples.Rows, c.Samples.Cols)
	warn := func(format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		c.Note += "; " + text
		env.Logf("%s: %s", filepath.Base(own.path), text)
	}
	if own.labels != nil {
		c.Note += fmt.Sprintf(" in %d classes", slices.Max(c.Classes)+1)
	}
	if s.PairList == "" {
		if err := own.checkClasses(slices.Max(c.Classes) + 1); err != nil {
			return nil, err
		}
	}
	if err := s.divide(c, warn); err != nil {
		return nil, err
	}
	if len(own.counters) > 0 {
		warn("left out, as counting the rows: %s (`keep` makes a column a feature)", strings.Join(own.counters, ", "))
	}
	c.Checksum = c.digest()
	return c, nil
}

func (own ownSamples) checkClasses(classes int) error {
	switch classes {
	case 1:
		return &input.Error{File: own.labelPath, Cause: fmt.Sprintf("every sample is of one class, %q, so no pair can be mismatched", own.labels[0]), Remedy: "give two classes or more"}
	case len(own.labels):
		return &input.Error{File: own.labelPath, Cause: "no two samples have the same label, so no pair can be matched", Remedy: "label the samples by class, not one by one"}
	}
	return nil
}

// arrange puts the samples in an order that tells a method nothing, and depends
// on neither the order of the file, the units of its columns nor the spelling
// of its labels.
func (own ownSamples) arrange() *Collection {
	n, row := own.Matrix.Rows, own.Matrix.Row
	labels := own.labels
	if labels == nil {
		labels = make([]string, n)
	}
	order := sequence(0, n)
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(slices.Compare(row(a), row(b)), strings.Compare(labels[a], labels[b]), strings.Compare(own.IDs[a], own.IDs[b]))
	})
	rand.New(rand.NewPCG(1, 1)).Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	c := &Collection{Samples: models.NewMatrix(n, own.Matrix.Cols)}
	if g := own.exact; g.at != nil {
		c.path, c.exact = own.path, grid{n, g.cols, func(i, j int) float64 { return g.at(order[i], j) }}
	}
	numbers := make(map[string]int)
	for i, from := range order {
		if _, known := numbers[labels[from]]; !known {
			numbers[labels[from]] = len(numbers)
		}
		copy(c.Samples.Row(i), row(from))
		c.IDs, c.Classes = append(c.IDs, own.IDs[from]), append(c.Classes, numbers[labels[from]])
	}
	return c
}
