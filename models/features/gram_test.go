package features_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

// powerLaw returns samples whose input j has the given mean and variance 1/(j+1).
func powerLaw(n, cols int, mean float32) models.Matrix {
	x := gaussian(n, cols, seeded())
	for i := range x.Data {
		x.Data[i] = mean + x.Data[i]/float32(math.Sqrt(float64(i%cols+1)))
	}
	return x
}

func pick(x models.Matrix, index []int) models.Matrix {
	out := models.NewMatrix(len(index), x.Cols)
	for i, row := range index {
		copy(out.Row(i), x.Row(row))
	}
	return out
}

func inFloat64(x models.Matrix) *mat.Dense {
	out := mat.NewDense(x.Rows, x.Cols, nil)
	out.Apply(func(i, j int, _ float64) float64 { return float64(x.At(i, j)) }, out)
	return out
}

func newGram(tb testing.TB, x models.Matrix, workers int) features.Gram {
	tb.Helper()
	g, err := features.NewGram(tb.Context(), x, workers)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func gramScores(tb testing.TB, g features.Gram, train []int, o features.PCAOptions) models.Matrix {
	tb.Helper()
	scores, err := g.Scores(tb.Context(), train, o, seeded())
	if err != nil {
		tb.Fatal(err)
	}
	return scores
}

func TestGramIsTheSameForAnyWorkers(t *testing.T) {
	x := powerLaw(500, 700, 3)
	want := newGram(t, x, 1).Products.Data
	for _, workers := range []int{0, 2, 7} {
		if !slices.Equal(newGram(t, x, workers).Products.Data, want) {
			t.Errorf("%d workers give other products than 1", workers)
		}
	}
}

func TestGramScoresAreThoseOfFitPCA(t *testing.T) {
	for _, c := range []struct {
		name              string
		x                 models.Matrix
		train, dims, want int
		whiten            float64
	}{
		// Raw products would be near 1e9, where float32 counts in steps of 64.
		{"distant mean", powerLaw(450, 1100, 1000), 300, 10, 10, 0},
		{"whitened", powerLaw(450, 600, 1), 400, 10, 10, 0.5},
		{"few samples", powerLaw(30, 200, 1), 12, 400, 11, 0.5},
		{"few inputs", powerLaw(200, 6, 1), 150, 20, 6, 0.5},
	} {
		t.Run(c.name, func(t *testing.T) {
			train := seeded().Perm(c.x.Rows)[:c.train]
			got := gramScores(t, newGram(t, c.x, 2), train, features.PCAOptions{Dims: c.dims, Whiten: c.whiten})
			want := features.Chain{fitPCA(t, pick(c.x, train), c.dims, c.whiten)}.Apply(c.x)
			if got.Cols != c.want || want.Cols != c.want {
				t.Fatalf("got %d components, and FitPCA %d; want %d", got.Cols, want.Cols, c.want)
			}
			for j := range got.Cols {
				if mat.Dot(inFloat64(got).ColView(j), inFloat64(want).ColView(j)) < 0 {
					for i := range got.Rows {
						got.Row(i)[j] *= -1
					}
				}
			}
			checkClose(t, got.Data, want.Data, 2e-3)
		})
	}
}

func TestGramScoresIgnoreTheOtherSamples(t *testing.T) {
	x, train, o := powerLaw(120, 300, 5), seeded().Perm(80), features.PCAOptions{Dims: 8}
	want := gramScores(t, newGram(t, x, 1), train, o)
	for i := 100; i < x.Rows; i++ {
		x.Row(i)[7] += 10
	}
	got := gramScores(t, newGram(t, x, 1), train, o)
	checkClose(t, got.Slice(0, 100).Data, want.Slice(0, 100).Data, 1e-3)
}

func TestGramScoresOfManySamplesKeepTheVariance(t *testing.T) {
	const dims = 60
	x := powerLaw(2200, 300, 5)
	train := seeded().Perm(x.Rows)[:2100]
	scores := gramScores(t, newGram(t, x, 2), train, features.PCAOptions{Dims: dims})
	var full, kept mat.SymDense
	stat.CovarianceMatrix(&full, inFloat64(pick(x, train)), nil)
	stat.CovarianceMatrix(&kept, inFloat64(pick(scores, train)), nil)
	checkNearlyExact(t, &full, &kept, dims, 1e-4)
}

// checkNearlyExact holds the covariance of some components against that of all inputs.
func checkNearlyExact(t *testing.T, full, kept *mat.SymDense, dims int, correlation float64) {
	t.Helper()
	var eig mat.EigenSym
	if !eig.Factorize(full, false) {
		t.Fatal("no eigendecomposition")
	}
	var best float64
	for i, v := range eig.Values(nil)[full.SymmetricDim()-dims:] {
		best += v
		for j := range i {
			if c := kept.At(i, j) / math.Sqrt(kept.At(i, i)*kept.At(j, j)); math.Abs(c) > correlation {
				t.Fatalf("components %d and %d have correlation %v", i, j, c)
			}
		}
	}
	if share := kept.Trace() / best; share < 0.998 || share > 1.00001 {
		t.Errorf("kept %v of the variance of an exact PCA", share)
	}
}

func TestGramErrors(t *testing.T) {
	g, o := newGram(t, rows(1, 1, 1, 1, 5), 1), features.PCAOptions{Dims: 1}
	for want, train := range map[string][]int{"at least 2": {0}, "sample 4 is not": {0, 4}, "all the same": {0, 1, 2}} {
		_, err := g.Scores(t.Context(), train, o, seeded())
		checkError(t, err, want)
	}
	_, err := features.NewGram(t.Context(), rows(1, 1, float32(math.NaN())), 1)
	checkError(t, err, "NaN")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = features.NewGram(ctx, rows(1, 1, 2), 1)
	_, scoresErr := g.Scores(ctx, []int{0, 3}, o, seeded())
	if !errors.Is(err, context.Canceled) || !errors.Is(scoresErr, context.Canceled) {
		t.Errorf("after cancelling, got %v and %v", err, scoresErr)
	}
}

func BenchmarkNewGram(b *testing.B) {
	x := powerLaw(13233, 2048, 5)
	for b.Loop() {
		newGram(b, x, 2)
	}
}

func BenchmarkGramScores(b *testing.B) {
	g, train := newGram(b, powerLaw(13233, 1024, 5), 2), seeded().Perm(13233)[:10500]
	slices.Sort(train)
	for b.Loop() {
		gramScores(b, g, train, features.PCAOptions{Dims: 400})
	}
}

func TestGramPCAGivesTheScoresOfTrainingAndOtherSamples(t *testing.T) {
	x, rng := models.NewMatrix(60, 700), seeded()
	for i := range x.Data {
		x.Data[i] = 5 + float32(rng.NormFloat64())
	}
	var train []int
	for i := 1; i < x.Rows; i += 2 {
		train = append(train, i)
	}
	g, o := newGram(t, x, 1), features.PCAOptions{Dims: 12, Whiten: 0.5}
	step, err := g.PCA(t.Context(), x, train, o, seeded())
	if err != nil {
		t.Fatal(err)
	}
	got, want := features.Chain{step}.Apply(x), gramScores(t, g, train, o)
	for i, v := range want.Data {
		if math.Abs(float64(got.Data[i]-v)) > 1e-4 {
			t.Fatalf("score %d is %v, want %v", i, got.Data[i], v)
		}
	}
	if _, err := g.PCA(t.Context(), x.Slice(0, 59), train, o, seeded()); err == nil {
		t.Error("other samples than the Gram matrix's were accepted")
	}
}
