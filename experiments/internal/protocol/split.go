package protocol

// Every split that a run draws is made in this file. Data that is published
// with its splits brings them along, in dataset.Splits.

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
)

// partHome gives the split of what the user has put into a part, or nil if the run is to draw it.
type partHome func(dataset.Part) *splitBuilder

func (b builder) splitParts(rule *dataset.SplitRule, run int) (_ partHome, err error) {
	var folds []*splitBuilder
	if rule.Folds != nil {
		folds, err = b.splitFolds(len(rule.Folds), run)
	}
	validates := slices.Contains(rule.Parts, dataset.ValidationPart)
	return func(p dataset.Part) *splitBuilder {
		switch {
		case p >= dataset.FirstFold:
			return folds[p-dataset.FirstFold]
		case p.Split() == dataset.TestPart:
			return b.test
		case p == dataset.ValidationPart:
			return b.validation
		case p == dataset.TrainPart && validates:
			return b.train
		}
		return nil
	}, err
}

// splitOwn divides the user's samples, but for those that the user has placed.
func (b builder) splitOwn(c *dataset.Collection, home partHome, rng *rand.Rand) error {
	rule, free, test := c.Division, groupBy(c.Division.Group), c.Division.Test
	if rule.Parts != nil {
		test = 0
		free = slices.DeleteFunc(free, func(group []int) bool {
			s := home(rule.Parts[group[0]])
			if s != nil {
				s.samples = append(s.samples, group...)
			}
			return s != nil
		})
	}
	if len(free) > 0 && rule.ByIdentity {
		return b.splitClasses(c, free, test, rng)
	}
	b.splitSamples(c, free, test, rng)
	return nil
}

// splitSamples divides each class of the user's samples, and copies go with their
// original. Rounding is at random, so that the shares hold on average even where
// every class is small.
func (b builder) splitSamples(c *dataset.Collection, groups [][]int, testShare float64, rng *rand.Rand) {
	var groupClass []int
	for _, group := range groups {
		groupClass = append(groupClass, c.Classes[group[0]])
	}
	classes := groupBy(groupClass)
	shuffle(classes, rng)
	for _, class := range classes {
		shuffle(class, rng)
		n, round := float64(len(class)), float64(rng.Float64())
		test, held := int(float64(n*testShare)+round), int(float64(n*(testShare+c.Division.Validation))+round)
		for i, group := range Gather(groups, class) {
			home := b.train
			if i < test {
				home = b.test
			} else if i < held {
				home = b.validation
			}
			home.samples = append(home.samples, group...)
		}
	}
}

// splitClasses keeps each class whole. A split gets two at least, as a mismatch takes two.
func (b builder) splitClasses(c *dataset.Collection, groups [][]int, testShare float64, rng *rand.Rand) error {
	n, test := len(groupBy(Gather(c.Classes, slices.Concat(groups...)))), 0
	if testShare > 0 {
		test = max(shareOf(testShare, n, 4), 2)
	}
	if n < test+4 {
		return fault("", "add classes, or use `split: sample`",
			"`split: identity` needs two classes for each of three splits, and there are %d in all", len(groupBy(c.Classes)))
	}
	validation := max(shareOf(c.Division.Validation, n, test+2), 2)
	shuffle(groups, rng)
	for _, group := range groups {
		home, classes := b.train, len(groupBy(Gather(c.Classes, group)))
		if classes <= test {
			home, test = b.test, test-classes
		} else if classes <= validation {
			home, validation = b.validation, validation-classes
		}
		home.samples = append(home.samples, group...)
	}
	if len(groups) < n && min(len(b.train.samples), len(b.validation.samples), len(b.test.samples)) == 0 {
		return fault("", "remove the samples that stand under several labels, or use `split: sample`",
			"classes that have a sample in common stay in one split, and the %d groups that they form do not fit the shares", len(groups))
	}
	return nil
}

// quota is a split that is to get a share of some listed pairs.
type quota struct {
	*splitBuilder
	share float64
}

// splitList places every pair of the user's list. A split that the list does
// not name is taken from its training pairs, anew in each run.
func (b builder) splitList(c *dataset.Collection, home partHome, rng *rand.Rand) error {
	rule := c.Division
	var free []dataset.ListedPair
	for _, p := range rule.Listed {
		if s := home(p.Part); s != nil {
			s.pairs = append(s.pairs, p.ListedPair)
		} else {
			free = append(free, p.ListedPair)
		}
	}
	for row, part := range rule.Parts {
		if part == dataset.GalleryPart || part == dataset.ProbePart {
			b.test.samples = append(b.test.samples, row)
		}
	}
	var open []quota
	rest := 1.0
	for _, held := range []quota{{b.test, rule.Test}, {b.validation, rule.Validation}} {
		if len(held.pairs) == 0 {
			open, rest = append(open, held), rest-held.share
		}
	}
	if err := dealPairs(rule, free, append(open, quota{b.train, rest}), rng); err != nil {
		return err
	}
	return cmp.Or(b.train.checkKinds(rule), b.validation.checkKinds(rule), b.test.checkKinds(rule))
}

// checkKinds refuses a split that lacks a class of the listed pairs.
func (s *splitBuilder) checkKinds(rule *dataset.SplitRule) error {
	const remedy = "list more pairs, or assign them in a column `split`"
	counts := make([]int, max(2, len(rule.Relations)))
	for _, p := range s.pairs {
		counts[p.Class]++
	}
	switch lacking := slices.Index(counts, 0); {
	case lacking < 0:
		return nil
	case rule.Relations != nil:
		return fault(rule.ListPath, remedy, "the %s split gets no pair of the relation %q", s.name, rule.Relations[lacking])
	}
	return fault(rule.ListPath, remedy, "the %s split gets %d matched and %d mismatched pairs of the list, and needs both kinds",
		s.name, counts[models.Matched], counts[models.Mismatched])
}

// dealPairs deals out whole the groups of pairs that shared samples link. The
// large ones go first, to the split with most room. The others go to the split
// that is furthest short of its share, and of those the ones that start with a
// matched pair go first, which keeps the kinds in balance.
func dealPairs(rule *dataset.SplitRule, pairs []dataset.ListedPair, open []quota, rng *rand.Rand) error {
	due := func(q quota) float64 { return q.share * float64(len(pairs)) }
	small := max(1, due(least(open, due)))
	excess := func(group []int) int { return max(0, len(group)-int(small)) }
	groups := groupBy(rule.Linked(pairs))
	shuffle(groups, rng)
	slices.SortStableFunc(groups, func(a, b []int) int {
		return cmp.Or(excess(b)-excess(a), pairs[b[0]].Class-pairs[a[0]].Class)
	})
	for _, group := range groups {
		home := least(open, func(q quota) float64 { return float64(len(q.pairs)) / q.share })
		if excess(group) > 0 {
			home = least(open, func(q quota) float64 { return float64(len(q.pairs)) - due(q) })
		}
		home.pairs = append(home.pairs, Gather(pairs, group)...)
	}
	for _, q := range open {
		if len(groups) > 0 && excess(groups[0]) > 0 && float64(len(q.pairs)) < due(q)/2 {
			return tooLinked(rule, q.name, len(groups[0]), len(pairs))
		}
	}
	return nil
}

// least returns the first quota of those that have the lowest key.
func least(open []quota, key func(quota) float64) quota {
	return slices.MinFunc(open, func(a, b quota) int { return cmp.Compare(key(a), key(b)) })
}

func tooLinked(rule *dataset.SplitRule, split string, linked, pairs int) error {
	shared := "samples"
	if rule.ByIdentity {
		shared = "classes"
	}
	remedy := "mark train, validation and test pairs that share no " + shared + " in a column `split`; " +
		"or label the samples and remove `pair_list`, to have pairs drawn"
	return fault(rule.ListPath, remedy,
		"shared %s link %d of the %d pairs that a run must divide, so a %s split cannot be taken from them without a leak or a loss of pairs",
		shared, linked, pairs, split)
}

// splitFolds returns the split of each fold: a run tests on the fold of its
// own number, validates on the next and trains on the rest.
func (b builder) splitFolds(folds, run int) ([]*splitBuilder, error) {
	if run < 1 || run > folds {
		return nil, fault("", fmt.Sprintf("set `runs` to %d or fewer", folds), "run %d has no fold to test on, since there are %d", run, folds)
	}
	home := slices.Repeat([]*splitBuilder{b.train}, folds)
	home[run-1], home[run%folds] = b.test, b.validation
	return home, nil
}

// splitPeople returns the images of each split of a face data set without folds.
func splitPeople(design dataset.IdentitySplit, rng *rand.Rand) (train, validation, test []int) {
	// Test people come first, so that more validation people leave them alone.
	place := rng.Perm(design.People)
	for image, person := range design.Person {
		switch {
		case place[person] < design.TestPeople:
			test = append(test, image)
		case place[person] < design.TestPeople+design.ValidationPeople:
			validation = append(validation, image)
		default:
			train = append(train, image)
		}
	}
	return train, validation, test
}

// splitPhotos returns the split of each photo of a segmentation data set.
func (t *SceneTrial) splitPhotos(s *dataset.Scenes, rng *rand.Rand) map[string]*sceneSplit {
	home := make(map[string]*sceneSplit)
	var free []string
	for _, scene := range s.All {
		if scene.Test {
			home[scene.Photo] = &t.test
		}
	}
	for _, scene := range s.All {
		if home[scene.Photo] == nil {
			home[scene.Photo] = &t.train
			free = append(free, scene.Photo)
		}
	}
	shuffle(free, rng)
	// Test photos come first, so another validation share leaves them alone.
	test := shareOf(s.TestShare, len(free), 2)
	validation := shareOf(s.ValidationShare, len(free)-test, 1)
	for _, photo := range free[:test] {
		home[photo] = &t.test
	}
	for _, photo := range free[test:][:validation] {
		home[photo] = &t.validation
	}
	if rest := free[test+validation:]; s.MostTrain > 0 {
		for _, photo := range rest[min(s.MostTrain, len(rest)):] {
			home[photo] = new(sceneSplit) // which is no part of the trial
		}
	}
	return home
}

// shareOf returns a share of n, at least one if it can, that leaves spare over.
func shareOf(share float64, n, spare int) int {
	if share == 0 || n <= spare {
		return 0
	}
	return min(max(int(math.Round(share*float64(n))), 1), n-spare)
}
