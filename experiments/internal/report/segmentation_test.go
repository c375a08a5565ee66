package report

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

type toyScenes struct{ toy }

func (*toyScenes) Task() config.Task { return config.Segmentation }

// leading returns a mask whose first n pixels of 20 are foreground.
func leading(n int) models.Mask {
	labels := make([]uint8, 20)
	for i := range n {
		labels[i] = models.Foreground
	}
	return models.Mask{Width: 5, Height: 4, Labels: labels}
}

// sceneFiles finds 1 of the 10 true pixels of each image, but rbm finds a number that varies.
func sceneFiles(method string) (scores []byte, files []result.File) {
	scores = []byte("split,image,iou\nvalidation,v,1\n")
	var truth, predicted []models.Mask
	var photos []models.Image
	for i, n := range []int{3, 9, 0, 5, 10, 7, 1, 6, 2, 8} {
		if method != "rbm" {
			n = 1
		}
		scores = fmt.Appendf(scores, "test,image%d,%v\n", i, float64(n)/10)
		truth, predicted = append(truth, leading(10)), append(predicted, leading(n))
		photos = append(photos, models.Image{Width: 5, Height: 4, RGB: slices.Repeat([]float32{0, 1, 0}, 20)})
	}
	files = []result.File{result.MasksFile(result.TrueMasks, truth), result.MasksFile(result.PredictedMasks, predicted), result.PhotosFile(photos)}
	if method == "rbm" {
		tiles := models.Matrix{Rows: 2, Cols: 2, Data: []float32{1, 0, -3, 1}}
		files = append(files, result.TilesFile(result.Patterns, 2, 1, tiles), result.TilesFile(result.Samples, 2, 1, tiles),
			result.BoundsFile([][]float64{{1, 3, 4}, {0, 1}}))
	}
	return scores, files
}

// scenes is a made-up segmentation experiment in which horse alone has files.
func scenes(t *testing.T) (dir string, f *result.Folder) {
	t.Helper()
	toys := []func() config.Settings{func() config.Settings { return &toyScenes{} }}
	catalog := config.Catalog{Tasks: []config.TaskInfo{{Name: config.Segmentation, Metric: "iou", Noun: "IOU", Caption: "Mean foreground IOU of the test images", Figures: []string{"masks"}}}, Formats: toys, Models: toys}
	src, err := config.ReadFile("testdata/scenes.yaml")
	must(t, err)
	e, err := config.Load(src, config.Overrides{}, catalog)
	must(t, err)
	b := result.Batch{Config: e, Data: []result.Data{
		{ID: "horse", Origin: result.Rebuilt, Note: "rebuilt from drawings"}, {ID: "shapes", Origin: result.Synthetic},
		{ID: "bird-tinyseg", Origin: result.StandIn}, {ID: "person-tinyseg", Origin: result.StandIn},
		{ID: "bird", Missing: "fetch the photographs"}, {ID: "person", Missing: "fetch the photographs"},
	}}
	for _, d := range b.Data[:4] {
		for i, m := range e.Methods {
			for run := 1; run <= e.Runs; run++ {
				j := result.Job{Dataset: d.ID, Method: m.ID, Run: run, Metrics: []result.Metric{{Name: "iou", Value: 0.5 + float64(100*i+run)/1000}}}
				if d.ID == "horse" && run == shownRun {
					j.Scores, j.Files = sceneFiles(m.ID)
				}
				b.Jobs = append(b.Jobs, j)
			}
		}
	}
	dir = t.TempDir()
	must(t, result.Write(dir, b, nil))
	f, err = result.Read(dir, catalog)
	must(t, err)
	return dir, f
}

func drawn(t *testing.T, dir string) (names []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.png"))
	must(t, err)
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".png"))
	}
	return names
}

func TestSegmentationTables(t *testing.T) {
	_, f := scenes(t)
	terminal, markdown, latex := formats(t, f)
	for name, got := range map[string]string{"scenes.txt": terminal, "scenes.md": markdown, "scenes.tex": latex} {
		if want := strings.ReplaceAll(readText(t, "testdata", name), "\r\n", "\n"); got != want {
			t.Errorf("testdata/%s differs from\n%s", name, got)
		}
	}
}

func TestAFailureShowsWithoutAPublishedValue(t *testing.T) {
	_, f := scenes(t)
	for i, r := range f.Summary {
		if r.Dataset == "shapes" {
			f.Summary[i].Verdict, f.Summary[i].Note = result.Failed, "diverged"
		}
	}
	if terminal, _, _ := formats(t, f); strings.Count(terminal, "failed") != len(f.Config.Methods) {
		t.Errorf("got\n%s", terminal)
	}
}

func TestSegmentationFiguresOutliveTheirFilesButNotTheirJobs(t *testing.T) {
	dir, f := scenes(t)
	again := t.TempDir()
	must(t, Write(dir, f))
	must(t, Write(again, f))
	must(t, os.RemoveAll(filepath.Join(dir, "artifacts")))
	must(t, Write(dir, f))
	want := []string{"bound-horse", "examples-horse-photos", "examples-horse", "patterns-horse", "published-horse", "samples-horse"}
	if got := drawn(t, dir); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	for _, name := range want {
		svg := readText(t, dir, name+".svg")
		must(t, xml.Unmarshal([]byte(svg), &struct{}{}))
		if svg != readText(t, again, name+".svg") || readText(t, dir, name+".png") != readText(t, again, name+".png") {
			t.Errorf("%s differs between two calls", name)
		}
		if strings.Count(svg, "<image") != strings.Count(svg, crispPixels) {
			t.Errorf("%s has a picture that a viewer would blur", name)
		}
	}
	f.Jobs = slices.DeleteFunc(f.Jobs, func(j result.Job) bool { return j.Method == "rbm" })
	must(t, Write(dir, f))
	if got := drawn(t, dir); !slices.Equal(got, []string{"examples-horse-photos", "examples-horse", "published-horse"}) {
		t.Errorf("without the RBM's jobs there are %q", got)
	}
}

func TestOnlyThePhotosFigureShowsPhotographs(t *testing.T) {
	_, f := scenes(t)
	for _, fig := range taskFigures(f)[:2] {
		made, err := fig.layout()
		must(t, err)
		canvas := newRaster(made.width, made.height)
		made.draw(draw.New(canvas))
		if green := strings.Contains(string(canvas.pixels.Pix), "\x00\xff\x00\xff\x00\xff\x00\xff"); green != strings.HasSuffix(fig.name, "-photos") {
			t.Errorf("%s shows a photograph: %t", fig.name, green)
		}
	}
}

func TestExamplesAreRankedByThePapersMethods(t *testing.T) {
	_, f := scenes(t)
	c, err := subject{f, f.Config.Datasets[0]}.comparison()
	must(t, err)
	var got []string
	for _, e := range c.examples() {
		got = append(got, fmt.Sprintf("%s %s %.1f", e.rank, c.names[e.image], e.merit))
	}
	want := []string{"Best image4 0.9", "Best image1 0.8", "Median image7 0.5", "Median image3 0.4", "Worst image6 0.0", "Worst image2 -0.1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for n := 7; n > 0; n-- {
		c.truth = c.truth[:n]
		seen := make(map[int]bool)
		for _, e := range c.examples() {
			seen[e.image] = true
		}
		if len(seen) != min(n, 6) || len(seen) != len(c.examples()) {
			t.Errorf("the examples of %d images are %v", n, c.examples())
		}
	}
}

func TestMismatchedMasksAreReported(t *testing.T) {
	dir, f := scenes(t)
	short := result.MasksFile(result.PredictedMasks, []models.Mask{leading(1)})
	must(t, os.WriteFile(filepath.Join(dir, "artifacts/horse/ipw/1", short.Name), short.Content, 0o666))
	if err := Write(dir, f); err == nil || !strings.Contains(err.Error(), "masks of ipw on horse") {
		t.Errorf("got %v", err)
	}
}

func TestAStoppedImageKeepsItsBound(t *testing.T) {
	if got := meanRise([][]float64{{1, 3, 4}, {0, 1}}); !slices.Equal(got, []float64{0, 1.5, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestPositiveWeightsAreRed(t *testing.T) {
	if low, zero, high := blueToRed(-7), blueToRed(0), blueToRed(7); low.B <= low.R || zero.R != zero.B || high.R <= high.B || blueToRed(math.NaN()) != zero {
		t.Errorf("got %v, %v and %v", low, zero, high)
	}
}

func TestPicturesAreEnlargedUprightAndUnblurred(t *testing.T) {
	colours := []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}}
	canvas := newRaster(vg.Inch, vg.Inch)
	canvas.DrawImage(vg.Rectangle{Max: vg.Point{X: vg.Inch, Y: vg.Inch}}, paint(2, 2, func(i int) color.RGBA { return colours[i] }))
	picture := compact(canvas.pixels).(*image.Paletted)
	for i := range picture.Pix {
		if x, y := i%printDPI, i/printDPI; picture.At(x, y) != colours[2*(2*y/printDPI)+2*x/printDPI] {
			t.Fatalf("the dot at %d, %d is %v", x, y, picture.At(x, y))
		}
	}
}
