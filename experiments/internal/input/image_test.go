package input

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func wantImageError(t *testing.T, read func(string) (*Raster, error), content []byte, part string) {
	t.Helper()
	path := savedImage(t, content)
	_, err := read(path)
	if e, ok := errors.AsType[*Error](err); !ok || e.File != path || !strings.Contains(e.Cause, part) {
		t.Errorf("got %v, want an *Error on the file with %q", err, part)
	}
}

func pixelsOf(r *Raster) []float32 { return r.Resize(r.Bounds(), r.Width, r.Height) }

func TestEveryFormatGivesTheSameGreys(t *testing.T) {
	m := greys(3, 10, 0, 51, 255, 32, 200)
	var want, wantColour []float32
	for _, v := range m.Pix {
		x := float32(float64(v) / 255)
		want, wantColour = append(want, x), append(wantColour, x, x, x)
	}
	paletted := indexed(greys(3, 0, 1, 2, 3, 4, 5))
	deep := []byte("P5 3 2 65535\n")
	for _, v := range m.Pix {
		paletted.Palette, deep = append(paletted.Palette, color.Gray{v}), append(deep, v, v)
	}
	for name, content := range map[string][]byte{
		"PNG":           encodeImage(t, "png", m),
		"16-bit PNG":    encodeImage(t, "png", copied(image.NewGray16(m.Rect), m)),
		"colour PNG":    encodeImage(t, "png", copied(image.NewNRGBA(m.Rect), m)),
		"48-bit PNG":    encodeImage(t, "png", copied(image.NewNRGBA64(m.Rect), m)),
		"palette PNG":   encodeImage(t, "png", paletted),
		"GIF":           encodeImage(t, "gif", paletted),
		"BMP":           encodeImage(t, "bmp", m),
		"TIFF":          encodeImage(t, "tiff", copied(image.NewNRGBA(m.Rect), m)),
		"16-bit TIFF":   encodeImage(t, "tiff", copied(image.NewGray16(m.Rect), m)),
		"PGM":           pgm(m),
		"PGM with CRLF": append([]byte("P5\r\n3 2\r\n255\r\n"), m.Pix...),
		"PGM with CR":   append([]byte("P5\r3 2\r255\r"), m.Pix...),
		"16-bit PGM":    deep,
		"text PGM":      []byte("P2 3 2 510 20 0 102 # row\n510 64 400"),
	} {
		if got := pixelsOf(loadImage(t, ReadGrey, content)); !slices.Equal(got, want) {
			t.Errorf("%s in grey: %v, want %v", name, got, want)
		}
		if got := pixelsOf(loadImage(t, ReadColour, content)); !slices.Equal(got, wantColour) {
			t.Errorf("%s in colour: %v, want %v", name, got, wantColour)
		}
	}
}

func TestColours(t *testing.T) {
	flat := func(c color.Color) image.Image {
		return copied(image.NewNRGBA(image.Rect(0, 0, 8, 8)), image.NewUniform(c))
	}
	orange := color.RGBA{200, 100, 50, 255}
	for name, c := range map[string]struct {
		content []byte
		want    [4]int // red, green, blue, grey
	}{
		"JPEG":  {encodeImage(t, "jpeg", flat(orange)), [4]int{200, 100, 50, 124}},
		"BMP":   {encodeImage(t, "bmp", flat(orange)), [4]int{200, 100, 50, 124}},
		"WebP":  {flatWebP(orange), [4]int{200, 100, 50, 124}},
		"PPM":   {[]byte("P6 1 1 255 \xc8\x64\x32"), [4]int{200, 100, 50, 124}},
		"alpha": {encodeImage(t, "png", flat(color.NRGBA{200, 100, 50, 128})), [4]int{100, 50, 25, 62}},
		"CMYK":  {cmykJPEG(), [4]int{255, 0, 0, 76}},
	} {
		got := slices.Concat(loadImage(t, ReadColour, c.content).Pix[:3], loadImage(t, ReadGrey, c.content).Pix[:1])
		for i, want := range c.want {
			if d := int(got[i]) - want; d < -2 || d > 2 {
				t.Errorf("%s: %v, want %v", name, got, c.want)
			}
		}
	}
}

func TestVideoRangeIsStretched(t *testing.T) {
	m := &image.YCbCr{Y: []uint8{0, 16, 235, 255}, Cb: []uint8{16, 128, 240}, Cr: []uint8{128}}
	fromVideoRange(m)
	if got := slices.Concat(m.Y, m.Cb, m.Cr); !slices.Equal(got, []uint8{0, 0, 255, 255, 0, 128, 255, 128}) {
		t.Error(got)
	}
}

func TestOrientation(t *testing.T) {
	stored := encodeImage(t, "png", greys(3, 1, 2, 3, 4, 5, 6))
	for tag, want := range [][]uint16{
		0: {1, 2, 3, 4, 5, 6}, 1: {1, 2, 3, 4, 5, 6}, 2: {3, 2, 1, 6, 5, 4}, 3: {6, 5, 4, 3, 2, 1}, 4: {4, 5, 6, 1, 2, 3},
		5: {1, 4, 2, 5, 3, 6}, 6: {4, 1, 5, 2, 6, 3}, 7: {6, 3, 5, 2, 4, 1}, 8: {3, 6, 2, 5, 1, 4},
	} {
		r := loadImage(t, ReadGrey, pngWithExif(stored, exif(binary.BigEndian, uint16(tag))))
		if !slices.Equal(r.Pix, want) || (r.Width == 2) != (tag >= 5) {
			t.Errorf("orientation %d: %+v, want %v", tag, r, want)
		}
	}
	turned := exif(binary.LittleEndian, 6)
	plain := encodeImage(t, "jpeg", disc(255))
	if got, want := loadImage(t, ReadColour, jpegWithExif(plain, turned)), loadImage(t, ReadGrey, plain).upright(6); got.Width != 30 || got.Pix[3*500] != want.Pix[500] {
		t.Error("a JPEG is not turned")
	}
	if loadImage(t, ReadColour, jpegWithExif(plain, turned[:9])).Width != 40 {
		t.Error("damaged EXIF turns a JPEG")
	}
	if loadImage(t, ReadColour, flatWebP(color.RGBA{A: 255}, riffChunk("EXIF", turned))).Width != 2 {
		t.Error("a WebP or TIFF is not turned")
	}
}

func TestBadImages(t *testing.T) {
	for _, format := range []string{"png", "jpeg", "gif", "bmp", "tiff"} {
		whole := encodeImage(t, format, disc(255))
		wantImageError(t, ReadColour, whole[:len(whole)*3/4], strings.ToUpper(format)+" image is")
	}
	flipped := encodeImage(t, "png", disc(255))
	flipped[60]++
	huge := append([]byte(pngMagic), pngChunk("IHDR", []byte{0, 1, 0, 0, 0, 1, 0, 0, 8, 0, 0, 0, 0})...)
	for content, part := range map[string]string{
		"":                         "empty",
		"\n<html>":                 "web page",
		"\x00\x05\x16\x07":         "no JPEG",
		string(flipped):            "damaged",
		string(huge):               "100 megapixels",
		"P5 10001 10000 255 ":      "100 megapixels",
		"P5 10000 10000 255 x":     "truncated",
		"P5 2 1 65535 abc":         "truncated",
		"P5 0 1 255 ":              "no pixels",
		"P5 1 1 0 x":               "maximum",
		"P2 1 1 7 8":               "above its maximum",
		"P2 -1 1 7 1":              "malformed",
		"P2 99999999999999999 1 7": "malformed",
	} {
		wantImageError(t, ReadGrey, []byte(content), part)
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent.png")} {
		if _, err := ReadGrey(path); err == nil || strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestSilhouettes(t *testing.T) {
	want, bounds := loadImage(t, ReadGrey, pgm(disc(1))).Pix, disc(1).Rect
	deep, ink, inverse := image.NewGray16(bounds), image.NewNRGBA(bounds), disc(1)
	for i, v := range disc(1).Pix {
		deep.Pix[2*i+1], ink.Pix[4*i+3], inverse.Pix[i] = v, 255*v, 1-v
	}
	ringing := encodeImage(t, "jpeg", disc(255))
	for name, content := range map[string][]byte{
		"0 and 1":            encodeImage(t, "png", disc(1)),
		"0 and 255":          encodeImage(t, "bmp", disc(255)),
		"16-bit 0 and 1":     encodeImage(t, "png", deep),
		"colour palette":     encodeImage(t, "png", indexed(disc(1), color.Black, color.RGBA{128, 0, 0, 255})),
		"red first":          encodeImage(t, "png", indexed(inverse, color.RGBA{255, 0, 0, 255}, color.Black)),
		"red first, GIF":     encodeImage(t, "gif", indexed(inverse, color.RGBA{255, 0, 0, 255}, color.Black)),
		"darkest blue":       encodeImage(t, "png", painted(disc(1), color.Black, color.RGBA{0, 0, 1, 255})),
		"white first":        encodeImage(t, "png", indexed(inverse, color.White, color.Black)),
		"black on clear":     encodeImage(t, "png", ink),
		"palette with clear": encodeImage(t, "png", indexed(disc(1), color.Transparent, color.Black)),
		"JPEG":               ringing,
	} {
		if got := loadImage(t, ReadSilhouette, content).Pix; !slices.Equal(got, want) {
			t.Errorf("%s gives another mask", name)
		}
	}
	if n := len(levelsOf(loadImage(t, ReadGrey, ringing))); n < 20 {
		t.Errorf("the JPEG has only %d levels", n)
	}
	if got := levelsOf(loadImage(t, ReadLabels, ringing)); !slices.Equal(got, []uint16{0, 255}) {
		t.Errorf("the labels of a JPEG are %v", got)
	}
	wantImageError(t, ReadSilhouette, pgm(greys(3, 0, 1, 255)), "[0 1 255]")
	wantImageError(t, ReadSilhouette, pgm(greys(2, 1, 2)), "[1 2]")
	wantImageError(t, ReadSilhouette, pgm(greys(10, 0, 30, 60, 90, 120, 150, 180, 210, 240, 255)), "no mask")
	wantImageError(t, ReadLabels, encodeImage(t, "jpeg", disc(3)), "no mask")
}

func TestLabelsAreIndicesAndNotColours(t *testing.T) {
	m := indexed(greys(3, 2, 0, 1), color.White, color.Black, color.RGBA{0, 128, 0, 255})
	if got := loadImage(t, ReadLabels, encodeImage(t, "png", m)).Pix; !slices.Equal(got, []uint16{2, 0, 1}) {
		t.Error(got)
	}
}

func TestListLeavesOutJunk(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.JPG", "a.jpeg", "c.heic", ".DS_Store", "._a.jpeg", "Thumbs.db", "notes.txt", "__MACOSX/d.png", "e.png/f.png"} {
		noError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		noError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	if got, err := ListImages(dir); err != nil || !slices.Equal(got, []string{"a.jpeg", "b.JPG", "c.heic"}) {
		t.Error(got, err)
	}
}

func FuzzImage(f *testing.F) {
	m, turned := greys(2, 0, 255, 255, 0), exif(binary.BigEndian, 6)
	for _, seed := range [][]byte{
		pgm(m), []byte("P3 1 1 9 1 2 3"), []byte("P6 1 1 999\r\n\x00a\x00b\x00c"), cmykJPEG(),
		jpegWithExif(encodeImage(f, "jpeg", m), turned), pngWithExif(encodeImage(f, "png", m), turned),
		flatWebP(color.RGBA{}, riffChunk("EXIF", turned)), encodeImage(f, "tiff", m),
		encodeImage(f, "bmp", indexed(greys(1, 1), color.Black, color.White)), encodeImage(f, "gif", indexed(greys(1, 0), color.Black)),
	} {
		f.Add(seed)
	}
	tiffs, _ := filepath.Glob("testdata/tiff/*.tif")
	for _, path := range tiffs {
		seed, _ := os.ReadFile(path)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, convert := range []func(*picture) (*Raster, *Error){(*picture).colour, (*picture).grey, (*picture).labels, (*picture).silhouette} {
			r, fault := parseImage(data, convert)
			if fault != nil || len(r.Pix) > 1<<16 {
				return
			}
			if len(r.Pix) != r.Width*r.Height*r.Channels || slices.Max(r.Pix) > r.White {
				t.Fatalf("inconsistent raster %+v", r)
			}
		}
	})
}

func BenchmarkReadGrey(b *testing.B) {
	m := image.NewRGBA(image.Rect(0, 0, 250, 250))
	for i := range m.Pix {
		m.Pix[i] = uint8(i%1000*(i/1000)/300 + i%4*40)
	}
	path := savedImage(b, encodeImage(b, "jpeg", m))
	for b.Loop() {
		_, err := ReadGrey(path)
		noError(b, err)
	}
}
