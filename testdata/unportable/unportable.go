// Package unportable rounds in another way on some machines, once in each function.
package unportable

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"
)

func Fused(x, y, z float32) float32 { return x*y - z }

func FusedLater(x, y, z float64) float64 {
	product := x * y
	return product + z
}

func Exp(x float64) float64         { return math.Exp(x) }
func Angle(x, y float64) float64    { return math.Atan2(y, x) }
func Normal(rng *rand.Rand) float64 { return rng.NormFloat64() }
func Mean(x []float64) float64      { return stat.Mean(x, nil) }
