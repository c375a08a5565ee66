package dataset

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

const cleanTable = "id,kind,x,y\né1,boot,0.95,2\nb,boot,1.5,-4\nc,clog,3.25,6\nd,clog,0.5,8\n"

func fileOf(t testing.TB, name, content string) string {
	return filepath.Join(tree{name: []byte(content)}.write(t), name)
}

func loadCSV(t testing.TB, text string, change func(*CSV)) (*Collection, error) {
	c := NewCSV()
	c.Path, c.Label = config.Path(fileOf(t, "t.csv", text)), "kind"
	if change != nil {
		change(c)
	}
	return c.Load(t.Context(), Env{})
}

func wantSample(t *testing.T, c *Collection, id string, want ...float32) {
	t.Helper()
	if got := c.Samples.Row(slices.Index(c.IDs, id)); !slices.Equal(got, want) {
		t.Errorf("sample %s is %v, want %v", id, got, want)
	}
}

func TestTablesAsUsersBringThem(t *testing.T) {
	clean, err := loadCSV(t, cleanTable, nil)
	must(t, err)
	wantSample(t, clean, "b", 1.5, -4)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanTable) }
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t"))
	must(t, err)
	latin, err := charmap.Windows1252.NewEncoder().String(cleanTable)
	must(t, err)
	if c, err := loadCSV(t, latin, func(c *CSV) { c.Encoding = "windows-1252" }); err != nil || c.Checksum != clean.Checksum {
		t.Errorf("a named encoding gave %+v, %v", c, err)
	}
	for name, text := range map[string]string{
		"decimal commas": swap(",", ";", ".", ","), "tabs": swap(",", "\t"), "BOM": input.ByteOrderMark + cleanTable,
		"UTF-16": wide, "CRLF": swap("\n", "\r\n"), "CR": swap("\n", "\r"),
		"sep=": "sep=;\n" + swap(",", ";"), "title": "My shoes\n\n" + cleanTable, "blank rows": swap("\n", "\n,,,\n\n"),
		"empty columns": swap("\n", ",,\n"), "spacer": swap(",x", ",,x", "boot,", "boot,,", "clog,", "clog,,"),
		"split accents": swap("é", "e\u0301", "boot,0", "bôot,0", "boot,1", "bo\u0302ot,1"),
		"padding":       swap(",", " , "), "capitals": swap("id,kind,x", "ID,Kind,X"),
		"exponent": swap("0.95", "9.50E-01"), "percent": swap("0.95", "95.00%"),
		"numbers as labels": swap("boot,0", "7,0", "boot,1", "7,1", "clog", "-1"),
		"pandas":            ",id,kind,x,y\n0,é1,boot,0.95,2\n1,b,boot,1.5,-4\n2,c,clog,3.25,6\n3,d,clog,0.5,8\n",
		"any order":         "y,x,kind,id\n8,0.5,clog,d\n2,0.95,boot,é1\n6,3.25,clog,c\n-4,1.5,boot,b\n",
	} {
		if c, err := loadCSV(t, text, nil); err != nil || c.Checksum != clean.Checksum {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestTableColumns(t *testing.T) {
	c, err := loadCSV(t, "name,note,kind,x10,x2\na,new,1,5,True\nb,,1,6,False\nc,old,2,7,True\n", func(c *CSV) { c.ID, c.Ignore = "Name", []string{"note"} })
	must(t, err)
	wantSample(t, c, "b", 0, 6)
	c, err = loadCSV(t, "5.1,3.5,setosa\n4.9,3.0,setosa\n7.0,3.2,other\n", func(c *CSV) { c.Label = "3" })
	must(t, err)
	wantSample(t, c, "2", 7, 3.2)
	c, err = loadCSV(t, ",kind,x\n17,a,1.5\n4,a,2.5\n9,b,3.5\n", nil)
	must(t, err)
	wantSample(t, c, "4", 2.5)
}

func TestTableErrors(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanTable) }
	for text, parts := range map[string][]string{
		swap("1.5,-4", "1.5"):    {"t.csv:3:", "3 cells"},
		swap("1.5", ""):          {"t.csv:3:", "(x)", "empty"},
		swap("1.5", "n/a"):       {"t.csv:3:", "(x)", "n/a"},
		swap("1.5", "NaN"):       {"t.csv:3:", "(x)"},
		swap("clog", "boot"):     {"t.csv", "one class"},
		swap("b,boot", "b,"):     {"t.csv:3:", "label", "missing"},
		swap("c,clog", "b,clog"): {"t.csv:4:", "also on line 3"},
		swap("x,y", "x,X"):       {"t.csv:1:", "taken"},
		swap("id,", "name,"):     {"t.csv:2:", `"name"`, "`ignore`"},
		swap("kind", "kinds"):    {"t.csv", `did you mean "kinds"`},
		"kind,x\na,1\nb,2\n":     {"t.csv", "no two samples"},
		"id,kind\na,1\nb,1\n":    {"t.csv", "no column is left"},
		"kind,x\n":               {"t.csv", "no rows"},
		swap("é", "\xe9"):        {"t.csv:2:", "CSV UTF-8", "`encoding"},
		webPage:                  {"t.csv", "web page"},
	} {
		_, err := loadCSV(t, text, nil)
		wantError[*input.Error](t, err, parts...)
	}
}

func TestLayoutReadsNewRowsLikeTheOld(t *testing.T) {
	c, err := loadCSV(t, "id,kind,x,time\na,1,5,1700000000\nb,1,6,1700000001\nc,2,7,1700000004\n", nil)
	must(t, err)
	wantSample(t, c, "b", 6, 0.25)
	s, err := c.Layout.ReadSamples(t.Context(), fileOf(t, "new.csv", "Time;note;X;id\n1700000002;hello;1,5;n\n"), input.TableOptions{})
	must(t, err)
	if !slices.Equal(s.Matrix.Data, []float32{1.5, 0.5}) || !slices.Equal(s.IDs, []string{"n"}) {
		t.Errorf("got %v", s)
	}
	_, err = c.Layout.ReadSamples(t.Context(), fileOf(t, "new.csv", "x,y\n1,2\n"), input.TableOptions{})
	wantError[*input.Error](t, err, "new.csv", `no column "time"`)
}

const cleanPairs = "left,right,label,split\né1,b,1,train\nc,d,0,test\n"

func loadListed(t testing.TB, list string, overlap bool) (*Collection, error) {
	return loadCSV(t, cleanTable, func(c *CSV) { c.PairList, c.AllowOverlap = config.Path(fileOf(t, "pairs.csv", list)), overlap })
}

func TestPairListsAsUsersBringThem(t *testing.T) {
	clean, err := loadListed(t, cleanPairs, false)
	must(t, err)
	for _, p := range clean.Division.Listed {
		first := clean.IDs[p.Left] == "b" || clean.IDs[p.Right] == "b"
		if len(clean.Division.Listed) != 2 || first != (p.Class == models.Matched) || first != (p.Part == TrainPart) {
			t.Errorf("got %v of %v", clean.Division.Listed, clean.IDs)
		}
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanPairs) }
	for _, list := range []string{
		swap(",0,", ",-1,", ",1,", ",+1,"), swap(",0,", ",FALSE,", ",1,", ",True,"), swap(",0,", ",different,", ",1,", ",Same,"),
		swap(",0,", ",0.0,", ",1,", ",1.0,"), swap("é", "e\u0301"), swap("left,right,label,split\n", ""), cleanPairs + "b,é1,1,train\n",
		"é1,b,same,train\nc,d,different,test\n", "Split;B;A;Same\r\nTest;c;d;no\r\nTraining;b;é1;yes\r\n",
	} {
		if c, err := loadListed(t, list, false); err != nil || c.Checksum != clean.Checksum {
			t.Errorf("%q: got %+v, %v", list, c, err)
		}
	}
}

func TestPairListErrors(t *testing.T) {
	const leak = cleanPairs + "b,c,0,test\n"
	for list, parts := range map[string][]string{
		leak:                          {"pairs.csv:4:", `"b" is in the test split`, "line 2"},
		cleanPairs + "c,e,0,test\n":   {"pairs.csv:4:", `no sample is named "e"`},
		cleanPairs + "c,d,2,test\n":   {"pairs.csv:4:", `"2" is no label`},
		cleanPairs + "c,d,-1,test\n":  {"pairs.csv:4:", "both 0 and -1"},
		cleanPairs + "d,c,1,test\n":   {"pairs.csv:4:", "line 3 has the same pair"},
		cleanPairs + "c,d,0,spare\n":  {"pairs.csv:4:", `"spare" in column "split" is no split`},
		"left,right\nb,c\n":           {"pairs.csv", "no labels"},
		"left,right,label\n":          {"pairs.csv", "no pairs"},
		"this,that,label\nb,c,same\n": {"pairs.csv", "`left` and `right`"},
	} {
		_, err := loadListed(t, list, false)
		wantError[*input.Error](t, err, parts...)
	}
	if c, err := loadListed(t, leak, true); err != nil || !strings.Contains(c.Note, "may share samples") {
		t.Errorf("an allowed overlap gave %+v, %v", c, err)
	}
}

func TestPairsResolveByShortNames(t *testing.T) {
	if got := newSampleNames(rowNumbers(20)).find("1.2E+01"); got != 12 {
		t.Errorf("got row %d", got)
	}
	ids := []string{"cat/1.jpg", "dog/1.jpg", "dog/rex.png"}
	pairs, err := ReadPairs(fileOf(t, "p.csv", "rex,cat/1\ndog\\1.jpg,./cat/1.jpg\n"), ids, input.TableOptions{})
	if want := []models.Pair{{Left: 2, Right: 0}, {Left: 1, Right: 0}}; err != nil || !slices.Equal(pairs, want) {
		t.Errorf("got %v, %v", pairs, err)
	}
	_, err = ReadPairs(fileOf(t, "p.csv", "left,right\nrex,1.jpg\n"), ids, input.TableOptions{})
	wantError[*input.Error](t, err, "p.csv:2:", "several samples")
}

func FuzzTableAndPairList(f *testing.F) {
	f.Add(cleanTable, cleanPairs)
	f.Add(",kind,x\n0,1,2.5\n1,1,3\n2,2,1e40\n", "0,1,same\n1,2,-1\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, table, list string) {
		format := NewCSV()
		format.Path, format.PairList, format.Label = config.Path(filepath.Join(dir, "t")), config.Path(filepath.Join(dir, "p")), "kind"
		must(t, os.WriteFile(string(format.Path), []byte(table), 0o644))
		must(t, os.WriteFile(string(format.PairList), []byte(list), 0o644))
		c, err := format.Load(t.Context(), Env{})
		if err != nil {
			return
		}
		if again, err := c.Layout.ReadSamples(t.Context(), string(format.Path), input.TableOptions{}); err != nil || len(again.Matrix.Data) != len(c.Samples.Data) {
			t.Errorf("the layout reads its own table as %v, %v", again, err)
		}
		if len(c.Division.Listed) == 0 {
			t.Error("an empty list was accepted")
		}
	})
}
