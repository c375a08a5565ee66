package features_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

func fitOn(tb testing.TB, x models.Matrix, train []int, dims int) *features.PCA {
	tb.Helper()
	p, err := features.FitPCAOn(tb.Context(), x, train, features.PCAOptions{Dims: dims}, seeded())
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestKrylovPCAKeepsTheVarianceOfAnExactOne(t *testing.T) {
	const dims = 140
	x := powerLaw(800, 600, 1000) // far from the origin, and wider than the space that is searched
	train := seeded().Perm(x.Rows)[:700]
	p := fitOn(t, x, train, dims)
	var full, kept mat.SymDense
	stat.CovarianceMatrix(&full, inFloat64(pick(x, train)), nil)
	stat.CovarianceMatrix(&kept, inFloat64(features.Chain{p}.Apply(pick(x, train))), nil)
	for i := range dims {
		if math.Abs(kept.At(i, i)/p.Variances[i]-1) > 1e-3 {
			t.Fatalf("component %d has the variance %v, and is said to have %v", i, kept.At(i, i), p.Variances[i])
		}
	}
	checkNearlyExact(t, &full, &kept, dims, 1e-3)
}

func TestKrylovPCAIgnoresOtherSamplesAndThreads(t *testing.T) {
	x := powerLaw(600, 520, 0)
	train := seeded().Perm(x.Rows)
	want := fitOn(t, x, train[:500], 10)
	for _, i := range train[500:] {
		x.Row(i)[0] = float32(math.NaN())
	}
	defer dense.Lend(2)()
	if got := fitOn(t, x, train[:500], 10); !reflect.DeepEqual(got, want) {
		t.Error("the PCA has changed")
	}
	_, err := features.FitPCAOn(t.Context(), x, train, features.PCAOptions{Dims: 10}, seeded())
	checkError(t, err, "NaN")
}

// All variances of one-hot samples are equal, so one block of directions leads to no others.
func TestKrylovPCAGoesOnWhereVariancesRepeatAndStopsAtTheRank(t *testing.T) {
	x, all := models.NewMatrix(90, 200), seeded().Perm(90)
	for i := range x.Rows {
		x.Row(i)[i] = 1
	}
	for dims, want := range map[int]int{80: 80, 150: 89} {
		if got := fitOn(t, x, all, dims).Components.Rows; got != want {
			t.Errorf("asked for %d components, and got %d, not %d", dims, got, want)
		}
	}
}

func BenchmarkFitPCAOn(b *testing.B) {
	x := powerLaw(32000, 9000, 0)
	for _, n := range []int{4000, 8000, 16000, 32000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				fitOn(b, x, seeded().Perm(n), 400)
			}
		})
	}
}

func TestKrylovPCAIsExactOnFewSamplesOrInputs(t *testing.T) {
	for _, size := range [][3]int{{7, 416, 6}, {300, 20, 20}, {200, 300, 5}, {100, 500, 70}} {
		x := models.NewMatrix(size[0], size[1])
		dense.Mul(x, powerLaw(size[0], size[2], 3), gaussian(size[2], size[1], seeded()))
		got, want := fitOn(t, x, seeded().Perm(x.Rows), 4), fitPCA(t, x, 4, 0)
		for i, v := range want.Components.Data {
			if !(math.Abs(float64(got.Components.Data[i]-v)) < 1e-3) {
				t.Fatalf("%v: element %d of the axes is %v, want %v", size, i, got.Components.Data[i], v)
			}
		}
	}
}
