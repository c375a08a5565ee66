package experiments

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder"
)

func TestEachFileHoldsTheExperimentOfItsName(t *testing.T) {
	if !slices.Contains(configNames(), "table1") {
		t.Fatalf("configNames() = %q lacks table1", configNames())
	}
	for _, name := range configNames() {
		text, err := fs.ReadFile(highorder.Sources(), "configs/"+name+".yaml")
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), "name: "+name) {
			t.Errorf("%s.yaml lacks the line `name: %s`", name, name)
		}
	}
}
