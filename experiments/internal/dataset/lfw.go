package dataset

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/result"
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
	Variant string      `yaml:"variant" check:"oneof=auto deepfunneled funneled original a"`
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
func (l *LFW) Status(env Env) fetch.Status { return l.supply(env.Root).StatusBy(env, l.place) }

func (l *LFW) place(root string) (string, error) {
	files, err := l.find(root)
	return files.images, err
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
	people, err := l.peopleList(ctx, env, files.pairs)
	if err != nil {
		return nil, err
	}
	design, remark, err := l.design(list, people, portraits)
	if err != nil {
		return nil, err
	}
	origin, note := result.Original, fmt.Sprintf("LFW (%s), %s; %d images, %d folds of %d pairs%s",
		files.variant, l.Protocol, len(portraits), len(list.folds), len(list.folds[0]), remark)
	switch {
	case !official:
		origin, note = result.StandIn, note+"; not the official pairs.txt"
	case l.Limit == 0 && len(portraits) != lfwImages:
		origin, note = result.StandIn, note+fmt.Sprintf("; the whole of LFW has %d images", lfwImages)
	case l.Protocol == "development":
		origin, note = result.StandIn, note+"; drawn pairs stand in for the official ones"
	}
	return newAlbum(portraits, design, origin, note), nil
}

// design also returns what the album's note should add.
func (l *LFW) design(list pairList, people string, portraits []portrait) (d Design, remark string, err error) {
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
	switch {
	case u.Capped:
		remark = "; no more pairs are drawn than these images give"
	case people == "":
		remark = fmt.Sprintf("; without people.txt, only the %d people in pairs.txt are used", len(home))
	default:
		if home, err = readPeopleList(people, list, place); err != nil {
			return nil, "", err
		}
	}
	u.Person, _ = Number(peopleIn(portraits))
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

// lfwFiles is where a copy of LFW is.
type lfwFiles struct{ variant, images, pairs string }

func (l *LFW) find(root string) (lfwFiles, error) {
	homes := places(l.Path, root, "lfw", ".")
	files := l.findImages(homes)
	if files.images == "" {
		return files, notFound(l.Path, "LFW", "LFW's images (variant: "+l.Variant+")", remedyBy(lfwVariants(l.Variant)[0].supply(), root))
	}
	// The image folder comes last: the funneled archive has other lists in it.
	parent := filepath.Dir(files.images)
	for _, dir := range slices.Concat([]string{parent}, homes, []string{filepath.Dir(parent), files.images}) {
		if files.pairs = fetch.FindFile(dir, []string{"pairs.txt"}); files.pairs != "" {
			return files, nil
		}
	}
	return files, notFound(l.Path, "LFW's pairs.txt", "pairs.txt in or beside it",
		"save "+lfwPairsAddress+" as "+filepath.Join(underRoot(root, "lfw"), "pairs.txt"))
}

func (l *LFW) findImages(homes []string) lfwFiles {
	for _, v := range lfwVariants(l.Variant) {
		for _, home := range homes {
			dirs := fetch.Folders(home, v.folder, v.folder+"/"+v.folder)
			if filepath.Base(home) == v.folder {
				dirs = append(dirs, home)
			}
			if i := slices.IndexFunc(dirs, holdsPeople); i >= 0 {
				return lfwFiles{variant: v.name, images: dirs[i]}
			}
		}
	}
	return lfwFiles{}
}

// peopleList returns the people.txt that the protocol needs, or "".
func (l *LFW) peopleList(ctx context.Context, env Env, pairs string) (string, error) {
	if l.Protocol == "restricted" || l.Limit > 0 {
		return "", nil
	}
	if file := fetch.FindFile(filepath.Dir(pairs), []string{"people.txt"}); file != "" || l.Path != "" {
		return file, nil
	}
	s := lfwPeopleSupply()
	file, err := fetch.Obtain(ctx, env, s, func(root string) (string, error) {
		if file := s.Place(root); file != "" {
			return file, nil
		}
		return "", &MissingError{Name: "LFW's people.txt", Remedy: s.Advice}
	})
	if fetch.IsMissing(err) {
		env.Logf("%v", err)
		return "", nil
	}
	return file, err
}

// holdsPeople tells whether dir has a folder of images that are named after it.
func holdsPeople(dir string) bool {
	names, _ := subfolders(dir)
	return slices.ContainsFunc(names, func(name string) bool {
		own, err := portraitsOf(dir, name)
		return err != nil || len(own) > 0 // loading reports the error
	})
}

// portraitsOf lists the images NAME/NAME_* in dir.
func portraitsOf(dir, name string) ([]portrait, error) {
	return listPortraits(filepath.Join(dir, name), func(stem string) (string, bool) { return name, strings.HasPrefix(stem, name+"_") })
}

// portraits returns the images of the listed pairs, in the list's order and so
// whatever their names, followed by all others if whole is set.
func (f lfwFiles) portraits(ctx context.Context, list pairList, whole bool) ([]portrait, error) {
	names, err := subfolders(f.images)
	if err != nil {
		return nil, err
	}
	wanted := list.images()
	needed := make(map[string]bool)
	for _, image := range wanted {
		needed[image.name] = true
	}
	found := make(map[string]portrait)
	for _, name := range names {
		if !whole && !needed[name] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		own, err := portraitsOf(f.images, name)
		if err != nil {
			return nil, err
		}
		for _, p := range own {
			found[p.id] = p
		}
	}
	var portraits []portrait
	for _, image := range wanted {
		p, ok := found[image.id()]
		if !ok {
			return nil, image.missing(list.file)
		}
		portraits = append(portraits, p)
		delete(found, p.id)
	}
	if whole {
		for _, id := range slices.Sorted(maps.Keys(found)) {
			portraits = append(portraits, found[id])
		}
	}
	return portraits, nil
}
