package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// Segmentation is a format whose images each have a mask.
type Segmentation interface {
	Format
	// LoadScenes fails with a *MissingError if the data is not here, and with
	// an *input.Error if a file is bad or cannot meet the settings.
	LoadScenes(context.Context, Env) (*Scenes, error)
}

// Scene is one image with its true mask, both of the size that was asked for.
type Scene struct {
	// ID is unique. Scenes with the same Photo must stay in one split.
	ID, Photo string
	// Test tells that the data set itself holds the scene out for testing.
	Test  bool
	Image models.Image
	Mask  models.Mask

	// These are set only if Mask does not show what its file does.
	maskFile   string
	sizeNeeded int
}

// Scenes is a loaded segmentation data set. Jobs share it, so it is read-only.
type Scenes struct {
	Origin Origin
	// Note says in a few words what was read, but not from where.
	Note string
	// Checksum is the SHA-256 of all the fields below.
	Checksum string

	All []Scene
	// TestShare is the share of the photos that a run draws for testing, or 0
	// if the scenes marked Test serve in every run.
	TestShare float64
	// ValidationShare is the share of the other photos drawn for validation.
	ValidationShare float64
}

// SceneSettings are the keys that every segmentation format has.
type SceneSettings struct {
	// Size is the side of the square that images and masks are resized to.
	Size int `yaml:"size" check:"min=4,max=512"`
	// Limit is the most scenes to load, or 0 for all.
	Limit      int     `yaml:"limit" check:"min=0"`
	Validation float64 `yaml:"validation" check:"above=0,below=1"`
}

const (
	defaultTestShare = 0.3
	maxSize          = 512
)

func defaultSceneSettings() SceneSettings { return SceneSettings{Size: 32, Validation: 0.2} }

// Task confines the format to segmentation experiments.
func (SceneSettings) Task() config.Task { return config.Segmentation }

// collect completes a data set.
func (s SceneSettings) collect(all []Scene, testShare float64, origin Origin, note string) (*Scenes, error) {
	if err := s.checkSize(all); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(all, func(s Scene) bool { return slices.Contains(s.Mask.Labels, models.Foreground) }) {
		return nil, &input.Error{
			Cause:  fmt.Sprintf("none of the %d masks has any foreground at %d×%d (%s)", len(all), s.Size, s.Size, note),
			Remedy: "check the masks, and that `foreground` or `class` names what they hold",
		}
	}
	scenes := &Scenes{
		Origin: origin, Note: fmt.Sprintf("%s; %d images of %d×%d", note, len(all), s.Size, s.Size),
		All: all, TestShare: testShare, ValidationShare: s.Validation,
	}
	scenes.Checksum = scenes.digest()
	return scenes, nil
}

// checkSize refuses a size at which objects vanish, since an empty answer would then be right.
func (s SceneSettings) checkSize(all []Scene) error {
	lost := slices.DeleteFunc(slices.Clone(all), func(scene Scene) bool { return scene.sizeNeeded == 0 })
	if len(lost) == 0 {
		return nil
	}
	worst := slices.MaxFunc(lost, func(a, b Scene) int { return a.sizeNeeded - b.sizeNeeded })
	remedy := fmt.Sprintf("set `size: %d`, or crop the images to their objects", worst.sizeNeeded)
	if worst.sizeNeeded > maxSize {
		remedy = fmt.Sprintf("even the largest `size`, %d, is too small, so crop the images to their objects", maxSize)
	}
	return &input.Error{
		File: worst.maskFile, Remedy: remedy,
		Cause: fmt.Sprintf("at %d×%d, most or all of what is drawn vanishes from %d of the %d masks, such as this one", s.Size, s.Size, len(lost), len(all)),
	}
}

func (s *Scenes) digest() string {
	h := sha256.New()
	fmt.Fprintln(h, s.TestShare, s.ValidationShare)
	var pixels []byte
	for _, scene := range s.All {
		fmt.Fprintf(h, "%q %q %t %d %d\n", scene.ID, scene.Photo, scene.Test, scene.Image.Width, scene.Image.Height)
		pixels = pixels[:0]
		for _, v := range scene.Image.RGB {
			pixels = binary.LittleEndian.AppendUint32(pixels, math.Float32bits(v))
		}
		h.Write(pixels)
		h.Write(scene.Mask.Labels)
	}
	return hex.EncodeToString(h.Sum(nil))
}
