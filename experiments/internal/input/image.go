package input

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	maxPixels     = 100_000_000
	maxImageBytes = 1 << 30
)

// ReadColour returns red, green and blue. Transparent parts are black.
func ReadColour(path string) (*Raster, error) { return readImage(path, (*picture).colour) }

// ReadGrey returns the luma of ITU-R 601, which a JPEG file holds as it is.
func ReadGrey(path string) (*Raster, error) { return readImage(path, (*picture).grey) }

// ReadSameGrey is ReadGrey for a file that had this SHA-256 earlier, and fails
// if it has another now.
func ReadSameGrey(path string, sum [sha256.Size]byte) (*Raster, error) {
	data, err := readImageFile(path)
	if err != nil {
		return nil, unreadableImage(path, err)
	}
	if sha256.Sum256(data) != sum {
		return nil, &Error{File: path, Cause: "the file changed during the run", Remedy: "run the experiment again"}
	}
	return convertImage(path, data, (*picture).grey)
}

// ReadLabels returns the values of a mask: indices if the file has a palette,
// and otherwise grey levels. JPEG cannot hold labels, so its levels are rounded
// to 0 and 255.
func ReadLabels(path string) (*Raster, error) { return readImage(path, (*picture).labels) }

// ReadColours returns for each pixel the place, from 1, of its colour among
// colours, or 0 if it has none of them.
func ReadColours(path string, colours []Colour) (*Raster, error) {
	return readImage(path, func(p *picture) (*Raster, *Error) { return p.places(colours) })
}

// ReadSilhouette returns 1 for the object and 0 for the rest, from a mask that
// shows one object on black, perhaps with soft edges. It refuses a mask
// with several labels, since any choice among them would be a guess.
func ReadSilhouette(path string) (*Raster, error) { return readImage(path, (*picture).silhouette) }

func readImage(path string, convert func(*picture) (*Raster, *Error)) (*Raster, error) {
	data, err := readImageFile(path)
	if err != nil {
		return nil, unreadableImage(path, err)
	}
	return convertImage(path, data, convert)
}

func convertImage(path string, data []byte, convert func(*picture) (*Raster, *Error)) (*Raster, error) {
	r, fault := parseImage(data, convert)
	if fault != nil {
		fault.File = path
		return nil, fault
	}
	return r, nil
}

func parseImage(data []byte, convert func(*picture) (*Raster, *Error)) (*Raster, *Error) {
	p, fault := decodeImage(data)
	if fault != nil {
		return nil, fault
	}
	r, fault := convert(p)
	if fault != nil {
		return nil, fault
	}
	return r.upright(p.orientation), nil
}

func readImageFile(path string) ([]byte, error) {
	// Asked before opening, which would wait for ever on a named pipe.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a file")
	case info.Size() > maxImageBytes:
		return nil, fmt.Errorf("the file has %d MiB, and the limit is %d", info.Size()>>20, maxImageBytes>>20)
	}
	return os.ReadFile(path)
}

func unreadableImage(path string, err error) *Error {
	if refused, ok := errors.AsType[*fs.PathError](err); ok {
		err = refused.Err
	}
	return &Error{File: path, Cause: err.Error(), Remedy: "check the path, and that it can be read"}
}

func damagedImage(format string, err error) *Error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{Cause: "the " + format + " image is truncated: the file is cut short", Remedy: "copy or download it again"}
	}
	return &Error{
		Cause:  fmt.Sprintf("the %s image is damaged, or of a kind that cannot be read (%v)", format, err),
		Remedy: "copy it again, or save it as PNG",
	}
}

// ListImages returns the names of the images in dir, sorted. It goes by extension,
// and leaves out folders and hidden files such as macOS's "._photo.jpg".
func ListImages(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, unreadableImage(dir, err)
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && isImageName(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func isImageName(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm", ".pnm":
		return true
	case ".heic", ".heif", ".avif", ".jxl", ".jp2", ".pbm":
		// These cannot be read, and an error is better than a smaller data set.
		return true
	}
	return false
}
