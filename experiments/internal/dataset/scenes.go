package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/internal/portable"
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
	// Whole, if the scene comes with a segmenter's map, reads that and the true mask again, at the size of their files.
	Whole    func() (truth models.Mask, given *input.Raster, err error)
	wholeSum [sha256.Size]byte

	// These are set only if Mask does not show what its file does.
	maskFile   string
	sizeNeeded int
}

// Scenes is a loaded segmentation data set. Jobs share it, so it is read-only.
type Scenes struct {
	Origin result.Origin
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
	// MostTrain, unless 0, is how many of the remaining photos a run keeps for training.
	MostTrain int
	// Maps is how a segmenter's maps were read, if there are any.
	Maps *MapRule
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
	// maxPhotos is how many are read at once, since each is held whole.
	maxPhotos = 8
)

func defaultSceneSettings() SceneSettings { return SceneSettings{Size: 32, Validation: 0.2} }

// Task confines the format to segmentation experiments.
func (SceneSettings) Task() config.Task { return config.Segmentation }

// collect completes a data set.
func (s SceneSettings) collect(all []Scene, testShare float64, origin result.Origin, note string) (*Scenes, error) {
	if err := s.checkSize(all); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(all, func(s Scene) bool { return slices.Contains(s.Mask.Labels, models.Foreground) }) {
		return nil, fault("", "check the masks, and that `foreground` or `class` names what they hold",
			"none of the %d masks has any foreground at %d×%d (%s)", len(all), s.Size, s.Size, note)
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
	return fault(worst.maskFile, remedy,
		"at %d×%d, objects vanish from %d of the %d masks, such as this one", s.Size, s.Size, len(lost), len(all))
}

func (s *Scenes) digest() string {
	h := sha256.New()
	fmt.Fprintln(h, s.TestShare, s.ValidationShare)
	if s.MostTrain > 0 {
		fmt.Fprintln(h, s.MostTrain)
	}
	for _, scene := range s.All {
		fmt.Fprintf(h, "%q %q %t %d %d\n", scene.ID, scene.Photo, scene.Test, scene.Image.Width, scene.Image.Height)
		hashFloats(h, scene.Image.RGB)
		h.Write(scene.Mask.Labels)
		if scene.Whole != nil {
			h.Write(scene.wholeSum[:])
		}
	}
	return hex.EncodeToString(h.Sum(nil))
}

// cutAll cuts scenes from photos until it has limit of them, and sorts them by
// id. Neither they nor the error depend on the number of cores.
func cutAll(ctx context.Context, photos []photo, limit int, cut func(photo) ([]Scene, error)) ([]Scene, error) {
	var all []Scene
	for batch := range slices.Chunk(photos, min(runtime.GOMAXPROCS(0), maxPhotos)) {
		// An error counts only if its photograph comes before the limit.
		scenes, errs := make([][]Scene, len(batch)), make([]error, len(batch))
		if err := work.Each(ctx, len(batch), len(batch), func(i int) error {
			scenes[i], errs[i] = cut(batch[i])
			return nil
		}); err != nil {
			return nil, err
		}
		for i, err := range errs {
			if err != nil {
				return nil, err
			}
			if all = append(all, scenes[i]...); limit > 0 && len(all) >= limit {
				return sortedByID(all[:limit]), nil
			}
		}
	}
	return sortedByID(all), nil
}

func sortedByID(scenes []Scene) []Scene {
	slices.SortFunc(scenes, func(a, b Scene) int { return cmp.Compare(a.ID, b.ID) })
	return scenes
}

func cutImage(r *input.Raster, box image.Rectangle, size int) models.Image {
	return models.Image{Width: size, Height: size, RGB: r.Resize(box, size, size)}
}

func cutMask(r *input.Raster, box image.Rectangle, size int, label func(uint16) uint8) models.Mask {
	return models.Mask{Width: size, Height: size, Labels: r.ResizeLabels(box, size, size, label)}
}

// whole makes one scene of all of a photograph. Its mask may have another size.
func (p photo) whole(mask *input.Raster, size int, label func(uint16) uint8) ([]Scene, error) {
	picture, err := input.ReadColour(p.image)
	if err != nil {
		return nil, err
	}
	if isSideways(picture, mask) {
		return nil, fault(p.mask, "turn the mask, or remove the image's EXIF orientation",
			"the mask is %d×%d, but its image is %d×%d when upright", mask.Width, mask.Height, picture.Width, picture.Height)
	}
	scene := Scene{
		ID: p.id, Photo: p.id,
		Image: cutImage(picture, picture.Bounds(), size),
		Mask:  cutMask(mask, mask.Bounds(), size, label),
	}
	if !slices.ContainsFunc(mask.Pix, func(v uint16) bool { return label(v) != models.Void }) {
		return nil, fault(p.mask, "label it, or remove it with its image", "the mask is all void, so no answer could be wrong")
	}
	for small := scene.Mask; !isFaithful(small, mask, label); small = cutMask(mask, mask.Bounds(), scene.sizeNeeded, label) {
		scene.maskFile = p.mask
		if scene.sizeNeeded = min(2*small.Width, maxSize); small.Width == maxSize {
			scene.sizeNeeded++
			break
		}
	}
	return []Scene{scene}, nil
}

// isFaithful tells whether a resized mask can stand for the drawn one. It is not all
// void, it has a third of the foreground or more, and the objects that leave no trace
// in it are under a tenth of the foreground.
func isFaithful(small models.Mask, drawn *input.Raster, label func(uint16) uint8) bool {
	w, h := drawn.Width, drawn.Height
	untraced, area := make([]bool, w*h), 0
	var front []int32
	for i, v := range drawn.Pix {
		if label(v) != models.Foreground {
			continue
		}
		area++
		if cell := i/w*small.Height/h*small.Width + i%w*small.Width/w; small.Labels[cell] == models.Foreground {
			front = append(front, int32(i))
		} else {
			untraced[i] = true
		}
	}
	for n := 0; n < len(front); n++ { // It spreads from what shows over all that touches it.
		x, y := int(front[n])%w, int(front[n])/w
		for ny := max(y-1, 0); ny <= min(y+1, h-1); ny++ {
			for nx := max(x-1, 0); nx <= min(x+1, w-1); nx++ {
				if i := ny*w + nx; untraced[i] {
					untraced[i], front = false, append(front, int32(i))
				}
			}
		}
	}
	kept := bytes.Count(small.Labels, []byte{models.Foreground})
	return 10*len(front) >= 9*area && 3*float64(kept)/float64(len(small.Labels)) >= float64(area)/float64(w*h) &&
		bytes.Count(small.Labels, []byte{models.Void}) < len(small.Labels)
}

// isSideways tells whether the mask has the picture's shape only when turned.
func isSideways(picture, mask *input.Raster) bool {
	aspect := func(r *input.Raster) float64 { return portable.Log(float64(r.Width) / float64(r.Height)) }
	return math.Abs(aspect(picture)-aspect(mask)) > 0.1 && math.Abs(aspect(picture)+aspect(mask)) < 0.02
}

// silhouette makes one scene of a photograph whose mask shows one object.
func (p photo) silhouette(size int) ([]Scene, error) {
	mask, err := input.ReadSilhouette(p.mask)
	if err != nil {
		return nil, err
	}
	return p.whole(mask, size, func(value uint16) uint8 { return uint8(value) })
}

// labelling maps the values of a mask file to the labels of a models.Mask.
func labelling(foreground, void []int) func(uint16) uint8 {
	return func(value uint16) uint8 {
		switch {
		case slices.Contains(foreground, int(value)):
			return models.Foreground
		case slices.Contains(void, int(value)):
			return models.Void
		}
		return models.Background
	}
}

// joinCopies gives the scenes whose images are equal one Photo, and so one split.
func joinCopies(scenes []Scene) []Scene {
	for i, original := range firstEqual(len(scenes), func(i int) []float32 { return scenes[i].Image.RGB }) {
		scenes[i].Photo = scenes[original].Photo
	}
	return scenes
}
