package report

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

const (
	mosaicDots    = 1000
	mosaicGap     = vg.Length(10)
	bankWidth     = 2*mosaicDots*dot + mosaicGap
	filterCaption = "Tiles in the same place belong to one factor. Every factor is shown, the most concentrated first. " +
		"Each tile has its own scale: grey is 0, white is positive and black is negative."
)

// filterFigures draws the filters of each data set, those of each method on all
// data sets as in the paper's Figure 2, and the phases.
func filterFigures(f *result.Folder) ([]figure, error) {
	var figures []figure
	add := func(name, heading string, panels []bankPanel) error {
		made, err := bankFigure(f, name, heading, panels)
		own, err := orKept(name, made, err)
		figures = append(figures, own...)
		return err
	}
	for _, d := range f.Config.Datasets {
		var panels []bankPanel
		for _, m := range f.Config.Methods {
			panels = append(panels, bankPanel{plain(m.Label), result.Cell{Dataset: d.ID, Method: m.ID}})
		}
		if err := add("filters-"+d.ID, subject{f, d}.heading("Filters learned on"), panels); err != nil {
			return nil, err
		}
	}
	for _, m := range f.Config.Methods {
		var panels []bankPanel
		for i, d := range f.Config.Datasets {
			panels = append(panels, bankPanel{panelTitle(i, d), result.Cell{Dataset: d.ID, Method: m.ID}})
		}
		heading := fmt.Sprintf("Filters of %s, run %d%s", plain(m.Label), shownRun, caveats(f, config.Dataset{}))
		if err := add("panels-"+m.ID, heading, panels); err != nil {
			return nil, err
		}
	}
	return append(figures, phaseFigures(f)...), nil
}

func panelTitle(i int, d config.Dataset) string {
	return fmt.Sprintf("(%c) %s", 'a'+i%26, plain(d.Title))
}

// bankPanel is the filters of one model.
type bankPanel struct {
	title string
	result.Cell
}

// bankFigure skips the panels that were not run.
func bankFigure(f *result.Folder, name, heading string, panels []bankPanel) (figure, error) {
	var bands []band
	for _, p := range panels {
		x, errX := f.Tiles(p.Dataset, p.Method, shownRun, result.FiltersX)
		y, errY := f.Tiles(p.Dataset, p.Method, shownRun, result.FiltersY)
		switch err := cmp.Or(errX, errY); {
		case errors.Is(err, fs.ErrNotExist) && !errors.Is(err, result.ErrLeftOut):
			continue
		case err != nil:
			return figure{}, err
		case x.Rows == 0 || x.Width != x.Height || y.Rows != x.Rows || y.Cols != x.Cols:
			return figure{}, fmt.Errorf("the stored filters of %s are not pairs of squares; run the experiment again", p.Cell)
		}
		bands = append(bands, textBand(p.title, headingFont, bankWidth), bankBand(x, y))
	}
	if len(bands) == 0 {
		return figure{}, fs.ErrNotExist
	}
	top := []band{textBand(heading, headingFont, bankWidth), textBand(filterCaption, captionFont, bankWidth)}
	return stack(name, bankWidth, append(top, bands...)...), nil
}

// bankBand puts Wx and Wy side by side, each above its name.
func bankBand(x, y result.Tiles) band {
	order := byConcentration(x.Width, x.Matrix, y.Matrix)
	pictures := []image.Image{mosaic(x, order), mosaic(y, order)}
	size := tileSize(pictures[0].Bounds().Dx(), pictures[0].Bounds().Dy(), mosaicDots)
	style := aligned(legendFont, text.XCenter, text.YTop)
	return band{size.Y + legendFont + margin, func(c draw.Canvas) {
		for i, name := range []string{"Wx", "Wy"} {
			left := c.Min.X + vg.Length(i)*(bankWidth-size.X)
			hang(c, vg.Point{X: left, Y: c.Max.Y}, size, pictures[i])
			c.FillText(style, vg.Point{X: left + size.X/2, Y: c.Max.Y - size.Y - 1}, name)
		}
	}}
}

// byConcentration lists the factors by the larger of their two concentrations, falling.
func byConcentration(side int, x, y models.Matrix) []int {
	pairs := result.MeasureFilters(side, x, y)
	order := make([]int, len(pairs))
	for i := range order {
		order[i] = i
	}
	rank := func(i int) float64 { return max(pairs[i].Cartesian, pairs[i].Angular) }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(rank(j), rank(i)) })
	return order
}

// mosaic lays out square tiles row by row, with a white pixel between them.
func mosaic(t result.Tiles, order []int) *image.Gray {
	across := int(math.Ceil(math.Sqrt(float64(len(order)))))
	down, pitch := (len(order)+across-1)/across, t.Width+1
	picture := image.NewGray(image.Rect(0, 0, across*pitch-1, down*pitch-1))
	for i := range picture.Pix {
		picture.Pix[i] = 0xff
	}
	for place, row := range order {
		weights := t.Row(row)
		limit := max(slices.Max(weights), -slices.Min(weights))
		for k, w := range weights {
			grey := color.Gray{Y: uint8(math.Round(0xff * share(float64(w/limit+1)/2)))}
			picture.SetGray(place%across*pitch+k%t.Width, place/across*pitch+k/t.Width, grey)
		}
	}
	return picture
}
