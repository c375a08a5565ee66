package dataset

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

// voidIndex marks, in a palette mask, the pixels that nobody labelled.
const voidIndex = 255

// CropSettings are the keys of the formats that cut objects out of photographs.
type CropSettings struct {
	SceneSettings `yaml:",inline"`
	Test          float64 `yaml:"test" check:"above=0,below=1"`
	// MinSide leaves out objects whose bounding box is narrower or lower.
	MinSide int `yaml:"min_side" check:"min=1"`
}

func defaultCropSettings(minSide int) CropSettings {
	return CropSettings{SceneSettings: defaultSceneSettings(), Test: defaultTestShare, MinSide: minSide}
}

// readIndices reads a mask of the indices 0 to last, and void.
func readIndices(path string, last uint16) (*input.Raster, error) {
	mask, err := input.ReadLabels(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(mask.Pix, func(v uint16) bool { return v > last && v != voidIndex }); i >= 0 {
		return nil, fault(path, "use the data set's own PNG, whose palette has not been turned into colours",
			"the pixel at (%d, %d) is %d, and no index from 0 to %d", i%mask.Width, i/mask.Width, mask.Pix[i], last)
	}
	return mask, nil
}

func boundingBox(mask *input.Raster, index uint16) (box image.Rectangle) {
	for i, v := range mask.Pix {
		if v == index {
			x, y := i%mask.Width, i/mask.Width
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func checkSameSize(path string, r *input.Raster, otherPath string, other *input.Raster) error {
	if r.Bounds() == other.Bounds() {
		return nil
	}
	return fault(path, "use the data set's own files",
		"it is %d×%d, but %s is %d×%d", r.Width, r.Height, otherPath, other.Width, other.Height)
}

// crops cuts out the bounding box of each of the given indices of p's mask.
// Other objects in a box are background. An object too thin to show at all is left out.
func (s CropSettings) crops(p photo, mask *input.Raster, indices ...uint16) ([]Scene, error) {
	if len(indices) == 0 {
		return nil, nil
	}
	picture, err := input.ReadColour(p.image)
	if err != nil {
		return nil, err
	}
	if err := checkSameSize(p.mask, mask, p.image, picture); err != nil {
		return nil, err
	}
	var scenes []Scene
	for _, index := range indices {
		box := boundingBox(mask, index)
		if min(box.Dx(), box.Dy()) < s.MinSide {
			continue
		}
		small := cutMask(mask, box, s.Size, labelling([]int{int(index)}, []int{voidIndex}))
		if slices.Contains(small.Labels, models.Foreground) {
			scenes = append(scenes, Scene{ID: fmt.Sprintf("%s-%d", p.id, index), Photo: p.id, Image: cutImage(picture, box, s.Size), Mask: small})
		}
	}
	return scenes, nil
}

// cutObjects is cutAll for the photos in dir, of which some must show the class.
func (s CropSettings) cutObjects(ctx context.Context, dir, class string, photos []photo, cut func(photo) ([]Scene, error)) ([]Scene, error) {
	all, err := cutAll(ctx, photos, s.Limit, cut)
	if err == nil && len(all) == 0 {
		return nil, fault(dir, "use the whole data set, another `class` or a lower `min_side`",
			"no %s of at least %d×%d pixels is in these photos", class, s.MinSide, s.MinSide)
	}
	return all, err
}

// vocClasses lists the classes by their index in SegmentationClass.
const vocClasses = "background aeroplane bicycle bird boat bottle bus car cat chair cow " +
	"diningtable dog horse motorbike person pottedplant sheep sofa train tvmonitor"

const (
	vocImages       = "JPEGImages"
	vocObjectMasks  = "SegmentationObject"
	vocClassMasks   = "SegmentationClass"
	vocLastClass    = 20
	vocLastInstance = voidIndex - 1
)

// VOC is the format `voc`: the objects of one class of PASCAL VOC.
type VOC struct {
	Class        string      `yaml:"class" check:"oneof=aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse motorbike person pottedplant sheep sofa train tvmonitor"`
	Path         config.Path `yaml:"path"`
	CropSettings `yaml:",inline"`
}

// NewVOC returns every bird, at the poster's size.
func NewVOC() *VOC { return &VOC{Class: "bird", CropSettings: defaultCropSettings(1)} }

// Kind implements config.Settings.
func (*VOC) Kind() string { return "voc" }

// Status implements Format.
func (v *VOC) Status(env Env) fetch.Status { return vocSupply().StatusBy(env, v.find) }

// find prefers the latest year, which has the most masks.
func (v *VOC) find(root string) (string, error) {
	var names []string
	for year := 2012; year >= 2007; year-- {
		for _, parent := range []string{"", "VOCdevkit/", "TrainVal/VOCdevkit/"} {
			names = append(names, fmt.Sprintf("%sVOC%d", parent, year))
		}
	}
	for _, dir := range places(v.Path, root, names...) {
		if hasFolders(dir, vocObjectMasks) {
			return dir, nil
		}
	}
	return "", notFound(v.Path, "PASCAL VOC", vocObjectMasks+"/",
		"download VOCtrainval_11-May-2012.tar (2 GB) from "+vocAddress+" into the data root, or unpack it to give "+
			underRoot(root, "VOCdevkit/VOC2012"))
}

// LoadScenes implements Segmentation.
func (v *VOC) LoadScenes(ctx context.Context, env Env) (*Scenes, error) {
	dir, err := fetch.Obtain(ctx, env, vocSupply(), v.find)
	if err != nil {
		return nil, err
	}
	photos, classMasks, err := listVOC(dir)
	if err != nil {
		return nil, err
	}
	all, err := v.cutObjects(ctx, dir, v.Class, photos, func(p photo) ([]Scene, error) { return v.cut(p, classMasks.paths[p.id]) })
	if err != nil {
		return nil, err
	}
	origin, note := result.Rebuilt, fmt.Sprintf("%s crops from %d photos of PASCAL VOC", v.Class, len(photos))
	if whole := vocReleaseSize(photos); 10*len(photos) < 9*whole {
		origin, note = result.StandIn, fmt.Sprintf("%s, which has at least %d", note, whole)
		env.Logf("%s is only a part of PASCAL VOC, so it counts as a stand-in", dir)
	}
	return v.collect(all, v.Test, origin, note)
}

// listVOC lists the photos that have masks. Most of JPEGImages has none.
func listVOC(dir string) (photos []photo, classMasks imageFolder, err error) {
	images, errImages := listImages(filepath.Join(dir, vocImages), "")
	objects, errObjects := listImages(filepath.Join(dir, vocObjectMasks), "")
	classes, errClasses := listImages(filepath.Join(dir, vocClassMasks), "")
	return photosOf(images, objects), classes, cmp.Or(errImages, errObjects, errClasses,
		images.covers(objects, "image"), classes.covers(objects, "class mask"), objects.covers(classes, "object mask"))
}

// vocReleaseSize returns the number of segmented photos in the smallest release
// that these can be from. Since 2008 a name starts with the photo's year.
func vocReleaseSize(photos []photo) int {
	sizes := map[string]int{"2007": 1023, "2008": 1023, "2009": 1499, "2010": 1928, "2011": 2223}
	size := 422 // VOC2007
	for _, p := range photos {
		year, _, _ := strings.Cut(p.id, "_")
		size = max(size, sizes[year])
	}
	return size
}

func (v *VOC) cut(p photo, classPath string) ([]Scene, error) {
	class := uint16(slices.Index(strings.Fields(vocClasses), v.Class))
	classes, err := readIndices(classPath, vocLastClass)
	if err != nil || !slices.Contains(classes.Pix, class) {
		return nil, err
	}
	objects, err := readIndices(p.mask, vocLastInstance)
	if err != nil {
		return nil, err
	}
	if err := checkSameSize(p.mask, objects, classPath, classes); err != nil {
		return nil, err
	}
	return v.crops(p, objects, instancesOf(class, objects, classes)...)
}

// instancesOf returns the objects that have the class in most of their pixels.
func instancesOf(class uint16, objects, classes *input.Raster) (instances []uint16) {
	var votes [voidIndex + 1]int
	for i, object := range objects.Pix {
		if classes.Pix[i] == class {
			votes[object]++
		} else {
			votes[object]--
		}
	}
	for object := uint16(1); object <= vocLastInstance; object++ {
		if votes[object] > 0 {
			instances = append(instances, object)
		}
	}
	return instances
}

const (
	tinySegImages = "JPEGImages"
	tinySegMasks  = "Annotations"
	tinySegPhotos = 6_624
	tinySegPerson = 1
	tinySegBird   = 5 // the last class
)

// TinySeg is the format `tinyseg`, which stands in for VOC's birds and persons.
type TinySeg struct {
	Class        string      `yaml:"class" check:"oneof=bird person"`
	Path         config.Path `yaml:"path"`
	CropSettings `yaml:",inline"`
}

// NewTinySeg returns the birds, at the poster's size.
func NewTinySeg() *TinySeg { return &TinySeg{Class: "bird", CropSettings: defaultCropSettings(32)} }

// Kind implements config.Settings.
func (*TinySeg) Kind() string { return "tinyseg" }

// Status implements Format.
func (t *TinySeg) Status(env Env) fetch.Status { return tinySegSupply().StatusBy(env, t.find) }

func (t *TinySeg) find(root string) (string, error) {
	for _, dir := range places(t.Path, root, "tinyseg", "TinySeg") {
		if hasFolders(dir, tinySegImages, tinySegMasks) {
			return dir, nil
		}
	}
	return "", notFound(t.Path, "TinySeg", tinySegImages+"/ and "+tinySegMasks+"/", remedyBy(tinySegSupply(), root))
}

// LoadScenes implements Segmentation.
func (t *TinySeg) LoadScenes(ctx context.Context, env Env) (*Scenes, error) {
	dir, err := fetch.Obtain(ctx, env, tinySegSupply(), t.find)
	if err != nil {
		return nil, err
	}
	photos, err := listPhotos(filepath.Join(dir, tinySegImages), "", filepath.Join(dir, tinySegMasks), "")
	if err != nil {
		return nil, err
	}
	all, err := t.cutObjects(ctx, dir, t.Class, photos, t.cut)
	if err != nil {
		return nil, err
	}
	note := t.Class + " crops from TinySeg"
	if len(photos) != tinySegPhotos {
		note = fmt.Sprintf("%s crops from %d photos, where the whole of TinySeg has %d", t.Class, len(photos), tinySegPhotos)
	}
	return t.collect(all, t.Test, result.StandIn, note)
}

// cut passes over a photo in which the class is in pieces: TinySeg does not
// tell objects apart, so they may be several.
func (t *TinySeg) cut(p photo) ([]Scene, error) {
	class := uint16(tinySegBird)
	if t.Class == "person" {
		class = tinySegPerson
	}
	mask, err := readIndices(p.mask, tinySegBird)
	if err != nil || !isOneRegion(mask, class) {
		return nil, err
	}
	return t.crops(p, mask, class)
}

// isOneRegion tells whether the pixels with the index are one 8-connected region.
func isOneRegion(mask *input.Raster, index uint16) bool {
	first := slices.Index(mask.Pix, index)
	if first < 0 {
		return false
	}
	left := slices.Clone(mask.Pix)
	for stack := []int{first}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		x, y := i%mask.Width, i/mask.Width
		around := image.Rect(x-1, y-1, x+2, y+2).Intersect(mask.Bounds())
		for y := around.Min.Y; y < around.Max.Y; y++ {
			for j := y*mask.Width + around.Min.X; j < y*mask.Width+around.Max.X; j++ {
				if left[j] == index {
					left[j], stack = 0, append(stack, j)
				}
			}
		}
	}
	return !slices.Contains(left, index)
}
