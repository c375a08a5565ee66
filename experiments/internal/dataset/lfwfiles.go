package dataset

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

const (
	anyVariant = "auto"
	// lfwHost serves the copy of LFW that scikit-learn uses.
	lfwHost = "https://ndownloader.figshare.com/files/"
)

// lfwVariant is one alignment of the images, and the folder it unpacks to.
type lfwVariant struct{ name, folder, source string }

// lfwVariants lists the best aligned first.
func lfwVariants() []lfwVariant {
	return []lfwVariant{
		{"deepfunneled", "lfw-deepfunneled", "https://www.kaggle.com/datasets/jessicali9530/lfw-dataset"},
		{"funneled", "lfw_funneled", lfwHost + "5976015"},
		{"original", "lfw", lfwHost + "5976018"},
	}
}

// lfwFiles is where a copy of LFW is.
type lfwFiles struct{ variant, images, pairs string }

func (l *LFW) find(root string) (lfwFiles, error) {
	homes := places(l.Path, root, "lfw", ".")
	files := l.findImages(homes)
	if files.images == "" {
		return files, notFound(l.Path, "LFW", "LFW's images (variant: "+l.Variant+")", l.remedy(root))
	}
	// The image folder comes last: the funneled archive has other lists in it.
	parent := filepath.Dir(files.images)
	for _, dir := range slices.Concat([]string{parent}, homes, []string{filepath.Dir(parent), files.images}) {
		if files.pairs = fetch.FindFile(dir, []string{"pairs.txt"}); files.pairs != "" {
			return files, nil
		}
	}
	return files, notFound(l.Path, "LFW's pairs.txt", "pairs.txt in or beside it",
		"save "+lfwHost+"5976006 as "+filepath.Join(underRoot(root, "lfw"), "pairs.txt"))
}

func (l *LFW) findImages(homes []string) lfwFiles {
	for _, v := range lfwVariants() {
		if l.Variant != anyVariant && l.Variant != v.name {
			continue
		}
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

func (l *LFW) remedy(root string) string {
	variants := lfwVariants()
	where := " and unpack it in " + underRoot(root, "lfw") + ", with " + lfwHost + "5976006 beside it as pairs.txt"
	if l.Variant == anyVariant || l.Variant == variants[1].name {
		return "run `reproduce data fetch lfw`, or download " + variants[1].source + where
	}
	i := slices.IndexFunc(variants, func(v lfwVariant) bool { return v.name == l.Variant })
	return "download " + variants[i].source + where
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
	folder, err := listImages(filepath.Join(dir, name), "")
	if err != nil {
		return nil, err
	}
	var own []portrait
	for _, id := range slices.Sorted(maps.Keys(folder.paths)) {
		if strings.HasPrefix(id, name+"_") {
			own = append(own, portrait{id: id, person: name, path: folder.paths[id]})
		}
	}
	return own, nil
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

// lfwImage is an image as a line of a list names it.
type lfwImage struct {
	name         string
	number, line int
}

func (i lfwImage) id() string { return fmt.Sprintf("%s_%04d", i.name, i.number) }

func (i lfwImage) missing(list string) error {
	return &input.Error{
		File: list, Line: i.line,
		Cause:  fmt.Sprintf("the image %s/%s.jpg is missing", i.name, i.id()),
		Remedy: "unpack LFW again, since leaving it out would change the folds",
	}
}
