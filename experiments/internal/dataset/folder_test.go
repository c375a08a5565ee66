package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

func classFolders() tree {
	return tree{
		"cat/a.pgm": []byte("P2 2 2 4 0 1 2 4"), "cat/old/b.JPG": []byte("P2 4 2 4 0 2 4 4 0 0 2 2"), "dog/a.ppm": []byte("P3 1 1 4 4 0 2"),
		"cat/._a.pgm": nil, "cat/Thumbs.db": nil, ".DS_Store": nil, "__MACOSX/cat/a.pgm": nil, "notes.txt": nil,
	}
}

func loadFolder(t *testing.T, files tree, change func(*Folder)) (*Collection, error) {
	f := NewFolder()
	f.Path, f.Size = config.Path(files.write(t)), 2
	change(f)
	return f.Load(t.Context(), Env{})
}

func TestFolder(t *testing.T) {
	c, err := loadFolder(t, classFolders(), func(*Folder) {})
	must(t, err)
	wantSample(t, c, "cat/old/b.JPG", 0.25, 1, 0, 0.5)
	class := func(id string) int { return c.Classes[slices.Index(c.IDs, id)] }
	if len(c.IDs) != 3 || class("cat/a.pgm") != class("cat/old/b.JPG") || class("cat/a.pgm") == class("dog/a.ppm") {
		t.Errorf("got %v in %v", c.IDs, c.Classes)
	}
	c, err = loadFolder(t, classFolders(), func(f *Folder) { f.Colour = true })
	must(t, err)
	dog := slices.Repeat([]float32{1, 0, 0.5}, 4)
	wantSample(t, c, "dog/a.ppm", dog...)
	s, err := c.Layout.ReadSamples(t.Context(), tree{"new.ppm": classFolders()["dog/a.ppm"]}.write(t), input.TableOptions{})
	if err != nil || !slices.Equal(s.Matrix.Data, dog) || s.IDs[0] != "new.ppm" {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestFlatFolderNeedsAPairList(t *testing.T) {
	flat := classFolders().renamed(func(name string) string { return strings.Replace(name, "dog/", "", 1) })
	_, err := loadFolder(t, flat, func(*Folder) {})
	wantError[*input.Error](t, err, "a.ppm", "no class")
	c, err := loadFolder(t, flat, func(f *Folder) { f.PairList = config.Path(fileOf(t, "p.csv", "a.ppm,b,0\ncat/a,b,1\n")) })
	if err != nil || len(c.Division.Listed) != 2 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestFolderErrors(t *testing.T) {
	broken := classFolders()
	broken["dog/b.png"] = []byte(webPage)
	for want, files := range map[string]tree{
		"b.png: this is a web page": broken, `one class, "pets"`: classFolders().under("pets"), "no images": {"a/notes.txt": nil},
	} {
		_, err := loadFolder(t, files, func(*Folder) {})
		wantError[*input.Error](t, err, want)
	}
}

func TestImagesTooBigForMemoryAreRefusedUnread(t *testing.T) {
	files := make([]string, 500_000)
	for i := range files {
		files[i] = fmt.Sprint(i)
	}
	_, err := imageLayout(1024, true).readImages(t.Context(), "photos", files)
	wantError[*input.Error](t, err, "photos", "TiB of memory", "lower `size`")
}
