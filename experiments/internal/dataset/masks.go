package dataset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

// Masks is the format `masks`: the user's own images, each with the mask of the
// same file stem.
type Masks struct {
	Images config.Path `yaml:"images" check:"required"`
	Masks  config.Path `yaml:"masks" check:"required"`
	// Foreground and Void list mask values. Without them a mask is one bright
	// object on black.
	Foreground []int `yaml:"foreground" check:"min=0,max=65535"`
	Void       []int `yaml:"void" check:"min=0,max=65535"`
	// ForegroundColours and VoidColours take their place for masks in colour.
	ForegroundColours []string `yaml:"foreground_colours"`
	VoidColours       []string `yaml:"void_colours"`
	SceneSettings     `yaml:",inline"`
	Test              float64 `yaml:"test" check:"above=0,below=1"`
}

// NewMasks returns the defaults, which name no folders.
func NewMasks() *Masks {
	return &Masks{SceneSettings: defaultSceneSettings(), Test: defaultTestShare}
}

// Kind implements config.Settings.
func (*Masks) Kind() string { return "masks" }

// Validate checks the rules that span keys.
func (m *Masks) Validate() error {
	switch {
	case m.Images == m.Masks:
		return errors.New("`images` and `masks` are the same folder; give each its own")
	case len(m.Void) > 0 && len(m.Foreground) == 0:
		return errors.New("`void` needs `foreground`; list the object's values there")
	case len(m.VoidColours) > 0 && len(m.ForegroundColours) == 0:
		return errors.New("`void_colours` needs `foreground_colours`; list the object's colours there")
	case len(m.Foreground) > 0 && len(m.ForegroundColours) > 0:
		return errors.New("`foreground` and `foreground_colours` both name the object; remove one")
	}
	for _, value := range m.Void {
		if slices.Contains(m.Foreground, value) {
			return fmt.Errorf("%d is in both `foreground` and `void`; remove it from one", value)
		}
	}
	_, err := m.colours()
	return err
}

// colours are the foreground's, and then the void's.
func (m *Masks) colours() (all []input.Colour, err error) {
	for _, text := range slices.Concat(m.ForegroundColours, m.VoidColours) {
		c, err := input.ParseColour(text)
		if err != nil {
			return nil, err
		}
		if slices.Contains(all, c) {
			return nil, fmt.Errorf("the colour %s is listed twice; remove one", c)
		}
		all = append(all, c)
	}
	return all, nil
}

// Status implements Format.
func (m *Masks) Status(Env) fetch.Status {
	_, err := m.list()
	return fetch.StatusOf(string(m.Images), err)
}

func (m *Masks) list() ([]photo, error) { return listPhotos(string(m.Images), "", string(m.Masks), "") }

// LoadScenes implements Segmentation.
func (m *Masks) LoadScenes(ctx context.Context, _ Env) (*Scenes, error) {
	photos, err := m.list()
	if err != nil {
		return nil, err
	}
	all, err := cutAll(ctx, photos, m.Limit, m.cut)
	if err != nil {
		return nil, err
	}
	return m.collect(joinCopies(all), m.Test, result.Original, "own images and masks")
}

func (m *Masks) cut(p photo) ([]Scene, error) {
	if colours, _ := m.colours(); colours != nil {
		mask, err := input.ReadColours(p.mask, colours)
		if err != nil {
			return nil, err
		}
		n := len(m.ForegroundColours)
		return p.whole(mask, m.Size, labelling(sequence(1, n), sequence(n+1, len(m.VoidColours))))
	}
	if len(m.Foreground) == 0 {
		return p.silhouette(m.Size)
	}
	mask, err := input.ReadLabels(p.mask)
	if err != nil {
		return nil, err
	}
	return p.whole(mask, m.Size, labelling(m.Foreground, m.Void))
}

const (
	trainingHorses = 200
	testHorses     = 128
	allHorses      = trainingHorses + testHorses
)

// Horse is the format `horse`: the Weizmann horses of Borenstein and Ullman.
type Horse struct {
	Path          config.Path `yaml:"path"`
	SceneSettings `yaml:",inline"`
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
	return h.collect(all, float64(testHorses)/allHorses, origin, note)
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
	return h.collect(all, 0, origin, note)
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
