package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

// The values of `split`.
const (
	bySample   = "sample"
	byIdentity = "identity"
)

// The values of `similar_labels`, beside "separate".
const (
	stopAtSimilar = "stop"
	mergeSimilar  = "merge"
)

// OwnSettings are the keys that every format of the user's own samples has.
type OwnSettings struct {
	Split      string      `yaml:"split" check:"oneof=sample identity"`
	Validation float64     `yaml:"validation" check:"above=0,below=1"`
	Test       float64     `yaml:"test" check:"above=0,below=1"`
	Pairs      PairCounts  `yaml:"pairs"`
	PairList   config.Path `yaml:"pair_list"`
	// PairListIgnore names the columns of the list that are not to be read.
	PairListIgnore []string `yaml:"pair_list_ignore"`
	// AllowOverlap is for a published list whose splits share samples.
	AllowOverlap  bool   `yaml:"allow_overlap"`
	SimilarLabels string `yaml:"similar_labels" check:"oneof=stop merge separate"`
	// Encoding is that of the text files: the table, the labels and the pair list.
	Encoding string `yaml:"encoding"`
	// Gallery is how many test samples of each class a run enrols, to identify the others by.
	Gallery int `yaml:"gallery" check:"min=1"`

	// relations tells the task filters, whose listed pairs have a direction and any labels.
	relations bool
}

// PairCounts is Counts in which 0 leaves the number to the size of the data.
type PairCounts struct {
	Train      int `yaml:"train" check:"min=0,max=10000000"`
	Validation int `yaml:"validation" check:"min=0,max=10000000"`
	Test       int `yaml:"test" check:"min=0,max=10000000"`
	// Mismatched is how many mismatched pairs the test gets, if that is more than half of Test.
	Mismatched int `yaml:"mismatched" check:"min=0,max=10000000"`
}

func defaultOwnSettings() OwnSettings {
	return OwnSettings{Split: bySample, Validation: 0.2, Test: 0.2, SimilarLabels: stopAtSimilar, Gallery: 1}
}

func (s OwnSettings) tables() input.TableOptions {
	return input.TableOptions{Encoding: s.Encoding, EncodingKey: "`encoding: windows-1250`"}
}

// Task confines the format to the experiments that it was listed for.
func (s OwnSettings) Task() config.Task {
	if s.relations {
		return config.Filters
	}
	return config.Verification
}

func (s *OwnSettings) useForRelations() { s.relations = true }

// forRelations lists a format of the user's samples for the task filters.
func forRelations[F interface {
	config.Settings
	useForRelations()
}](create func() F) func() config.Settings {
	return func() config.Settings {
		f := create()
		f.useForRelations()
		return f
	}
}

func (s OwnSettings) validate(labelled bool, labelKey string) error {
	switch {
	case s.relations && s.PairList == "":
		return errors.New("nothing says how the samples are related; give `pair_list`, with the columns left, right and label")
	case !labelled && s.PairList == "":
		return fmt.Errorf("nothing says which samples match; give %s, or `pair_list`", labelKey)
	case !labelled && s.Split == byIdentity:
		return fmt.Errorf("`split: identity` needs each sample's class; give %s", labelKey)
	case s.Validation+s.Test >= 1:
		return errors.New("`validation` and `test` leave nothing to train on; they must add up to less than 1")
	case s.PairList != "" && s.Pairs != PairCounts{}:
		return errors.New("`pairs` counts drawn pairs, and `pair_list` gives your own; remove one of them")
	case s.Pairs.Train == 1 || s.Pairs.Validation == 1 || s.Pairs.Test == 1:
		return errors.New("a split needs a pair of each kind; raise the 1 in `pairs`")
	case len(s.PairListIgnore) > 0 && s.PairList == "":
		return errors.New("`pair_list_ignore` is for a `pair_list`; remove it")
	case s.AllowOverlap && (s.PairList == "" || s.Split == byIdentity):
		return errors.New("`allow_overlap` is for a `pair_list` with `split: sample`; remove it")
	}
	return input.CheckEncoding(s.Encoding)
}

// SplitRule is how each run divides a Collection that has no fixed Splits.
type SplitRule struct {
	// ByIdentity keeps each class within one split.
	ByIdentity bool
	// Validation and Test are shares of the samples, classes or listed pairs.
	Validation, Test float64
	// Pairs is how many to draw, if none are Listed.
	Pairs PairCounts
	// Listed holds the user's own pairs. With Overlap, splits may share samples.
	Listed   []AssignedPair
	Overlap  bool
	ListPath string
	// Parts has the split or fold of each row, if the user gave them. Folds has the
	// names of the folds, be they of the rows or of the listed pairs.
	Parts []Part
	Folds []string
	// Relations names the classes of the listed pairs, unless those are matched and mismatched.
	Relations []string
	// Labelled tells that the rows have classes. Gallery is as in OwnSettings.
	Labelled bool
	Gallery  int

	// Group has one number for each row, and rows that share it stay in one
	// split: those with equal values and, ByIdentity, those of one class.
	Group []int
	// Original is, for each row, the first one with its values.
	Original []int
}

// divide says how each run is to split c.
func (s OwnSettings) divide(c *Collection, own ownSamples, warn func(string, ...any)) error {
	c.Division = &SplitRule{
		ByIdentity: s.Split == byIdentity, Validation: s.Validation, Test: s.Test,
		Pairs: s.Pairs, Overlap: s.AllowOverlap, ListPath: string(s.PairList),
		Labelled: own.labels != nil, Gallery: s.Gallery,
	}
	if copies := c.findCopies(); copies > 0 {
		warn("repeated samples (%d) stay in the split of their originals", copies)
	}
	if own.parts.cells != nil {
		if err := c.assignParts(own.parts); err != nil {
			return err
		}
	}
	if s.PairList == "" {
		return nil
	}
	return c.readPairList(s, warn)
}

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
	// counters and unread name the columns and the arrays that were left out unasked.
	counters, unread []string
	// parts has no cells unless the user has divided the samples.
	parts partColumn
	tile  Tile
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
	if own.parts.cells != nil { // Its faults are to be found in the file's order.
		if _, _, err := own.parts.read(); err != nil {
			return nil, err
		}
	}
	c := own.arrange()
	c.Origin, c.Layout, c.Tile = result.Original, own.layout, own.tile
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
	if err := s.divide(c, own, warn); err != nil {
		return nil, err
	}
	if folds := len(c.Division.Folds); folds > 0 {
		c.Note += fmt.Sprintf("; %d folds, of which each run tests one", folds)
	}
	if s.Pairs.Mismatched > 0 {
		c.Note += fmt.Sprintf("; %d mismatched test pairs or more, which in the accuracy weigh as much as the matched ones", s.Pairs.Mismatched)
	}
	if len(own.unread) > 0 {
		warn("arrays that were not read: %s", strings.Join(own.unread, ", "))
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
		return fault(own.labelPath, "give two classes or more",
			"every sample is of one class, %q, so no pair can be mismatched", own.labels[0])
	case len(own.labels):
		return fault(own.labelPath, "label the samples by class, not one by one",
			"no two samples have the same label, so no pair can be matched")
	}
	return nil
}

// arrange puts the samples in an order that tells a method nothing, and depends
// on neither the order of the file, the units of its columns nor the spelling
// of its labels. Their parts follow them.
func (own *ownSamples) arrange() *Collection {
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
		if samples := c.Samples; g.equals(own.Matrix) { // Then the file need not stay in memory.
			c.exact.at = func(i, j int) float64 { return float64(samples.At(i, j)) }
		}
	}
	var classes []string
	for i, from := range order {
		copy(c.Samples.Row(i), row(from))
		c.IDs, classes = append(c.IDs, own.IDs[from]), append(classes, labels[from])
	}
	c.Classes, _ = Number(classes)
	own.parts.cells = reordered(own.parts.cells, order)
	return c
}

func reordered(items []string, order []int) (out []string) {
	for i := range items {
		out = append(out, items[order[i]])
	}
	return out
}

func (own ownSamples) line(row int) int {
	if own.lines == nil {
		return 0
	}
	return own.lines[row]
}

// settleLabels does with labels that look alike as the config says, and stops if it is silent.
func (own *ownSamples) settleLabels(rule string) error {
	first := make(map[string]int)
	for row, label := range own.labels {
		plain := plainLabel(label)
		twin, seen := first[plain]
		switch {
		case !seen:
			first[plain] = row
		case rule == mergeSimilar:
			own.labels[row] = own.labels[twin]
		case rule == stopAtSimilar && label != own.labels[twin]:
			return faultAt(own.labelPath, own.line(row), "spell them alike, or set `similar_labels` to `merge` or `separate`",
				"the labels %q and %q may be one class or two", own.labels[twin], label)
		}
	}
	return nil
}
