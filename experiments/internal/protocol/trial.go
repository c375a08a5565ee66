// Package protocol makes the splits of a run (all in split.go), draws its pairs
// and judges a method's scores. It is the only holder of test labels: a method
// gets test pairs without them, and nothing that is chosen here depends on them.
package protocol

import (
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
)

// Trial is the pairs of one run. It never changes, so jobs may share it.
type Trial struct {
	train, validation, test split
	// Layout says how to read more samples like the training ones.
	Layout dataset.Layout
	roster roster
	// toppedUp tells that the test has extra mismatched pairs, which are not to outweigh the matched ones.
	toppedUp bool
}

// split stands on its own samples, so a Trial does not care whether they are
// the same in every run, nor whether its pairs were drawn or listed.
type split struct {
	name  string
	ids   []string // one for each row of the samples
	pairs models.Labelled
	// labels names the classes, if the user has.
	labels []string
}

// Inputs is all that a method may see. Each Samples matrix holds its own split
// alone, and is shared between jobs: it must not be written to. Train alone has
// an Identity, and only if the protocol lets a method form pairs of its own.
type Inputs struct {
	Train, Validation models.Labelled
	Test              models.Pairs
}

// Inputs returns the pairs and labels as copies, which the caller may reorder.
func (t *Trial) Inputs() Inputs {
	return Inputs{Train: t.train.labelled(), Validation: t.validation.labelled(), Test: t.test.unlabelled()}
}

// Pairs counts those of all three splits.
func (t *Trial) Pairs() int {
	return len(t.train.pairs.Index) + len(t.validation.pairs.Index) + len(t.test.pairs.Index)
}

func (s split) unlabelled() models.Pairs {
	return models.Pairs{Samples: s.pairs.Samples, Index: slices.Clone(s.pairs.Index)}
}

func (s split) labelled() models.Labelled {
	l := models.Labelled{Pairs: s.unlabelled(), Class: slices.Clone(s.pairs.Class)}
	l.Identity = slices.Clone(s.pairs.Identity)
	return l
}

// FirstPairs returns the trial with only count training pairs: the first of each
// kind, half of them matched (rounded down). Unless the others are to stay in some form, its
// training samples are those in these pairs, and rows gives their places among those of t.
// A count of 0 keeps all, and gives no rows. If t has too few pairs, the error is an *input.Error.
func (t *Trial) FirstPairs(count int, others config.OtherPairs) (_ *Trial, rows []int, err error) {
	if count == 0 {
		return t, nil, nil
	}
	all := t.train.pairs
	kept, rest, room := firstOfEach(all, count)
	if len(kept.Index) < count {
		return nil, nil, fault("", "lower its `train_pairs`",
			"a method asks for %d training pairs, half of them matched, and the run's %d lack %d matched and %d mismatched ones",
			count, len(all.Index), room[models.Matched], room[models.Mismatched])
	}
	short := *t
	switch others {
	case config.Unlabelled:
		kept = withUnlabelled(kept, rest)
	case config.KeepSamples:
	default:
		rows = ownSamples(&kept.Pairs)
		short.train.ids = Gather(t.train.ids, rows)
	}
	short.train.pairs = kept
	return &short, rows, nil
}

// withUnlabelled adds pairs without their labels. Where unrelated samples mismatch, fewer of them
// match once their partners are exchanged: so they count as matched, and those as not.
func withUnlabelled(l models.Labelled, pairs []models.Pair) models.Labelled {
	for i, p := range pairs {
		if other := pairs[(i+1)%len(pairs)].Right; other != p.Left && other != p.Right {
			l.Index = append(l.Index, p, models.Pair{Left: p.Left, Right: other})
			l.Class = append(l.Class, models.Matched, models.Mismatched)
		}
	}
	return l
}

// firstOfEach returns up to count pairs, the rest, and how many of each kind it lacks.
func firstOfEach(all models.Labelled, count int) (kept models.Labelled, rest []models.Pair, room map[int]int) {
	kept.Samples, room = all.Samples, map[int]int{models.Matched: count / 2, models.Mismatched: count - count/2}
	for i, p := range all.Index {
		if class := all.Class[i]; room[class] > 0 {
			room[class]--
			kept.Index, kept.Class = append(kept.Index, p), append(kept.Class, class)
		} else {
			rest = append(rest, p)
		}
	}
	return kept, rest, room
}

// ownSamples drops the samples that are in no pair, and returns the rows that the others had.
func ownSamples(p *models.Pairs) []int {
	rows := renumber(p.Index, nil)
	p.Samples = gatherRows(p.Samples, rows)
	return rows
}

// AtMost cuts a large split down to its first pairs of each kind and their samples.
func AtMost(all models.Labelled, count int) models.Labelled {
	if len(all.Index) <= count && all.Samples.Rows <= count {
		return all
	}
	kept, _, _ := firstOfEach(all, count)
	if rows := ownSamples(&kept.Pairs); all.Identity != nil {
		kept.Identity = Gather(all.Identity, rows)
	}
	return kept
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

// WithoutTest returns the trial with its validation split in place of its test
// split, of which nothing is left to see or to score.
func (t *Trial) WithoutTest() *Trial {
	r := *t
	r.test, r.roster = t.validation, roster{}
	r.test.name = t.test.name
	return &r
}

// Gather returns the items at the given places.
func Gather[T any](all []T, rows []int) []T {
	out := make([]T, len(rows))
	for i, row := range rows {
		out[i] = all[row]
	}
	return out
}

// gatherRows shares m's storage if the rows follow one another, but never gives
// a way to reach the rows beyond. There must be at least one.
func gatherRows(m models.Matrix, rows []int) models.Matrix {
	for i, row := range rows {
		if row != rows[0]+i {
			return CopyRows(m, rows)
		}
	}
	out := m.Slice(rows[0], rows[0]+len(rows))
	out.Data = slices.Clip(out.Data)
	return out
}

// CopyRows returns a new matrix of the given rows of m.
func CopyRows(m models.Matrix, rows []int) models.Matrix {
	out := models.NewMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(out.Row(i), m.Row(row))
	}
	return out
}

// renumber makes pairs count their own samples and the extra ones alone, and
// returns the rows that those had, in ascending order.
func renumber(pairs []models.Pair, extra []int) []int {
	rows := slices.Clone(extra)
	for _, p := range pairs {
		rows = append(rows, p.Left, p.Right)
	}
	slices.Sort(rows)
	rows = slices.Clip(slices.Compact(rows))
	for i, p := range pairs {
		pairs[i].Left, _ = slices.BinarySearch(rows, p.Left)
		pairs[i].Right, _ = slices.BinarySearch(rows, p.Right)
	}
	return rows
}

// groupBy lists the places that hold each key, the keys in order of appearance.
func groupBy(keys []int) [][]int {
	numbers, distinct := dataset.Number(keys)
	groups := make([][]int, distinct)
	for place, number := range numbers {
		groups[number] = append(groups[number], place)
	}
	return groups
}

func shuffle[T any](items []T, rng *rand.Rand) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
