package dataset

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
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

// load reads the given numbers of images from files of the published sizes.
func (f *amatFiles) load(ctx context.Context, images, published Counts) (*Collection, error) {
	first := published.Train + published.Validation
	if images.Train+images.Validation > first || images.Test > published.Test {
		return nil, fault(f.place, "lower the counts under images, or set source to rebuilt",
			"Larochelle's files have only %d images for training and validation, and %d for testing", first, published.Test)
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
	c.Origin, c.Note = result.Original, "Larochelle's .amat files"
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

const (
	maxAmatLine = 1 << 20
	// pixelSlack admits the overshoot of an interpolation, but not pixels on
	// another scale.
	pixelSlack = 0.1
)

// amatReader reads Larochelle's text format: one image to a line, as pixels in
// [0, 1] followed by the digit.
type amatReader struct {
	file  string
	lines *bufio.Scanner
	line  int // lines passed, blank ones included
	rows  int // images passed
	text  []byte
}

func newAmatReader(file string, r io.Reader) *amatReader {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<16), maxAmatLine)
	lines.Split(scanLines)
	return &amatReader{file: file, lines: lines}
}

// scanLines splits at LF, CRLF or CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr < end-1 {
		return cr + 1, data[:cr], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// next moves to the next image without parsing it, and tells if there is one.
func (a *amatReader) next() (bool, error) {
	for a.lines.Scan() && a.lines.Err() == nil {
		a.line++
		a.text = a.lines.Bytes()
		if a.line == 1 {
			a.text = bytes.TrimPrefix(a.text, []byte(input.ByteOrderMark))
		}
		if a.text = bytes.TrimSpace(a.text); len(a.text) == 0 {
			continue
		}
		if a.rows == 0 && input.IsWebPage(a.text) {
			return false, a.fault(input.WebPageCause)
		}
		a.rows++
		return true, nil
	}
	switch err := a.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		a.line++
		return false, a.fault("the line is over the limit of 1 MiB")
	case err != nil:
		return false, input.Unreadable(a.file, err)
	}
	return false, nil
}

// seek moves forward to image number row, counted from 0, of the total that
// the file should hold.
func (a *amatReader) seek(ctx context.Context, row, total int) error {
	for a.rows <= row {
		more, err := a.next()
		if err != nil {
			return err
		}
		if !more {
			return input.Damaged(a.file, "the file is truncated: it holds %d images of %d", a.rows, total)
		}
	}
	return ctx.Err()
}

// end checks that no image follows. It also makes a zip archive check its sum.
func (a *amatReader) end() error {
	more, err := a.next()
	if more {
		return a.fault("the file should end after %d images", a.rows-1)
	}
	return err
}

// parse stores the current image in pixels and returns its digit.
func (a *amatReader) parse(pixels []float32) (int, error) {
	var label float64
	column := 0
	for field := range bytes.FieldsSeq(a.text) {
		column++
		v, err := strconv.ParseFloat(string(field), 32)
		switch {
		case err != nil || math.IsNaN(v):
			return 0, a.fault("column %d holds %.20q, which is not a number", column, field)
		case column > len(pixels):
			label = v
		case v < -pixelSlack || v > 1+pixelSlack:
			return 0, a.fault("column %d holds %.20s, but pixels lie between 0 and 1", column, field)
		default:
			pixels[column-1] = float32(v)
		}
	}
	if column != len(pixels)+1 {
		return 0, a.fault("the row has %d numbers, not %d pixels and a label", column, len(pixels))
	}
	if label < 0 || label >= digitClasses || label != math.Trunc(label) {
		return 0, a.fault("the label in column %d is %g, not a digit from 0 to 9", column, float32(label))
	}
	return int(label), nil
}

func (a *amatReader) fault(format string, args ...any) error {
	return input.DamagedAt(a.file, a.line, format, args...)
}
