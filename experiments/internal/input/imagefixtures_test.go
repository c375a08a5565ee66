package input

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// savedImage gives every file the same name, which is wrong for most.
func savedImage(t testing.TB, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "été 1.JPG")
	noError(t, os.WriteFile(path, content, 0o644))
	return path
}

func loadImage(t *testing.T, read func(string) (*Raster, error), content []byte) *Raster {
	t.Helper()
	r, err := read(savedImage(t, content))
	noError(t, err)
	return r
}

func encodeImage(t testing.TB, format string, m image.Image) []byte {
	t.Helper()
	var b bytes.Buffer
	noError(t, map[string]func(io.Writer, image.Image) error{
		"png":  png.Encode,
		"bmp":  bmp.Encode,
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"tiff": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 80}) },
	}[format](&b, m))
	return b.Bytes()
}

func greys(width int, pix ...uint8) *image.Gray {
	return &image.Gray{Pix: pix, Stride: width, Rect: image.Rect(0, 0, width, len(pix)/width)}
}

func indexed(m *image.Gray, palette ...color.Color) *image.Paletted {
	return &image.Paletted{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect, Palette: palette}
}

func copied(dst draw.Image, src image.Image) image.Image {
	draw.Draw(dst, dst.Bounds(), src, image.Point{}, draw.Src)
	return dst
}

// disc is 40×30, with the value on inside and 0 outside.
func disc(on uint8) *image.Gray {
	m := image.NewGray(image.Rect(0, 0, 40, 30))
	for i := range m.Pix {
		if x, y := i%40-17, i/40-14; x*x+y*y < 120 {
			m.Pix[i] = on
		}
	}
	return m
}

func exif(order binary.AppendByteOrder, orientation uint16) []byte {
	b := []byte("MM\x00*")
	if order == binary.LittleEndian {
		b = []byte("II*\x00")
	}
	b = order.AppendUint16(order.AppendUint32(b, 8), 1)
	b = order.AppendUint32(order.AppendUint16(order.AppendUint16(b, 0x0112), 3), 1)
	return append(order.AppendUint16(b, orientation), 0, 0, 0, 0, 0, 0)
}

func jpegSegment(marker byte, content ...byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
}

func jpegWithExif(file, exif []byte) []byte {
	return slices.Concat(file[:2], jpegSegment(0xe1, []byte("XMP comes first")...), jpegSegment(0xe1, append([]byte("Exif\x00\x00"), exif...)...), file[2:])
}

func pngChunk(kind string, content []byte) []byte {
	body := append([]byte(kind), content...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), body...), crc32.ChecksumIEEE(body))
}

func pngWithExif(file, exif []byte) []byte {
	const afterHeader = 33
	return slices.Concat(file[:afterHeader], pngChunk("eXIf", exif), file[afterHeader:])
}

// cmykJPEG is 8×8 and flat, with the inks 0, 255, 255, 0: red. Adobe stores
// them inverted, so the blocks hold +127, -127, -127, +127 about 128.
func cmykJPEG() []byte {
	oneCode := func(table, symbol byte) []byte {
		return jpegSegment(0xc4, slices.Concat([]byte{table, 1}, make([]byte, 15), []byte{symbol})...)
	}
	return slices.Concat([]byte(jpegMagic),
		jpegSegment(0xee, []byte("Adobe\x00\x64\x00\x00\x00\x00\x00")...),
		jpegSegment(0xdb, append([]byte{0}, bytes.Repeat([]byte{8}, 64)...)...),
		jpegSegment(0xc0, 8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0),
		oneCode(0x00, 7), oneCode(0x10, 0),
		jpegSegment(0xda, 4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0),
		[]byte{0b01111111, 0, 0, 0b00001111, 0b11101111, 0xff, 0xd9})
}

func riffChunk(kind string, content []byte) []byte {
	return slices.Concat([]byte(kind), binary.LittleEndian.AppendUint32(nil, uint32(len(content))), content, make([]byte, len(content)%2))
}

// flatWebP is lossless and 3×2. Each of its five codes has one symbol, so the
// pixels take no bits.
func flatWebP(c color.RGBA, chunks ...[]byte) []byte {
	stream, n := make([]byte, 16), 0
	put := func(value uint8, bits int) {
		for i := range bits {
			stream[n/8] |= value >> i & 1 << (n % 8)
			n++
		}
	}
	put(0x2f, 8)
	put(3-1, 14)
	put(2-1, 14)
	put(0, 7)
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		put(0b101, 3)
		put(symbol, 8)
	}
	return riffChunk("RIFF", slices.Concat([]byte("WEBP"), riffChunk("VP8L", stream), slices.Concat(chunks...)))
}

func pgm(m *image.Gray) []byte {
	return append(fmt.Appendf(nil, "P5\n# a comment\n%d %d\n255\n", m.Rect.Dx(), m.Rect.Dy()), m.Pix...)
}
