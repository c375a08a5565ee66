package dataset

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// squares is three masks of 128×128, each with a square of one side and colour.
func squares(t *testing.T, side int, c color.Color) *Masks {
	files := tree{}
	for i := range 3 {
		m := image.NewRGBA(image.Rect(0, 0, 128, 128))
		draw.Draw(m, m.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(m, image.Rect(0, 0, side, side), image.NewUniform(c), image.Point{}, draw.Src)
		var file bytes.Buffer
		must(t, png.Encode(&file, m))
		files[fmt.Sprintf("images/%d.png", i)], files[fmt.Sprintf("masks/%d.png", i)] = file.Bytes(), file.Bytes()
	}
	dir, m := files.write(t), NewMasks()
	m.Images, m.Masks = config.Path(filepath.Join(dir, "images")), config.Path(filepath.Join(dir, "masks"))
	return m
}

func TestNoMaskBecomesAFreePoint(t *testing.T) {
	tiny := squares(t, 1, color.White)
	_, err := tiny.LoadScenes(t.Context(), Env{})
	wantError[*input.Error](t, err, "0.png", "3 of the 3 masks", "`size: 128`")
	tiny.Size = 128
	_, err = tiny.LoadScenes(t.Context(), Env{})
	must(t, err)
	void := squares(t, 128, color.White)
	void.Foreground, void.Void = []int{1}, []int{255}
	_, err = void.LoadScenes(t.Context(), Env{})
	wantError[*input.Error](t, err, ".png", "all void")
}

func TestColoursNameTheObjectAndTheVoid(t *testing.T) {
	m := squares(t, 64, color.RGBA{255, 128, 0, 255})
	m.ForegroundColours, m.VoidColours = []string{"#000000"}, []string{"#FF8000"}
	must(t, m.Validate())
	s, err := m.LoadScenes(t.Context(), Env{})
	must(t, err)
	if labels := s.All[0].Mask.Labels; labels[0] != models.Void || labels[len(labels)-1] != models.Foreground {
		t.Errorf("got %v", labels)
	}
}

func TestSmallObjectsMayNotVanishBesideALargeOne(t *testing.T) {
	label := func(v uint16) uint8 { return uint8(v) }
	for dots, want := range map[int]bool{1: true, 20: false} {
		m := &input.Raster{Width: 64, Height: 64, Channels: 1, White: 1, Pix: make([]uint16, 64*64)}
		for i := range 64 {
			m.Pix[i/8*64+i%8] = 1
		}
		for i := range dots {
			m.Pix[40*64+3*i] = 1
		}
		if got := isFaithful(cutMask(m, m.Bounds(), 8, label), m, label); got != want {
			t.Errorf("with %d dots beside 64 pixels: got %v", dots, got)
		}
	}
}
