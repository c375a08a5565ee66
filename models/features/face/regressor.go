package face

import (
	"encoding/binary"
	"errors"
	"image"
	"math"
	"slices"
)

// regressor is one of pigo's cascades of trees that move a window onto a point
// (Markuš et al. 2014). pigo evaluates them from starts that it draws from the
// global generator, which would make results differ from run to run.
type regressor struct {
	stages [][]tree
	// shrink scales the window after each stage.
	shrink float32
}

type tree struct {
	tests []pixelTest // a complete binary tree, in breadth-first order
	moves []move
}

// pixelTest compares two pixels, placed in 256ths of the window's size.
type pixelTest struct{ row1, col1, row2, col2 int8 }

type move struct{ row, col float32 }

// guess is a square window around a possible position of the point.
type guess struct{ row, col, size float32 }

var errCascade = errors.New("not a pigo landmark cascade")

func parseRegressor(data []byte) (*regressor, error) {
	const header = 16
	if len(data) < header {
		return nil, errCascade
	}
	word := func(at int) uint32 { return binary.LittleEndian.Uint32(data[at:]) }
	stages, trees, depth := word(0), word(8), word(12)
	if min(stages, trees, depth) < 1 || max(stages, trees) > 1000 || depth > 16 {
		return nil, errCascade
	}
	leaves := 1 << depth
	if len(data) != header+int(stages*trees)*(12*leaves-4) {
		return nil, errCascade
	}
	r := &regressor{stages: make([][]tree, stages), shrink: math.Float32frombits(word(4))}
	at := header
	for s := range r.stages {
		for range trees {
			t := tree{make([]pixelTest, leaves-1), make([]move, leaves)}
			for i := range t.tests {
				t.tests[i] = pixelTest{int8(data[at]), int8(data[at+1]), int8(data[at+2]), int8(data[at+3])}
				at += 4
			}
			for i := range t.moves {
				t.moves[i] = move{math.Float32frombits(word(at)), math.Float32frombits(word(at + 4))}
				at += 8
			}
			r.stages[s] = append(r.stages[s], t)
		}
	}
	return r, nil
}

// starts is how many perturbed windows vote on a point.
const starts = 21

// locate returns the median end of windows that start around centre, within
// pigo's own range of perturbations but on a fixed lattice.
func (r *regressor) locate(img *image.Gray, centre Point, size float64) Point {
	var guesses [starts]guess
	for i := range guesses {
		spread := func(stride int) float64 { return float64(0.15 * ((float64(i*stride%starts)+0.5)/starts - 0.5)) }
		guesses[i] = guess{float32(centre.Y + float64(size*spread(1))), float32(centre.X + float64(size*spread(13))), float32(size * (1 + spread(5)))}
	}
	r.refine(img, &guesses)
	var rows, cols [starts]float32
	for i, g := range guesses {
		rows[i], cols[i] = g.row, g.col
	}
	slices.Sort(rows[:])
	slices.Sort(cols[:])
	// The cascades round down, so they put a pixel's centre at a half.
	return Point{float64(cols[starts/2]) - 0.5, float64(rows[starts/2]) - 0.5}
}

// refine takes all guesses down each tree together, which keeps the tree in
// cache and lets their memory reads overlap.
func (r *regressor) refine(img *image.Gray, guesses *[starts]guess) {
	lastRow, lastCol := img.Rect.Dy()-1, img.Rect.Dx()-1
	type window struct{ row, col, size int }
	pixel := func(w window, row, col int8) int {
		y, x := w.row+(int(row)*w.size)>>8, w.col+(int(col)*w.size)>>8
		if uint(y) > uint(lastRow) || uint(x) > uint(lastCol) {
			y, x = min(max(y, 0), lastRow), min(max(x, 0), lastCol)
		}
		return int(img.Pix[y*img.Stride+x])
	}
	for _, stage := range r.stages {
		var windows [starts]window
		var sums [starts]move
		for i, g := range guesses {
			windows[i] = window{int(g.row), int(g.col), int(math.Round(float64(g.size)))}
		}
		for _, t := range stage {
			var nodes [starts]int
			for nodes[0] < len(t.tests) {
				for i, node := range nodes {
					test := t.tests[node]
					brighter := (pixel(windows[i], test.row2, test.col2) - pixel(windows[i], test.row1, test.col1)) >> 8 & 1
					nodes[i] = 2*node + 1 + brighter
				}
			}
			for i, node := range nodes {
				m := t.moves[node-len(t.tests)]
				sums[i] = move{sums[i].row + m.row, sums[i].col + m.col}
			}
		}
		for i, g := range guesses {
			guesses[i] = guess{g.row + float32(sums[i].row*g.size), g.col + float32(sums[i].col*g.size), g.size * r.shrink}
		}
	}
}
