package dataset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/models"
)

const (
	threeFolds = "3\t2\n" +
		"Al\t1\t2\nBo\t1\t2\nAl\t1\tBo\t2\nAl\t2\tBo\t1\n" +
		"Cy\t1\t2\nDi\t1\t2\nCy\t1\tDi\t2\nCy\t2\tDi\t1\n" +
		"Ed\t1\t2\nFay\t1\t2\nEd\t1\tFay\t2\nEd\t2\tFay\t1\n"
	threeCrowds = "3\n2\nAl\t2\nBo\t2\n2\nCy\t2\nDi\t2\n3\nEd\t2\nFay\t2\nGus\t2\n"
)

// lfwPeople has files that are no images, which loading must not notice.
func lfwPeople() tree {
	files := tree{".DS_Store": nil, "Al/._Al_0001.jpg": nil, "Al/Thumbs.db": nil, "__MACOSX/Al/Al_0001.jpg": nil}
	for _, name := range strings.Fields("Al Bo Cy Di Ed Fay Gus") {
		for _, n := range []int{1, 2} {
			files[fmt.Sprintf("%s/%s_%04d.jpg", name, name, n)] = fmt.Append(nil, name, n)
		}
	}
	return files
}

// lfwTree is a data root with the changes, in which nil removes a file.
func lfwTree(changes tree) tree {
	files := lfwPeople().under("lfw/lfw_funneled")
	files["lfw/pairs.txt"], files["lfw/people.txt"] = []byte(threeFolds), []byte(threeCrowds)
	for name, content := range changes {
		if files[name] = content; content == nil {
			delete(files, name)
		}
	}
	return files
}

func unrestrictedLFW() *LFW {
	l := NewLFW()
	l.Protocol = "unrestricted"
	return l
}

func albumOf(t *testing.T, f Faces, root string) *Album {
	t.Helper()
	a, err := f.LoadFaces(t.Context(), Env{Root: root, Offline: true})
	must(t, err)
	if status := f.Status(Env{Root: root, Offline: true}); !status.Present {
		t.Errorf("it loads, but its status is %+v", status)
	}
	return a
}

func albumError(t *testing.T, f Faces, root string) error {
	_, err := f.LoadFaces(t.Context(), Env{Root: root, Offline: true})
	return err
}

func TestLFWPairsResolveByName(t *testing.T) {
	a := albumOf(t, NewLFW(), lfwTree(nil).write(t))
	var got []string
	for _, p := range a.Design.(Restricted).Folds[2] {
		got = append(got, fmt.Sprintf("%s %s %t", a.IDs[p.Left], a.IDs[p.Right], p.Class == models.Matched))
	}
	want := []string{"Ed_0001 Ed_0002 true", "Fay_0001 Fay_0002 true", "Ed_0001 Fay_0002 false", "Ed_0002 Fay_0001 false"}
	if !slices.Equal(got, want) || len(a.IDs) != 14 || a.Origin != result.StandIn {
		t.Errorf("%s with %d images and the fold %q", a.Origin, len(a.IDs), got)
	}
}

func TestLFWListSpellings(t *testing.T) {
	want := albumOf(t, unrestrictedLFW(), lfwTree(nil).write(t)).Checksum
	for name, respell := range map[string]func(string) string{
		"CRLF":          strings.NewReplacer("\n", "\r\n").Replace,
		"spaces":        strings.NewReplacer("\t", "  ", "\n", " \n\n").Replace,
		"no count line": func(s string) string { return strings.TrimPrefix(s, "3\t2\n") },
		"BOM, no end":   func(s string) string { return input.ByteOrderMark + strings.TrimSpace(s) },
	} {
		files := lfwTree(tree{"lfw/pairs.txt": []byte(respell(threeFolds)), "lfw/people.txt": []byte(respell(threeCrowds))})
		if albumOf(t, unrestrictedLFW(), files.write(t)).Checksum != want {
			t.Errorf("%s gives another album", name)
		}
	}
}

func TestLFWLayouts(t *testing.T) {
	for _, c := range []struct{ images, pairs, variant string }{
		{"lfw", "pairs.txt", "original"},
		{"lfw", "lfw/pairs.txt", "original"},
		{"lfw/lfw", "lfw/pairs.txt", "original"},
		{"lfw/lfw/lfw", "lfw/pairs.txt", "original"},
		{"lfw/lfw2", "lfw/pairs.txt", "a"},
		{"lfw_funneled", "pairs.txt", "funneled"},
		{"lfw/lfw_funneled/lfw_funneled", "lfw/pairs.txt", "funneled"},
		{"lfw/lfw-deepfunneled", "pairs.txt", "deepfunneled"},
		{"lfw-deepfunneled/lfw-deepfunneled", "pairs.txt", "deepfunneled"},
	} {
		files := lfwPeople().under(c.images)
		files[c.pairs] = []byte(threeFolds)
		root := files.write(t)
		for _, path := range []string{"", root, filepath.Join(root, filepath.Dir(c.pairs))} {
			l, dataRoot := NewLFW(), root
			if l.Path = config.Path(path); path != "" {
				dataRoot = t.TempDir()
			}
			if a := albumOf(t, l, dataRoot); len(a.IDs) != 14 || !strings.Contains(a.Note, "("+c.variant+")") {
				t.Errorf("%+v with path %q: %s", c, path, a.Note)
			}
		}
	}
}

func TestLFWVariantSelectsTheFolder(t *testing.T) {
	files := lfwTree(nil)
	maps.Copy(files, lfwPeople().under("lfw/lfw-deepfunneled"))
	root, l := files.write(t), NewLFW()
	for variant, want := range map[string]string{"auto": "(deepfunneled)", "funneled": "(funneled)"} {
		if l.Variant = variant; !strings.Contains(albumOf(t, l, root).Note, want) {
			t.Errorf("%s does not give %s", variant, want)
		}
	}
	l.Variant = "a"
	wantError[*MissingError](t, albumError(t, l, root), "unpack LFW-a", root)
	l.Variant = "original"
	wantError[*MissingError](t, albumError(t, l, root), "5976018", root)
	l.Variant, l.Path = "auto", config.Path(filepath.Join(root, "lfw", "lfw_funneled"))
	if note := albumOf(t, l, "").Note; !strings.Contains(note, "(funneled)") {
		t.Errorf("the path of the images gives %s", note)
	}
}

func TestAbsentLFW(t *testing.T) {
	wantError[*MissingError](t, albumError(t, NewLFW(), t.TempDir()), "lfw-deepfunneled.zip")
	wantError[*MissingError](t, albumError(t, NewLFW(), lfwTree(tree{"lfw/pairs.txt": nil}).write(t)), "LFW's pairs.txt")
	l := NewLFW()
	l.Path = config.Path(t.TempDir())
	wantError[*input.Error](t, albumError(t, l, ""), "`path`")
}

func TestBadLFW(t *testing.T) {
	pairs := func(from, to string) tree {
		return tree{"lfw/pairs.txt": []byte(strings.Replace(threeFolds, from, to, 1))}
	}
	people := func(from, to string) tree {
		return tree{"lfw/people.txt": []byte(strings.Replace(threeCrowds, from, to, 1))}
	}
	for want, changes := range map[string]tree{
		"pairs.txt:7: the image Di/Di_0002.jpg is missing":     {"lfw/lfw_funneled/Di/Di_0002.jpg": nil},
		"people.txt:11: the image Gus/Gus_0001.jpg is missing": {"lfw/lfw_funneled/Gus/Gus_0001.jpg": nil},
		"Al_0002.jpg: this is empty":                           {"lfw/lfw_funneled/Al/Al_0002.jpg": {}},
		"web page":                                             pairs(threeFolds, webPage),
		"pairs.txt: the file is empty":                         pairs(threeFolds, "\n"),
		"development list":                                     pairs("3\t2", "1100"),
		"announces 4 folds and has 3":                          pairs("3\t2", "4\t2"),
		"need a fold each":                                     pairs(threeFolds, "Al 1 2\nAl 1 Bo 1\n"),
		"pairs.txt:3: this is neither":                         pairs("Bo\t1\t2", "Bo\t1\tx"),
		"pairs.txt:4: this is neither":                         pairs("Al\t1\tBo", "Al\t1\tAl"),
		"pairs.txt:10: fold 3":                                 pairs("Ed\t2\tFay\t1\n", ""),
		"pairs.txt:6: Al is in folds 1 and 2":                  pairs("Cy\t1\t2", "Al\t1\t2"),
		"people.txt:1: this should be the number of folds":     people("3\n2", "2\n2"),
		"ends before fold 3":                                   people("Gus\t2\n", ""),
		"goes on after":                                        people("3\nEd", "2\nEd"),
		"people.txt:11: Al is listed twice":                    people("Gus", "Al"),
		"people.txt:3: this is not NAME IMAGES":                people("Al\t2", "Al"),
		"Bo is not in fold 1":                                  people("Bo\t2\n2\nCy", "Cy\t2\n2\nBo"),
	} {
		wantError[*input.Error](t, albumError(t, unrestrictedLFW(), lfwTree(changes).write(t)), want)
	}
}

func TestLFWProtocolsShareTheirImages(t *testing.T) {
	root := lfwTree(nil).write(t)
	a, b := albumOf(t, NewLFW(), root), albumOf(t, unrestrictedLFW(), root)
	if a.ImageChecksum != b.ImageChecksum || !slices.Equal(a.IDs, b.IDs) || a.Checksum == b.Checksum {
		t.Error("the protocols must agree in their images, and differ in their checksums")
	}
	more := unrestrictedLFW()
	if more.Pairs++; albumOf(t, more, root).Checksum == b.Checksum {
		t.Error("the checksum ignores `pairs`")
	}
	c := albumOf(t, NewLFW(), lfwTree(tree{"lfw/lfw_funneled/Gus/Gus_0001.jpg": []byte("retouched")}).write(t))
	if c.ImageChecksum == a.ImageChecksum || c.Checksum == a.Checksum {
		t.Error("a checksum ignores an image's content")
	}
}

func TestLFWWithoutItsPeopleList(t *testing.T) {
	for wantFold, changes := range map[int]tree{2: nil, NoFold: {"lfw/people.txt": nil}} {
		a := albumOf(t, unrestrictedLFW(), lfwTree(changes).write(t))
		fold := a.Design.(Unrestricted).Fold
		got := []int{fold[slices.Index(a.IDs, "Cy_0002")], fold[slices.Index(a.IDs, "Gus_0001")]}
		if !slices.Equal(got, []int{1, wantFold}) || strings.Contains(a.Note, "without people.txt") != (changes != nil) {
			t.Errorf("folds %v in %s", got, a.Note)
		}
	}
}

func TestLFWLimitReadsOnlyWhatItKeeps(t *testing.T) {
	l := unrestrictedLFW()
	l.Limit = 2
	a := albumOf(t, l, lfwTree(tree{"lfw/lfw_funneled/Bo/Bo_0001.jpg": {}, "lfw/people.txt": {}}).write(t))
	for _, fold := range a.Design.(Unrestricted).Folds {
		if len(fold) != 2 || fold[0].Class == fold[1].Class || len(a.IDs) != 9 {
			t.Errorf("the fold %v of %q", fold, a.IDs)
		}
	}
	if l.Limit = 3; l.Validate() == nil {
		t.Error("an odd limit passes")
	}
}

func TestGrey(t *testing.T) {
	deep := image.NewGray16(image.Rect(0, 0, 3, 1))
	deep.SetGray16(1, 0, color.Gray16{Y: 100 * 257})
	deep.SetGray16(2, 0, color.Gray16{Y: 0xffff})
	var file bytes.Buffer
	must(t, png.Encode(&file, deep))
	a := albumOf(t, NewLFW(), lfwTree(tree{"lfw/lfw_funneled/Al/Al_0001.jpg": file.Bytes()}).write(t))
	got, err := a.Grey(slices.Index(a.IDs, "Al_0001"))
	must(t, err)
	if want := (&image.Gray{Pix: []uint8{0, 100, 255}, Stride: 3, Rect: deep.Rect}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	_, err = a.Grey(slices.Index(a.IDs, "Bo_0002"))
	wantError[*input.Error](t, err, "Bo_0002.jpg")
}

func TestLoadingFacesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewLFW().LoadFaces(ctx, Env{Root: lfwTree(nil).write(t)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLoadLFW(b *testing.B) {
	env := Env{Root: os.Getenv("REPRODUCE_DATA"), Offline: true}
	if !NewLFW().Status(env).Present {
		b.Skip("needs LFW under REPRODUCE_DATA")
	}
	for b.Loop() {
		_, err := unrestrictedLFW().LoadFaces(b.Context(), env)
		must(b, err)
	}
}
