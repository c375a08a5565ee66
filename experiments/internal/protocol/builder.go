package protocol

import (
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// builder is a Trial whose pairs still count the samples of the whole data set.
type builder struct{ train, validation, test *splitBuilder }

type splitBuilder struct {
	name  string
	rng   *rand.Rand
	pairs []dataset.ListedPair
	// samples belong to the split even if they are in no pair.
	samples []int
	// class is set, for each sample of the data set, if methods may know it.
	class []int
}

func newBuilder(rng *rand.Rand) builder {
	start := func(name string) *splitBuilder { return &splitBuilder{name: name, rng: stream(rng)} }
	return builder{start("train"), start("validation"), start("test")}
}

// fill tops the split up to count pairs, a number that the config's key sets.
func (s *splitBuilder) fill(from pool, count int, key string) error {
	if count <= len(s.pairs) {
		return nil
	}
	if count > from.most() {
		return &input.Error{
			Cause: fmt.Sprintf("the %s split cannot give %d pairs: half must match, and its %d samples of %d classes give at most %d",
				s.name, count, len(from.samples), len(from.members), from.most()),
			Remedy: fmt.Sprintf("lower `%s`, or give the split more samples", key),
		}
	}
	s.pairs = from.topUp(s.pairs, count, s.rng)
	return nil
}

// finish numbers the split's own samples, and shuffles the pairs, which come
// sorted by label.
func (s *splitBuilder) finish(ids []string) (split, []int) {
	var pairs models.Labelled
	for _, p := range Gather(s.pairs, s.rng.Perm(len(s.pairs))) {
		pairs.Index, pairs.Class = append(pairs.Index, p.Pair), append(pairs.Class, p.Class)
	}
	rows := renumber(pairs.Index, s.samples)
	pairs.Samples = models.NewMatrix(len(rows), 0)
	if s.class != nil {
		pairs.Identity = identities(Gather(s.class, rows))
	}
	return split{name: s.name, ids: Gather(ids, rows), pairs: pairs}, rows
}
