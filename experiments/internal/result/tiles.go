package result

import (
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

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
