package result

import (
	"errors"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

func withFiles(j Job, files ...File) Job {
	j.Files = files
	return j
}

func TestFilesLiveAsLongAsTheirJob(t *testing.T) {
	e, jobs := load(t), someJobs()
	a, b := withFiles(jobs[0], File{"one", []byte("1")}, File{"two", []byte("2")}), withFiles(jobs[2], File{"one", []byte("b")})
	dir := written(t, batch(e, a))
	must(t, Write(dir, batch(e, b), sameKey))
	wantContents(t, dir, contents(t, written(t, batch(e, a, b))))
	if got, err := read(t, dir).File("x", "a", 1, "two"); err != nil || string(got) != "2" || contents(t, dir)["artifacts/x/a/1/two"] != "2" {
		t.Errorf("the kept job's file is %q, %v", got, err)
	}
	a.Files = a.Files[:1]
	must(t, Write(dir, batch(e, a), func(string, string, int) string { return "new" }))
	wantContents(t, dir, contents(t, written(t, batch(e, a))))
}

func TestLeftOutFilesDifferFromUnmadeOnes(t *testing.T) {
	dir := written(t, batch(load(t), withFiles(someJobs()[0], File{"one", []byte("1")})))
	must(t, os.Rename(filepath.Join(dir, "artifacts/x/a/1/one"), filepath.Join(dir, "artifacts/x/a/1/stray")))
	for name, leftOut := range map[string]bool{"one": true, "stray": false} {
		if _, err := read(t, dir).File("x", "a", 1, name); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrLeftOut) != leftOut {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFileNamesStayInTheirFolder(t *testing.T) {
	e, j := load(t), someJobs()[0]
	for _, files := range [][]File{{{Name: "../one"}}, {{Name: ""}}, {{Name: "one"}, {Name: "one"}}} {
		if Write(t.TempDir(), batch(e, withFiles(j, files...)), sameKey) == nil {
			t.Errorf("%q was written", files)
		}
	}
	dir := written(t, batch(e, withFiles(j, File{"one", []byte("1")})))
	edit(t, dir, manifestFile, `"one"`, `"../one"`)
	if _, err := Read(dir, catalog()); err == nil || !strings.Contains(err.Error(), "invalid") {
		t.Errorf("got %v", err)
	}
}

func TestTypedFilesReadBack(t *testing.T) {
	masks := []models.Mask{{Width: 3, Height: 1, Labels: []uint8{0, 1, models.Void}}, {Width: 3, Height: 1, Labels: []uint8{1, 1, 0}}}
	photos := []models.Image{{Width: 1, Height: 1, RGB: []float32{0, 0, 0}}, {Width: 1, Height: 1, RGB: []float32{1, 0.2, 0}}}
	m := models.Matrix{Rows: 2, Cols: 3, Data: []float32{1, -2, 0.1, 4, 5, 6}}
	bounds := [][]float64{{-1.0 / 3, 2}, {5}}
	f := read(t, written(t, batch(load(t), withFiles(someJobs()[0],
		MasksFile(TrueMasks, masks), PhotosFile(photos), File{"m.npy", input.EncodeNPY(m.Data, 2, 3)}, TilesFile(Patterns, 3, 1, m), BoundsFile(bounds)))))
	if got, err := f.Masks("x", "a", 1, TrueMasks); err != nil || !reflect.DeepEqual(got, masks) {
		t.Errorf("masks %v, %v", got, err)
	}
	if got, err := f.Photos("x", "a", 1); err != nil || len(got) != 2 || got[1].At(0, got[1].Bounds().Min.Y) != (color.RGBA{255, 51, 0, 255}) {
		t.Errorf("photos %v, %v", got, err)
	}
	if got, err := f.Tiles("x", "a", 1, Patterns); err != nil || !reflect.DeepEqual(got, Tiles{3, 1, m}) {
		t.Errorf("tiles %v, %v", got, err)
	}
	if got, err := f.Bounds("x", "a", 1); err != nil || !reflect.DeepEqual(got, bounds) {
		t.Errorf("bounds %v, %v", got, err)
	}
	if _, err := f.Tiles("x", "a", 1, "m"); err == nil || !strings.Contains(err.Error(), "m.npy: not a NumPy array") {
		t.Errorf("a matrix read as tiles gave %v", err)
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	strip := MasksFile(TrueMasks, []models.Mask{{Width: 2, Height: 1, Labels: []uint8{0, 1}}}).Content
	for n := range strip {
		flipped := slices.Clone(strip)
		flipped[n] ^= 0x80
		for _, content := range [][]byte{strip[:n], flipped} {
			if _, err := decodeMasks(content); err == nil {
				t.Errorf("damage at byte %d of a strip went unnoticed", n)
			}
		}
	}
	for _, rows := range []string{"1,1,0\n", "1,0,0\n1,2,0\n", "1,0,NaN\n"} {
		if _, err := decodeBounds([]byte(boundsHeader + "\n" + rows)); err == nil {
			t.Errorf("%q was read", rows)
		}
	}
}
