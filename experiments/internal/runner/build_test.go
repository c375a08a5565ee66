package runner

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/highorder/highorder"
)

func versions(t *testing.T, name, text, goVersion string) (code, features string) {
	code, features, err := hashSources(fstest.MapFS{name: {Data: []byte(text)}}, goVersion)
	if err != nil {
		t.Fatal(err)
	}
	return code, features
}

func TestOnlyTokensChangeTheVersion(t *testing.T) {
	const base = "package a\n\n// f is.\nfunc f() { g(\"x y\", 1) }\n"
	want, _ := versions(t, "models/a.go", base, "go1")
	for edit, counts := range map[[2]string]bool{
		{"f is.", "f does."}: false, {"\n\n", "; /* new */\n"}: false, {", 1", ",\n\t1"}: false, {"\n", "\r\n"}: false,
		{"1", "2"}: true, {"x y", "x  y"}: true, {"g(", "h("}: true, {"// f is.", "//go:build arm64"}: true,
	} {
		if got, _ := versions(t, "models/a.go", strings.ReplaceAll(base, edit[0], edit[1]), "go1"); (got != want) != counts {
			t.Errorf("%q should count: %v", edit, counts)
		}
	}
	if got, _ := versions(t, "models/a.go", base, "go2"); got == want {
		t.Error("the Go release does not count")
	}
}

func TestWhichFilesChangeTheVersions(t *testing.T) {
	for name, want := range map[string][2]bool{
		"go.mod": {true, true}, "go.sum": {true, false}, "internal/dense/a_amd64.s": {true, true}, "models/features/face/lbp.go": {true, true},
		"experiments/internal/method/chbm.go": {true, false}, "experiments/internal/report/page.go": {}, "configs/table1.yaml": {},
	} {
		code, features := versions(t, name, "ADD $1, X", "go1")
		otherCode, otherFeatures := versions(t, name, "ADD $2, X", "go1")
		if got := [2]bool{code != otherCode, features != otherFeatures}; got != want {
			t.Errorf("an edit to %s changes the code's and the features' version: %v, want %v", name, got, want)
		}
	}
}

func TestEverySourceIsEmbeddedAndNoTest(t *testing.T) {
	checked := 0
	for _, root := range []string{"models", "internal", "experiments/internal"} {
		err := fs.WalkDir(os.DirFS("../../.."), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && (entry.Name() == "testdata" || entry.Name()[0] == '_') {
				return fs.SkipDir
			}
			if ext := path.Ext(name); ext == ".go" || ext == ".s" || ext == ".h" {
				checked++
				if _, absent := fs.Stat(highorder.Sources(), name); (absent != nil) != strings.HasSuffix(name, "_test.go") {
					t.Errorf("mend the patterns in sources.go for %s, or an edit to it may leave cached jobs stale", name)
				}
			}
			return err
		})
		if err != nil || checked == 0 {
			t.Fatalf("checked %d files: %v", checked, err)
		}
	}
}

func TestTheFeaturesVersionCoversTheFrontEnd(t *testing.T) {
	const module = "github.com/highorder/highorder/"
	files, _ := filepath.Glob("../task/pairs/front*.go")
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-e", "-f", "{{join .Deps ` `}}"}, files...)...).Output()
	if err != nil || !strings.Contains(string(out), module+"models/features/face") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for imported := range strings.FieldsSeq(string(out)) {
		if folder, ours := strings.CutPrefix(imported+"/", module); ours && decidesNumbers(folder) && !decidesFeatures(folder+"any.go") {
			t.Errorf("decidesFeatures leaves out %s, so an edit to it would leave cached features stale", imported)
		}
	}
}
