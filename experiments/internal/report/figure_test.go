package report

import (
	"encoding/xml"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

func TestFiguresAreValidSmallAndRepeatable(t *testing.T) {
	f, a, b := sample(t), t.TempDir(), t.TempDir()
	f.Config.Methods[0].Label = "<a & b>"
	f.Config.Methods[1].Label = "θ (漢) 🙂 \\"
	must(t, Write(a, f))
	must(t, Write(b, f))
	if html := readText(t, a, result.PageFile); html != readText(t, b, result.PageFile) || len(html) > 400_000 {
		t.Errorf("the page differs between two calls, or has too many bytes: %d", len(html))
	}
	for _, name := range []string{"roc-basic", "roc-rot", "roc-basic-log"} {
		raster, svg := readText(t, a, name+".png"), readText(t, a, name+".svg")
		if raster != readText(t, b, name+".png") || svg != readText(t, b, name+".svg") || readText(t, a, name+".pdf") != readText(t, b, name+".pdf") {
			t.Errorf("%s differs between two calls", name)
		}
		size, err := png.DecodeConfig(strings.NewReader(raster))
		must(t, err)
		if size.Width != 1221 || len(svg) > 100_000 {
			t.Errorf("%s: the PNG is %d wide and the SVG has %d bytes", name, size.Width, len(svg))
		}
		var doc struct {
			Texts []string `xml:"g>text"`
		}
		must(t, xml.Unmarshal([]byte(svg), &doc))
		if !slices.Contains(doc.Texts, "<a & b>") || !slices.Contains(doc.Texts, "CHBM") {
			t.Errorf("%s has the texts %q", name, doc.Texts)
		}
	}
}

func TestOnlyOurStaleFiguresAreRemoved(t *testing.T) {
	f, dir := sample(t), t.TempDir()
	must(t, Write(dir, f))
	must(t, os.WriteFile(filepath.Join(dir, "roc-copy.svg"), []byte(readText(t, dir, "roc-rot.svg")), 0o666))
	f.Config.Datasets = f.Config.Datasets[:1]
	must(t, Write(dir, f))
	entries, err := os.ReadDir(dir)
	must(t, err)
	var got []string
	for _, e := range entries {
		got = append(got, e.Name())
	}
	if want := []string{
		"index.html", "learning-basic.pdf", "learning-basic.png", "learning-basic.svg", "published-basic.pdf", "published-basic.png", "published-basic.svg",
		"roc-basic-log.pdf", "roc-basic-log.png", "roc-basic-log.svg", "roc-basic.pdf", "roc-basic.png", "roc-basic.svg", "roc-copy.svg", "table.md", "table.tex",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPensMatchAcrossGroupsAndDifferWithin(t *testing.T) {
	e := sample(t).Config
	pens := pensOf(e)
	for i, m := range e.Methods[:7] {
		p := pens[m.ID]
		if p.line.Color != pens[m.ID+"2"].line.Color {
			t.Errorf("%s changes its pen between panels", m.Label)
		}
		for _, other := range e.Methods[:i] {
			if q := pens[other.ID]; p.marker == q.marker || p.line.Color == q.line.Color || slices.Equal(p.line.Dashes, q.line.Dashes) {
				t.Errorf("%s looks like %s", m.Label, other.Label)
			}
		}
	}
	e.Methods[1].Label = e.Methods[0].Label
	if pens := pensOf(e); pens["a"].line.Color == pens["b"].line.Color {
		t.Error("two curves of one panel share a pen")
	}
}

func TestAMethodHasOneColourInEveryExperiment(t *testing.T) {
	r, colours := newReference(t), map[string]color.Color{}
	for _, name := range []string{"table1", "table2", "table4", "ablations", "beyond-mnist", "chopp", "ablations-horse", "beyond-horse"} {
		e := r.folder(name).Config
		for _, m := range only(e.Methods, func(m config.Method) bool { return m.ID == m.Model }) {
			got := pensOf(e)[m.ID].line.Color
			if known, ok := colours[m.ID]; ok && known != got {
				t.Errorf("%s changes its colour in %s", m.ID, name)
			}
			colours[m.ID] = got
		}
	}
}

func TestHeadingCarriesTheCaveats(t *testing.T) {
	f := sample(t)
	f.Config.Quick = true
	if got, want := rocHeading(f, f.Config.Datasets[1]), "ROC on the test pairs of the data set “rot”, mean of 1 to 3 runs, quick settings"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarkersLieOnTheLine(t *testing.T) {
	corner := []vg.Point{{}, {}, {Y: 8}, {X: 8, Y: 8}}
	if a, b := along(corner, 0.25), along(corner, 0.75); a != (vg.Point{Y: 4}) || b != (vg.Point{X: 4, Y: 8}) {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestLogarithmicAxisGivesEachDecadeAThird(t *testing.T) {
	panel := rocPanel{logarithmic: true}
	axes := panel.plot()
	x := func(v float64) vg.Length { return vg.Length(math.Round(300 * axes.X.Norm(v))) }
	y := func(v float64) vg.Length { return vg.Length(math.Round(100 * axes.Y.Norm(v))) }
	got := panel.line([]float64{0, 0.0001, 0.001, 0.01, 1}, []float64{0.1, 0.2, 0.3, 0.5, 1}, x, y)
	if want := []vg.Point{{Y: 30}, {X: 100, Y: 50}, {X: 300, Y: 100}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkWrite(b *testing.B) {
	f, dir := sample(b), b.TempDir()
	for b.Loop() {
		must(b, Write(dir, f))
	}
}
