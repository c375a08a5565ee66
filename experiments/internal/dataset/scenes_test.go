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

// drawn makes a palette PNG from rows of hexadecimal digits, with "v" for 255.
// Index i has the colour (255-i, i, 0).
func drawn(t *testing.T, rows string) []byte {
	t.Helper()
	lines := strings.Fields(rows)
	m := image.NewPaletted(image.Rect(0, 0, len(lines[0]), len(lines)), nil)
	for i := range 256 {
		m.Palette = append(m.Palette, color.RGBA{uint8(-i), uint8(i), 0, 255})
	}
	for i, c := range strings.Join(lines, "") {
		m.Pix[i] = uint8(strings.IndexRune("0123456789abcdef", c))
	}
	var b bytes.Buffer
	must(t, png.Encode(&b, m))
	return b.Bytes()
}

func spelt(m models.Mask) string {
	var rows []string
	for row := range slices.Chunk(m.Labels, m.Width) {
		rows = append(rows, strings.NewReplacer("\x00", "0", "\x01", "1", "\xff", "v").Replace(string(row)))
	}
	return strings.Join(rows, " ")
}

func scenesOf(t *testing.T, f Segmentation, root string) *Scenes {
	t.Helper()
	if status := f.Status(Env{Root: root}); !status.Present {
		t.Fatal(status.Detail)
	}
	s, err := f.LoadScenes(t.Context(), Env{Root: root})
	must(t, err)
	return s
}

func sceneError(t *testing.T, f Segmentation, root string) error {
	_, err := f.LoadScenes(t.Context(), Env{Root: root})
	return err
}

func wantMasks(t *testing.T, s *Scenes, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, scene := range s.All {
		got[scene.ID] = spelt(scene.Mask)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got masks %q, want %q", got, want)
	}
}

func testCount(s *Scenes) int {
	return len(slices.DeleteFunc(slices.Clone(s.All), func(s Scene) bool { return !s.Test }))
}

func repeated(t *testing.T, n int, patterns ...string) tree {
	files, content := tree{}, drawn(t, "01 11")
	for i := range n {
		for _, pattern := range patterns {
			files[fmt.Sprintf(pattern, i)] = content
		}
	}
	return files
}

func TestHorsesKeepTheirTestSet(t *testing.T) {
	files := repeated(t, 200, "train/%dimg.png", "train/%dmask.png")
	maps.Copy(files, repeated(t, 128, "test/%dimg.png", "test/%dmask.png"))
	root, h := files.under("horses").write(t), NewHorse()
	if s := scenesOf(t, h, root); s.Origin != result.Rebuilt || len(s.All) != 328 || testCount(s) != 128 || s.TestShare != 0 {
		t.Errorf("%s, %s, %d for testing", s.Origin, s.Note, testCount(s))
	}
	h.Limit = 41
	s := scenesOf(t, h, root)
	if len(s.All) != 41 || testCount(s) != 16 || slices.ContainsFunc(s.All, func(s Scene) bool { return s.Test != strings.HasPrefix(s.ID, "test-") }) {
		t.Errorf("%s, %d for testing", s.Note, testCount(s))
	}
	must(t, os.Remove(filepath.Join(root, "horses/test/7mask.png")))
	wantError[*input.Error](t, sceneError(t, h, root), "7img.png", "no mask")
}

func TestHorsesInOtherLayouts(t *testing.T) {
	for _, c := range []struct {
		files tree
		want  result.Origin
	}{
		{repeated(t, 327, "horse/horse%03d.png", "mask/horse%03d.png"), result.Original},
		{repeated(t, 8, "rgb/horse%03d.jpg", "figure_ground/horse%03d.jpg"), result.StandIn},
	} {
		if s := scenesOf(t, NewHorse(), c.files.under("weizmann_horse_db").write(t)); s.Origin != c.want || len(s.All) != len(c.files)/2 || s.TestShare == 0 {
			t.Errorf("%s, %s", s.Origin, s.Note)
		}
	}
}

// smallVOC has two birds and a person in one photo, and a photo with no masks.
func smallVOC(t *testing.T) tree {
	return tree{
		"SegmentationObject/000001.png": drawn(t, "0000000 0110v00 01v2200 0112200 0101033 0000033"),
		"SegmentationClass/000001.png":  drawn(t, "0000000 0330v00 03v3300 0333300 03030ff 00000ff"),
		"JPEGImages/000001.jpg":         drawn(t, "0000000 0123400 0567800 09abc00 0def000 0000000"),
		"JPEGImages/000002.jpg":         nil,
	}
}

func TestVOCCutsEachObjectOfTheClass(t *testing.T) {
	v := NewVOC()
	v.Size = 12
	for _, dir := range []string{"VOC2007", "VOCdevkit/VOC2012", "TrainVal/VOCdevkit/VOC2011"} {
		s := scenesOf(t, v, smallVOC(t).under(dir).write(t))
		thrice := func(row string) string { return strings.Repeat(row+" ", 3) }
		wantMasks(t, s, map[string]string{
			"000001-1": strings.TrimSpace(thrice("111111110000") + thrice("1111vvvv0000") + thrice("111111110000") + thrice("111100001111")),
			"000001-2": strings.TrimSpace(strings.Repeat(thrice("111111111111"), 4)),
		})
		rgb := s.All[0].Image.RGB
		if first, last := 255*rgb[1], 255*rgb[len(rgb)-2]; int(first+0.5) != 1 || int(last+0.5) != 15 {
			t.Errorf("the crop runs from green %v to %v, want 1 to 15", first, last)
		}
		if s.Origin != result.StandIn || s.All[0].Photo != s.All[1].Photo {
			t.Errorf("%s; photos %q and %q", s.Origin, s.All[0].Photo, s.All[1].Photo)
		}
	}
	v.Size, v.Class, v.Path = 4, "person", config.Path(smallVOC(t).write(t))
	wantMasks(t, scenesOf(t, v, ""), map[string]string{"000001-3": "1111 1111 1111 1111"})
	v.MinSide = 3
	wantError[*input.Error](t, sceneError(t, v, ""), "no person", "min_side")
}

func TestOnlyAWholeVOCIsThePapersData(t *testing.T) {
	v := NewVOC()
	v.Class, v.Limit = "aeroplane", 5
	for name, want := range map[string]result.Origin{"%06d": result.Rebuilt, "2011_%06d": result.StandIn} {
		files := repeated(t, 422, "JPEGImages/"+name+".jpg", "SegmentationObject/"+name+".png", "SegmentationClass/"+name+".png")
		if s := scenesOf(t, v, files.under("VOC2012").write(t)); s.Origin != want || len(s.All) != 5 {
			t.Errorf("%s: %s, %s", name, s.Origin, s.Note)
		}
	}
}

func TestBadVOC(t *testing.T) {
	for _, c := range []struct {
		name    string
		content []byte
		part    string
	}{
		{"SegmentationClass/000001.png", []byte("P2 1 1 255 220"), "no index"},
		{"SegmentationObject/000001.png", drawn(t, "1"), "1×1"},
		{"JPEGImages/000001.jpg", drawn(t, "1"), "1×1"},
		{"JPEGImages/000001.jpg", []byte(webPage), "web page"},
		{"SegmentationObject/000002.png", nil, "no class mask"},
		{"SegmentationObject/000003.png", nil, "no image"},
	} {
		files := smallVOC(t)
		files[c.name] = c.content
		wantError[*input.Error](t, sceneError(t, NewVOC(), files.under("VOC2007").write(t)), filepath.FromSlash(c.name), c.part)
	}
}

func TestAbsentScenes(t *testing.T) {
	files := smallVOC(t).under("samples/VOC2007")
	maps.Copy(files, repeated(t, 3, "rgb/%d.jpg", "figure_ground/%d.jpg").under("samples/weizmann_horse_db"))
	root := files.write(t)
	for part, f := range map[string]Segmentation{"VOCtrainval": NewVOC(), "data fetch horses": NewHorse(), "data fetch tinyseg": NewTinySeg()} {
		wantError[*MissingError](t, sceneError(t, f, root), part, root)
		if status := f.Status(Env{Root: root}); status.Present || !strings.Contains(status.Detail, part) {
			t.Errorf("%+v", status)
		}
	}
	wantError[*input.Error](t, sceneError(t, &VOC{Path: config.Path(root)}, ""), root, "`path`")
}

func TestTinySegTakesOnlyWholeLargeRegions(t *testing.T) {
	files := tree{}
	for name, rows := range map[string]string{"diagonal": "50001 05v00 00500 00050", "pieces": "5005 5005 5005 5005", "small": "555 555 555"} {
		files["tinyseg/JPEGImages/"+name+".jpg"], files["tinyseg/Annotations/"+name+".png"] = drawn(t, rows), drawn(t, rows)
	}
	f := NewTinySeg()
	f.Size, f.MinSide = 4, 4
	wantMasks(t, scenesOf(t, f, files.write(t)), map[string]string{"diagonal-5": "1000 01v0 0010 0001"})
}

func ownMasks(t *testing.T, files tree) *Masks {
	m, root := NewMasks(), files.write(t)
	m.Size, m.Images, m.Masks = 4, config.Path(filepath.Join(root, "images")), config.Path(filepath.Join(root, "masks"))
	return m
}

func smallMasks(t *testing.T) tree {
	return tree{
		"images/a.JPG": drawn(t, "123 456 789"), "masks/a.png": drawn(t, "01 00"),
		"images/a.b.png": drawn(t, "1"), "masks/a.b.pgm": []byte("P2 2 2 255 0 0 255 255"),
		"images/e\u0301.png": drawn(t, "1234 1234"), "masks/\u00e9.png": drawn(t, "0"),
		"images/._a.JPG": nil, "images/Thumbs.db": nil, "masks/.DS_Store": nil, "masks/__MACOSX/x.png": nil,
	}
}

func TestMasksMatchByStem(t *testing.T) {
	s := scenesOf(t, ownMasks(t, smallMasks(t)), "")
	wantMasks(t, s, map[string]string{"a": "0011 0011 0000 0000", "a.b": "0000 0000 1111 1111", "é": "0000 0000 0000 0000"})
	if moved := scenesOf(t, ownMasks(t, smallMasks(t)), ""); !reflect.DeepEqual(moved, s) {
		t.Error("the scenes depend on where the folders are")
	}
	for _, name := range []string{"images/a.JPG", "masks/a.png"} {
		files := smallMasks(t)
		files[name] = drawn(t, "10 00")
		if scenesOf(t, ownMasks(t, files), "").Checksum == s.Checksum {
			t.Errorf("the checksum ignores %s", name)
		}
	}
}

func TestMasksWithSeveralLabels(t *testing.T) {
	m := ownMasks(t, tree{"images/a.png": drawn(t, "1"), "masks/a.png": drawn(t, "013v 013v 013v f13v")})
	wantError[*input.Error](t, sceneError(t, m, ""), "a.png", "[0 1 3 15 255]", "`foreground`")
	m.Foreground, m.Void = []int{3, 15}, []int{255}
	wantMasks(t, scenesOf(t, m, ""), map[string]string{"a": "001v 001v 001v 101v"})
	m.Foreground = []int{7}
	wantError[*input.Error](t, sceneError(t, m, ""), "any foreground")
	for _, m.Foreground = range [][]int{nil, {255}} {
		if m.Validate() == nil {
			t.Errorf("foreground %v passes with void %v", m.Foreground, m.Void)
		}
	}
}

func TestBadMasks(t *testing.T) {
	for _, c := range []struct {
		name    string
		content []byte
		part    string
	}{
		{"images/b.png", nil, "no mask"},
		{"masks/b.png", nil, "no image"},
		{"images/a.png", nil, "same stem"},
		{"images/a.JPG", drawn(t, "1")[:50], "truncated"},
		{"masks/é.png", drawn(t, "01 01 01 01"), "EXIF"},
	} {
		files := smallMasks(t)
		files[c.name] = c.content
		wantError[*input.Error](t, sceneError(t, ownMasks(t, files), ""), filepath.FromSlash(c.name), c.part)
	}
	wantError[*input.Error](t, sceneError(t, ownMasks(t, tree{"images/x": nil, "masks/x": nil}), ""), "no images")
	wantError[*input.Error](t, sceneError(t, ownMasks(t, tree{"images/x": nil}), ""), "masks", "check the path")
}

func TestMasksConfigReloadsFromAnotherFolder(t *testing.T) {
	catalog := config.Catalog{Tasks: []config.TaskInfo{{Name: config.Verification}, {Name: config.Segmentation}}, Formats: Formats(), Models: []func() config.Settings{func() config.Settings { return new(noModel) }}}
	const text = "task: segmentation\ndatasets: {own: {format: masks, images: images, masks: ./masks, foreground: [1]}, horse: {format: horse}}\nmethods: {none: {}}\n"
	root := smallMasks(t).write(t)
	first, err := config.Load(config.Source{Name: "own.yaml", Dir: root, Text: []byte(text)}, config.Overrides{}, catalog)
	must(t, err)
	resolved, err := first.YAML()
	must(t, err)
	second, err := config.Load(config.Source{Name: "config.yaml", Dir: t.TempDir(), Text: resolved}, config.Overrides{}, catalog)
	must(t, err)
	a, b := scenesOf(t, first.Datasets[0].Format.(*Masks), ""), scenesOf(t, second.Datasets[0].Format.(*Masks), "")
	if path := second.Datasets[1].Format.(*Horse).Path; a.Checksum != b.Checksum || path != "" {
		t.Errorf("other data after reloading:\n%s", resolved)
	}
}

type noModel struct{}

func (*noModel) Kind() string { return "none" }

func TestShapesAreTheSameEverywhere(t *testing.T) {
	f := NewShapes()
	f.Limit = 12
	s := scenesOf(t, f, "")
	if want := "742a2a2cd7c33ba072b21539828b85483e36408985678ff9fc2f6b2233d49e94"; s.Checksum != want || s.Origin != result.Synthetic {
		t.Errorf("%s with checksum %s, want %s", s.Origin, s.Checksum, want)
	}
	f.Limit = 5
	if !reflect.DeepEqual(scenesOf(t, f, "").All, s.All[:5]) {
		t.Error("a limit changes the scenes")
	}
}

func TestLoadingScenesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, f := range []Segmentation{NewShapes(), ownMasks(t, smallMasks(t))} {
		if _, err := f.LoadScenes(ctx, Env{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", f.Kind(), err)
		}
	}
}

func realSample(t *testing.T, name string) config.Path {
	root := os.Getenv("REPRODUCE_DATA")
	if root == "" || !hasFolders(root, "samples/"+name) {
		t.Skipf("needs samples/%s under REPRODUCE_DATA", name)
	}
	return config.Path(filepath.Join(root, "samples", name))
}

func TestRealVOCSample(t *testing.T) {
	v := NewVOC()
	v.Path = realSample(t, "VOC2007")
	for class, want := range map[string]int{"bird": 4, "person": 18} {
		v.Class = class
		s := scenesOf(t, v, "")
		if len(s.All) != want || s.Origin != result.StandIn {
			t.Errorf("%s, %s; want %d", s.Origin, s.Note, want)
		}
		void := 0
		for _, scene := range s.All {
			labels := scene.Mask.Labels
			void += bytes.Count(labels, []byte{models.Void})
			filled := slices.Clone(labels)
			for i := range filled {
				filled[i] = min(filled[i], models.Foreground)
			}
			if !slices.Contains(labels, models.Foreground) || models.IOU(filled, labels) != 1 {
				t.Errorf("%s is empty, or its void counts: %s", scene.ID, spelt(scene.Mask))
			}
		}
		if void == 0 {
			t.Errorf("no %s has void", class)
		}
	}
}

func TestRealWeizmannSample(t *testing.T) {
	h := NewHorse()
	h.Path = realSample(t, "weizmann_horse_db")
	s := scenesOf(t, h, "")
	if len(s.All) != 8 || s.Origin != result.StandIn {
		t.Errorf("%s, %s", s.Origin, s.Note)
	}
	for _, scene := range s.All {
		labels := scene.Mask.Labels
		if n := bytes.Count(labels, []byte{models.Foreground}); n < 100 || n > 512 || slices.Max(labels) != 1 || labels[0] != 0 {
			t.Errorf("%s is no horse: %s", scene.ID, spelt(scene.Mask))
		}
	}
}
