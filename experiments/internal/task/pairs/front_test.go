package pairs

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

// bench is a front end on noise, which records its stages and its log.
type bench struct {
	Front
	stages, log []string
	descriptor  face.Descriptor
	wanted      []PCA
}

func noise(i int) (*image.Gray, error) {
	img, rng := image.NewGray(image.Rect(0, 0, 40, 40)), rand.New(rand.NewPCG(uint64(i), 0))
	for p := range img.Pix {
		img.Pix[p] = uint8(rng.IntN(256))
	}
	return img, nil
}

// scatter finds landmarks that differ with the picture.
func scatter(img *image.Gray) (s face.Shape, found bool) {
	for side := range s {
		for j := range s[side] {
			s[side][j] = face.Point{X: 20 + float64(2*side-1)*(4+float64(img.Pix[j])/64), Y: 12 + float64(j)}
		}
	}
	return s, img.Pix[0] > 0
}

func newBench(dir string) *bench {
	b := &bench{wanted: []PCA{
		{[]int{0, 1, 2, 3, 4, 5, 6}, features.PCAOptions{Dims: 3}},
		{[]int{3, 4, 5, 6, 7, 8, 11}, features.PCAOptions{Dims: 3}},
	}}
	b.descriptor = face.Descriptor{Texture: face.SIFT, Scales: []int{40}, Cells: 2, CellSize: 4}
	b.Front = Front{
		Images: Images{Count: 12, Checksum: "sum", Grey: noise}, Locate: scatter, Store: new(store.Features(dir, "")), Workers: 1,
		Log: func(line string) { b.log = append(b.log, line) },
		Stage: func(name string, _ int) func() {
			b.stages = append(b.stages, name)
			return func() {}
		},
	}
	return b
}

func (b *bench) scores(t *testing.T) []models.Matrix {
	t.Helper()
	scores, err := b.Scores(t.Context(), "d", b.descriptor, b.wanted)
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

func everyStage() []string {
	return []string{"landmarks", "d: descriptors", "d: Gram matrix", "d: PCA"}
}

func TestScoresAreAPCAOfTheTrainingImages(t *testing.T) {
	t.Run("by the Gram matrix", checkScores)
	defer func(usual int) { maxGramFaces = usual }(maxGramFaces)
	maxGramFaces = 5
	t.Run("of too many faces for that", checkScores)
}

func checkScores(t *testing.T) {
	b := newBench(t.TempDir())
	x := models.NewMatrix(b.Images.Count, b.descriptor.Len())
	for i := range x.Rows {
		img, _ := noise(i)
		shape, _ := scatter(img)
		b.descriptor.Describe(x.Row(i), img, shape)
	}
	for k, got := range b.scores(t) {
		train := models.NewMatrix(len(b.wanted[k].Train), x.Cols)
		for i, row := range b.wanted[k].Train {
			copy(train.Row(i), x.Row(row))
		}
		pca, err := features.FitPCA(t.Context(), train, b.wanted[k].Options, rand.New(rand.NewPCG(5, 6)))
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range (features.Chain{pca}).Apply(x).Data {
			if gap := math.Abs(math.Abs(float64(got.Data[i])) - math.Abs(float64(want))); !(gap < 1e-3) {
				t.Fatalf("PCA %d: score %d is %v, want ±%v", k, i, got.Data[i], want)
			}
		}
	}
}

func TestOnlyStaleStagesAreMadeAgain(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*bench)
		skip int // stages
	}{
		"nothing":       {func(*bench) {}, 4},
		"workers":       {func(b *bench) { b.Workers = 3 }, 4},
		"training rows": {func(b *bench) { b.wanted[1].Train[0] = 2 }, 3},
		"pca":           {func(b *bench) { b.wanted[0].Options.Whiten = 0.5 }, 3},
		"descriptor":    {func(b *bench) { b.descriptor.Scales[0]++ }, 1},
		"images":        {func(b *bench) { b.Images.Checksum = "other" }, 0},
		"build":         {func(b *bench) { b.Build = "other" }, 0},
		"force":         {func(b *bench) { b.Force = true }, 0},
	} {
		dir := t.TempDir()
		newBench(dir).scores(t)
		warm, cold := newBench(dir), newBench(t.TempDir())
		c.edit(warm)
		c.edit(cold)
		if !reflect.DeepEqual(warm.scores(t), cold.scores(t)) {
			t.Errorf("%s: the cache changes the scores", name)
		}
		if want := everyStage()[c.skip:]; !slices.Equal(warm.stages, want) {
			t.Errorf("%s: made %q, want %q", name, warm.stages, want)
		}
	}
}

func TestDamageCountsOnlyWhereAnEntryIsNeeded(t *testing.T) {
	for pattern, skip := range map[string]int{"[gl]*": 4, "[sl]*": 3, "[sg]*": 1, "*": 0} {
		dir := t.TempDir()
		want := newBench(dir).scores(t)
		paths, _ := filepath.Glob(filepath.Join(dir, "features", pattern))
		for _, path := range paths {
			if err := os.Truncate(path, 50); err != nil {
				t.Fatal(err)
			}
		}
		b, again := newBench(dir), newBench(dir)
		if !reflect.DeepEqual(b.scores(t), want) || !slices.Equal(b.stages, everyStage()[skip:]) {
			t.Errorf("%s: the scores differ, or the stages %q are wrong", pattern, b.stages)
		}
		if told := strings.Contains(strings.Join(b.log, "\n"), "is damaged"); told != (skip < 4) {
			t.Errorf("%s: log %q", pattern, b.log)
		}
		if again.scores(t); again.stages != nil {
			t.Errorf("%s: %q were not stored again", pattern, again.stages)
		}
	}
}

func TestAStoreThatFailsCostsOnlyTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	b := newBench(file)
	if !reflect.DeepEqual(b.scores(t), newBench(t.TempDir()).scores(t)) || !strings.Contains(strings.Join(b.log, "\n"), "could not be cached") {
		t.Errorf("the scores differ, or the log is silent: %q", b.log)
	}
}

func TestAnUnfinishedStageIsNotStored(t *testing.T) {
	faults := map[string]func(cancel func()) error{
		"context canceled": func(cancel func()) error { cancel(); return nil },
		"corrupt":          func(func()) error { return errors.New("corrupt") },
		"panic: fault":     func(func()) error { panic("fault") },
	}
	for _, want := range slices.Sorted(maps.Keys(faults)) {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		b := newBench(dir)
		b.Images.Grey = func(i int) (*image.Gray, error) {
			if i == 5 {
				if err := faults[want](cancel); err != nil {
					return nil, err
				}
			}
			return noise(i)
		}
		_, err := b.Scores(ctx, "d", b.descriptor, b.wanted)
		if left, _ := filepath.Glob(filepath.Join(dir, "*", "*")); err == nil || err.Error() != want || len(left) > 0 {
			t.Errorf("got %v, want %s; the cache holds %v", err, want, left)
		}
		cancel()
	}
}
