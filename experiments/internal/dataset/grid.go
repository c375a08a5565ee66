package dataset

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// grid is a file's samples at the file's own precision.
type grid struct {
	rows, cols int
	at         func(row, col int) float64
}

// Rebase maps the value x of one input to (x − Origin) / Unit.
type Rebase struct {
	Input  int     `json:"input"`
	Origin float64 `json:"origin"`
	Unit   float64 `json:"unit"`
}

// rebases brings to the range from 0 to 1 each column that float32 would
// flatten, such as timestamps of one day, or could not hold at all.
func (g grid) rebases() []Rebase {
	const leastRange, smallest, largest = 0x1p-14, 1e-30, 1e30
	low, high := make([]float64, g.cols), make([]float64, g.cols)
	for j := range g.cols {
		low[j], high[j] = g.at(0, j), g.at(0, j)
	}
	for i := range g.rows {
		for j := range g.cols {
			v := g.at(i, j)
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	var all []Rebase
	for j := range g.cols {
		span, size := high[j]-low[j], max(-low[j], high[j])
		if span > 0 && !math.IsInf(span, 0) && (span < leastRange*size || size < smallest || size > largest) {
			all = append(all, Rebase{Input: j, Origin: low[j], Unit: span})
		}
	}
	return all
}

// narrow returns the samples as the models take them.
func (g grid) narrow(path string, rebased []Rebase) (models.Matrix, error) {
	maps := make([]Rebase, g.cols)
	for _, r := range rebased {
		if r.Input >= 0 && r.Input < g.cols {
			maps[r.Input] = r
		}
	}
	m := models.NewMatrix(g.rows, g.cols)
	for i := range g.rows {
		row := m.Row(i)
		for j, r := range maps {
			v := g.at(i, j)
			if r.Unit != 0 {
				v = (v - r.Origin) / r.Unit
			}
			if !(math.Abs(v) <= math.MaxFloat32) {
				return models.Matrix{}, &input.Error{
					File: path, Cause: fmt.Sprintf("sample %d, value %d (counted from 0) is %v", i, j, g.at(i, j)),
					Remedy: "every value must be a number within ±3e38: fill it in, or remove the sample",
				}
			}
			row[j] = float32(v)
		}
	}
	return m, nil
}
