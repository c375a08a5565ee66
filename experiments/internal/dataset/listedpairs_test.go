package dataset

import (
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

func TestEveryColumnOfAPairListIsRead(t *testing.T) {
	load := func(list string, ignore ...string) (*Collection, error) {
		return loadCSV(t, cleanTable, func(c *CSV) { c.PairList, c.PairListIgnore = config.Path(fileOf(t, "pairs.csv", list)), ignore })
	}
	clean, err := load(cleanPairs)
	must(t, err)
	const folds = "left,right,label,split,fold\né1,b,1,train,1\nc,d,0,test,2\n"
	for list, ignore := range map[string][]string{
		strings.Replace(cleanPairs, "split", "partition", 1):           nil,
		strings.Replace(cleanPairs, "split", "Phase", 1):               nil,
		",left,right,label,use,note\n0,é1,b,1,train,\n1,c,d,0,test,\n": nil,
		folds:                            {"fold"},
		"é1,b,1,train,7\nc,d,0,test,8\n": {"5"},
	} {
		if c, err := load(list, ignore...); err != nil || c.Checksum != clean.Checksum {
			t.Errorf("%q: got %+v, %v", list, c, err)
		}
	}
	for list, parts := range map[string][]string{
		folds: {"pairs.csv:1:", `"fold"`, "`pair_list_ignore`"},
		"left,right,label,fold\né1,b,1,1\nc,d,0,2\n":          {`"fold"`},
		"left,right,label,split,set\né1,b,1,train,test\n":     {`"set"`},
		"left,right,label,same\né1,b,1,0\n":                   {`"same"`},
		"é1,b,1,train,7\nc,d,0,test,8\n":                      {`"5"`},
		"left,right,label,phase\né1,b,1,train\nc,d,0,later\n": {"pairs.csv:3:", `"later" in column "phase"`},
		",left,right,label\ntrain,é1,b,1\ntest,c,d,0\n":       {"pairs.csv:", "heading"},
	} {
		_, err := load(list)
		wantError[*input.Error](t, err, parts...)
	}
}

func TestCopiesInAPairListAreRefusedWhereTheyLeak(t *testing.T) {
	const table = cleanTable + "e,boot,1.5,-4\nf,boot,7,1\ng,clog,2,2\n" // e repeats b
	load := func(list string, overlap bool) error {
		_, err := loadCSV(t, table, func(c *CSV) {
			c.PairList, c.AllowOverlap = config.Path(fileOf(t, "pairs.csv", cleanPairs+list)), overlap
		})
		return err
	}
	wantError[*input.Error](t, load("e,c,0,test\n", false), "pairs.csv:4:", `"e", a copy of "b"`, "line 2")
	wantError[*input.Error](t, load("e,é1,1,test\n", true), "pairs.csv:4:", "a pair with these values", "line 2")
	wantError[*input.Error](t, load("c,c,1,test\n", false), "pairs.csv:4:", "the same values")
	wantError[*input.Error](t, load("b,e,1,train\n", false), "pairs.csv:4:", "the same values")
	must(t, load("b,e,1,train\nf,g,0,validation\n", false))
}

func TestEqualImagesAreOnePhoto(t *testing.T) {
	var scenes []Scene
	for i, grey := range []float32{0.5, 0.25, 0.5, 1, 0.25} {
		scenes = append(scenes, Scene{Photo: "abcde"[i : i+1], Image: models.Image{RGB: []float32{0, grey, 0}}})
	}
	var photos []string
	for _, scene := range joinCopies(scenes) {
		photos = append(photos, scene.Photo)
	}
	if want := []string{"a", "b", "a", "d", "b"}; !slices.Equal(photos, want) {
		t.Errorf("got %v, want %v", photos, want)
	}
}
