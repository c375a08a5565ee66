package protocol

import (
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/models"
)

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
	if consecutive(rows) {
		out := m.Slice(rows[0], rows[0]+len(rows))
		out.Data = slices.Clip(out.Data)
		return out
	}
	return CopyRows(m, rows)
}

// CopyRows returns a new matrix of the given rows of m.
func CopyRows(m models.Matrix, rows []int) models.Matrix {
	out := models.NewMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(out.Row(i), m.Row(row))
	}
	return out
}

func consecutive(rows []int) bool {
	for i, row := range rows {
		if row != rows[0]+i {
			return false
		}
	}
	return true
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
	var groups [][]int
	numbers := make(map[int]int)
	for place, key := range keys {
		if _, known := numbers[key]; !known {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groups[numbers[key]] = append(groups[numbers[key]], place)
	}
	return groups
}

// identities renumbers the classes of a split's samples in order of appearance,
// so that the numbers tell nothing of names or of the other splits.
func identities(classes []int) []int {
	numbers := make([]int, len(classes))
	for number, samples := range groupBy(classes) {
		for _, sample := range samples {
			numbers[sample] = number
		}
	}
	return numbers
}

func shuffle[T any](items []T, rng *rand.Rand) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
