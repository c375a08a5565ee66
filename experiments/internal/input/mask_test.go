package input

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// painted is indexed without the palette.
func painted(indices *image.Gray, colours ...color.Color) image.Image {
	m := image.NewRGBA(indices.Rect)
	draw.Draw(m, m.Rect, indexed(indices, colours...), image.Point{}, draw.Src)
	return m
}

// twoObjects has the index 1 in a square on the left, and 2 in one on the right.
func twoObjects() *image.Gray {
	m := image.NewGray(image.Rect(0, 0, 64, 32))
	for k := range 2 {
		draw.Draw(m, image.Rect(5+32*k, 5, 27+32*k, 27), image.NewUniform(color.Gray{uint8(k + 1)}), image.Point{}, draw.Src)
	}
	return m
}

func TestColoursOfEqualGreyAreNotMerged(t *testing.T) {
	m := painted(twoObjects(), color.Black, color.RGBA{255, 0, 0, 255}, color.RGBA{0, 130, 0, 255})
	for _, read := range []func(string) (*Raster, error){ReadSilhouette, ReadLabels} {
		wantImageError(t, read, encodeImage(t, "png", m), "#008200")
		wantImageError(t, read, encodeImage(t, "jpeg", m), "several colours")
	}
	green := loadImage(t, func(path string) (*Raster, error) { return ReadColours(path, []Colour{{0, 130, 0}}) }, encodeImage(t, "png", m))
	for i, v := range twoObjects().Pix {
		if green.Pix[i] != uint16(v/2) {
			t.Fatalf("pixel %d of object %d is %d", i, v, green.Pix[i])
		}
	}
}

func TestAFewLevelsAtAnEdgeAreNoLabels(t *testing.T) {
	soft := greys(8, 0, 60, 200, 255, 255, 128, 0, 0, 0, 0, 200, 255, 255, 255, 60, 0)
	if got := loadImage(t, ReadSilhouette, pgm(soft)).Pix; !slices.Equal(got, []uint16{0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0}) {
		t.Errorf("got %v", got)
	}
	green := color.RGBA{0, 255, 0, 255}
	loadImage(t, ReadSilhouette, encodeImage(t, "jpeg", painted(twoObjects(), color.Black, green, green)))
}

func TestSoftMasksKeepWhatAViewerShows(t *testing.T) {
	blue := color.RGBA{0, 0, 255, 255}
	got := loadImage(t, ReadSilhouette, encodeImage(t, "jpeg", painted(twoObjects(), color.Black, blue, blue)))
	if area := len(slices.DeleteFunc(got.Pix, func(v uint16) bool { return v == 0 })); area < 2*20*20 || area > 2*24*24 {
		t.Errorf("two blue squares of side 22 cover %d pixels", area)
	}
	wantImageError(t, ReadSilhouette, encodeImage(t, "jpeg", painted(twoObjects(), color.Black, color.White, color.Gray{50})), "no mask")
}

// The files of testdata/tiff come from make.py there.
func TestEveryKindOfTIFFShowsTheSameShape(t *testing.T) {
	want, err := ReadSilhouette("testdata/tiff/shape.png")
	paths, _ := filepath.Glob("testdata/tiff/*.tif")
	if err != nil || len(paths) < 10 {
		t.Fatal(err, paths)
	}
	for _, path := range paths {
		got, err := ReadSilhouette(path)
		if strings.Contains(path, "pages") {
			if err == nil || !strings.Contains(err.Error(), "2 pages") {
				t.Errorf("%s: got %v", path, err)
			}
		} else if err != nil || !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("%s gives another shape, or %v", path, err)
		}
		whole, _ := os.ReadFile(path)
		for n := range whole { // No cut may panic.
			_, _ = parseImage(whole[:n], (*picture).silhouette)
		}
	}
}

func TestFramesAndCutFilesAreCalledSo(t *testing.T) {
	frame := indexed(disc(1), color.Black, color.White)
	var film bytes.Buffer
	if err := gif.EncodeAll(&film, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{1, 1}}); err != nil {
		t.Fatal(err)
	}
	wantImageError(t, ReadGrey, film.Bytes(), "2 pages or frames")
	whole := encodeImage(t, "jpeg", disc(255))
	for n := 3; n < len(whole)-2; n += 17 {
		wantImageError(t, ReadGrey, whole[:n], "cut short")
	}
}
