package dataset

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// Layout says how files became a Collection's samples, so that new samples can
// be read in the same way. Its JSON is part of the format of saved models.
type Layout struct {
	// Inputs is the length of a sample.
	Inputs int `json:"length,omitempty"`
	// Columns names a table's features in the order of a sample, and ID the
	// column that names its rows, if there is one.
	Columns []string `json:"columns,omitempty"`
	ID      string   `json:"id,omitempty"`
	// Side, if above 0, makes a sample a square image with values from 0 to 1.
	Side   int  `json:"side,omitempty"`
	Colour bool `json:"colour,omitempty"`
	// Rebased lists the inputs that float32 could not have held as they were.
	Rebased []Rebase `json:"rebased,omitempty"`
	// Width is the number of columns of a table without a header, and otherwise 0.
	Width int `json:"table_width,omitempty"`
	// Smallest and Largest bound the largest absolute value of each training
	// sample that is not blank. They are 0 if that is not known.
	Smallest float64 `json:"smallest,omitempty"`
	Largest  float64 `json:"largest,omitempty"`
}

// Samples holds one sample per row, each with a unique id.
type Samples struct {
	Matrix models.Matrix
	IDs    []string
}

// ReadSamples reads unlabelled samples, in the order of the file: a table with
// the layout's columns and any others, an npy or idx array of its width, or a
// folder of images with or without subfolders. Bad input is an *input.Error.
func (l Layout) ReadSamples(ctx context.Context, path string, o input.TableOptions) (s Samples, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Samples{}, input.Unreadable(path, err)
	case info.IsDir() && l.Side == 0:
		return Samples{}, &input.Error{File: path, Cause: "this is a folder, and the model was not trained on images", Remedy: "give a file like the one it was trained on"}
	case info.IsDir():
		files, err := listImageTree(path)
		if err != nil {
			return Samples{}, err
		}
		return l.readImages(ctx, path, files)
	case len(l.Columns) > 0:
		s, err = l.readTable(path, o)
	default:
		s, err = l.readArraySamples(path)
	}
	if err != nil {
		return s, err
	}
	return s, l.checkScale(path, s.Matrix)
}

func (l Layout) readArraySamples(path string) (Samples, error) {
	a, err := readArray(path)
	if err != nil {
		return Samples{}, err
	}
	g, err := gridOf(a, path)
	if err != nil {
		return Samples{}, err
	}
	if g.cols != l.Inputs {
		return Samples{}, &input.Error{
			File: path, Cause: fmt.Sprintf("a sample has %d values here, and had %d in training", g.cols, l.Inputs),
			Remedy: "give samples of the same shape, one per row",
		}
	}
	matrix, err := g.narrow(path, l.Rebased)
	if l.Side > 0 && a.IsBytes() {
		for i := range matrix.Data {
			matrix.Data[i] /= 255
		}
	}
	return Samples{matrix, rowNumbers(g.rows)}, err
}

// rowNumbers names rows as NumPy and pandas do.
func rowNumbers(rows int) []string {
	ids := make([]string, rows)
	for i := range ids {
		ids[i] = strconv.Itoa(i)
	}
	return ids
}

// checkRoom refuses to read what would not fit in memory.
func checkRoom(path string, bytes float64, remedy string) error {
	if err := work.CheckMemory(bytes); err != nil {
		return &input.Error{File: path, Cause: "reading it needs " + err.Error(), Remedy: remedy}
	}
	return nil
}

// checkFile refuses what is no file, or would not fit in memory at so many
// bytes for each of its own. Opening a named pipe would wait for ever.
func checkFile(path string, inflation float64) error {
	info, err := os.Stat(path)
	if err != nil {
		return input.Unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return &input.Error{File: path, Cause: "this is not a file", Remedy: "correct the path; a folder of images takes `format: folder`"}
	}
	return checkRoom(path, inflation*float64(info.Size()), "use fewer samples or columns")
}
