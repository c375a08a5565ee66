package dataset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/models"
)

const lfwImages = 13_233

// LFW is the format `lfw`: Labeled Faces in the Wild, of Huang et al. (2007).
type LFW struct {
	Protocol string `yaml:"protocol" check:"oneof=restricted unrestricted development"`
	// Pairs, for training, and ValidationPairs do not count when restricted.
	Pairs           int `yaml:"pairs" check:"min=2,max=10000000"`
	ValidationPairs int `yaml:"validation_pairs" check:"min=0,max=10000000"`
	// Limit is the most listed pairs to keep of each fold, or 0 for all.
	Limit   int         `yaml:"limit" check:"min=0"`
	Variant string      `yaml:"variant" check:"oneof=auto deepfunneled funneled original"`
	Path    config.Path `yaml:"path"`
}

// NewLFW returns the restricted protocol, and the paper's count for the other.
func NewLFW() *LFW {
	return &LFW{Protocol: "restricted", Pairs: 30_000, ValidationPairs: 3_000, Variant: anyVariant}
}

// Kind implements config.Settings.
func (*LFW) Kind() string { return "lfw" }

// Task confines the format to verification experiments.
func (*LFW) Task() config.Task { return config.Verification }

// Validate checks what the keys' bounds cannot.
func (l *LFW) Validate() error {
	if l.Limit%2 != 0 {
		return errors.New("`limit` counts pairs, of which half match; make it even")
	}
	if l.Limit > 0 && l.Protocol == "development" {
		return errors.New("`limit` keeps only images of official pairs, and the protocol development tests on the others; set `limit` to 0")
	}
	return nil
}

// Status implements Format.
func (l *LFW) Status(env Env) Status {
	return l.supply(env.Root).StatusBy(env, func(root string) (string, error) {
		files, err := l.find(root)
		return files.images, err
	})
}

// LoadFaces implements Faces.
func (l *LFW) LoadFaces(ctx context.Context, env Env) (*Album, error) {
	files, err := fetch.Obtain(ctx, env, l.supply(env.Root), l.find)
	if err != nil {
		return nil, err
	}
	list, err := readPairList(files.pairs)
	if err != nil {
		return nil, err
	}
	official := list.isOfficial()
	list.keep(l.Limit)
	portraits, err := files.portraits(ctx, list, l.Limit == 0)
	if err != nil {
		return nil, err
	}
	if err := arrange(ctx, portraits); err != nil {
		return nil, err
	}
	design, remark, err := l.design(list, portraits)
	if err != nil {
		return nil, err
	}
	origin, note := Original, fmt.Sprintf("LFW (%s), %s; %d images, %d folds of %d pairs%s",
		files.variant, l.Protocol, len(portraits), len(list.folds), len(list.folds[0]), remark)
	switch {
	case !official:
		origin, note = StandIn, note+"; not the official pairs.txt"
	case l.Limit == 0 && len(portraits) != lfwImages:
		origin, note = StandIn, note+fmt.Sprintf("; the whole of LFW has %d images", lfwImages)
	case l.Protocol == "development":
		origin, note = StandIn, note+"; drawn pairs stand in for the official ones"
	}
	return newAlbum(portraits, design, origin, note), nil
}

// design also returns what the album's note should add.
func (l *LFW) design(list pairList, portraits []portrait) (d Design, remark string, err error) {
	place := make(map[string]int, len(portraits))
	for i, p := range portraits {
		place[p.id] = i
	}
	folds := make([][]ListedPair, len(list.folds))
	for f, fold := range list.folds {
		for _, p := range fold {
			folds[f] = append(folds[f], ListedPair{models.Pair{Left: place[p.left.id()], Right: place[p.right.id()]}, p.class()})
		}
	}
	if l.Protocol == "restricted" {
		return Restricted{folds}, "", nil
	}
	u := Unrestricted{Folds: folds, TrainingPairs: l.Pairs, ValidationPairs: l.ValidationPairs, Capped: l.Limit > 0}
	home := list.home
	switch people := fetch.FindFile(filepath.Dir(list.file), []string{"people.txt"}); {
	case u.Capped:
		remark = "; no more pairs are drawn than these images give"
	case people == "":
		remark = fmt.Sprintf("; without people.txt, only the %d people in pairs.txt are used", len(home))
	default:
		if home, err = readPeopleList(people, list, place); err != nil {
			return nil, "", err
		}
	}
	u.Person, _ = numberPeople(portraits)
	for _, p := range portraits {
		fold, known := home[p.person]
		if !known {
			fold = NoFold
		}
		u.Fold = append(u.Fold, fold)
	}
	if l.Protocol == "development" {
		return Development{u}, remark, nil
	}
	return u, remark, nil
}
