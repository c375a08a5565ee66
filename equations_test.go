package highorder

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// declared lists the types, and the methods as Type.method, of the package in a folder.
func declared(t *testing.T, folder, prefix string) (names []string) {
	files, _ := filepath.Glob(folder + "/*.go")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(`(?m)^(?:func \(\w+ \*?(\w+)\) (\w+)|type (\w+))`).FindAllStringSubmatch(string(text), -1) {
			names = append(names, prefix+strings.Trim(m[1]+"."+m[2]+m[3], "."))
		}
	}
	return names
}

func TestTheTablesOfEquationsNameWhatExists(t *testing.T) {
	for _, folder := range []string{"models/chbm", "models/chopp"} {
		doc, err := os.ReadFile(folder + "/doc.go")
		_, table, _ := strings.Cut(string(doc), "\n//\n//\t"+map[string]string{"models/chbm": "Eq 1", "models/chopp": "Pattern pot"}[folder])
		cited := regexp.MustCompile(`\b[A-Za-z]+(\.[A-Za-z]\w+)+`).FindAllString(table, -1)
		if err != nil || len(cited) < 8 {
			t.Fatalf("%s cites %q: %v", folder, cited, err)
		}
		known := append(declared(t, folder, ""), declared(t, "models/internal/factor", "factor.")...)
		for _, name := range cited {
			if !slices.Contains(known, name) {
				t.Errorf("%s/doc.go cites %s, which does not exist", folder, name)
			}
		}
	}
}
