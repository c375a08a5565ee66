package result

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
)

type toy struct {
	Size int `yaml:"size"`
}

func (*toy) Kind() string { return "toy" }

func catalog() config.Catalog {
	toys := []func() config.Settings{func() config.Settings { return &toy{} }}
	return config.Catalog{Tasks: []config.TaskInfo{{Name: config.Verification, Metric: "accuracy", Noun: "accuracy", Caption: "Test accuracy", Others: []string{"auc", "eer", "iou"}, Figures: []string{"roc"}, Pairs: true}}, Formats: toys, Models: toys}
}

const demo = `
name: demo
task: verification
runs: 2
datasets: {y: {format: toy}, x: {format: toy}}
methods: {b: {model: toy}, a: {model: toy}, a.2: {model: toy}}
published:
  unit: percent
  tolerance: 1.0
  values: {x: {a: 95.01 ± 0.05, b: 80}, y: {a: 70}}
`

func load(t testing.TB, set ...string) *config.Experiment {
	t.Helper()
	e, err := config.Load(config.Source{Name: "demo", Text: []byte(demo)}, config.Overrides{Set: set}, catalog())
	must(t, err)
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sameKey(string, string, int) string { return "key" }

// job makes a finished job. Run 1 ranks its test pairs perfectly and later runs backwards.
func job(dataset, method string, run int, accuracy float64) Job {
	return Job{
		Dataset: dataset, Method: method, Run: run, Key: "key", Seconds: 1.5,
		Metrics:  []Metric{{"auc", 0.5}, {"accuracy", accuracy}},
		Scores:   fmt.Appendf(nil, "%s\nvalidation,p,q,0,9\ntest,r,s,1,1.5\ntest,r,t,0,%d\n", scoresHeader, run),
		Learning: []Epoch{{2, 0.5}, {1.25, 0.75}},
	}
}

func batch(e *config.Experiment, jobs ...Job) Batch {
	b := Batch{Config: e, Provenance: Provenance{Code: "abc", CPU: "some"}, Jobs: jobs}
	for _, j := range jobs {
		if _, ok := find(b.Data, func(d Data) bool { return d.ID == j.Dataset }); !ok {
			b.Data = append(b.Data, Data{ID: j.Dataset, Origin: Rebuilt, Checksum: "sum", Splits: [][]byte{[]byte("one\n"), []byte("two\n")}})
		}
	}
	return b
}

func someJobs() []Job {
	return []Job{job("x", "a", 1, 0.94), job("x", "a", 2, 0.96), job("x", "b", 1, 0.7), job("x", "b", 2, 0.7), job("y", "a", 1, 0.8)}
}

func written(t *testing.T, b Batch) (dir string) {
	t.Helper()
	dir = t.TempDir()
	must(t, Write(dir, b, sameKey))
	return dir
}

func read(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := Read(dir, catalog())
	must(t, err)
	return f
}

// contents maps each file under dir to its text.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := make(map[string]string)
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	}))
	return files
}

func wantContents(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := contents(t, dir)
	for path, text := range want {
		if have, ok := got[path]; !ok || have != text {
			t.Errorf("%s is\n%s\nwant\n%s", path, have, text)
		}
		delete(got, path)
	}
	for path := range got {
		t.Errorf("%s should not be there", path)
	}
}

func edit(t *testing.T, dir, name, from, to string) {
	t.Helper()
	text := contents(t, dir)[name]
	if !strings.Contains(text, from) {
		t.Fatalf("%s lacks %q", name, from)
	}
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(text, from, to, 1)), 0o666))
}
