package result

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// File is something that a job leaves for the figures.
type File struct {
	Name    string
	Content []byte
}

// ErrLeftOut means that a job made a file which the folder no longer holds. It
// is also an fs.ErrNotExist.
var ErrLeftOut = fmt.Errorf("left out of the folder: %w", fs.ErrNotExist)

// File returns the content of a job's file. The error is an fs.ErrNotExist if
// it is absent, and an ErrLeftOut too if the manifest lists it.
func (f *Folder) File(dataset, method string, run int, name string) ([]byte, error) {
	wanted := Job{Dataset: dataset, Method: method, Run: run}
	j, _ := wanted.among(f.Jobs)
	if !slices.Contains(j.fileNames(), name) {
		return nil, fmt.Errorf("%s: %w", filepath.Join(f.dir, wanted.filePath(name)), fs.ErrNotExist)
	}
	return f.readListed(j.filePath(name))
}

func (f *Folder) readListed(path string) ([]byte, error) {
	path = filepath.Join(f.dir, path)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, ErrLeftOut)
	}
	return content, err
}

// decodeFile reads a job's file, and names it if it is damaged.
func decodeFile[T any](f *Folder, dataset, method string, run int, name string, decode func([]byte) (T, error)) (value T, err error) {
	content, err := f.File(dataset, method, run, name)
	if err != nil {
		return value, err
	}
	if value, err = decode(content); err != nil {
		path := Job{Dataset: dataset, Method: method, Run: run}.filePath(name)
		return value, fmt.Errorf("%s: %w; %s", filepath.Join(f.dir, path), err, restoreAdvice)
	}
	return value, nil
}

func (j Job) fileNames() []string {
	if j.Failure != "" {
		return nil
	}
	var names []string
	for _, file := range j.Files {
		names = append(names, file.Name)
	}
	return names
}

func areFileNames(names []string) bool {
	for i, name := range names {
		if !isFileName(name) || slices.Contains(names[:i], name) {
			return false
		}
	}
	return true
}

const (
	boundsName   = "bounds.csv"
	boundsHeader = "image,round,bound"
)

// BoundsFile stores, for each test image, the bound after each round of EM.
func BoundsFile(bounds [][]float64) File {
	out := []byte(boundsHeader + "\n")
	for i, rounds := range bounds {
		for round, bound := range rounds {
			out = fmt.Appendf(out, "%d,%d,%s\n", i+1, round, number(bound, -1))
		}
	}
	return File{boundsName, out}
}

// Bounds reads what BoundsFile stored, without the images that have no bound.
// Its errors are those of File.
func (f *Folder) Bounds(dataset, method string, run int) ([][]float64, error) {
	return decodeFile(f, dataset, method, run, boundsName, decodeBounds)
}

func decodeBounds(content []byte) (bounds [][]float64, err error) {
	var image string
	err = eachRecord(boundsName, content, boundsHeader, func(r []string) error {
		if len(bounds) == 0 || r[0] != image {
			bounds, image = append(bounds, nil), r[0]
		}
		last := &bounds[len(bounds)-1]
		if want := strconv.Itoa(len(*last)); r[1] != want {
			return fmt.Errorf("round %q where %s is due", r[1], want)
		}
		bound, err := parseFinite("bound", r[2])
		*last = append(*last, bound)
		return err
	})
	return bounds, err
}

// Arrays are stored in version 1.0 of NumPy's format, as float32 in row-major order.
const npySuffix = ".npy"

// The names of a segmentation job's tiles.
const (
	Patterns = "patterns"
	Samples  = "samples"
)

// Tiles are small pictures of one size, one in each row of the matrix.
type Tiles struct {
	Width, Height int
	models.Matrix
}

// TilesFile stores the rows of tiles as name.npy, of shape (rows, height, width).
func TilesFile(name string, width, height int, tiles models.Matrix) File {
	if tiles.Cols != width*height {
		panic("result: the tiles do not have width × height values")
	}
	return File{name + npySuffix, input.EncodeNPY(tiles.Data, tiles.Rows, height, width)}
}

// Tiles reads what TilesFile stored under name. Its errors are those of File.
func (f *Folder) Tiles(dataset, method string, run int, name string) (Tiles, error) {
	return decodeFile(f, dataset, method, run, name+npySuffix, func(content []byte) (Tiles, error) {
		values, shape, err := input.DecodeNPY[float32](content, 3)
		if err != nil {
			return Tiles{}, err
		}
		return Tiles{shape[2], shape[1], models.Matrix{Rows: shape[0], Cols: shape[1] * shape[2], Data: values}}, nil
	})
}

// The names of a segmentation job's pictures. Each is a strip: one tile for each
// test image, from top to bottom in the order of the scores file.
const (
	PredictedMasks = "predicted.png"
	TrueMasks      = "truth.png"
	photosName     = "photos.png"
)

const imageScoresHeader = "split,image,iou"

const (
	// A text chunk straight after the PNG's header gives the number of tiles.
	pngHeaderEnd = 33
	tilesChunk   = "tEXtTiles\x00%d"
	maxPixels    = 1 << 28
	voidGrey     = 128
)

// MasksFile stores masks of one size: the foreground white, the background
// black and void grey.
func MasksFile(name string, masks []models.Mask) File {
	strip := image.NewGray(image.Rect(0, 0, masks[0].Width, masks[0].Height*len(masks)))
	grey := [256]uint8{models.Foreground: 255, models.Void: voidGrey}
	for i, m := range masks {
		for k, label := range m.Labels {
			strip.Pix[i*len(m.Labels)+k] = grey[label]
		}
	}
	return File{name, encodeStrip(strip, len(masks))}
}

// PhotosFile stores images of one size, with 8 bits for each channel.
func PhotosFile(images []models.Image) File {
	strip := image.NewRGBA(image.Rect(0, 0, images[0].Width, images[0].Height*len(images)))
	level := func(v float32) uint8 { return uint8(float32(255*min(max(v, 0), 1)) + 0.5) }
	strip.Pix = strip.Pix[:0]
	for _, photo := range images {
		for rgb := range slices.Chunk(photo.RGB, 3) {
			strip.Pix = append(strip.Pix, level(rgb[0]), level(rgb[1]), level(rgb[2]), 255)
		}
	}
	return File{photosName, encodeStrip(strip, len(images))}
}

// TestImages returns the names of a segmentation job's test images, in the
// order of its strips. Its errors are those of File.
func (f *Folder) TestImages(dataset, method string, run int) (names []string, err error) {
	path := Job{Dataset: dataset, Method: method, Run: run}.scoresPath()
	scores, err := f.readListed(path)
	if err != nil {
		return nil, err
	}
	err = eachRecord(filepath.Join(f.dir, path), scores, imageScoresHeader, func(r []string) error {
		if r[0] == "test" {
			names = append(names, r[1])
		}
		return nil
	})
	return names, err
}

// Masks reads what MasksFile stored under name. Its errors are those of File.
func (f *Folder) Masks(dataset, method string, run int, name string) ([]models.Mask, error) {
	return decodeFile(f, dataset, method, run, name, decodeMasks)
}

// Photos reads what PhotosFile stored. Its errors are those of File.
func (f *Folder) Photos(dataset, method string, run int) ([]image.Image, error) {
	return decodeFile(f, dataset, method, run, photosName, decodeStrip)
}

func decodeMasks(content []byte) ([]models.Mask, error) {
	tiles, err := decodeStrip(content)
	if err != nil {
		return nil, err
	}
	masks := make([]models.Mask, len(tiles))
	for i, tile := range tiles {
		size := tile.Bounds().Size()
		masks[i] = models.Mask{Width: size.X, Height: size.Y, Labels: make([]uint8, size.X*size.Y)}
		for k := range masks[i].Labels {
			switch tile.At(k%size.X, i*size.Y+k/size.X) {
			case color.Gray{}:
			case color.Gray{Y: 255}:
				masks[i].Labels[k] = models.Foreground
			case color.Gray{Y: voidGrey}:
				masks[i].Labels[k] = models.Void
			default:
				return nil, fmt.Errorf("mask %d has a colour that is no label", i+1)
			}
		}
	}
	return masks, nil
}

func encodeStrip(strip image.Image, tiles int) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, strip); err != nil {
		panic("result: " + err.Error()) // only a picture with no pixels fails
	}
	text := fmt.Appendf(nil, tilesChunk, tiles)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text)-len("tEXt"))), text...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(text))
	return slices.Insert(out.Bytes(), pngHeaderEnd, chunk...)
}

func decodeStrip(content []byte) ([]image.Image, error) {
	size, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	count := tileCount(content[pngHeaderEnd:])
	if count < 1 || size.Height%count != 0 || size.Width > maxPixels/size.Height {
		return nil, errors.New("not a strip of tiles")
	}
	decoded, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	strip, ok := decoded.(interface {
		SubImage(image.Rectangle) image.Image
	})
	if !ok {
		return nil, errors.New("not a strip of tiles")
	}
	tiles, height := make([]image.Image, count), size.Height/count
	for i := range tiles {
		tiles[i] = strip.SubImage(image.Rect(0, i*height, size.Width, (i+1)*height))
	}
	return tiles, nil
}

// tileCount reads the first of the chunks, and is 0 if that is not ours.
func tileCount(chunks []byte) (count int) {
	if len(chunks) < 8 || uint64(binary.BigEndian.Uint32(chunks)) > uint64(len(chunks)-8) {
		return 0
	}
	if _, err := fmt.Sscanf(string(chunks[4:8+binary.BigEndian.Uint32(chunks)]), tilesChunk, &count); err != nil {
		return 0
	}
	return count
}
