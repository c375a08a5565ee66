package dataset

import (
	"bufio"
	"compress/gzip"
	"embed"
	"path"
	"strings"

	"github.com/docker/go-units"

	"github.com/highorder/highorder/experiments/internal/fetch"
)

// docs/data.md says how to make these lists.
//
//go:embed digests/*.gz
var digestLists embed.FS

// digests returns the checksum of each file of a supply, by its path.
func digests(supply string) map[string]fetch.Checksum {
	file, err := digestLists.Open("digests/" + supply + ".gz")
	if err != nil {
		panic(err)
	}
	text, err := gzip.NewReader(file)
	if err != nil {
		panic(err)
	}
	sums := map[string]fetch.Checksum{}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		sum, name, _ := strings.Cut(lines.Text(), " ")
		sums[name] = fetch.Checksum(sum)
	}
	return sums
}

// published allows for a size that is only known roughly.
func published(name string, size int64, sum fetch.Checksum, urls ...string) fetch.File {
	return fetch.File{Name: name, URLs: urls, Size: size, Limit: 2*size + units.MB, Sum: sum}
}

// plain is a part that is published as it is.
func plain(folder string, file fetch.File) fetch.Part {
	return fetch.Part{Target: folder + "/" + file.Name, Sources: []fetch.Source{{File: file}}}
}

// packed is an archive with the listed files in the folder. Only they are
// checked, so its other content and its packing are free to change.
func packed(address string, size int64, folder string, sums map[string]fetch.Checksum) fetch.Source {
	return fetch.Source{
		File:    fetch.File{Name: path.Base(address), URLs: []string{address}, Size: size, Limit: units.GB},
		Archive: &fetch.Archive{Folder: folder, Limit: units.GB, Sums: sums},
	}
}

// commit is one state of a GitHub repository, named as owner/name.
type commit struct{ repository, hash string }

func (c commit) file(name string) string {
	return "https://raw.githubusercontent.com/" + c.repository + "/" + c.hash + "/" + name
}

// archive has the name that a browser gives it. Its top folder follows a
// renaming of the repository.
func (c commit) archive(size int64, folder string, sums map[string]fetch.Checksum) fetch.Source {
	source := packed("https://github.com/"+c.repository+"/archive/"+c.hash+".tar.gz", size, path.Join("*-"+c.hash, folder), sums)
	source.Name = path.Base(c.repository) + "-" + c.hash + ".tar.gz"
	return source
}

// unpacked completes a supply that is one folder.
func unpacked(s fetch.Supply, target string, sources ...fetch.Source) fetch.Supply {
	last := sources[len(sources)-1]
	s.Advice = "save " + last.URLs[0] + " as " + last.Name
	s.Parts = []fetch.Part{{Target: target, Sources: sources}}
	return s
}
