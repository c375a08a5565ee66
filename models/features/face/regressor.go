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

// pixelTest compares two pixels. In lanes of 16 bits, from the lowest, it has the column and row
// of the first and then of the second, in 256ths of the window's size from its corner.
type pixelTest uint64

func lanes(col1, row1, col2, row2 int) uint64 {
	return uint64(col1) + uint64(row1)<<16 + uint64(col2)<<32 + uint64(row2)<<48
}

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
				t.tests[i] = pixelTest(lanes(int(data[at+1]^128), int(data[at]^128), int(data[at+3]^128), int(data[at+2]^128)))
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
	for _, stage := range r.stages {
		var windows [starts]window
		var slow []int
		for i, g := range guesses {
			if windows[i] = newWindow(g, img); !windows[i].quick {
				slow = append(slow, i)
			}
		}
		var sums [starts]move
		for _, t := range stage {
			var nodes [starts]int
			if len(slow) < starts {
				t.descendQuickly(&nodes, &windows, (*[quickSide * quickSide]uint8)(img.Pix))
			}
			for _, i := range slow {
				nodes[i] = t.descend(&windows[i], img)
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

// quickSide is the side of a picture in which a column and a row are a byte each.
const quickSide = 256

// window is a guess in whole pixels.
type window struct {
	// left and top are its corner in the picture's Pix, in 256ths of a pixel.
	left, top, size int
	// quick tells that it lies within a picture of quickSide. corner then has left and top as a pixelTest's lanes.
	quick  bool
	corner uint64
}

func newWindow(g guess, img *image.Gray) window {
	size := int(math.Round(float64(g.size)))
	left, top := (int(g.col)-img.Rect.Min.X)<<8-size<<7, (int(g.row)-img.Rect.Min.Y)<<8-size<<7
	fits := min(left, top, size) >= 0 && size < quickSide && max(left, top) < quickSide<<8-255*size
	return window{left, top, size, fits && img.Rect.Size() == image.Pt(quickSide, quickSide) && img.Stride == quickSide, lanes(left, top, left, top)}
}

// descend returns the node at which a window leaves the tree. Beyond its edges, img repeats them.
func (t tree) descend(w *window, img *image.Gray) (node int) {
	pixel := func(place pixelTest) uint8 {
		x, y := (w.left+int(uint16(place))*w.size)>>8, (w.top+int(uint16(place>>16))*w.size)>>8
		return img.Pix[min(max(y, 0), img.Rect.Dy()-1)*img.Stride+min(max(x, 0), img.Rect.Dx()-1)]
	}
	for node < len(t.tests) {
		node = 2*node + 1 + bit(pixel(t.tests[node]) > pixel(t.tests[node]>>32))
	}
	return node
}

// descendQuickly is descend for quick windows. One product places both pixels of a test.
func (t tree) descendQuickly(nodes *[starts]int, windows *[starts]window, pixels *[quickSide * quickSide]uint8) {
	for tests := t.tests; nodes[0] < len(tests); {
		for i, node := range nodes {
			w := &windows[i]
			at := (uint64(tests[node])*uint64(w.size) + w.corner) >> 8 & 0x00ff00ff00ff00ff
			at |= at >> 8
			nodes[i] = 2*node + 1 + bit(pixels[uint16(at)] > pixels[uint16(at>>32)])
		}
	}
}
