package dataset

import (
	"github.com/docker/go-units"

	"path"
	"strings"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

const (
	amatAddress   = "http://www.iro.umontreal.ca/~lisa/icml2007data/"
	horsesAddress = "https://www.kaggle.com/datasets/ztaihong/weizmann-horse-database"
	londonAddress = "https://doi.org/10.6084/m9.figshare.5047666.v5"
	mnistAddress  = "https://storage.googleapis.com/cvdf-datasets/mnist/"
	vocAddress    = "https://thor.robots.ox.ac.uk/pascal/VOC/voc2012/"
)

// Supplies lists the data that the built-in experiments can use.
func Supplies() []fetch.Supply {
	all := []fetch.Supply{mnistSupply(), amatSupply()}
	for _, v := range lfwVariants(anyVariant) {
		all = append(all, v.supply())
	}
	return append(all, []fetch.Supply{
		cascadeSupply(), vocSupply(),
		{
			Name: "horses", Title: "the Weizmann horses", Policy: fetch.ByHand,
			Terms:  "Borenstein and Ullman; see the download page",
			Advice: "unpack " + horsesAddress + " so that horse/ and mask/ are in weizmann_horse_db/",
			Place:  placeBy(NewHorse().find),
		},
		{
			Name: "london", Title: "the Face Research Lab London Set", Policy: fetch.ByHand,
			Terms:  "DeBruine and Jones; CC BY 4.0",
			Advice: "unpack neutral_front and the other nine views from " + londonAddress + " into london/",
			Place:  placeBy(NewLondon().find),
		},
		{
			Name: "multipie", Title: "CMU Multi-PIE", Policy: fetch.ByHand,
			Terms:  "Gross, Matthews, Cohn, Kanade and Baker; sold under licence",
			Advice: "buy a licence from Carnegie Mellon University, and put session01/ to session04/ into multipie/",
			Place:  placeBy(NewMultiPIE().find),
		},
	}...)
}

// published allows for a size that is only known roughly.
func published(name string, size int64, sum fetch.Checksum, urls ...string) fetch.File {
	return fetch.File{Name: name, URLs: urls, Size: size, Limit: 2*size + units.MB, Sum: sum}
}

func mnistSupply() fetch.Supply {
	source := mnistModule()
	s := fetch.Supply{
		Name: "mnist", Title: "MNIST", Policy: fetch.ByDefault, Module: &source,
		Terms:  "LeCun, Cortes and Burges; commonly distributed under CC BY-SA 3.0",
		Advice: "put the four idx files from " + mnistAddress + " into mnist/",
		Place: func(root string) string {
			if files, _ := findMNIST(root); files != nil {
				return files.dir
			}
			return ""
		},
	}
	for i, size := range []int64{9_912_422, 28_881, 1_648_877, 4_542} {
		name := path.Base(source.Files[i].Name)
		file := published(name, size, source.Files[i].SHA256,
			mnistAddress+name, "https://ossci-datasets.s3.amazonaws.com/mnist/"+name)
		s.Parts = append(s.Parts, fetch.Part{File: file, Target: "mnist/" + name})
	}
	return s
}

// amatSupply leaves its archives zipped, since the loader reads them so.
func amatSupply() fetch.Supply {
	zipped := func(v Variant, size int64, sum fetch.Checksum) fetch.Part {
		name, _ := amatNames(v)
		return fetch.Part{File: published(name, size, sum, amatAddress+name), Target: "mnist/" + name}
	}
	return fetch.Supply{
		Name: "amat", Title: "Larochelle's own basic and rot, which then replace the rebuilt ones", Policy: fetch.WhenNamed,
		Terms:  "Larochelle, Erhan, Courville, Bergstra and Bengio; derived from MNIST",
		Advice: "put mnist.zip and mnist_rotation_new.zip from " + amatAddress + " into mnist/",
		Parts: []fetch.Part{
			zipped(Basic, 24*units.MB, "14ac2e9135705499b80bf7efac981377940150c8"),
			zipped(Rot, 58*units.MB, "e67f72fa42029f62fd8eb92b0638c1b9761c9a63"),
		},
		Place: func(root string) string {
			basic, _ := findAmat(root, Basic)
			if rot, _ := findAmat(root, Rot); basic != nil && rot != nil {
				return basic.place + ", " + rot.place
			}
			return ""
		},
	}
}

// cascadeSupply checks each member, because GitHub makes a release's archive
// on demand and does not promise the same bytes.
func cascadeSupply() fetch.Supply {
	pigo := pigoModule()
	top := "pigo-" + strings.TrimPrefix(pigo.Version, "v")
	archive := &fetch.Archive{Folder: top + "/" + cascadeFolder, Limit: units.GB, Sums: map[string]fetch.Checksum{}}
	for _, f := range pigo.Files {
		archive.Sums[strings.TrimPrefix(f.Name, cascadeFolder+"/")] = f.SHA256
	}
	address := "https://" + pigo.Path + "/archive/refs/tags/" + pigo.Version + ".tar.gz"
	file := fetch.File{Name: top + ".tar.gz", URLs: []string{address}, Size: 8 * units.MB, Limit: 200 * units.MB}
	return fetch.Supply{
		Name: "cascades", Title: "pigo's face and landmark detectors", Policy: fetch.ByDefault, Module: &pigo,
		Terms:  "Endre Simo; MIT licence",
		Advice: "save " + address + " as " + file.Name,
		Parts:  []fetch.Part{{File: file, Target: pigoFolder + "/" + cascadeFolder, Archive: archive}},
		Place:  firstOccupied(pigoFolder + "/" + cascadeFolder),
	}
}

func vocSupply() fetch.Supply {
	const name, folder = "VOCtrainval_11-May-2012.tar", "VOCdevkit/VOC2012"
	file := published(name, 1_999_639_040, "e14f763270cf193d0b5f74b169f44157a4b0c6efa708f4dd0ff78ee691763bcb",
		vocAddress+name, "https://d2l-data.s3-accelerate.amazonaws.com/"+name)
	return fetch.Supply{
		Name: "voc2012", Title: "PASCAL VOC 2012", Policy: fetch.ByDefault,
		Terms:  "Everingham, Van Gool, Williams, Winn and Zisserman; the photographs are from Flickr, whose terms of use apply",
		Advice: "save " + vocAddress + name + " under that name",
		Parts:  []fetch.Part{{File: file, Target: folder, Archive: &fetch.Archive{Folder: folder, Limit: 3 * units.GB, Choose: segmentedVOC}}},
		Place:  firstOccupied(folder+"/"+vocObjectMasks, "VOC2012/"+vocObjectMasks),
	}
}

// segmentedVOC keeps the masks and their photos, a sixth of all photos.
func segmentedVOC(names []string) (chosen []string) {
	for _, name := range names {
		if dir, file := path.Split(name); dir == vocObjectMasks+"/" && path.Ext(file) == ".png" {
			chosen = append(chosen, name, vocClassMasks+"/"+file, vocImages+"/"+strings.TrimSuffix(file, ".png")+".jpg")
		}
	}
	return chosen
}

// placeBy makes a Supply's Place of a format's search.
func placeBy(find func(root string) (string, error)) func(root string) string {
	return func(root string) string {
		if dir, err := find(root); err == nil {
			return dir
		}
		return ""
	}
}

func firstOccupied(names ...string) func(root string) string {
	return func(root string) string {
		for _, dir := range fetch.Folders(root, names...) {
			if fetch.Occupied(dir) {
				return dir
			}
		}
		return ""
	}
}
