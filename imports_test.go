package highorder

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers is the order of docs/architecture.md. A package may import from its own
// layer and from earlier ones. Names without a slash are under experiments/internal.
var layers = []struct{ name, packages string }{
	{"mathematics", "./models ./internal"},
	{"sources", "./"},
	{"work", "work"},
	{"input", "input"},
	{"store", "store"},
	{"config", "config"},
	{"result", "result"},
	{"report", "report"},
	{"compare", "compare"},
	{"fetch", "fetch"},
	{"dataset", "dataset"},
	{"protocol", "protocol"},
	{"method", "method"},
	{"slurm", "slurm"},
	{"runner", "runner"},
	{"tasks", "task"},
	{"library", "./experiments"},
	{"commands", "./reproduce ./examples ./scripts"},
}

// outsideWorld lists what the mathematics does without: files, flags, YAML and logs.
var outsideWorld = []string{"flag", "gopkg.in/yaml.v3", "io/fs", "log", "net", "os", "path"}

// layerOf returns the place in layers of the package in a folder, or -1.
func layerOf(folder string) int {
	name, private := strings.CutPrefix(folder, "experiments/internal/")
	if !private {
		name = path.Clean(folder)
	}
	name, _, _ = strings.Cut(name, "/")
	if !private {
		name = "./" + strings.TrimPrefix(name, ".")
	}
	for i, l := range layers {
		if slices.Contains(strings.Fields(l.packages), name) {
			return i
		}
	}
	return -1
}

// wrongImport tells why the package in a folder may not import another, if it may not.
func wrongImport(folder, imported string) string {
	from := layerOf(folder)
	if from < 0 {
		return "it has no layer: give it one in imports_test.go and docs/architecture.md"
	}
	if rest, ours := strings.CutPrefix(imported+"/", "github.com/highorder/highorder/"); ours {
		if to := layerOf(rest); to > from {
			return fmt.Sprintf("the layer %q comes before %q", layers[from].name, layers[to].name)
		}
		return ""
	}
	outside := slices.ContainsFunc(outsideWorld, func(p string) bool { return strings.HasPrefix(imported+"/", p+"/") })
	readsKernels := folder == "internal/dense" && imported == "os" // REPRODUCE_KERNELS
	if from == 0 && outside && !readsKernels {
		return "the mathematics has no files, flags, YAML or logs"
	}
	return ""
}

// importsByFolder parses every source but the tests, whatever its build tags.
func importsByFolder(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (strings.ContainsAny(base[:1], "._") || slices.Contains([]string{"bin", "dist", "results", "scratch", "testdata"}, base)):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
			imports[path.Dir(name)] = append(imports[path.Dir(name)], imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsGoOneWay(t *testing.T) {
	imports, filled := importsByFolder(t), map[int]bool{}
	for _, folder := range slices.Sorted(maps.Keys(imports)) {
		filled[layerOf(folder)] = true
		for _, imported := range imports[folder] {
			if why := wrongImport(folder, imported); why != "" {
				t.Errorf("%s imports %s, but %s", folder, imported, why)
			}
		}
	}
	for i, l := range layers {
		if !filled[i] {
			t.Errorf("found no package of the layer %q", l.name)
		}
	}
}

func TestAnImportTheWrongWayIsNoticed(t *testing.T) {
	const ours = "github.com/highorder/highorder"
	for _, c := range [][2]string{
		{"models/chbm", ours + "/experiments"},
		{"models/chbm", ours},
		{"models/features/face", "os/exec"},
		{"internal/mincut", "os"},
		{"experiments/internal/report", ours + "/experiments/internal/dataset"},
		{"experiments/internal/protocol", ours + "/experiments/internal/method"},
		{"experiments/internal/new", "fmt"},
		{"new", "fmt"},
	} {
		if wrongImport(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
