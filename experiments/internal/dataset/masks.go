package dataset

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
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
	if m.Images == m.Masks {
		return errors.New("`images` and `masks` are the same folder; give each its own")
	}
	switch {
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
func (m *Masks) Status(Env) Status {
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
	return m.collect(joinCopies(all), m.Test, Original, "own images and masks")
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
