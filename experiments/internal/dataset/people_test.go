package dataset

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

// smallMultiPIE has subjects 001 to 008, of whom the first four came back for
// session 2, which alone has a second recording.
func smallMultiPIE() tree {
	files := tree{}
	for _, visit := range []struct{ session, recording, subjects int }{{1, 1, 8}, {2, 1, 4}, {2, 2, 4}} {
		for _, subject := range sequence(1, visit.subjects) {
			for _, view := range []string{"05_1/%s_051_07", "05_1/%s_051_17", "01_0/%s_010_07", "11_0/%s_110_07"} {
				stem := fmt.Sprintf(view, fmt.Sprintf("%03d_%02d_%02d", subject, visit.session, visit.recording))
				files[fmt.Sprintf("session%02d/multiview/%03d/%02d/%s.png", visit.session, subject, visit.recording, stem)] = []byte(stem)
			}
		}
	}
	return files
}

func smallMultiPIESettings() *MultiPIE {
	m := NewMultiPIE()
	m.Sessions, m.Cameras, m.Illuminations, m.TestPeople, m.ValidationPeople = []int{1, 2}, []string{"051", "010"}, []int{7}, 2, 2
	return m
}

// wantPeopleByPrefix checks that the first three digits of an id are its person.
func wantPeopleByPrefix(t *testing.T, a *Album, images, people int) {
	t.Helper()
	d := a.Design.(IdentitySplit)
	if len(a.IDs) != images || d.People != people || a.Origin != result.StandIn {
		t.Fatalf("%s: %s; want %d images of %d people", a.Origin, a.Note, images, people)
	}
	for i, left := range a.IDs {
		for j, right := range a.IDs {
			if (d.Person[i] == d.Person[j]) != (left[:3] == right[:3]) {
				t.Fatalf("%s is person %d and %s is person %d", left, d.Person[i], right, d.Person[j])
			}
		}
	}
}

func TestMultiPIESelection(t *testing.T) {
	for _, dir := range []string{"multipie", "Multi-Pie/data"} {
		root, m := smallMultiPIE().under(dir).write(t), smallMultiPIESettings()
		wantPeopleByPrefix(t, albumOf(t, m, root), 32, 8)
		m.Recordings, m.Cameras, m.Illuminations = []int{1}, []string{"051"}, []int{17}
		a := albumOf(t, m, root)
		wantPeopleByPrefix(t, a, 12, 8)
		if !slices.Contains(a.IDs, "003_02_01_051_17") {
			t.Errorf("got %q", a.IDs)
		}
	}
}

func TestBadMultiPIE(t *testing.T) {
	wantError[*MissingError](t, albumError(t, NewMultiPIE(), t.TempDir()), "sells it under licence", "multipie")
	root := smallMultiPIE().under("multipie").write(t)
	for want, change := range map[string]func(*MultiPIE){
		"001_01_01_010_17.png: the image is missing": func(m *MultiPIE) { m.Illuminations = []int{17} },
		"out of `sessions`":                          func(m *MultiPIE) { m.Sessions = []int{1, 3} },
		"nobody here has a recording":                func(m *MultiPIE) { m.Recordings = []int{2} },
		"of 5 people":                                func(m *MultiPIE) { m.Limit = 5 },
	} {
		m := smallMultiPIESettings()
		change(m)
		wantError[*input.Error](t, albumError(t, m, root), want)
	}
}

func TestFaceConfigs(t *testing.T) {
	catalog := config.Catalog{Tasks: []config.TaskInfo{{Name: config.Verification}}, Formats: Formats(), Models: []func() config.Settings{func() config.Settings { return new(noModel) }}}
	load := func(text []byte) (*config.Experiment, error) {
		return config.Load(config.Source{Name: "own.yaml", Text: text}, config.Overrides{}, catalog)
	}
	const text = "datasets: {a: {format: lfw}, b: {format: london, pairs: {train: 20}}, c: {format: multipie, %s}}\nmethods: {none: {}}\n"
	first, err := load(fmt.Appendf(nil, text, "cameras: [010, 051]"))
	must(t, err)
	resolved, err := first.YAML()
	must(t, err)
	second, err := load(resolved)
	must(t, err)
	if cameras := second.Datasets[2].Format.(*MultiPIE).Cameras; !reflect.DeepEqual(first.Datasets, second.Datasets) || cameras[0] != "010" {
		t.Errorf("other settings after reloading:\n%s", resolved)
	}
	for setting, want := range map[string]string{"cameras: [51]": "has 51", "sessions: []": "empty", "illuminations: [7, 7]": "twice"} {
		if _, err := load(fmt.Appendf(nil, text, setting)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
}

func smallLondon() tree {
	files := tree{"london/front/001_03.tem": nil, "london/poster.jpg": nil}
	for _, person := range sequence(1, 8) {
		for view, folder := range []string{"", "front/", "left/left/"} {
			files[fmt.Sprintf("london/%s%03d_%02d.jpg", folder, person, view)] = fmt.Append(nil, person, view, ".")
		}
	}
	return files
}

func TestLondon(t *testing.T) {
	files, l := smallLondon(), NewLondon()
	l.TestPeople, l.ValidationPeople = 2, 2
	wantPeopleByPrefix(t, albumOf(t, l, files.write(t)), 24, 8)
	if note := albumOf(t, l, files.write(t)).Note; !strings.Contains(note, "not the published") {
		t.Errorf("other images pass as %s", note)
	}
	l.Limit = 6
	wantPeopleByPrefix(t, albumOf(t, l, files.write(t)), 18, 6)
	files["london/copy/001_01.jpg"] = []byte("copy")
	wantError[*input.Error](t, albumError(t, l, files.write(t)), "001_01.jpg has the same name")
	files, l.Limit = smallLondon(), 0
	files["london/002_09.jpg"] = files["london/001_00.jpg"]
	wantError[*input.Error](t, albumError(t, l, files.write(t)), "002_09.jpg", "001_00.jpg has the same content")
	wantError[*MissingError](t, albumError(t, l, t.TempDir()), "data fetch london")
}
