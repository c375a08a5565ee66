package dataset

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// edit changes the content of a file, but not its size.
type edit func([]byte) []byte

func swapping(old, fresh string) edit {
	return func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(fresh), 1) }
}

func flipLast(b []byte) []byte {
	b[len(b)-1] ^= 1
	return b
}

// redrawn is for files that have been padded.
func redrawn(t *testing.T, rows string) edit {
	return func(b []byte) []byte {
		copy(b, drawn(t, rows))
		return b
	}
}

// padded leaves room for another picture after the end of each PNG.
func padded(files tree) tree {
	for name, content := range files {
		if bytes.HasPrefix(content, []byte("\x89PNG")) {
			files[name] = slices.Concat(content, make([]byte, 100))
		}
	}
	return files
}

// rewrite edits a file, and keeps its name, size and date.
func rewrite(t *testing.T, path string, change edit) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	content, err := os.ReadFile(path)
	must(t, err)
	if content = change(content); int64(len(content)) != info.Size() {
		t.Fatalf("the edit changes the size of %s", path)
	}
	must(t, os.WriteFile(path, content, 0o644))
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
}

func checksumOf(t *testing.T, f Format, root string) string {
	t.Helper()
	switch f := f.(type) {
	case Faces:
		return albumOf(t, f, root).Checksum
	case Segmentation:
		return scenesOf(t, f, root).Checksum
	}
	c, err := f.(Verification).Load(t.Context(), Env{Root: root, Offline: true})
	must(t, err)
	return c.Checksum
}

func TestEveryFormatNoticesAChangeOfContentAlone(t *testing.T) {
	at := func(root, name string) config.Path { return config.Path(filepath.Join(root, name)) }
	arrays := func(a *Arrays) func(string) Format {
		return func(root string) Format {
			a.Path, a.Labels = at(root, "x"), at(root, "y")
			return a
		}
	}
	mnist, _, _ := smallMNIST()
	const region = "50001 05v00 00500 00050"
	npzWith := func(labels ...byte) []byte {
		return tree{"x.npy": npyFile("|u1", "False", "3, 6", upTo18[uint8]()), "y.npy": npyFile("|u1", "False", "3,", labels)}.zipped(t)
	}
	cases := []struct {
		format func(root string) Format
		files  tree
		edits  map[string]edit
	}{
		{
			func(string) Format {
				m := smallSettings(Basic)
				m.Images = Counts{Train: 25, Validation: 10, Test: 25} // all of them
				return m
			},
			mnist.under("mnist"),
			map[string]edit{"mnist/train-images-idx3-ubyte": flipLast, "mnist/t10k-labels-idx1-ubyte": flipLast},
		},
		{
			func(root string) Format {
				c := NewCSV()
				c.Path, c.PairList = at(root, "t.csv"), at(root, "pairs.csv")
				return c
			},
			tree{"t.csv": []byte("id,x\né1,1\nb,2\nc,3\nd,4\n"), "pairs.csv": []byte(cleanPairs)},
			map[string]edit{"t.csv": swapping("4", "5"), "pairs.csv": swapping("d,0", "d,1")},
		},
		{
			arrays(NewNPY()),
			tree{"x": npyFile("|u1", "False", "3, 6", upTo18[uint8]()), "y": []byte("a\nb\na\n")},
			map[string]edit{"x": flipLast, "y": swapping("a\nb", "b\nb")},
		},
		{
			arrays(NewIDX()),
			tree{"x": idxFile(upTo18[uint8](), 3, 6), "y": idxFile([]byte{0, 1, 0}, 3)},
			map[string]edit{"x": flipLast, "y": flipLast},
		},
		{
			func(root string) Format {
				f := NewFolder()
				f.Path, f.Size = config.Path(root), 2
				return f
			},
			classFolders(),
			map[string]edit{"cat/a.pgm": swapping("0 1 2", "0 3 2")},
		},
		{
			func(root string) Format {
				f := NewPortraits()
				f.Path = config.Path(root)
				return f
			},
			classFolders(),
			map[string]edit{"cat/a.pgm": swapping("0 1 2", "0 3 2")},
		},
		{
			func(root string) Format {
				n := NewNPZ()
				n.Path = at(root, "d.npz")
				return n
			},
			tree{"d.npz": npzWith(0, 1, 0)},
			map[string]edit{"d.npz": func([]byte) []byte { return npzWith(0, 1, 1) }},
		},
		{
			func(string) Format { return NewLFW() },
			lfwTree(nil),
			map[string]edit{"lfw/lfw_funneled/Al/Al_0001.jpg": flipLast, "lfw/pairs.txt": swapping("Al\t1\tBo\t2", "Al\t1\tBo\t1")},
		},
		{
			func(string) Format { return smallMultiPIESettings() },
			smallMultiPIE().under("multipie"),
			map[string]edit{"multipie/session01/multiview/001/01/05_1/001_01_01_051_07.png": flipLast},
		},
		{
			func(string) Format {
				l := NewLondon()
				l.TestPeople, l.ValidationPeople = 2, 2
				return l
			},
			smallLondon(),
			map[string]edit{"london/001_00.jpg": flipLast},
		},
		{
			func(string) Format { return NewHorse() },
			padded(repeated(t, 8, "rgb/%d.png", "figure_ground/%d.png")).under("weizmann_horse_db"),
			map[string]edit{"weizmann_horse_db/rgb/1.png": redrawn(t, "f0 11"), "weizmann_horse_db/figure_ground/2.png": redrawn(t, "10 11")},
		},
		{
			func(string) Format {
				p := NewPatches()
				p.Pairs = Counts{200, 50, 100}
				return p
			},
			padded(repeated(t, 8, "rgb/%d.png", "figure_ground/%d.png")).under("weizmann_horse_db"),
			map[string]edit{"weizmann_horse_db/rgb/1.png": redrawn(t, "f0 11")},
		},
		{
			func(string) Format { return NewVOC() },
			padded(smallVOC(t)).under("VOC2007"),
			map[string]edit{
				"VOC2007/JPEGImages/000001.jpg":         redrawn(t, "0000000 0f23400 0567800 09abc00 0def000 0000000"),
				"VOC2007/SegmentationObject/000001.png": redrawn(t, "0000000 0100v00 01v2200 0112200 0101033 0000033"),
			},
		},
		{
			func(string) Format {
				f := NewTinySeg()
				f.Size, f.MinSide = 4, 4
				return f
			},
			padded(tree{"tinyseg/JPEGImages/a.jpg": drawn(t, region), "tinyseg/Annotations/a.png": drawn(t, region)}),
			map[string]edit{"tinyseg/JPEGImages/a.jpg": redrawn(t, "f"+region[1:]), "tinyseg/Annotations/a.png": redrawn(t, "55"+region[2:])},
		},
		{
			func(root string) Format {
				m := NewMasks()
				m.Size, m.Images, m.Masks = 4, at(root, "images"), at(root, "masks")
				return m
			},
			padded(smallMasks(t)),
			map[string]edit{"images/a.JPG": redrawn(t, "f23 456 789"), "masks/a.png": redrawn(t, "10 00")},
		},
	}
	tested := map[string]bool{"dots": true, "shapes": true} // These read no file.
	for _, c := range cases {
		root := c.files.write(t)
		f := c.format(root)
		tested[f.Kind()] = true
		t.Run(f.Kind(), func(t *testing.T) {
			sum := checksumOf(t, f, root)
			if checksumOf(t, f, root) != sum {
				t.Fatal("the checksum changes by itself")
			}
			for _, name := range slices.Sorted(maps.Keys(c.edits)) {
				before := sum
				rewrite(t, filepath.Join(root, name), c.edits[name])
				if sum = checksumOf(t, f, root); sum == before {
					t.Errorf("the checksum ignores %s", name)
				}
			}
		})
	}
	for _, format := range Formats() {
		if kind := format().Kind(); !tested[kind] {
			t.Errorf("the format %s has no case here", kind)
		}
	}
}

func TestAChangeInsideAZipIsNoticed(t *testing.T) {
	files := smallAmat(Basic)
	archive, names := amatNames(Basic)
	root := tree{archive: files.zipped(t)}.write(t)
	checksum := func() string {
		found, err := findAmat(root, Basic)
		must(t, err)
		c, err := found.load(t.Context(), Counts{6, 3, 5}, Counts{6, 3, 5})
		must(t, err)
		return c.digest()
	}
	before := checksum()
	files[names[1]] = swapping(" 0 0 ", " 0 1 ")(files[names[1]])
	rewrite(t, filepath.Join(root, archive), func([]byte) []byte { return files.zipped(t) })
	if checksum() == before {
		t.Error("the checksum ignores the archive's content")
	}
}

// An archive is unpacked only if it is the published one. From then on the
// unpacked files are the data.
func TestAChangeToAnUnpackedArchiveIsNoticed(t *testing.T) {
	const photo = "VOCdevkit/VOC2012/JPEGImages/000001.jpg"
	files := tree{vocArchiveName: padded(smallVOC(t)).under("VOCdevkit/VOC2012").tarred(t)}
	s, env := publishedAs(vocSupply(), files), Env{Root: files.write(t)}
	_, err := fetch.Obtain(t.Context(), env, s, NewVOC().find)
	must(t, err)
	before := checksumOf(t, NewVOC(), env.Root)
	rewrite(t, filepath.Join(env.Root, photo), redrawn(t, strings.Repeat("1234567 ", 6)))
	if checksumOf(t, NewVOC(), env.Root) == before {
		t.Error("the checksum ignores an unpacked file")
	}

	must(t, os.RemoveAll(filepath.Join(env.Root, "VOCdevkit")))
	rewrite(t, filepath.Join(env.Root, vocArchiveName), flipLast)
	_, err = fetch.Obtain(t.Context(), env, s, NewVOC().find)
	wantError[*input.Error](t, err, vocArchiveName, "SHA-256")
}
