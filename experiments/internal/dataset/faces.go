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
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// Faces is a format whose samples are photographs of faces, compared in pairs.
type Faces interface {
	Format
	// LoadFaces need decode no image. It fails with a *MissingError if the data is
	// not here, and with an *input.Error if a file is bad or absent.
	LoadFaces(context.Context, Env) (*Album, error)
}

// Album is a loaded face data set. Jobs share it, so it is read-only. Its
// images are in an order that comes from their content, and groups nobody.
type Album struct {
	Origin result.Origin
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
		if grey.Pix[p] = uint8(v); white != math.MaxUint8 { // which saves the usual picture a slow division
			grey.Pix[p] = uint8((uint32(v)*math.MaxUint8 + white/2) / white)
		}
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
		return fault(p.path, "copy or download the image again", "this is empty, or not a file")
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
func newAlbum(portraits []portrait, design Design, origin result.Origin, note string) *Album {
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

// peopleIn names the person in each portrait.
func peopleIn(portraits []portrait) (names []string) {
	for _, p := range portraits {
		names = append(names, p.person)
	}
	return names
}

// Design is what a run may know of an Album when it makes its pairs. It is a
// Restricted, an Unrestricted, a Development, an IdentitySplit or an OwnDivision.
type Design interface{ isDesign() }

// ListedPair is a pair of an album's images that the data set prescribes.
type ListedPair struct {
	models.Pair
	Class int // models.Matched or models.Mismatched
}

// Restricted is folds of listed pairs. It does not say who is in an image.
type Restricted struct{ Folds [][]ListedPair }

// NoFold is the fold of an image whose person is in none.
const NoFold = -1

// Unrestricted is folds of listed pairs, with the people from whose images
// further pairs may be drawn.
type Unrestricted struct {
	Folds [][]ListedPair
	// Person and Fold have one element for each image.
	Person, Fold []int
	// ValidationPairs includes the listed pairs of the validation fold.
	TrainingPairs, ValidationPairs int
	// Capped makes both counts upper limits, for an album of few images.
	Capped bool
}

// Development is Unrestricted without its listed pairs. Their place is taken by
// pairs of the images that none of them uses, on which settings may be chosen.
type Development struct{ Unrestricted Unrestricted }

// IdentitySplit is people whom each run divides anew between the splits.
type IdentitySplit struct {
	// Person has one element for each image, from 0 to People-1.
	Person                               []int
	People, TestPeople, ValidationPeople int
	Pairs                                Counts
}

func (Restricted) isDesign()    {}
func (Unrestricted) isDesign()  {}
func (Development) isDesign()   {}
func (IdentitySplit) isDesign() {}
