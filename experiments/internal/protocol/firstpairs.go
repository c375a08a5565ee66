package protocol

import (
	"fmt"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// FirstPairs returns the trial with only count training pairs: the first of each
// kind, half of them matched (rounded down). Its training samples are those in
// these pairs, and rows gives their places among the training samples of t.
// A count of 0 keeps all, and gives no rows. If t has too few pairs, the error is a *input.Error.
func (t *Trial) FirstPairs(count int) (_ *Trial, rows []int, err error) {
	if count == 0 {
		return t, nil, nil
	}
	all := t.train.pairs
	room := map[int]int{models.Matched: count / 2, models.Mismatched: count - count/2}
	var kept models.Labelled
	for i, p := range all.Index {
		if class := all.Class[i]; room[class] > 0 {
			room[class]--
			kept.Index, kept.Class = append(kept.Index, p), append(kept.Class, class)
		}
	}
	if len(kept.Index) < count {
		return nil, nil, &input.Error{
			Cause: fmt.Sprintf("a method asks for %d training pairs, half of them matched, and the run's %d lack %d matched and %d mismatched ones",
				count, len(all.Index), room[models.Matched], room[models.Mismatched]),
			Remedy: "lower its `train_pairs`",
		}
	}
	rows = renumber(kept.Index, nil)
	kept.Samples = gatherRows(all.Samples, rows)
	short := *t
	short.train.ids, short.train.pairs = Gather(t.train.ids, rows), kept
	return &short, rows, nil
}

// WithTrain returns the rows of a trial that FirstPairs has shortened to kept.
func (r Rows) WithTrain(kept []int) Rows {
	if kept != nil {
		r.Train = Gather(r.Train, kept)
	}
	return r
}

// Inverse returns the order that undoes one.
func Inverse(order []int) []int {
	out := make([]int, len(order))
	for i, from := range order {
		out[from] = i
	}
	return out
}
