package report

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (d drawing) pdf() ([]byte, error) {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width.Points(), Ht: d.height.Points()}})
	// Equal drawings give equal bytes.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	doc.AddPage()
	doc.SetLineCapStyle("butt")
	doc.SetFont("sans", "", captionFont)
	d.draw(draw.NewCanvas(&pdfCanvas{doc, d.height}, d.width, d.height))
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// pdfCanvas is a vg.Canvas for straight lines, opaque colours and the figures' font.
// gonum's own has Latin-1 alone, and puts a whole font into each file.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height vg.Length
}

// do writes an operator of the PDF language after its operands.
func (c *pdfCanvas) do(operator string, operands ...vg.Length) {
	var line strings.Builder
	for _, x := range operands {
		fmt.Fprintf(&line, "%.3f ", x)
	}
	c.doc.RawWriteStr(line.String() + operator)
}

func (c *pdfCanvas) Push()                    { c.do("q") }
func (c *pdfCanvas) Pop()                     { c.do("Q") }
func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.do("w", w) }
func (c *pdfCanvas) Translate(to vg.Point)    { c.do("cm", 1, 0, 0, 1, to.X, to.Y) }
func (c *pdfCanvas) Scale(x, y float64)       { c.do("cm", vg.Length(x), 0, 0, vg.Length(y), 0, 0) }
func (c *pdfCanvas) Stroke(p vg.Path)         { c.trace(p, "S") }
func (c *pdfCanvas) Fill(p vg.Path)           { c.trace(p, "f") }

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := vg.Length(math.Sin(radians)), vg.Length(math.Cos(radians))
	c.do("cm", cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	c.do("[")
	c.do("]", dashes...)
	c.do("d", offset)
}

func (c *pdfCanvas) SetColor(shade color.Color) {
	r, g, b, _ := shade.RGBA()
	for _, operator := range []string{"rg", "RG"} {
		c.do(operator, vg.Length(r)/0xffff, vg.Length(g)/0xffff, vg.Length(b)/0xffff)
	}
}

func (c *pdfCanvas) trace(p vg.Path, paint string) {
	for _, step := range p {
		switch step.Type {
		case vg.MoveComp:
			c.do("m", step.Pos.X, step.Pos.Y)
		case vg.CloseComp:
			c.do("h")
		default:
			c.do("l", step.Pos.X, step.Pos.Y)
		}
	}
	c.do(paint)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.doc.SetFontSize(face.Font.Size.Points())
	inRange := func(r rune) rune { return min(r, unicode.ReplacementChar) } // The library has 16 bits for a letter.
	c.doc.Text(at.X.Points(), (c.height - at.Y).Points(), strings.Map(inRange, text))
}

func (c *pdfCanvas) DrawImage(at vg.Rectangle, picture image.Image) {
	area := picture.Bounds()
	var pixels []byte
	for i := range area.Dx() * area.Dy() {
		r, g, b, _ := picture.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()).RGBA()
		pixels = append(pixels, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	c.Push()
	c.do("cm", at.Size().X, 0, 0, at.Size().Y, at.Min.X, at.Min.Y)
	c.do(fmt.Sprintf("BI /W %d /H %d /BPC 8 /CS /RGB /F /AHx ID %x> EI", area.Dx(), area.Dy(), pixels))
	c.Pop()
}
