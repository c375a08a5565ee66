package unet

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// maps holds the channels of a batch of images, pixel by pixel. A pixel of zeros
// follows each row, a row of zeros follows each image, and there is a margin at
// both ends. So a neighbour is a fixed distance away, even outside the image.
type maps struct {
	images, width, height, channels int
	data                            []float32
}

func newMaps(images, width, height, channels int) maps {
	m := maps{images: images, width: width, height: height, channels: channels}
	m.data = make([]float32, (m.cells()+2*m.margin())*channels)
	return m
}

func (m maps) like() maps { return newMaps(m.images, m.width, m.height, m.channels) }

// cells counts the pixels and the zeros between them.
func (m maps) cells() int { return m.images * (m.height + 1) * (m.width + 1) }

func (m maps) margin() int { return m.width + 2 }

// from returns all that follows the start of a cell.
func (m maps) from(image, x, y int) []float32 {
	return m.data[(m.margin()+(image*(m.height+1)+y)*(m.width+1)+x)*m.channels:]
}

// rows counts the rows of all the images, and row returns one of them.
func (m maps) rows() int { return m.images * m.height }

func (m maps) row(r int) []float32 { return m.from(r/m.height, 0, r%m.height)[:m.width*m.channels] }

// matrix has a row for each cell.
func (m maps) matrix() models.Matrix {
	return models.Matrix{Rows: m.cells(), Cols: m.channels, Data: m.from(0, 0, 0)[:m.cells()*m.channels]}
}

// windows has, for each cell, row y of the square of the given side around it.
func (m maps) windows(side, y int) dense.Windows {
	return dense.Windows{Rows: m.cells(), Cols: side * m.channels, Step: m.channels, Data: m.from(0, -side/2, y-side/2)}
}

// convolve sets m to the product of each square of in with the weights.
func (m maps) convolve(in maps, side int, weights models.Matrix) {
	each := side * in.channels
	for y := range side {
		dense.GemmWindows(dense.N, 1, in.windows(side, y), weights.Slice(y*each, (y+1)*each), float32(min(y, 1)), m.matrix())
	}
	for image := range m.images {
		for y := range m.height {
			clear(m.from(image, m.width, y)[:m.channels])
		}
		clear(m.from(image, 0, m.height)[:(m.width+1)*m.channels])
	}
}

// pool sets each pixel of m to the sum of the 2×2 that it covers in fine.
func (m maps) pool(fine maps) {
	c := m.channels
	for r := range m.rows() {
		image, y := r/m.height, r%m.height
		row, upper, lower := m.row(r), fine.from(image, 0, 2*y), fine.from(image, 0, 2*y+1)
		for at := 0; at < len(row); at += c {
			sum := row[at:][:c]
			dense.Add(sum, upper[2*at:][:c], upper[2*at+c:][:c])
			dense.Add(sum, sum, lower[2*at:][:c])
			dense.Add(sum, sum, lower[2*at+c:][:c])
		}
	}
}

// merge sets each pixel of m to that of fine, plus the one that covers it in
// coarse. That is the transpose of pool, so each is the other's gradient.
func (m maps) merge(fine, coarse maps) {
	c := m.channels
	for r := range m.rows() {
		row, own, cover := m.row(r), fine.row(r), coarse.from(r/m.height, 0, r%m.height/2)
		for x := range m.width {
			dense.Add(row[x*c:][:c], own[x*c:][:c], cover[x/2*c:][:c])
		}
	}
}
