package dataset

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/result"
)

const (
	trainingHorses = 200
	testHorses     = 128
	allHorses      = trainingHorses + testHorses
)

// Horse is the format `horse`: the Weizmann horses of Borenstein and Ullman.
type Horse struct {
	Path          config.Path `yaml:"path"`
	SceneSettings `yaml:",inline"`
	// Train is the most images that a run trains on, or 0 for all.
	Train  int    `yaml:"train,rare" check:"min=0"`
	Damage Damage `yaml:",inline"`
}

// NewHorse returns the horses at the poster's size.
func NewHorse() *Horse { return &Horse{SceneSettings: defaultSceneSettings()} }

// Kind implements config.Settings.
func (*Horse) Kind() string { return "horse" }

// Status implements Format.
func (h *Horse) Status(env Env) fetch.Status { return h.supply(env.Root).StatusBy(env, h.find) }

// supply prefers an archive that the root has to a download.
func (*Horse) supply(root string) fetch.Supply {
	small := horseSupply()
	if original := originalHorseSupply(); original.Parts[0].ByHand(root) && !small.Parts[0].ByHand(root) {
		return original
	}
	return small
}

// horseLayout returns the two folders of the copy of the horses in dir, or nil.
func horseLayout(dir string) []string {
	for _, layout := range [][]string{{"train", "test"}, {"rgb", "figure_ground"}, {"horse", "mask"}} {
		if hasFolders(dir, layout...) {
			return layout
		}
	}
	return nil
}

func (h *Horse) find(root string) (string, error) {
	for _, dir := range places(h.Path, root, "horses", "weizmann_horse_db", "horses/weizmann_horse_db") {
		if horseLayout(dir) != nil {
			return dir, nil
		}
	}
	return "", notFound(h.Path, "the Weizmann horse database", "train/ and test/, rgb/ and figure_ground/, or horse/ and mask/",
		remedyBy(horseSupply(), root))
}

// LoadScenes implements Segmentation.
func (h *Horse) LoadScenes(ctx context.Context, env Env) (*Scenes, error) {
	dir, err := fetch.Obtain(ctx, env, h.supply(env.Root), h.find)
	if err != nil {
		return nil, err
	}
	layout := horseLayout(dir)
	if layout[0] == "train" {
		return h.loadSplit(ctx, dir)
	}
	photos, err := listPhotos(filepath.Join(dir, layout[0]), "", filepath.Join(dir, layout[1]), "")
	if err != nil {
		return nil, err
	}
	all, err := h.cut(ctx, photos, h.Limit)
	if err != nil {
		return nil, err
	}
	origin, note := result.Original, "Weizmann horses, split anew in each run"
	if len(photos) != allHorses && len(photos) != allHorses-1 { // Kaggle's copy lacks one
		origin, note = result.StandIn, fmt.Sprintf("a folder of %d horses, where the Weizmann database has %d", len(photos), allHorses)
	}
	return h.complete(all, float64(testHorses)/allHorses, origin, note)
}

func (h *Horse) complete(all []Scene, testShare float64, origin result.Origin, note string) (*Scenes, error) {
	images := make([][]float32, len(all))
	for i, scene := range all {
		images[i] = scene.Image.RGB
	}
	h.Damage.apply(images, h.Size, slices.Repeat([]float32{0.5}, 3*h.Size*h.Size))
	if note += h.Damage.note(); h.Train > 0 {
		note += fmt.Sprintf("; at most %d are for training", h.Train)
	}
	scenes, err := h.collect(all, testShare, origin, note)
	if err == nil && h.Train > 0 {
		scenes.MostTrain = h.Train
		scenes.Checksum = scenes.digest()
	}
	return scenes, err
}

func (h *Horse) cut(ctx context.Context, photos []photo, limit int) ([]Scene, error) {
	return cutAll(ctx, photos, limit, func(p photo) ([]Scene, error) { return p.silhouette(h.Size) })
}

func (h *Horse) loadSplit(ctx context.Context, dir string) (*Scenes, error) {
	train, err := listHorses(dir, "train")
	if err != nil {
		return nil, err
	}
	test, err := listHorses(dir, "test")
	if err != nil {
		return nil, err
	}
	origin, note := result.Rebuilt, "Weizmann horses with a fixed test set"
	if len(train) != trainingHorses || len(test) != testHorses {
		origin, note = result.StandIn, fmt.Sprintf("a split of %d and %d horses, not %d and %d", len(train), len(test), trainingHorses, testHorses)
	}
	if h.Limit > 0 {
		test = atMost(max(h.Limit*len(test)/(len(train)+len(test)), 1), test)
		train = atMost(max(h.Limit-len(test), 1), train)
	}
	all, err := h.cut(ctx, train, 0)
	if err != nil {
		return nil, err
	}
	heldOut, err := h.cut(ctx, test, 0)
	if err != nil {
		return nil, err
	}
	for _, scene := range heldOut {
		scene.Test = true
		all = append(all, scene)
	}
	return h.complete(all, 0, origin, note)
}

// listHorses lists 0img.png with 0mask.png and so on. Both parts count from 0,
// so the part's name goes into the id.
func listHorses(dir, part string) ([]photo, error) {
	dir = filepath.Join(dir, part)
	photos, err := listPhotos(dir, "img", dir, "mask")
	for i := range photos {
		photos[i].id = part + "-" + photos[i].id
	}
	return photos, err
}
