package face

import (
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	pigo "github.com/esimov/pigo/core"

	"github.com/highorder/highorder/models"
)

// fixture is pigo's cascades and its sample photograph, from the module cache.
type fixture struct {
	read    func(name string) ([]byte, error)
	locator *Locator
	photo   *image.Gray
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/esimov/pigo").Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := strings.TrimSpace(string(out))
	f := fixture{read: func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, "cascade", name)) }}
	if f.locator, err = NewLocator(f.read); err != nil {
		t.Fatal(err)
	}
	data, err := f.read("../testdata/sample.jpg")
	if err != nil {
		t.Fatal(err)
	}
	colour, err := jpeg.Decode(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	f.photo = image.NewGray(colour.Bounds())
	draw.Draw(f.photo, f.photo.Rect, colour, image.Point{}, draw.Src)
	return f
}

func (f fixture) locate(t testing.TB, img *image.Gray) Shape {
	t.Helper()
	s, found := f.locator.Locate(img)
	if !found {
		t.Fatal("no face was found")
	}
	return s
}

// warped returns the size × size picture whose pixel p is img's pixel w.at(p).
func warped(img *image.Gray, w frame, size int) *image.Gray {
	levels, out := models.NewMatrix(size, size), image.NewGray(image.Rect(0, 0, size, size))
	resample(levels, smoothed(plane(img), w.right.length()), w)
	for i, v := range levels.Data {
		out.Pix[i%size*size+i/size] = uint8(v + 0.5)
	}
	return out
}

func TestRegressorsAgreeWithPigo(t *testing.T) {
	f := newFixture(t)
	s := f.locate(t, f.photo)
	unit := s.frame().right.length()
	img := pigo.ImageParams{Pixels: f.photo.Pix, Rows: f.photo.Rect.Dy(), Cols: f.photo.Rect.Dx(), Dim: f.photo.Stride}
	for j, name := range map[int]string{pupil: "puploc", eyeInner: "lps/lp38", mouthCorner: "lps/lp84", noseTip: "lps/lp93"} {
		data, err := f.read(name)
		if err != nil {
			t.Fatal(err)
		}
		cascade, err := pigo.NewPuplocCascade().UnpackCascade(data)
		if err != nil {
			t.Fatal(err)
		}
		start, size := s.frame().at(Point{0.15, 0.25}), 3*unit
		if j == pupil {
			start, size = s[0][pupil].plus(Point{5, -4}), 0.7*unit
		}
		// pigo's answer is random and rounded down, so its mean is the oracle.
		var theirs Point
		for range 20 {
			p := cascade.RunDetector(pigo.Puploc{Row: int(start.Y), Col: int(start.X), Scale: float32(size), Perturbs: 63}, img, 0, false)
			theirs = theirs.plus(Point{float64(p.Col), float64(p.Row)}.times(1.0 / 20))
		}
		if ours := f.locator.points[j].locate(f.photo, start, size); ours.minus(theirs).length() > 0.025*unit {
			t.Errorf("%s: ours is %.1f and pigo's %.1f, with the pupils %.0f apart", name, ours, theirs, unit)
		}
		if s[0][j].minus(theirs).length() > 0.06*unit {
			t.Errorf("%s: Locate gives %.1f and pigo %.1f", name, s[0][j], theirs)
		}
	}
}

func TestAMarginAndTheQuickDescentMoveNoPoint(t *testing.T) {
	f := newFixture(t)
	pose := f.locate(t, f.photo).frame()
	w, levels := pose.window(pose.at(Point{0, 0.25}), 1.0/cropUnit, cropSize), models.NewMatrix(cropSize, cropSize)
	resample(levels, smoothed(plane(f.photo), w.right.length()), w)
	bare, padded := warped(f.photo, w, cropSize), image.NewGray(image.Rect(0, 0, quickSide, quickSide).Sub(image.Pt(cropMargin, cropMargin)))
	fillCrop(padded, levels)
	for j, r := range f.locator.points {
		for _, centre := range []Point{{103, 96}, {20, 170}, {190, -5}} {
			if got, want := r.locate(padded, centre, 3*cropUnit), r.locate(bare, centre, 3*cropUnit); got != want {
				t.Errorf("point %d from %v is %v, want %v", j, centre, got, want)
			}
		}
	}
}

func describe(d Descriptor, img *image.Gray, s Shape) []float32 {
	out := make([]float32, d.Len())
	d.Describe(out, img, s)
	return out
}

func distance(a, b []float32) (sum float64) {
	for i := range a {
		sum += math.Pow(float64(a[i]-b[i]), 2)
	}
	return math.Sqrt(sum)
}

// LFW comes in three alignments, so none may matter.
func TestLandmarksAndDescriptionsFollowTheFace(t *testing.T) {
	f := newFixture(t)
	pose := f.locate(t, f.photo).frame()
	view := func(angle, zoom float64, shift Point, side int) frame {
		sin, cos := math.Sincos(angle)
		return upright(Point{}, pose.at(Point{cos, sin}).minus(pose.origin)).side(side).window(pose.at(Point{0, 0.3}.plus(shift)), 1/(42*zoom), 250)
	}
	base := view(0, 1, Point{}, 0)
	baseImage := warped(f.photo, base, 250)
	baseShape := f.locate(t, baseImage)
	for _, c := range []struct {
		name string
		w    frame
		side int
	}{
		{"tilted", view(0.25, 1, Point{}, 0), 0},
		{"larger and shifted", view(-0.1, 1.2, Point{0.3, -0.2}, 0), 0},
		{"mirrored", view(0, 1, Point{}, 1), 1},
	} {
		img := warped(f.photo, c.w, 250)
		s := f.locate(t, img)
		for n := range 2 * halfPoints {
			i, j := n%2, n/2
			if miss := c.w.at(s[i^c.side][j]).minus(base.at(baseShape[i][j])).length() / pose.right.length(); miss > 0.08 {
				t.Errorf("%s: landmark %d moved by %.2f of the distance between the pupils", c.name, j, miss)
			}
		}
		for _, texture := range []Texture{LBP, SIFT, Curvature, DenseSIFT} {
			d := Descriptor{Texture: texture, Scales: []int{150, 75}, Cells: 3, CellSize: 12}
			want := describe(d, baseImage, baseShape)
			found, unmoved := distance(describe(d, img, s), want), distance(describe(d, img, baseShape), want)
			if c.side == 0 && found > unmoved/2 {
				t.Errorf("%s: texture %d differs by %.2f, and by %.2f without landmarks", c.name, texture, found, unmoved)
			}
		}
	}
}

func TestAMirrorImageHasTheSameDescription(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	img, mirror := image.NewGray(image.Rect(0, 0, 200, 200)), image.NewGray(image.Rect(0, 0, 200, 200))
	for i := range img.Pix {
		img.Pix[i] = uint8(rng.IntN(256))
		mirror.Pix[i+199-2*(i%200)] = img.Pix[i]
	}
	s := meanShape(frame{Point{95, 80}, Point{30, 3}, Point{2, 33}})
	s[0][browOuter].X -= 6
	var mirrored Shape
	for n := range 2 * halfPoints {
		p := s[n%2][n/2]
		mirrored[1-n%2][n/2] = Point{199 - p.X, p.Y}
	}
	for _, texture := range []Texture{LBP, SIFT, Curvature, DenseSIFT} {
		d := Descriptor{Texture: texture, Scales: []int{150, 75}, Cells: 3, CellSize: 8}
		want := describe(d, img, s)
		if same, other := distance(describe(d, mirror, mirrored), want), distance(describe(d, mirror, s), want); same > other/10 {
			t.Errorf("texture %d differs by %.3f with mirrored landmarks, and by %.3f without", texture, same, other)
		}
	}
}

func TestAPictureWithoutAFaceGetsTheMeanLandmarks(t *testing.T) {
	f := newFixture(t)
	for _, size := range []int{2, 101} {
		blank := image.NewGray(image.Rect(0, 0, size, size))
		s, found := f.locator.Locate(blank)
		if middle := float64(size-1) / 2; found || s[0][noseTip].X != middle || s[0][pupil].X >= middle {
			t.Errorf("found is %v and the shape %.1f", found, s)
		}
		d := Descriptor{Texture: SIFT, Scales: []int{75}, Cells: 2, CellSize: 4}
		if length := distance(describe(d, blank, s), make([]float32, d.Len())); length != 0 {
			t.Errorf("a blank picture has gradients of length %g", length)
		}
	}
}

func TestFramesRecoverAKnownPose(t *testing.T) {
	similar, sheared := upright(Point{40, 50}, Point{30, -7}), frame{Point{40, 50}, Point{20, 3}, Point{5, 35}}
	for _, c := range [][2]frame{
		{meanShape(similar).frame(), similar},
		{meanShape(sheared).halfFrame(0), sheared},
		{meanShape(sheared).halfFrame(1), sheared.side(1)},
	} {
		for _, p := range []Point{{0, 0}, {1, 0}, {0, 1}} {
			if c[0].at(p).minus(c[1].at(p)).length() > 1e-9 {
				t.Errorf("got %v, want %v", c[0], c[1])
			}
		}
	}
}

func FuzzParseRegressor(f *testing.F) {
	f.Add(append([]byte{1, 0, 0, 0, 0, 0, 0, 63, 1, 0, 0, 0, 1, 0, 0, 0}, make([]byte, 20)...))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if r, err := parseRegressor(data); err == nil {
			r.locate(image.NewGray(image.Rect(0, 0, 8, 8)), Point{4, 4}, 4)
		}
	})
}

func BenchmarkFace(b *testing.B) {
	f := newFixture(b)
	pose := f.locate(b, f.photo).frame()
	img := warped(f.photo, pose.window(pose.at(Point{0, 0.3}), 1.0/42, 250), 250)
	s, scales := f.locate(b, img), []int{300, 212, 150, 106, 75}
	b.Run("Locate", func(b *testing.B) {
		for b.Loop() {
			f.locator.Locate(img)
		}
	})
	for name, d := range map[string]Descriptor{"LBP": {LBP, scales, 3, 12}, "SIFT": {SIFT, scales, 4, 10}} {
		b.Run(name, func(b *testing.B) {
			dst := make([]float32, d.Len())
			for b.Loop() {
				d.Describe(dst, img, s)
			}
		})
	}
}
