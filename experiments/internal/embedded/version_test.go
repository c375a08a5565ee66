package embedded

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/highorder/highorder"
)

func TestWhatChangesTheVersion(t *testing.T) {
	counts := map[string]bool{
		"go.mod": true, "go.sum": true, "models/a.go": true, "models/a_amd64.s": true,
		"models/a_test.go": false, "models/testdata/b.go": false, "configs/table1.yaml": false,
	}
	version := func(edited, goVersion string) string {
		tree := fstest.MapFS{}
		for name := range counts {
			tree[name] = &fstest.MapFile{Data: []byte("text")}
		}
		if edited != "" {
			tree[edited].Data = []byte("edit")
		}
		v, err := hashSources(tree, goVersion, func(string) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	base := version("", "go1")
	for name, want := range counts {
		if got := version(name, "go1") != base; got != want {
			t.Errorf("editing %s changes the version: %v, want %v", name, got, want)
		}
	}
	if version("", "go2") == base {
		t.Error("the Go release does not count")
	}
}

// The walk mirrors the go command: it leaves out nested modules and names
// that start with a dot or an underscore. Scripts and examples are other programs.
func TestEverySourceIsEmbedded(t *testing.T) {
	disk := os.DirFS("../../..")
	checked := 0
	err := fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := strings.ContainsAny(entry.Name()[:1], "._")
		if entry.IsDir() {
			_, noModule := fs.Stat(disk, path.Join(name, "go.mod"))
			if hidden || noModule == nil || name == "scratch" || name == "scripts" || name == "examples" {
				return fs.SkipDir
			}
		} else if isSource(name) && !hidden {
			checked++
			if _, err := fs.Stat(highorder.Sources(), name); err != nil {
				t.Errorf("%s is not in the go:embed list, so an edit to it would leave cached jobs stale", name)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func TestFeatureVersionCoversTheFrontEndsImports(t *testing.T) {
	const module = "github.com/highorder/highorder/"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../frontend", "../input").Output()
	if err != nil || !strings.Contains(string(out), module+"models/features/face") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for imported := range strings.FieldsSeq(string(out)) {
		if folder, ours := strings.CutPrefix(imported+"/", module); ours && !decidesFeatures(folder+"any.go") {
			t.Errorf("decidesFeatures leaves out %s, so an edit to it would leave cached features stale", imported)
		}
	}
}

func TestWhatChangesTheFeatureVersion(t *testing.T) {
	for name, want := range map[string]bool{
		"go.mod": true, "models/features/face/lbp.go": true, "internal/dense/a_amd64.s": true,
		"models/features/pca_test.go": false, "models/metric/new.go": false, "experiments/internal/method/registry.go": false,
	} {
		before, _ := hashSources(fstest.MapFS{}, "go1", decidesFeatures)
		after, err := hashSources(fstest.MapFS{name: {}}, "go1", decidesFeatures)
		if err != nil || (after != before) != want {
			t.Errorf("adding %s changes the version: %v, want %v (%v)", name, after != before, want, err)
		}
	}
}
