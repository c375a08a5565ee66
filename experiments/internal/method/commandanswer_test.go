package method

import (
	"math"
	"slices"
	"strings"
	"testing"
)

var (
	twoScores = answer{name: "s.csv", rows: 2, cols: 1, item: "pair", layout: "one score"}
	twoMasks  = answer{name: "m.csv", rows: 2, cols: 2, item: "image", layout: "a mask", binary: true}
)

func TestAnswersAsProgramsWriteThem(t *testing.T) {
	for _, text := range []string{
		"1\n-0.5\n", "1\n-0.5", "\ufeff1\r\n-0.5\r\n\r\n", "score\n1.0\n-.5\n", "\"Score\"\n 1e0\n-5.000E-01\n",
		"\xff\xfe1\x00\n\x00-\x00.\x005\x00",
	} {
		if got, err := twoScores.parse(strings.NewReader(text)); err != nil || !slices.Equal(got, []float64{1, -0.5}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"1,0\n0,1\n", "1.0e+00 0.0e+00\n0\t1\n", "1, 0\r\r\n0, 1\r\r\n"} {
		if got, err := twoMasks.parse(strings.NewReader(text)); err != nil || !slices.Equal(got, []float64{1, 0, 0, 1}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestBadAnswers(t *testing.T) {
	for _, test := range []struct {
		answer
		text, want string
	}{
		{twoScores, "", "s.csv has 0 lines for 2 pairs"},
		{twoScores, "0\n1\n2\n", "s.csv has 3 lines for 2 pairs"},
		{twoScores, "1\nnan\n", `s.csv:2: "nan" is not a finite number`},
		{twoScores, "1e999\n1\n", "s.csv:1:"},
		{twoScores, "0,5\n1\n", "s.csv:1: found 2 values"},
		{twoScores, strings.Repeat("1", 1<<17), "s.csv:1:"},
		{twoMasks, "1,0\n0,255\n", `m.csv:2: "255" is neither 0 nor 1`},
		{twoMasks, "1,,0\n0,1\n", "m.csv:1: found 3 values"},
	} {
		if _, err := test.parse(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.20q gives %v, want %q", test.text, err, test.want)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("score\n1\n2\n")
	f.Add("1,0\n0 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, a := range []answer{twoScores, twoMasks} {
			got, err := a.parse(strings.NewReader(text))
			bad := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) || a.binary && x != 0 && x != 1 }
			if err == nil && (len(got) != a.rows*a.cols || slices.ContainsFunc(got, bad)) {
				t.Errorf("%s: accepted as %v", a.name, got)
			}
		}
	})
}
