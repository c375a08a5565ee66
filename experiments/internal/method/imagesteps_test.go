package method

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
)

func TestFrameOf(t *testing.T) {
	for _, c := range []struct{ pixels, width, wantWidth, wantHeight int }{{784, 0, 28, 28}, {784, 56, 56, 14}} {
		if f, err := frameOf(c.pixels, c.width); err != nil || f.Width != c.wantWidth || f.Height != c.wantHeight {
			t.Errorf("%+v: got %v, %v", c, f, err)
		}
	}
	if _, err := frameOf(784, 27); err == nil || !strings.Contains(err.Error(), "no grey image of width 27") {
		t.Errorf("got %v for a width that does not divide the pixels", err)
	}
}

func TestImageStepsTakeAStatedWidth(t *testing.T) {
	x := uniformSamples(40, 12*8)
	gradients, turned := newGradients().(*gradientsStep), newTurnedRBF().(*turnedRBFStep)
	for _, step := range []config.Settings{gradients, turned} {
		_, err := FitFeatures(t.Context(), []config.Settings{step}, neighbours(x), rand.New(rand.NewPCG(1, 2)))
		if want := "96 values, which make no square grey image"; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", step.Kind(), err, want)
		}
	}
	gradients.Width, turned.Width, turned.RBF.Centres = 12, 12, 30
	if g, r := fitSteps(t, x, gradients).Apply(x), fitSteps(t, x, turned).Apply(x); g.Cols != 7*7*8 || r.Cols != 30 {
		t.Errorf("the steps give %d and %d outputs, want 392 and 30", g.Cols, r.Cols)
	}
}

func TestFootprintCoversWhatImageStepsHold(t *testing.T) {
	const samples, pixels = 20_000, 784
	for _, c := range []struct {
		step   config.Settings
		values float64
	}{
		{&gradientsStep{Cells: 28, Directions: 64}, samples * 28 * 28 * 64},
		{newTurnedRBF(), samples*1000 + samples/2*(512+16*64)},
	} {
		want, m := bytesPerValue*c.values, Estimate(config.Setup{Features: []config.Settings{c.step}}, samples, pixels)
		if got := m.Features + m.Fitting; got < want || got > 2*want {
			t.Errorf("%s: got %g bytes, want about %g", c.step.Kind(), got, want)
		}
	}
}
