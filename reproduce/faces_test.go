package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Each script starts with faces.yaml, an empty cache, and drawn faces laid out
// like LFW. The cascades are the real ones, from the module cache.
func TestFaceScripts(t *testing.T) {
	modules, err := exec.CommandContext(t.Context(), "go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	files := drawnLFW(t)
	if files["faces.yaml"], err = os.ReadFile("testdata/faces/faces.yaml"); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/faces",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPRODUCE_DATA", filepath.Join(env.WorkDir, "data"))
			env.Setenv("REPRODUCE_CACHE", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("REPRODUCE_OFFLINE", "1")
			env.Setenv("GOMODCACHE", strings.TrimSpace(string(modules)))
			return writeFiles(env.WorkDir, files)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "flip": flip},
	})
}

// drawnLFW returns the files of three folds of four people, with three pictures of each.
func drawnLFW(t *testing.T) map[string][]byte {
	const folds, people, pictures = 3, 4, 3
	name := func(fold, i int) string { return fmt.Sprintf("Person_%c", 'A'+fold*people+i%people) }
	files, rng := map[string][]byte{}, rand.New(rand.NewPCG(1, 2))
	pairs := fmt.Appendf(nil, "%d\t%d\n", folds, people*pictures)
	for fold := range folds {
		var mismatched []byte
		for i := range people {
			who, look := name(fold, i), newLook(rng)
			for n := 1; n <= pictures; n++ {
				var picture bytes.Buffer
				if err := jpeg.Encode(&picture, look.draw(rng), nil); err != nil {
					t.Fatal(err)
				}
				files[fmt.Sprintf("data/lfw/lfw_funneled/%s/%s_%04d.jpg", who, who, n)] = picture.Bytes()
				pairs = fmt.Appendf(pairs, "%s\t%d\t%d\n", who, n, n%pictures+1)
				mismatched = fmt.Appendf(mismatched, "%s\t%d\t%s\t%d\n", who, n, name(fold, i+n), n)
			}
		}
		pairs = append(pairs, mismatched...)
	}
	files["data/lfw/pairs.txt"] = pairs
	return files
}

// look is what stays the same in a person's pictures: a mouth, and stripes on the skin.
type look struct{ mouth, angle float64 }

func newLook(rng *rand.Rand) look { return look{4 + 4*rng.Float64(), math.Pi * rng.Float64()} }

func (l look) draw(rng *rand.Rand) *image.Gray {
	const side = 80
	img := image.NewGray(image.Rect(0, 0, side, side))
	shift := rng.NormFloat64()
	for p := range img.Pix {
		x, y := float64(p%side-side/2)+shift, float64(p/side-side/2)
		blob := func(cx, cy, rx, ry float64) float64 {
			return math.Exp(-math.Pow(math.Hypot((math.Abs(x)-cx)/rx, (y-cy)/ry), 4))
		}
		skin := 130 + 8*math.Sin(x*math.Cos(l.angle)+y*math.Sin(l.angle))
		marks := 110*blob(7, -3, 4, 2) + 70*blob(7, -8, 5, 1.2) + 40*blob(0, 6, 3.5, 1.5) + 80*blob(0, 12, l.mouth, 1.6)
		img.Pix[p] = uint8(55 + skin*blob(0, 0, 19, 25) - marks + 10*rng.Float64())
	}
	return img
}
