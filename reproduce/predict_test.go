package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/highorder/highorder/models"
)

// desk is a folder in which the command runs.
type desk struct {
	*testing.T
	rng *rand.Rand
}

func newDesk(t *testing.T) desk {
	t.Chdir(t.TempDir())
	t.Setenv("REPRODUCE_DATA", "data")
	t.Setenv("REPRODUCE_CACHE", "cache")
	t.Setenv("REPRODUCE_OFFLINE", "1")
	return desk{t, rand.New(rand.NewPCG(3, 4))}
}

func (d desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) write(path string, content []byte) {
	d.Helper()
	d.check(os.MkdirAll(filepath.Dir(path), 0o755))
	d.check(os.WriteFile(path, content, 0o644))
}

func (d desk) read(path string) []byte {
	d.Helper()
	content, err := os.ReadFile(path)
	d.check(err)
	return content
}

// rows returns those of a CSV text below its header.
func (d desk) rows(text []byte) [][]string {
	d.Helper()
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	d.check(err)
	if len(records) < 2 {
		d.Fatalf("no rows in %q", text)
	}
	return records[1:]
}

func (d desk) number(text string) float64 {
	d.Helper()
	v, err := strconv.ParseFloat(text, 64)
	d.check(err)
	return v
}

func (d desk) writeImage(path string, img image.Image) {
	var file bytes.Buffer
	d.check(png.Encode(&file, img))
	d.write(path, file.Bytes())
}

func (d desk) readMask(path string) *image.Gray {
	d.Helper()
	img, err := png.Decode(bytes.NewReader(d.read(path)))
	d.check(err)
	return img.(*image.Gray)
}

// run runs the command, which must succeed.
func (d desk) run(args ...string) []byte {
	d.Helper()
	var stdout, stderr bytes.Buffer
	if err := dispatch(d.Context(), args, &stdout, &stderr); err != nil {
		d.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	return stdout.Bytes()
}

// train runs a config, and returns the ids of its methods.
func (d desk) train(config string) []string {
	d.Helper()
	d.write("x.yaml", []byte(config))
	d.run("-config", "x.yaml", "-save-models")
	folders, err := filepath.Glob("results/x/scores/d/*")
	d.check(err)
	if len(folders) == 0 {
		d.Fatal("no method has scores")
	}
	for i, folder := range folders {
		folders[i] = filepath.Base(folder)
	}
	return folders
}

func modelOf(method string) string  { return "results/x/models/d/" + method + "/1.model" }
func scoresOf(method string) string { return "results/x/scores/d/" + method + "/1.csv" }

// checkScores gives predict the pairs of a run. The tolerance is a share of the largest score.
func (d desk) checkScores(method, samples string, tolerance float64) {
	d.Helper()
	stored := d.rows(d.read(scoresOf(method)))
	got := d.rows(d.run("predict", "-model", modelOf(method), "-pairs", scoresOf(method), samples))
	if len(got) != len(stored) {
		d.Fatalf("%s: %d scores for %d pairs", method, len(got), len(stored))
	}
	var largest, worst, right, tests float64
	for i, want := range stored { // split,left,right,label,score
		if !strings.Contains(got[i][0], want[1]) || !strings.Contains(got[i][1], want[2]) {
			d.Fatalf("%s: row %d is %v for %v", method, i, got[i], want)
		}
		largest, worst = max(largest, math.Abs(d.number(want[4]))), max(worst, math.Abs(d.number(want[4])-d.number(got[i][2])))
		if want[0] == "test" {
			if tests++; got[i][3] == want[3] {
				right++
			}
		}
	}
	if largest == 0 || worst > tolerance*largest {
		d.Errorf("%s: scores of up to %g differ by up to %g", method, largest, worst)
	}
	runs := d.rows(d.read("results/x/runs.csv"))
	row := runs[slices.IndexFunc(runs, func(r []string) bool { return r[2] == method && r[3] == "1" && r[4] == "accuracy" })]
	if math.Abs(right/tests-d.number(row[5])) > 1e-6 {
		d.Errorf("%s: the column matched is right on %v of the test pairs, and the run's accuracy is %s", method, right/tests, row[5])
	}
}

const everyVerifier = `
runs: 1
x-steps: &f [standardize, sqrt, {rbf: {centres: 9}}, {pca: {dims: 4, whiten: 0.2}}, intra_pca, wccn, inter_pca, normalize, {scale: {rms: 2}}, constant]
datasets:
  d: {format: csv, path: samples.csv, label: kind, pairs: {train: 200, validation: 40, test: 40}}
methods:
  cosine: {features: []}
  itml: {features: *f}
  ldml: {features: *f, params: {rank: 3, epochs: 2}}
  sub-sml: {features: *f}
  siamese: {features: *f, params: {hidden: 8, embedding: 4, epochs: 2}}
  product: {model: siamese, features: *f, params: {head: product, layers: 1, hidden: 8, embedding: 4, epochs: 2}}
  gated-rbm: {features: *f, params: {factors: 3, hidden: 2, epochs: 2, tied: false, init_coupling: 0.5}}
  morphbm: {features: [standardize, {rbf: {centres: 4}}], params: {factors: 3, hidden: 2, epochs: 2, score: reconstruction, visible: binary}}
  gaussian: {model: morphbm, features: *f, params: {factors: 3, hidden: 2, epochs: 2, score: reconstruction}}
  chbm: {features: *f, params: {factors: 3, epochs: 2}}
  full: {model: chbm, features: *f, params: {factors: 0, tied: false, epochs: 2}}
  gated-chbm-gen: {features: *f, params: {factors: 3, hidden: 2, epochs: 2}}
  gated-chbm-dis: {features: *f, params: {factors: 3, hidden: 2, epochs: 2, tied: false}}
  inner: {model: fusion, params: {of: [itml, ldml, sub-sml, gated-rbm, morphbm, gaussian]}}
  fusion: {params: {of: [inner, cosine, chbm, full, gated-chbm-gen, gated-chbm-dis]}}
`

// table has one column that is too far from 0 for float32.
func (d desk) table() []byte {
	text := []byte("id,kind,a,b,c,time\n")
	for i := range 120 {
		k, noise := float64(i%4), d.rng.NormFloat64
		text = fmt.Appendf(text, "s%d,k%d,%.2f,%.2f,%.2f,%.1f\n", i, i%4, k+noise()/2, k*k+noise(), noise(), 1.7e9+k+noise())
	}
	return text
}

func TestPredictGivesTheStoredScoresOfEveryModel(t *testing.T) {
	d := newDesk(t)
	d.write("samples.csv", d.table())
	for _, method := range d.train(everyVerifier) {
		d.checkScores(method, "samples.csv", 0)
	}

	// A score owes nothing to the other pairs.
	want := d.rows(d.read(scoresOf("fusion")))[7]
	d.write("one.csv", fmt.Appendf(nil, "left,right\n%s,%s\n", want[1], want[2]))
	if got := d.rows(d.run("predict", "-model", modelOf("fusion"), "-pairs", "one.csv", "samples.csv"))[0]; got[2] != want[4] {
		t.Errorf("alone the pair is %v, and in the run %v", got, want)
	}
}

// array returns an npy file of bytes.
func array(shape string, values []byte) []byte {
	header := "{'descr': '|u1', 'fortran_order': False, 'shape': " + shape + ", }\n"
	return append(fmt.Appendf(nil, "\x93NUMPY\x01\x00%c\x00%s", len(header), header), values...)
}

func TestPredictReadsEveryKindOfSample(t *testing.T) {
	const count, side = 60, 6
	for samples, dataset := range map[string]string{
		"x.npy":  "format: npy, path: x.npy, labels: y.npy",
		"x.idx":  "format: idx, path: x.idx, labels: y.idx",
		"photos": "format: folder, path: photos, size: 4, colour: true",
	} {
		t.Run(samples, func(t *testing.T) {
			d := newDesk(t)
			var pixels, labels []byte
			for i := range count {
				img := image.NewGray(image.Rect(0, 0, side, side))
				for p := range img.Pix {
					img.Pix[p] = uint8(p%(2+i%3)*40 + d.rng.IntN(120))
				}
				d.writeImage(fmt.Sprintf("photos/%d/%d.png", i%3, i), img)
				pixels, labels = append(pixels, img.Pix...), append(labels, byte(i%3))
			}
			d.write("x.npy", array("(60, 6, 6)", pixels))
			d.write("y.npy", array("(60,)", labels))
			d.write("x.idx", append([]byte{0, 0, 8, 3, 0, 0, 0, count, 0, 0, 0, side, 0, 0, 0, side}, pixels...))
			d.write("y.idx", append([]byte{0, 0, 8, 1, 0, 0, 0, count}, labels...))
			d.train("runs: 1\ndatasets: {d: {" + dataset + "}}\nmethods: {ldml: {params: {epochs: 1}}}")
			d.checkScores("ldml", samples, 0)
			if samples == "photos" {
				want := d.rows(d.read(scoresOf("ldml")))[0]
				if got := d.rows(d.run("predict", "-model", modelOf("ldml"), "photos/"+want[1], "photos/"+want[2]))[0]; got[2] != want[4] {
					t.Errorf("two images give %v, and the run %v", got, want)
				}
			}
		})
	}
}

// A run projects faces through their Gram matrix and a saved model directly, so
// the two round differently.
const faceTolerance = 1e-4

const faceVerifiers = `
runs: 2
datasets:
  d: {format: lfw}
methods:
  lbp: {model: cosine, features: [{lbp: {scales: [75], cells: 1}}, {pca: {dims: 3}}, intra_pca]}
  sift: {model: ldml, features: [{sift: {scales: [75], cells: 1}}, {pca: {dims: 4, whiten: 0.5}}], params: {epochs: 1}}
  curvature: {model: cosine, features: [{curvature: {scales: [75], cells: 1}}, {pca: {dims: 3}}]}
  dense: {model: cosine, features: [{dense_sift: {scales: [75], cells: 1}}, {pca: {dims: 3}}]}
  fusion: {params: {of: [lbp, sift]}}
`

func TestPredictGivesTheStoredScoresOfFaces(t *testing.T) {
	d := newDesk(t)
	for name, content := range drawnLFW(t) {
		d.write(name, content)
	}
	for _, method := range d.train(faceVerifiers) {
		d.checkScores(method, "data/lfw/lfw_funneled", faceTolerance)
	}
	with := d.read("results/x/runs.csv")
	if d.run("-config", "x.yaml", "-cache", "other", "-out", "plain"); !bytes.Equal(with, d.read("plain/x/runs.csv")) {
		t.Error("saving models changed the results")
	}
}

const everySegmenter = `
runs: 1
task: segmentation
x-unary: &u {scales: [1], wavelengths: [3], orientations: 2, pixels: 2000}
x-grid: &g {unary: *u, offsets: [0.2, 0.6], smoothness: [0.5], contrast: {floor: 0.1}}
datasets:
  d: {format: masks, images: photos, masks: truth, size: 12}
methods:
  mean-mask: {}
  unary: {params: {unary: *u}}
  ipw: {params: *g}
  ipw-prior: {params: *g}
  ipw-jprior: {params: {<<: *g, joint: {epochs: 2}}}
  ipw-rbm: {params: {<<: *g, rbm: {hidden: 3, epochs: 60}}}
  rivals: {model: ipw-rbm, params: {<<: *g, temperature: 0, rbm: {hidden: 3, epochs: 60, composition: one-of-j}}}
  ipw-jrbm: {params: {<<: *g, rbm: {hidden: 3, epochs: 60}, joint: {epochs: 2}}}
  network: {model: ipw-rbm, params: {network: {channels: [3, 4], steps: 20}, weights: [0.1], smoothness: [0.5], rbm: {hidden: 3, epochs: 10}}}
`

// scene returns a faint disc in noise, and its mask.
func (d desk) scene(side int) (*image.RGBA, *image.Gray) {
	box := image.Rect(0, 0, side, side)
	photo, mask := image.NewRGBA(box), image.NewGray(box)
	cx, cy := 3+6*d.rng.Float64(), 5+2*d.rng.Float64()
	for p := range mask.Pix {
		x, y := p%side, p/side
		if math.Hypot(float64(x)-cx, float64(y)-cy) < 3.5 {
			mask.Pix[p] = 255
		}
		photo.SetRGBA(x, y, color.RGBA{mask.Pix[p]/5 + uint8(d.rng.IntN(200)), uint8(d.rng.IntN(200)), 90, 255})
	}
	return photo, mask
}

func (d desk) labels(path string) []uint8 {
	labels := d.readMask(path).Pix
	for i, v := range labels {
		if labels[i] = v / 255; v%255 != 0 {
			d.Fatalf("%s holds the level %d", path, v)
		}
	}
	return labels
}

func TestPredictGivesTheMasksOfTheStoredIOU(t *testing.T) {
	d := newDesk(t)
	for i := range 40 {
		photo, mask := d.scene(12)
		d.writeImage(fmt.Sprintf("photos/p%d.png", i), photo)
		d.writeImage(fmt.Sprintf("truth/p%d.png", i), mask)
	}
	for _, method := range d.train(everySegmenter) {
		d.run("predict", "-model", modelOf(method), "-out", method, "photos")
		for _, row := range d.rows(d.read(scoresOf(method))) { // split,image,iou
			if got := models.IOU(d.labels(method+"/"+row[1]+".png"), d.labels("truth/"+row[1]+".png")); got != d.number(row[2]) {
				t.Errorf("%s: the IOU is %v for %v", method, got, row)
			}
		}
	}

	d.writeImage("wide.png", image.NewGray(image.Rect(0, 0, 301, 7)))
	d.run("predict", "-model", modelOf("ipw-rbm"), "-out", "large", "wide.png")
	if size := d.readMask("large/wide.png").Rect.Size(); size != image.Pt(301, 7) {
		t.Errorf("the mask of a 301×7 image is %v", size)
	}
}

// The files in kept were saved by the first program that could, beside what
// their runs stored. They must never be made again: if this test fails, users'
// models have changed their answers.
func TestModelsOfVersion1KeepTheirAnswers(t *testing.T) {
	kept, err := filepath.Abs("../experiments/internal/method/testdata/v1")
	d := newDesk(t)
	d.check(err)
	d.check(os.CopyFS(".", os.DirFS(kept)))
	for name, samples := range map[string]string{"table": "samples.csv", "faces": "faces"} {
		got := d.rows(d.run("predict", "-model", name+".model", "-pairs", name+".csv", samples))
		for i, want := range d.rows(d.read(name + ".csv")) {
			// The release that made them rounded in another way.
			if score := d.number(want[2]); math.Abs(d.number(got[i][2])-score) > 1e-3*max(1, math.Abs(score)) || got[i][3] != want[3] {
				t.Errorf("%s.model gives %v in place of %v", name, got[i], want)
			}
		}
	}
	d.run("predict", "-model", "masks.model", "-out", "out", "photo.png")
	if !slices.Equal(d.labels("out/photo.png"), d.labels("mask.png")) {
		t.Error("masks.model gives another mask")
	}
}
