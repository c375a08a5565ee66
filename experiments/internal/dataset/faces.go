package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"runtime"
	"slices"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Faces is a format whose samples are photographs of faces, compared in pairs.
type Faces interface {
	Format
	// LoadFaces decodes no image. It fails with a *MissingError if the data is
	// not here, and with an *input.Error if a file is bad or absent.
	LoadFaces(context.Context, Env) (*Album, error)
}

// Album is a loaded face data set. Jobs share it, so it is read-only. Its
// images are in the order of their content's hash, which groups nobody.
type Album struct {
	Origin Origin
	// Note says in a few words what was read, but not from where.
	Note string
	// Checksum covers all that decides the trials.
	Checksum string
	// ImageChecksum covers the ids and content of the images alone, so that
	// protocols on the same images can share their features.
	ImageChecksum string

	// IDs names each image, for result files. A method must not see them.
	IDs    []string
	Design Design

	paths []string
	// sums keep the features of a file that changes from being cached as the old one's.
	sums [][sha256.Size]byte
}

// AlbumOf returns an album of photographs that serves for Grey alone.
func AlbumOf(paths []string) *Album { return &Album{paths: paths} }

// Grey decodes image i. It may be called from many goroutines, and fails with
// an *input.Error if the file is corrupt or has changed.
func (a *Album) Grey(i int) (*image.Gray, error) {
	r, err := a.read(i)
	if err != nil {
		return nil, err
	}
	grey, white := image.NewGray(r.Bounds()), uint32(r.White)
	for p, v := range r.Pix {
		grey.Pix[p] = uint8((uint32(v)*math.MaxUint8 + white/2) / white)
	}
	return grey, nil
}

func (a *Album) read(i int) (*input.Raster, error) {
	if a.sums == nil {
		return input.ReadGrey(a.paths[i])
	}
	return input.ReadSameGrey(a.paths[i], a.sums[i])
}

// portrait is one image file of a person.
type portrait struct {
	id, person, path string
	sum              [sha256.Size]byte
}

// arrange hashes the files and sorts them into an album's order. Copies of one
// file keep the order in which they came.
func arrange(ctx context.Context, portraits []portrait) error {
	if err := work.Each(ctx, len(portraits), runtime.GOMAXPROCS(0), func(i int) error { return portraits[i].hash() }); err != nil {
		return err
	}
	slices.SortStableFunc(portraits, func(a, b portrait) int { return bytes.Compare(a.sum[:], b.sum[:]) })
	return nil
}

func (p *portrait) hash() error {
	// Asked before opening, which would wait for ever on a named pipe.
	info, err := os.Stat(p.path)
	if err != nil {
		return input.Unreadable(p.path, err)
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return &input.Error{File: p.path, Cause: "this is empty, or not a file", Remedy: "copy or download the image again"}
	}
	file, err := os.Open(p.path)
	if err != nil {
		return input.Unreadable(p.path, err)
	}
	h := sha256.New()
	_, err = io.Copy(h, io.LimitReader(file, info.Size()))
	if err := cmp.Or(err, file.Close()); err != nil {
		return input.Unreadable(p.path, err)
	}
	p.sum = [sha256.Size]byte(h.Sum(nil))
	return nil
}

// newAlbum takes portraits that have been arranged.
func newAlbum(portraits []portrait, design Design, origin Origin, note string) *Album {
	a := &Album{Origin: origin, Note: note, Design: design}
	h := sha256.New()
	for _, p := range portraits {
		a.IDs, a.paths, a.sums = append(a.IDs, p.id), append(a.paths, p.path), append(a.sums, p.sum)
		fmt.Fprintf(h, "%q %x\n", p.id, p.sum)
	}
	a.ImageChecksum = hex.EncodeToString(h.Sum(nil))
	fmt.Fprintf(h, "%+v\n", design)
	a.Checksum = hex.EncodeToString(h.Sum(nil))
	return a
}

// numberPeople returns the person in each portrait, counted from 0 in order of
// appearance, and how many there are.
func numberPeople(portraits []portrait) (person []int, people int) {
	numbers := make(map[string]int)
	for _, p := range portraits {
		if _, known := numbers[p.person]; !known {
			numbers[p.person] = len(numbers)
		}
		person = append(person, numbers[p.person])
	}
	return person, len(numbers)
}
