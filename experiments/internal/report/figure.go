package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/store"
	"github.com/highorder/highorder/experiments/internal/work"
)

const (
	printDPI    = 300
	crispPixels = `preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated"`
)

// The SVG is last, since it tells that the others are ours.
var figureFormats = []string{".png", ".pdf", ".svg"}

// figure is a drawing that is saved as name.png, name.svg and name.pdf.
type figure struct {
	name string
	// alt says what it shows, for those who cannot see it.
	alt string
	// linked tells that the page only links to it.
	linked bool
	// layout gives an fs.ErrNotExist if there is nothing to show.
	layout func() (drawing, error)
}

type drawing struct {
	width, height vg.Length
	draw          func(draw.Canvas)
}

// writeFigures returns the figures that the results support. One whose jobs are current
// but whose source files were left out of the folder, as in results/reference, stays as it is.
func writeFigures(dir string, figures []figure) ([]figure, error) {
	supported := make([]figure, len(figures))
	err := work.Each(context.Background(), len(figures), runtime.GOMAXPROCS(0), func(i int) error {
		switch made, err := figures[i].layout(); {
		case err == nil:
			supported[i] = figures[i]
			return made.write(dir, figures[i].name)
		case errors.Is(err, result.ErrLeftOut):
			supported[i] = figures[i]
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		return nil
	})
	return only(supported, func(f figure) bool { return f.name != "" }), err
}

func (d drawing) write(dir, name string) error {
	raster, errPNG := d.png()
	svg, errSVG := d.svg()
	pdf, errPDF := d.pdf()
	if err := cmp.Or(errPNG, errSVG, errPDF); err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	return errors.Join(store.Write(path+".svg", []byte(svg+signature(name))), store.Write(path+".png", raster), store.Write(path+".pdf", pdf))
}

func (d drawing) png() ([]byte, error) {
	canvas := newRaster(d.width, d.height)
	d.draw(draw.New(canvas))
	var out bytes.Buffer
	err := png.Encode(&out, compact(canvas.pixels))
	return out.Bytes(), err
}

func (d drawing) svg() (string, error) {
	canvas := vgsvg.New(d.width, d.height)
	c := draw.New(canvas)
	c.SetColor(color.White) // black text must show on a dark page too
	c.Fill(c.Path())
	d.draw(c)
	var out strings.Builder
	_, err := canvas.WriteTo(&out)
	// No font is embedded, so name the common ones that have the same metrics.
	svg := strings.ReplaceAll(out.String(), "font-family:Liberation Sans;", "font-family:Liberation Sans,Arial,Helvetica,sans-serif;")
	// The library calls its PNG pictures JPEG, and would let a viewer blur them or keep their shape.
	return strings.ReplaceAll(svg, `xlink:href="data:image/jpg;`, crispPixels+` xlink:href="data:image/png;`), err
}

// signature ends each SVG. It holds the figure's name, so a user's renamed copy
// does not pass for ours. A comment must not hold two hyphens in a row.
func signature(name string) string {
	return fmt.Sprintf("%s%s -->\n", result.FigureMark, strings.ReplaceAll(url.PathEscape(name), "--", "%2D%2D"))
}

// removeStaleFigures deletes the signed figures in dir that are not among those wanted.
func removeStaleFigures(dir string, wanted []figure) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, isSVG := strings.CutSuffix(entry.Name(), ".svg")
		if !isSVG || slices.ContainsFunc(wanted, func(f figure) bool { return f.name == name }) {
			continue
		}
		if svg, err := os.ReadFile(filepath.Join(dir, entry.Name())); err != nil || !bytes.HasSuffix(svg, []byte(signature(name))) {
			continue
		}
		for _, ext := range figureFormats {
			if err := os.Remove(filepath.Join(dir, name+ext)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

// dot is one pixel of a PNG.
const dot = vg.Inch / printDPI

// raster is a PNG's canvas. It enlarges pictures without blurring them.
type raster struct {
	*vgimg.Canvas
	pixels *image.RGBA
}

func newRaster(width, height vg.Length) raster {
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(printDPI))
	return raster{canvas, canvas.Image().(*image.RGBA)}
}

// DrawImage draws an opaque picture by nearest neighbour, on whole dots. It
// ignores any rotation or translation of the canvas.
func (r raster) DrawImage(at vg.Rectangle, picture image.Image) {
	dots := func(l vg.Length) int { return int(math.Round(float64(l / dot))) }
	left, bottom := dots(at.Min.X), r.pixels.Rect.Dy()-dots(at.Min.Y)
	to, from := image.Rect(left, bottom-dots(at.Size().Y), left+dots(at.Size().X), bottom), picture.Bounds()
	edge := func(x, y int) image.Point { return to.Min.Add(image.Pt(x*to.Dx()/from.Dx(), y*to.Dy()/from.Dy())) }
	for y := range from.Dy() {
		for x := range from.Dx() {
			colour := color.RGBAModel.Convert(picture.At(from.Min.X+x, from.Min.Y+y)).(color.RGBA)
			r.fill(image.Rectangle{edge(x, y), edge(x+1, y+1)}, colour)
		}
	}
}

func (r raster) fill(area image.Rectangle, colour color.RGBA) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r.pixels.SetRGBA(x, y, colour)
		}
	}
}

// compact gives a picture a palette if it has few colours, which makes its PNG
// smaller and quicker to write. A grey may move by one level of 255, so that
// the edges of the lettering leave room for other colours.
func compact(picture *image.RGBA) image.Image {
	out := image.NewPaletted(picture.Rect, nil)
	known := make(map[color.RGBA]uint8)
	var previous uint32
	var index uint8
	for i := range out.Pix {
		p := picture.Pix[4*i : 4*i+4]
		if packed := binary.LittleEndian.Uint32(p); i == 0 || packed != previous {
			colour := color.RGBA{p[0], p[1], p[2], p[3]}
			if p[0] == p[1] && p[1] == p[2] {
				grey := uint8((int(p[0]) + 1) / 3 * 3)
				colour = color.RGBA{grey, grey, grey, p[3]}
			}
			var ok bool
			if index, ok = known[colour]; !ok {
				if len(known) > math.MaxUint8 {
					return picture
				}
				index = uint8(len(known))
				known[colour], out.Palette = index, append(out.Palette, colour)
			}
			previous = packed
		}
		out.Pix[i] = index
	}
	return out
}
