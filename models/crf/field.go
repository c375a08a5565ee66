// Package crf is the pairwise conditional random field that labels each pixel
// of an image as foreground or background.
package crf

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/mincut"
)

// Field is the CRF of one image, on its 4-connected grid:
//
//	−E(y) = Σ_i Unary[i]·y_i − Σ_edges weight·[y_i ≠ y_j]
//
// Each slice has one element per pixel, row by row. Right and Down weigh the
// edges to the next pixel in the row and in the column, so the last column of
// Right and the last row of Down are unused. No weight may be negative.
type Field struct {
	Width, Height      int
	Unary, Right, Down []float32
}

// Check reports why f is not a valid field.
func (f Field) Check() error {
	n := f.Width * f.Height
	if f.Width < 1 || f.Height < 1 || len(f.Unary) != n || len(f.Right) != n || len(f.Down) != n {
		return fmt.Errorf("a %d×%d field has %d unary terms and %d and %d weights: give one of each per pixel",
			f.Width, f.Height, len(f.Unary), len(f.Right), len(f.Down))
	}
	const most = math.MaxFloat32
	for i, u := range f.Unary {
		r, d := f.Right[i], f.Down[i]
		if valid := u >= -most && u <= most && r >= 0 && r <= most && d >= 0 && d <= most; !valid {
			return fmt.Errorf("pixel %d has the unary term %v and the weights %v and %v: all must be finite, and no weight negative", i, u, r, d)
		}
	}
	return nil
}

// Score returns −E(y), for labels that are 0 or 1.
func (f Field) Score(y []uint8) float64 {
	if len(y) != f.Width*f.Height {
		panic(fmt.Sprintf("crf: %d labels for a %d×%d field", len(y), f.Width, f.Height))
	}
	total := 0.0
	for start := 0; start < len(y); start += f.Width {
		end := start + f.Width
		for i := start; i < end; i++ {
			if y[i] != 0 {
				total += float64(f.Unary[i])
			}
			if i+1 < end && y[i] != y[i+1] {
				total -= float64(f.Right[i])
			}
			if end < len(y) && y[i] != y[i+f.Width] {
				total -= float64(f.Down[i])
			}
		}
	}
	return total
}

// MAP returns the labels with the highest Score, found exactly by a minimum
// cut. Ties go to the background. It panics if f fails Check.
func (f Field) MAP() []uint8 {
	if err := f.Check(); err != nil {
		panic("crf: " + err.Error())
	}
	y := make([]uint8, len(f.Unary))
	grid := mincut.New(f.Width, f.Height, f.Right, f.Down)
	grid.Cut(y, f.Unary)
	grid.Release()
	return y
}

// Scaled returns a copy of f with its unary terms and its weights multiplied
// by the given factors.
func (f Field) Scaled(unary, pairwise float64) Field {
	times := func(factor float64, x []float32) []float32 {
		product := make([]float32, len(x))
		dense.Scale(product, float32(factor), x)
		return product
	}
	return Field{f.Width, f.Height, times(unary, f.Unary), times(pairwise, f.Right), times(pairwise, f.Down)}
}
