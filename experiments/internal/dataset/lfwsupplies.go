package dataset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docker/go-units"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

const (
	anyVariant = "auto"
	lfwMakers  = "http://vis-www.cs.umass.edu/lfw/"
	// lfwFigshare serves the copy of LFW that scikit-learn uses.
	lfwFigshare     = "https://ndownloader.figshare.com/files/"
	lfwPairsAddress = lfwFigshare + "5976006"
	lfwTerms        = "Huang, Ramesh, Berg and Learned-Miller; news photographs that remain their owners', published for research"
)

// lfwVariant is one alignment of the images, and the folder it unpacks to.
type lfwVariant struct {
	name, folder string
	sources      func(folder string) []fetch.Source // nil if the user supplies it
}

// lfwVariants lists those that a value of `variant` allows, in order of preference.
func lfwVariants(choice string) []lfwVariant {
	return slices.DeleteFunc([]lfwVariant{
		{"deepfunneled", "lfw-deepfunneled", deepFunneledSources},
		{"funneled", "lfw_funneled", onFigshare("lfw-funneled.tgz", "5976015", 243_346_528,
			"b47c8422c8cded889dc5a13418c4bc2abbda121092b3533a83306f90d900100a")},
		{"original", "lfw", onFigshare("lfw.tgz", "5976018", 180*units.MB,
			"055f7d9c632d7370e6fb4afc7468d40f970c34a80d4c6f50ffec63f5a8d536c0")},
		{"a", "lfw2", nil},
	}, func(v lfwVariant) bool { return choice != anyVariant && choice != v.name })
}

func deepFunneledSources(folder string) []fetch.Source {
	const size = 115 * units.MB
	copied, sums := commit{"braun-steven/dfi-tensorflow", "0a86d9a0c4e0c208f03766075a0fbaead1374e3e"}, digests("lfw")
	return []fetch.Source{
		packed(lfwMakers+folder+".tgz", size, folder, sums),
		copied.archive(size, "data/"+folder, sums),
		packed("https://huggingface.co/datasets/JimmyUnleashed/LFW/resolve/main/"+folder+".zip", size, folder, sums),
	}
}

func onFigshare(name, id string, size int64, sum fetch.Checksum) func(folder string) []fetch.Source {
	photos := func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) != ".jpg" })
	}
	return func(folder string) []fetch.Source {
		return []fetch.Source{{
			File:    published(name, size, sum, lfwMakers+name, lfwFigshare+id),
			Archive: &fetch.Archive{Folder: folder, Limit: units.GB, Choose: photos},
		}}
	}
}

func lfwPairs() fetch.Part {
	copied := commit{"davidsandberg/facenet", "096ed770f163957c1e56efa7feeb194773920f6e"}
	return plain("lfw", published("pairs.txt", 155_335, officialPairsSum, lfwMakers+"pairs.txt", lfwPairsAddress, copied.file("data/pairs.txt")))
}

// supply is the official pairs, then the variant's images.
func (v lfwVariant) supply() fetch.Supply {
	s := fetch.Supply{
		Name: "lfw-" + v.name, Title: "Labeled Faces in the Wild, " + v.name, Terms: lfwTerms,
		Place: placeBy((&LFW{Variant: v.name}).place),
	}
	const pairs = ", and save " + lfwPairsAddress + " as lfw/pairs.txt"
	if v.sources == nil {
		s.Title, s.Policy = "LFW-a, as aligned by Wolf, Hassner and Taigman", fetch.ByHand
		s.Advice = "unpack LFW-a to give lfw/" + v.folder + "/" + pairs
		return s
	}
	sources := v.sources(v.folder)
	last := sources[len(sources)-1]
	s.Policy, s.Parts = fetch.WhenNamed, []fetch.Part{lfwPairs(), {Target: "lfw/" + v.folder, Sources: sources}}
	s.Advice = "save " + last.URLs[len(last.URLs)-1] + " as lfw/" + last.Name + pairs
	if v.name == lfwVariants(anyVariant)[0].name {
		s.Name, s.Aliases, s.Policy = "lfw", []string{s.Name}, fetch.ByDefault
	}
	return s
}

// supply prefers the images that the root has, then an archive that it has, and
// only then a download.
func (l *LFW) supply(root string) fetch.Supply {
	if files, _ := l.find(root); files.images != "" {
		return fetch.Supply{
			Name: "lfw-pairs", Title: "LFW's list of pairs", Terms: lfwTerms,
			Advice: "save " + lfwPairsAddress + " as lfw/pairs.txt", Parts: []fetch.Part{lfwPairs()},
		}
	}
	allowed := lfwVariants(l.Variant)
	for _, v := range allowed {
		if s := v.supply(); v.sources != nil && s.Parts[1].ByHand(root) {
			return s
		}
	}
	return allowed[0].supply()
}

// lfwPeopleSupply comes with every variant, each of which can do without it.
func lfwPeopleSupply() fetch.Supply {
	const sum = "bc8fa2b7f25c895cf7efb6de4f4fc27ca8b8d1cfa63350ad8b96eae2b198d365"
	copied := commit{"CS5590-0001-Projject/CS5590-0001-Project", "18a9f0df7b2ef0f5e9ec7a4bd4e77f761abfd8f3"}
	part := plain("lfw", published("people.txt", 94_770, sum, lfwMakers+"people.txt", copied.file("dataset/people.txt")))
	part.Sources[0].Mend = countPeople
	return fetch.Supply{
		Name: "lfw-people", Aliases: []string{"lfw", "lfw-deepfunneled", "lfw-funneled", "lfw-original"},
		Title: "LFW's list of people, for the unrestricted protocol", Policy: fetch.ByDefault, Optional: true, Terms: lfwTerms,
		Advice: "put LFW's people.txt into lfw/", Parts: []fetch.Part{part}, Place: firstOccupied(part.Target),
	}
}

// countPeople gives people.txt its lines of counts, most of which the copy lacks.
func countPeople(text []byte) []byte {
	people := slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), func(line string) bool { return !strings.Contains(line, "\t") })
	sizes := []int{601, 555, 552, 560, 567, 527, 597, 601, 580, 609}
	counted := fmt.Appendln(nil, len(sizes))
	for _, size := range sizes {
		fold := atMost(size, people)
		counted, people = fmt.Appendf(counted, "%d\n%s", size, strings.Join(fold, "")), people[len(fold):]
	}
	return counted
}
