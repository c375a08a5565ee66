package protocol

import (
	"strconv"
	"strings"

	"github.com/highorder/highorder/experiments/internal/input"
)

// SplitsCSV returns split,left,right,label for every pair, in the order of Inputs.
func (t *Trial) SplitsCSV() []byte {
	out := []byte("split,left,right,label\n")
	for _, s := range []split{t.train, t.validation, t.test} {
		for i := range s.pairs.Index {
			out = append(s.appendPair(out, i), '\n')
		}
	}
	return out
}

func (t *Trial) scoresCSV(validation, test []float64) []byte {
	out := []byte("split,left,right,label,score\n")
	return t.test.appendScores(t.validation.appendScores(out, validation), test)
}

// appendScores writes the shortest text that reads back as the same score, so
// that the metrics can be computed again from the file.
func (s split) appendScores(out []byte, scores []float64) []byte {
	for i, score := range scores {
		out = append(s.appendPair(out, i), ',')
		out = append(strconv.AppendFloat(out, score, 'g', -1, 64), '\n')
	}
	return out
}

func (s split) appendPair(out []byte, i int) []byte {
	p := s.pairs.Index[i]
	for _, field := range []string{s.name, input.AsText(s.ids[p.Left]), input.AsText(s.ids[p.Right])} {
		if strings.ContainsAny(field, ",\"\r\n") {
			field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
		out = append(append(out, field...), ',')
	}
	return strconv.AppendInt(out, int64(s.pairs.Class[i]), 10)
}
