package dataset

import (
	"path"
	"slices"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

// supply is the official pairs, then the variant's images.
func (v lfwVariant) supply() fetch.Supply {
	s := fetch.Supply{
		Name: "lfw-" + v.name, Title: "Labeled Faces in the Wild, " + v.name,
		Terms: "Huang, Ramesh, Berg and Learned-Miller; news photographs that remain their owners', published for research",
		Place: func(root string) string {
			if files, err := (&LFW{Variant: v.name}).find(root); err == nil {
				return files.images
			}
			return ""
		},
	}
	var images fetch.File
	switch v.name {
	case "funneled":
		s.Name, s.Policy = "lfw", fetch.ByDefault
		images = published("lfw-funneled.tgz", 243_346_528, "b47c8422c8cded889dc5a13418c4bc2abbda121092b3533a83306f90d900100a", v.source)
	case "original":
		s.Policy = fetch.WhenNamed
		images = published("lfw.tgz", 180*mB, "055f7d9c632d7370e6fb4afc7468d40f970c34a80d4c6f50ffec63f5a8d536c0", v.source)
	default:
		s.Policy = fetch.ByHand
		images = published("lfw-deepfunneled.tgz", 110*mB, "68331da3eb755a505a502b5aacb3c201")
	}
	pairs := published("pairs.txt", 155_335, officialPairsSum, lfwHost+"5976006")
	s.Advice = "save " + v.source + " as lfw/" + images.Name
	if s.Policy == fetch.ByHand {
		s.Advice = "unpack " + v.source + " to give lfw/" + v.folder + "/"
	}
	s.Advice += ", and save " + pairs.URLs[0] + " as lfw/pairs.txt"
	archive := &fetch.Archive{Folder: v.folder, Limit: gB, Choose: func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) != ".jpg" })
	}}
	s.Parts = []fetch.Part{{File: pairs, Target: "lfw/pairs.txt"}, {File: images, Target: "lfw/" + v.folder, Archive: archive}}
	return s
}

// supply prefers the images that the root has, then an archive that it has, and
// only then a download.
func (l *LFW) supply(root string) fetch.Supply {
	var allowed []fetch.Supply
	for _, v := range lfwVariants() {
		if l.Variant == anyVariant || l.Variant == v.name {
			allowed = append(allowed, v.supply())
		}
	}
	if files, _ := l.find(root); files.images != "" {
		return fetch.Supply{Name: "lfw-pairs", Title: "LFW's list of pairs", Terms: allowed[0].Terms, Parts: allowed[0].Parts[:1]}
	}
	packed := slices.IndexFunc(allowed, func(s fetch.Supply) bool { return s.Parts[1].ByHand(root) != "" })
	if packed >= 0 {
		return allowed[packed]
	}
	return allowed[max(0, slices.IndexFunc(allowed, func(s fetch.Supply) bool { return s.Policy == fetch.ByDefault }))]
}
