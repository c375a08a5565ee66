package dataset

import (
	"errors"
	"fmt"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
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
}

// PairCounts is Counts in which 0 leaves the number to the size of the data.
type PairCounts struct {
	Train      int `yaml:"train" check:"min=0,max=10000000"`
	Validation int `yaml:"validation" check:"min=0,max=10000000"`
	Test       int `yaml:"test" check:"min=0,max=10000000"`
}

func defaultOwnSettings() OwnSettings {
	return OwnSettings{Split: bySample, Validation: 0.2, Test: 0.2, SimilarLabels: stopAtSimilar}
}

func (s OwnSettings) tables() input.TableOptions {
	return input.TableOptions{Encoding: s.Encoding, EncodingKey: "`encoding: windows-1250`"}
}

// Task confines the format to verification experiments.
func (OwnSettings) Task() config.Task { return config.Verification }

func (s OwnSettings) validate(labelled bool, labelKey string) error {
	switch {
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

	// Group has one number for each row, and rows that share it stay in one
	// split: those with equal values and, ByIdentity, those of one class.
	Group []int
	// Original is, for each row, the first one with its values.
	Original []int
}

// divide says how each run is to split c.
func (s OwnSettings) divide(c *Collection, warn func(string, ...any)) error {
	c.Division = &SplitRule{
		ByIdentity: s.Split == byIdentity, Validation: s.Validation, Test: s.Test,
		Pairs: s.Pairs, Overlap: s.AllowOverlap, ListPath: string(s.PairList),
	}
	if copies := c.findCopies(); copies > 0 {
		warn("repeated samples (%d) stay in the split of their originals", copies)
	}
	if s.PairList == "" {
		return nil
	}
	return c.readPairList(s, warn)
}
