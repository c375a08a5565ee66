package dataset

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

// PeopleSettings are the keys of the face data sets that have no official
// folds, and whose people each run therefore splits anew.
type PeopleSettings struct {
	TestPeople       int    `yaml:"test_people" check:"min=2,max=1000000"`
	ValidationPeople int    `yaml:"validation_people" check:"min=2,max=1000000"`
	Pairs            Counts `yaml:"pairs"`
	// Limit is the most people to load, or 0 for all.
	Limit int         `yaml:"limit" check:"min=0"`
	Path  config.Path `yaml:"path"`
}

// defaultPeopleSettings has the counts of the paper's restricted protocol.
func defaultPeopleSettings(testPeople, validationPeople int) PeopleSettings {
	return PeopleSettings{
		TestPeople: testPeople, ValidationPeople: validationPeople,
		Pairs: Counts{Train: 5_400, Validation: 600, Test: 600},
	}
}

// Task confines the format to verification experiments.
func (PeopleSettings) Task() config.Task { return config.Verification }

// collect reads the portraits of the people within the limit.
func (s PeopleSettings) collect(ctx context.Context, portraits []portrait, origin Origin, note string) (*Album, error) {
	if err := checkUnique(portraits, "name", func(p portrait) string { return p.id }); err != nil {
		return nil, err
	}
	portraits = fewPeople(portraits, s.Limit)
	if err := arrange(ctx, portraits); err != nil {
		return nil, err
	}
	if err := checkUnique(portraits, "content", func(p portrait) string { return string(p.sum[:]) }); err != nil {
		return nil, err
	}
	d := IdentitySplit{TestPeople: s.TestPeople, ValidationPeople: s.ValidationPeople, Pairs: s.Pairs}
	d.Person, d.People = numberPeople(portraits)
	if d.People < d.TestPeople+d.ValidationPeople+2 {
		return nil, &input.Error{
			Cause: fmt.Sprintf("of %d people, %d for testing and %d for validation leave fewer than two for training",
				d.People, d.TestPeople, d.ValidationPeople),
			Remedy: "lower `test_people` or `validation_people`, or raise `limit`",
		}
	}
	return newAlbum(portraits, d, origin, fmt.Sprintf("%s; %d images of %d people", note, len(portraits), d.People)), nil
}

// checkUnique refuses a second copy of an image, which would be its own match
// or, under another name, stand in two splits.
func checkUnique(portraits []portrait, what string, key func(portrait) string) error {
	paths := make(map[string]string, len(portraits))
	for _, p := range portraits {
		if twin, taken := paths[key(p)]; taken {
			return &input.Error{File: p.path, Cause: twin + " has the same " + what, Remedy: "remove one of them"}
		}
		paths[key(p)] = p.path
	}
	return nil
}

// fewPeople keeps a fixed sample of the people, chosen by a hash of their names.
func fewPeople(portraits []portrait, limit int) []portrait {
	key := func(p portrait) string {
		sum := sha256.Sum256([]byte(p.person))
		return string(sum[:])
	}
	keys := make([]string, len(portraits))
	for i, p := range portraits {
		keys[i] = key(p)
	}
	slices.Sort(keys)
	kept := atMost(limit, slices.Compact(keys))
	return slices.DeleteFunc(portraits, func(p portrait) bool { return key(p) > kept[len(kept)-1] })
}
