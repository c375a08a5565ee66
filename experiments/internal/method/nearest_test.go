package method

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
)

func TestShiftedMasksRepeatTheirEdge(t *testing.T) {
	mask := models.Mask{Width: 3, Height: 2, Labels: []uint8{1, 0, 0, 0, 0, 0}}
	all := shifted([]models.Mask{mask}, 1)
	for k, want := range map[int][]uint8{4: mask.Labels, 5: {1, 1, 0, 0, 0, 0}, 7: {1, 0, 0, 1, 0, 0}} {
		if len(all) != 9 || !slices.Equal(all[k].Labels, want) {
			t.Errorf("copy %d of %d is %v, want %v", k, len(all), all[k].Labels, want)
		}
	}
}

func TestTheNearestMasksFillInWhatTheUnaryLeavesOpen(t *testing.T) {
	masks := models.Matrix{Rows: 3, Cols: 4, Data: []float32{0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1}}
	got := newNearestMasks(masks, 2).logOdds([]float32{4, -4, 0, 0})
	for i, odds := range []float64{5, 0.2, 1, 5} {
		if math.Abs(float64(got[i])-math.Log(odds)) > 1e-6 {
			t.Errorf("pixel %d has the log odds %v, want %v", i, got[i], math.Log(odds))
		}
	}
}

func TestNearestMasksLabelAlikeOnceSaved(t *testing.T) {
	format := dataset.NewShapes()
	format.Count, format.Size = 9, 8
	fitted := fitSegmenter(t, newIPWNearest().(Segmenter))
	read := must(DecodeSaved(must((&Saved{Segmenter: fitted}).Encode()))).Segmenter
	for _, scene := range must(format.LoadScenes(t.Context(), dataset.Env{})).All {
		want, _ := fitted.Label(scene.Image)
		if got, _ := read.Label(scene.Image); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestJoinedNetworkAndCorrelationsScoreAlikeOnceSaved(t *testing.T) {
	joined := newSiamese().(*siameseNetwork)
	joined.Head = joinedHead
	pairs := models.Pairs{Samples: models.Matrix{Rows: 2, Cols: 3, Data: []float32{1, 5, 2, 4, 0, 3}}, Index: []models.Pair{{Left: 0, Right: 1}, {Left: 1, Right: 0}}}
	for _, m := range []Verifier{joined, newPhaseCorrelation().(Verifier), &crossCorrelation{Shifts: shifting{Reach: 1, Still: 0.5}, Blur: 1, Turn: 10}} {
		fitted := fitVerifier(t, m)
		read := must(DecodeSaved(must((&Saved{Verifier: fitted}).Encode()))).Verifier
		if got, want := read.Rule.Scorer.Score(pairs), fitted.Rule.Scorer.Score(pairs); !slices.Equal(got, want) || math.Abs(got[0]-got[1]) > 1e-6 {
			t.Errorf("%s: got %v, want %v, whatever the order", m.Kind(), got, want)
		}
	}
}
