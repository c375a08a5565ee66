package dataset

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// amatNames returns the name of a variant's archive, and of its two files: the
// training and validation images, then the test images.
func amatNames(v Variant) (archive string, files [2]string) {
	if v == Rot {
		const stem = "mnist_all_rotation_normalized_float_"
		return "mnist_rotation_new.zip", [2]string{stem + "train_valid.amat", stem + "test.amat"}
	}
	return "mnist.zip", [2]string{"mnist_train.amat", "mnist_test.amat"}
}

// amatFiles are Larochelle's two files, in a folder or a zip archive.
type amatFiles struct {
	place  string
	zipped bool
	names  [2]string // relative to place, with slashes
}

// findAmat returns nil if the data root does not have the variant.
func findAmat(root string, v Variant) (*amatFiles, error) {
	archive, names := amatNames(v)
	dirs := fetch.Folders(root, "mnist", strings.TrimSuffix(archive, ".zip"), ".")
	dir, paths, incomplete := findSet(dirs, [][]string{{names[0]}, {names[1]}})
	if paths != nil {
		return &amatFiles{place: dir, names: names}, nil
	}
	for _, dir := range dirs {
		if file := fetch.FindFile(dir, []string{archive}); file != "" {
			if found, err := findZippedAmat(file, names); found != nil || err != nil {
				return found, err
			}
		}
	}
	return nil, incomplete
}

// findZippedAmat passes over an archive with neither file, since many an
// unrelated download is called mnist.zip.
func findZippedAmat(file string, names [2]string) (*amatFiles, error) {
	archive, err := openZip(file)
	if err != nil {
		return nil, err
	}
	defer archive.Close() //nolint:errcheck // only read
	var members [2]string
	for _, member := range archive.File {
		if i := slices.Index(names[:], path.Base(member.Name)); i >= 0 {
			members[i] = path.Clean(member.Name)
		}
	}
	if members == [2]string{} {
		return nil, nil
	}
	if gap := slices.Index(members[:], ""); gap >= 0 {
		return nil, input.Damaged(file, "the archive lacks %s", names[gap])
	}
	return &amatFiles{place: file, zipped: true, names: members}, nil
}

func openZip(file string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(file)
	if err == nil {
		return archive, nil
	}
	if f, err := os.Open(file); err == nil {
		defer f.Close() //nolint:errcheck // only read
		if head, _ := io.ReadAll(io.LimitReader(f, 512)); input.IsWebPage(head) {
			return nil, input.Damaged(file, input.WebPageCause)
		}
	}
	return nil, input.Unreadable(file, err)
}

func missingAmat(root string, v Variant) error {
	archive, _ := amatNames(v)
	return &MissingError{
		Name: "Larochelle's " + archive,
		Remedy: "put http://www.iro.umontreal.ca/~lisa/icml2007data/" + archive + " into " + mnistFolder(root) +
			", or set source to rebuilt",
	}
}

// load reads the given numbers of images from files of the published sizes.
func (f *amatFiles) load(ctx context.Context, images, published Counts) (*Collection, error) {
	first := published.Train + published.Validation
	if images.Train+images.Validation > first || images.Test > published.Test {
		return nil, &input.Error{
			File:   f.place,
			Cause:  fmt.Sprintf("Larochelle's files have only %d images for training and validation, and %d for testing", first, published.Test),
			Remedy: "lower the counts under images, or set source to rebuilt",
		}
	}
	files := os.DirFS(f.place)
	if f.zipped {
		archive, err := openZip(f.place)
		if err != nil {
			return nil, err
		}
		defer archive.Close() //nolint:errcheck // only read
		files = archive
	}
	c := newCollection(images, digitPixels)
	c.Origin, c.Note = Original, "Larochelle's .amat files"
	validation := sequence(validationStart(images, published, first), images.Validation)
	for _, part := range []amatPart{
		{name: f.names[0], total: first, rows: append(sequence(0, images.Train), validation...)},
		{name: f.names[1], total: published.Test, rows: sequence(0, images.Test), firstID: first, firstSample: images.Train + images.Validation},
	} {
		if err := part.read(ctx, files, filepath.Join(f.place, part.name), c); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// amatPart says which rows of one file go where in a collection.
type amatPart struct {
	name        string
	total       int   // images in the file
	rows        []int // ascending
	firstID     int
	firstSample int
}

// read parses only the rows it needs, and stops after the last of them.
func (p amatPart) read(ctx context.Context, files fs.FS, shown string, c *Collection) error {
	file, err := files.Open(p.name)
	if err != nil {
		return input.Unreadable(shown, err)
	}
	defer file.Close() //nolint:errcheck // only read
	r := newAmatReader(shown, file)
	for i, row := range p.rows {
		if err := r.seek(ctx, row, p.total); err != nil {
			return err
		}
		sample := p.firstSample + i
		if c.Classes[sample], err = r.parse(c.Samples.Row(sample)); err != nil {
			return err
		}
		c.IDs[sample] = fmt.Sprintf("amat-%05d", p.firstID+row)
	}
	if r.rows < p.total {
		return nil
	}
	return r.end()
}
