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
	"math"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/models"
)

// Env says where a Format may find its data.
type Env = fetch.Env

// Status tells whether a Format's data is on this machine.
type Status = fetch.Status

// MissingError reports that it is not.
type MissingError = fetch.MissingError

// Formats lists what a config may name under `format`.
func Formats() []func() config.Settings {
	return []func() config.Settings{
		func() config.Settings { return NewMNIST() },
		func() config.Settings { return NewDots() },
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
	}
}

// Format is the settings of one data set.
type Format interface {
	config.Settings
	// Status reads no big file and downloads nothing.
	Status(Env) Status
}

// Verification is a format whose samples are compared in pairs.
type Verification interface {
	Format
	// Load fails with a *MissingError if the data is not here, and with an
	// *input.Error if a file is bad or cannot meet the settings.
	Load(context.Context, Env) (*Collection, error)
}

// Origin says how close a data set is to the paper's.
type Origin string

// The origins, spelt as in a result folder.
const (
	Original  Origin = "original"
	Rebuilt   Origin = "rebuilt"
	StandIn   Origin = "stand-in"
	Synthetic Origin = "synthetic"
)

// Collection is a loaded data set. Jobs share it, so it is read-only.
type Collection struct {
	Origin Origin
	// Note says in a few words what was read, or how it was made.
	Note string
	// Layout says how to read more samples like these.
	Layout Layout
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

func sequence(first, count int) []int {
	s := make([]int, count)
	for i := range s {
		s[i] = first + i
	}
	return s
}

// digest hashes the samples rather than their files, so that packing a file in
// another way changes nothing, and a change of recipe does.
func (c *Collection) digest() string {
	h := sha256.New()
	fmt.Fprintln(h, c.Samples.Rows, c.Samples.Cols, c.Splits, c.Pairs)
	if r := c.Division; r != nil {
		fmt.Fprintf(h, "{%v %v %v %v %v %v}\n", r.ByIdentity, r.Validation, r.Test, r.Pairs, r.Listed, r.Overlap)
	}
	// A saved model reads new tables by these, though they change no sample.
	if l := c.Layout; len(l.Columns) > 0 || len(l.Rebased) > 0 {
		fmt.Fprintln(h, strings.ToLower(fmt.Sprintf("%q %q", l.Columns, l.ID)), l.Rebased)
	}
	row := make([]byte, 4*c.Samples.Cols)
	for i, id := range c.IDs {
		fmt.Fprintf(h, "%q %d\n", id, c.Classes[i])
		for j, v := range c.Samples.Row(i) {
			binary.LittleEndian.PutUint32(row[4*j:], math.Float32bits(v))
		}
		h.Write(row)
	}
	return hex.EncodeToString(h.Sum(nil))
}
