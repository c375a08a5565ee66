package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
)

// drawPairs draws count distinct unordered pairs of samples with the given
// classes, half of them matched (rounded down). Each half is uniform over all
// the pairs of its kind. The result has no Samples yet.
func drawPairs(classes []int, count int, rng *rand.Rand) (models.Labelled, error) {
	var out models.Labelled
	matched, mismatched := numberPairs(classes)
	half := count / 2
	switch {
	case half < 1:
		return out, errors.New("it takes two to have one of each kind")
	case mismatched.size() == 0 && matched.size() > 0:
		return out, fmt.Errorf("its %d samples are all of one class", len(classes))
	case matched.size() < int64(half) || mismatched.size() < int64(count-half):
		return out, fmt.Errorf("half must match, and its %d samples make only %d matched and %d mismatched pairs",
			len(classes), matched.size(), mismatched.size())
	}
	out.Index = append(matched.draw(half, rng), mismatched.draw(count-half, rng)...)
	out.Class = append(slices.Repeat([]int{models.Matched}, half), slices.Repeat([]int{models.Mismatched}, count-half)...)
	rng.Shuffle(count, func(i, j int) {
		out.Index[i], out.Index[j] = out.Index[j], out.Index[i]
		out.Class[i], out.Class[j] = out.Class[j], out.Class[i]
	})
	return out, nil
}

// pairSpace numbers the pairs of one kind, so that drawing pairs is drawing
// numbers. With the samples sorted by class, the later partners of each one
// lie side by side: the rest of its class match it, and all after those do not.
type pairSpace struct {
	sorted []int   // samples by class
	first  []int   // for each place in sorted, the place of its first partner
	before []int64 // for each place and the end, the pairs of earlier places
}

func numberPairs(classes []int) (matched, mismatched pairSpace) {
	n := len(classes)
	sorted := make([]int, n)
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortFunc(sorted, func(a, b int) int { return cmp.Or(cmp.Compare(classes[a], classes[b]), a-b) })
	matched = pairSpace{sorted: sorted, before: []int64{0}}
	mismatched = pairSpace{sorted: sorted, before: []int64{0}}
	classEnd := 0
	for place, sample := range sorted {
		for classEnd < n && classes[sorted[classEnd]] == classes[sample] {
			classEnd++
		}
		matched.add(place+1, classEnd)
		mismatched.add(classEnd, n)
	}
	return matched, mismatched
}

// add gives the next place the partners from, ..., to-1.
func (s *pairSpace) add(from, to int) {
	s.first = append(s.first, from)
	s.before = append(s.before, s.size()+int64(to-from))
}

func (s *pairSpace) size() int64 { return s.before[len(s.before)-1] }

// pair returns the pair of that number either way round, since a fixed order would tell of its classes.
func (s *pairSpace) pair(number int64, rng *rand.Rand) models.Pair {
	next, _ := slices.BinarySearch(s.before, number+1)
	place := next - 1
	p := models.Pair{Left: s.sorted[place], Right: s.sorted[s.first[place]+int(number-s.before[place])]}
	if rng.IntN(2) == 0 {
		p.Left, p.Right = p.Right, p.Left
	}
	return p
}

// draw uses Floyd's algorithm, which takes one step per pair even when asked
// for all that there are.
func (s *pairSpace) draw(count int, rng *rand.Rand) []models.Pair {
	pairs := make([]models.Pair, 0, count)
	taken := make(map[int64]bool, count)
	for last := s.size() - int64(count); last < s.size(); last++ {
		number := rng.Int64N(last + 1)
		if taken[number] {
			number = last
		}
		taken[number] = true
		pairs = append(pairs, s.pair(number, rng))
	}
	return pairs
}

// pool is the samples from which a split may draw pairs. Pairs drawn uniformly
// would not do: one man has more than half of LFW's matched pairs, so a method
// could tell a pair's label from one face.
type pool struct {
	samples []int
	class   []int   // for each sample of the data set
	members [][]int // the samples of each class

	matched    []pairSpace // for each class, of places in its members
	mismatched pairSpace   // of places in samples
}

// newPool takes the class of each sample of the data set and, if it may hold
// copies, the first sample with the same values. A sample never matches its copy.
func newPool(samples, class, original []int) pool {
	c := pool{samples: samples, class: class}
	_, c.mismatched = numberPairs(Gather(class, samples))
	for _, sample := range Gather(samples, c.mismatched.sorted) {
		if n := len(c.members); n == 0 || class[c.members[n-1][0]] != class[sample] {
			c.members = append(c.members, nil)
		}
		c.members[len(c.members)-1] = append(c.members[len(c.members)-1], sample)
	}
	for _, values := range c.members {
		if original != nil {
			values = Gather(original, values)
		}
		numbers, _ := dataset.Number(values)
		_, unequal := numberPairs(numbers)
		c.matched = append(c.matched, unequal)
	}
	return c
}

// most is the number of pairs that the pool can give, half of them matched.
func (c pool) most() int {
	var matched int64
	for _, space := range c.matched {
		matched += space.size()
	}
	return int(2 * min(matched, c.mismatched.size()))
}

// pairSet holds pairs without regard to their order.
type pairSet map[models.Pair]bool

func ascending(p models.Pair) models.Pair {
	return models.Pair{Left: min(p.Left, p.Right), Right: max(p.Left, p.Right)}
}

func (s pairSet) has(p models.Pair) bool { return s[ascending(p)] }
func (s pairSet) add(p models.Pair)      { s[ascending(p)] = true }
func (s pairSet) remove(p models.Pair)   { delete(s, ascending(p)) }

// topUp adds new pairs to the listed ones, of which half match, until there are
// count. That must not exceed most.
func (c pool) topUp(listed []dataset.ListedPair, count int, rng *rand.Rand) []dataset.ListedPair {
	taken := make(pairSet, count)
	for _, p := range listed {
		taken.add(p.Pair)
	}
	wanted := count - len(listed)
	matched := c.drawMatched(wanted/2, taken, rng)
	mismatched := c.swapPartners(matched, taken, rng)
	mismatched = append(mismatched, drawUnused(&c.mismatched, c.samples, wanted-len(matched)-len(mismatched), taken, rng)...)
	for _, p := range slices.Concat(matched, mismatched) {
		label := models.Mismatched
		if c.class[p.Left] == c.class[p.Right] {
			label = models.Matched
		}
		listed = append(listed, dataset.ListedPair{Pair: p, Class: label})
	}
	return listed
}

// drawMatched spreads count pairs over the classes as evenly as their samples allow.
func (c pool) drawMatched(count int, taken pairSet, rng *rand.Rand) []models.Pair {
	used := make(map[int]int)
	for p := range taken {
		if c.class[p.Left] == c.class[p.Right] {
			used[c.class[p.Left]]++
		}
	}
	room := make([]int, len(c.members))
	for i, samples := range c.members {
		room[i] = int(c.matched[i].size()) - used[c.class[samples[0]]]
	}
	var pairs []models.Pair
	for i, share := range shareEvenly(room, count, rng) {
		pairs = append(pairs, drawUnused(&c.matched[i], c.members[i], share, taken, rng)...)
	}
	return pairs
}

// shareEvenly deals count units in turn to all who have room left. Chance
// decides who is served in the last round.
func shareEvenly(room []int, count int, rng *rand.Rand) []int {
	shares, open := make([]int, len(room)), rng.Perm(len(room))
	for count > 0 && len(open) > 0 {
		open = slices.DeleteFunc(open, func(i int) bool { return shares[i] >= room[i] })
		for _, i := range open[:min(count, len(open))] {
			shares[i]++
			count--
		}
	}
	return shares
}

// drawUnused takes count pairs of samples, uniformly from those of the space
// that are not taken. It shuffles the pairs' numbers only as far as it reads.
func drawUnused(space *pairSpace, samples []int, count int, taken pairSet, rng *rand.Rand) []models.Pair {
	var pairs []models.Pair
	moved := make(map[int64]int64)
	at := func(place int64) int64 {
		if number, ok := moved[place]; ok {
			return number
		}
		return place
	}
	for left := space.size(); left > 0 && len(pairs) < count; left-- {
		place := rng.Int64N(left)
		p := space.pair(at(place), rng)
		moved[place] = at(left - 1)
		if p = (models.Pair{Left: samples[p.Left], Right: samples[p.Right]}); !taken.has(p) {
			taken.add(p)
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// swapPartners returns mismatched pairs in which each sample occurs, on each side, as
// often as in the matched ones. With very few classes some are impossible, and
// it returns fewer.
func (c pool) swapPartners(matched []models.Pair, taken pairSet, rng *rand.Rand) []models.Pair {
	var good, bad []models.Pair
	for i, j := range rng.Perm(len(matched)) {
		if p := (models.Pair{Left: matched[i].Left, Right: matched[j].Right}); c.isNewMismatch(p, taken) {
			taken.add(p)
			good = append(good, p)
		} else {
			bad = append(bad, p)
		}
	}
	for _, p := range bad {
		good = c.swapIn(good, p, taken, rng)
	}
	return good
}

func (c pool) isNewMismatch(p models.Pair, taken pairSet) bool {
	return c.class[p.Left] != c.class[p.Right] && !taken.has(p)
}

// swapIn mends p by trading its right sample for that of a good pair, if it can.
func (c pool) swapIn(good []models.Pair, p models.Pair, taken pairSet, rng *rand.Rand) []models.Pair {
	const tries = 200
	for try := 0; try < tries && len(good) > 0; try++ {
		i := rng.IntN(len(good))
		a, b := models.Pair{Left: p.Left, Right: good[i].Right}, models.Pair{Left: good[i].Left, Right: p.Right}
		if c.isNewMismatch(a, taken) && c.isNewMismatch(b, taken) && ascending(a) != ascending(b) {
			taken.remove(good[i])
			taken.add(a)
			taken.add(b)
			good[i] = a
			return append(good, b)
		}
	}
	return good
}
