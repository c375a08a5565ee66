// Package dataset turns files into samples: a loader for each format, and the
// recipes that rebuild published data sets. It says which samples
// belong to which split, and leaves pairs and metrics to package protocol.
package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

// Env says where a Format may find its data.
type Env = fetch.Env

// MissingError reports that it is not.
type MissingError = fetch.MissingError

// fault reports what is wrong with a file or, if that is "", with settings that the data cannot meet.
func fault(file, remedy, format string, args ...any) error {
	return faultAt(file, 0, remedy, format, args...)
}

func faultAt(file string, line int, remedy, format string, args ...any) error {
	return &input.Error{File: file, Line: line, Cause: fmt.Sprintf(format, args...), Remedy: remedy}
}

// Formats lists what a config may name under `format`.
func Formats() []func() config.Settings {
	return []func() config.Settings{
		func() config.Settings { return NewMNIST() },
		func() config.Settings { return NewDots() },
		func() config.Settings { return NewPatches() },
		func() config.Settings { return NewLFW() },
		func() config.Settings { return NewMultiPIE() },
		func() config.Settings { return NewLondon() },
		func() config.Settings { return NewHorse() },
		func() config.Settings { return NewVOC() },
		func() config.Settings { return NewTinySeg() },
		func() config.Settings { return NewShapes() },
		func() config.Settings { return NewMasks() },
		func() config.Settings { return NewCSV() },
		func() config.Settings { return NewNPY() },
		func() config.Settings { return NewIDX() },
		func() config.Settings { return NewFolder() },
		func() config.Settings { return NewNPZ() },
		func() config.Settings { return NewPortraits() },
		forRelations(NewCSV), forRelations(NewNPY), forRelations(NewNPZ), forRelations(NewIDX), forRelations(NewFolder),
	}
}

// Format is the settings of one data set.
type Format interface {
	config.Settings
	// Status reads no big file and downloads nothing.
	Status(Env) fetch.Status
}

// Verification is a format whose samples are compared in pairs.
type Verification interface {
	Format
	// Load fails with a *MissingError if the data is not here, and with an
	// *input.Error if a file is bad or cannot meet the settings.
	Load(context.Context, Env) (*Collection, error)
}

// Collection is a loaded data set. Jobs share it, so it is read-only.
type Collection struct {
	Origin result.Origin
	// Note says in a few words what was read, or how it was made.
	Note string
	// Layout says how to read more samples like these.
	Layout Layout
	// Tile is set if the user's samples are pictures.
	Tile Tile
	// Checksum is the SHA-256 of all the fields below, and of what the Layout
	// takes from the files.
	Checksum string

	// Samples holds one sample per row. IDs, which are unique, and Classes
	// have one element per row. Two samples match if their classes are equal.
	Samples models.Matrix
	IDs     []string
	Classes []int

	Splits Splits
	// Pairs is how many pairs a run draws from each split.
	Pairs Counts
	// Division, if set, takes the place of Splits and Pairs.
	Division *SplitRule

	// exact, if set, has the values of the file at path, of which FittedOn makes
	// each run's samples. Samples then serves to order them and to find copies.
	exact grid
	path  string
}

// Tile is the shape of a sample that is a picture, whose channels vary fastest.
type Tile struct{ Width, Height, Channels int }

// Splits lists the rows of each split. No row is in two of them.
type Splits struct{ Train, Validation, Test []int }

// Counts holds a number of samples or pairs for each split.
type Counts struct {
	Train      int `yaml:"train" check:"min=2,max=10000000"`
	Validation int `yaml:"validation" check:"min=2,max=10000000"`
	Test       int `yaml:"test" check:"min=2,max=10000000"`
}

func (c Counts) total() int { return c.Train + c.Validation + c.Test }

// newCollection returns blank samples whose splits follow one another.
func newCollection(samples Counts, features int) *Collection {
	n := samples.total()
	return &Collection{
		Samples: models.NewMatrix(n, features),
		IDs:     make([]string, n),
		Classes: make([]int, n),
		Splits: Splits{
			Train:      sequence(0, samples.Train),
			Validation: sequence(samples.Train, samples.Validation),
			Test:       sequence(n-samples.Test, samples.Test),
		},
	}
}

// digest hashes the samples rather than their files, so that packing a file in
// another way changes nothing, and a change of recipe does.
func (c *Collection) digest() string {
	h := sha256.New()
	fmt.Fprintln(h, c.Samples.Rows, c.Samples.Cols, c.Splits, c.Pairs)
	if r := c.Division; r != nil {
		fmt.Fprintf(h, "{%v %v %v %v %v %v}\n", r.ByIdentity, r.Validation, r.Test, Counts{r.Pairs.Train, r.Pairs.Validation, r.Pairs.Test}, r.Listed, r.Overlap)
		if r.Parts != nil || r.Relations != nil || r.Pairs.Mismatched > 0 {
			fmt.Fprintln(h, r.Parts, r.Relations, r.Pairs.Mismatched, c.Tile)
		}
	}
	// A saved model reads new tables by these, though they change no sample.
	if l := c.Layout; len(l.Columns) > 0 || len(l.Rebased) > 0 {
		fmt.Fprintln(h, strings.ToLower(fmt.Sprintf("%q %q", l.Columns, l.ID)), l.Rebased)
	}
	for i, id := range c.IDs {
		fmt.Fprintf(h, "%q %d\n", id, c.Classes[i])
		hashFloats(h, c.Samples.Row(i))
	}
	return hex.EncodeToString(h.Sum(nil))
}

func hashFloats(h hash.Hash, values []float32) {
	_ = binary.Write(h, binary.LittleEndian, values) // writing to a hash cannot fail
}

func sequence(first, count int) []int {
	s := make([]int, count)
	for i := range s {
		s[i] = first + i
	}
	return s
}

// Number gives each key a number from 0, in order of appearance, so that the
// numbers tell nothing of names. It also counts the distinct keys.
func Number[K comparable](keys []K) (numbers []int, distinct int) {
	numbers, known := make([]int, len(keys)), make(map[K]int)
	for i, key := range keys {
		if _, ok := known[key]; !ok {
			known[key] = len(known)
		}
		numbers[i] = known[key]
	}
	return numbers, len(known)
}

// atMost returns the first limit items, or all if limit is 0.
func atMost[T any](limit int, items []T) []T {
	if limit > 0 && limit < len(items) {
		return items[:limit]
	}
	return items
}
