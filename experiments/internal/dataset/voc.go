package dataset

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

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
func (v *VOC) Status(env Env) Status { return vocSupply().StatusBy(env, v.find) }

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
	all, err := cutAll(ctx, photos, v.Limit, func(p photo) ([]Scene, error) { return v.cut(p, classMasks.paths[p.id]) })
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, v.noObjects(dir, v.Class)
	}
	origin, note := Rebuilt, fmt.Sprintf("%s crops from %d photos of PASCAL VOC", v.Class, len(photos))
	if whole := vocReleaseSize(photos); 10*len(photos) < 9*whole {
		origin, note = StandIn, fmt.Sprintf("%s, which has at least %d", note, whole)
		env.Logf("%s is only a part of PASCAL VOC, so it counts as a stand-in", dir)
	}
	return v.collect(all, v.Test, origin, note)
}

// listVOC lists the photos that have masks. Most of JPEGImages has none.
func listVOC(dir string) (photos []photo, classMasks imageFolder, err error) {
	images, errImages := listImages(filepath.Join(dir, vocImages), "")
	objects, errObjects := listImages(filepath.Join(dir, vocObjectMasks), "")
	classes, errClasses := listImages(filepath.Join(dir, vocClassMasks), "")
	if err := cmp.Or(errImages, errObjects, errClasses,
		images.covers(objects, "image"), classes.covers(objects, "class mask"), objects.covers(classes, "object mask")); err != nil {
		return nil, classes, err
	}
	for _, stem := range objects.stems() {
		photos = append(photos, photo{stem, images.paths[stem], objects.paths[stem]})
	}
	return photos, classes, nil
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
