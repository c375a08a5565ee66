package dataset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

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
}

// collect completes a data set.
func (s OwnSettings) collect(own ownSamples, env Env) (*Collection, error) {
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
	if column, found := own.giveaway(); found {
		warn("the column %q is the label by another name, and gives the answer away; name it under `ignore`", column)
	}
	if a, b, found := lookAlikes(own.labels); found {
		warn("the labels %q and %q count as two classes", a, b)
	}
	if n := len(own.layout.Rebased); n > 0 {
		warn("%d of the values were mapped to the range from 0 to 1, to fit float32", n)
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

// className spells 3.0 as 3, and reports whether a label is there at all.
func className(label string) (string, bool) {
	label = norm.NFC.String(strings.TrimSpace(label))
	if i := strings.IndexAny(label, ".,"); i > 0 && strings.Trim(label[:i], "-0123456789") == "" && strings.Trim(label[i+1:], "0") == "" {
		label = label[:i]
	}
	return label, !slices.Contains([]string{"", "NaN", "nan", "#N/A", "<NA>"}, label)
}

// giveaway finds a table's feature that has one value for each class, and
// another for every other class: most likely the label, as a number.
func (own ownSamples) giveaway() (column string, found bool) {
	if own.labels == nil {
		return "", false
	}
	for j, name := range own.layout.Columns {
		if own.encodesLabels(j) {
			return name, true
		}
	}
	return "", false
}

func (own ownSamples) encodesLabels(column int) bool {
	values, labels := make(map[string]float32), make(map[float32]string)
	for i, label := range own.labels {
		x := own.Matrix.Row(i)[column]
		value, labelSeen := values[label]
		_, valueSeen := labels[x]
		if labelSeen != valueSeen || labelSeen && value != x {
			return false
		}
		values[label], labels[x] = x, label
	}
	return len(values) > 1 && len(values) < len(own.labels)
}

// lookAlikes finds labels that differ only in letter case, width or a final
// stop: perhaps a slip, but right for the letters of an alphabet.
func lookAlikes(labels []string) (a, b string, found bool) {
	seen := make(map[string]string)
	for _, label := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		plain := strings.TrimRight(strings.ToLower(norm.NFKC.String(label)), ".,; ")
		if twin, taken := seen[plain]; taken {
			return twin, label, true
		}
		seen[plain] = label
	}
	return "", "", false
}
