package input

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const twin = "name,x,y\ncafé,0.95,-1.234\nb c,0.9501,12\n"

func read(tb testing.TB, text string) (*Table, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "t.csv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
	return ReadTable(path, TableOptions{})
}

func encode(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

func savedForms() map[string]string {
	tabs := strings.ReplaceAll(twin, ",", "\t")
	german := strings.NewReplacer(",", ";", ".", ",").Replace(twin)
	return map[string]string{
		"clean":                 twin,
		"semicolons":            strings.ReplaceAll(twin, ",", ";"),
		"decimal commas":        german,
		"tabs":                  tabs,
		"tabs, decimal commas":  strings.ReplaceAll(tabs, ".", ","),
		"bars":                  strings.ReplaceAll(twin, ",", "|"),
		"quoted decimal commas": "name,x,y\ncafé,\"0,95\",\"-1,234\"\nb c,\"0,9501\",12\n",
		"Markdown fence":        "```csv\n" + twin + "```\n",
		"full-width digits":     strings.Replace(twin, "0.95", "０．９５", 1),
		"BOM":                   ByteOrderMark + twin,
		"UTF-16 LE":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs),
		"UTF-16 BE":             encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), twin),
		"CRLF":                  strings.ReplaceAll(twin, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(twin, "\n", "\r"),
		"no final line end":     strings.TrimSpace(twin),
		"sep":                   "sep=;\r\n" + german,
		"titles":                "My results\nExported 3 January\n\n" + twin,
		"padded titles":         "My results;;\n;;\n" + german,
		"title with commas":     "Results, final, really\n" + german,
		"title with a number":   "2024,,\n" + twin,
		"blank rows":            "\n" + strings.ReplaceAll(twin, "\n", "\n \n,,\n"),
		"trailing columns":      strings.ReplaceAll(twin, "\n", ",,\n"),
		"starts at B2":          ",,,\n,name,x,y\n,café,0.95,-1.234\n,b c,0.9501,12\n",
		"padded cells":          " name , x ,y\u00a0\n \"café\" ,\t0.95, -1.234 \nb c  ,0.9501,12\n",
		"headers":               "Y,NAME,X\n-1.234,café,0.95\n12,b c,0.9501\n",
		"pandas":                ",name,x,y\n0,café,0.95,-1.234\n1,b c,0.9501,12\n",
		"pandas twice":          ",Unnamed: 0,name,x,y\n0,0,café,0.95,-1.234\n1,1,b c,0.9501,12\n",
		"exponents":             "name,x,y\ncafé,9.50E-01,-1.234E+00\nb c,9.501e-1,+1.2e1\n",
		"percentages":           "name,x,y\ncafé,95%,−1.234\nb c,95.01 %,12\n",
		"marked as text":        "name,x,y\n=\"café\",'0.95,'-1.234\nb c,.9501,12.\n",
		"rows in another order": "name,x,y\nb c,0.9501,12\ncafé,0.95,-1.234\n",
	}
}

func TestEverySavedFormReadsAsItsTwin(t *testing.T) {
	want := map[string][2]float64{"café": {0.95, -1.234}, "b c": {0.9501, 12}}
	for name, text := range savedForms() {
		t.Run(name, func(t *testing.T) {
			table, err := read(t, text)
			if err != nil {
				t.Fatal(err)
			}
			id, ok := table.Column(" Name ")
			if !ok || table.Width != 3 || len(table.Rows) != 2 {
				t.Fatalf("header %q, rows %v", table.Header, table.Rows)
			}
			for _, row := range table.Rows {
				for i, name := range []string{"x", "y"} {
					column, _ := table.Column(name)
					if x, err := table.Number(row, column); err != nil || x != want[row.Cells[id]][i] {
						t.Errorf("%s of %q is %v, %v", name, row.Cells[id], x, err)
					}
				}
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct{ text, header, first, index string }{
		{"1,2.5,3\n4,5,6\n", "", "1|2.5|3", ""},
		{"0,1,2\n3,1,0\n", "", "0|1|2", ""},
		{"0,1\n2,3\n", "", "0|1", ""},
		{"cat,1,2\ndog,3,4\n", "", "cat|1|2", ""},
		{"NA,1,2\n3,4,5\n", "", "NA|1|2", ""},
		{",1,2\n3,4,5\n", "", "|1|2", ""},
		{"7,,\n3,4,5\n6,7,8\n", "", "7||", ""},
		{"My data\n1,2\n3,4\n", "", "1|2", ""},
		{"1,5;2,5\n3,5;4,5\n", "", "1,5|2,5", ""},
		{"# a b\n 1.5  2 \n3 4\n", "a|b", "1.5|2", ""},
		{"1.5 2\n3 4\n", "", "1.5|2", ""},
		{"# a,b\n1,2\n", "a|b", "1|2", ""},
		{"0,1,2\n0.5,1.5,2\n", "0|1|2", "0.5|1.5|2", ""},
		{"0,1,2,3,4\n7,7,7,7,7\n", "0|1|2|3|4", "7|7|7|7|7", ""},
		{",0,1\n0,5,6\n1,7,8\n", "0|1", "5|6", "0|1"},
		{",x\na,5\nb,7\n", "x", "5", "a|b"},
		{"label,400,410\ncat,1,2\n", "label|400|410", "cat|1|2", ""},
		{"kind,400,410,420,430,440,450\ncat,1,2,3,4,5,7\n", "kind|400|410|420|430|440|450", "cat|1|2|3|4|5|7", ""},
		{"left,right,label\na b,c,same\n", "left|right|label", "a b|c|same", ""},
		{"name\nAda Lovelace\nAlan Turing\n", "name", "Ada Lovelace", ""},
		{"a,b\n\"x;\"\"y\"\"\nz\",5\" nail\n", "a|b", "x;\"y\"\nz|5\" nail", ""},
	} {
		table, err := read(t, c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		got := [3]string{strings.Join(table.Header, "|"), strings.Join(table.Rows[0].Cells, "|"), strings.Join(table.Index, "|")}
		if want := [3]string{c.header, c.first, c.index}; got != want {
			t.Errorf("%q: got %q, want %q", c.text, got, want)
		}
	}
}

func firstError(t *Table) error {
	for _, row := range t.Rows {
		for column := range row.Cells {
			if _, err := t.Number(row, column); err != nil {
				return err
			}
		}
	}
	return nil
}

func TestErrorsNameThePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "t.csv: the file is empty",
		",,\n\n":                            "t.csv: the file is empty",
		"a,b,c\n1,2,3\n\n4,5\n":             "t.csv:4: this row has 2 cells, where the table has 3",
		"a,b\r1,2\r3,4,5\r":                 "t.csv:3: this row has 3 cells",
		"1,2\n3,4,5\n6,7,8\n":               "t.csv:1: this row has 2 cells",
		"1\n3,4,5\n6,7,8\n":                 "t.csv:1: this row has 1 cells",
		"a,b\n1,2,3\n4,5,6\n":               "t.csv:2: this row has 3 cells",
		"a,b\n1,2\n\"3,4\n5,6\n":            "t.csv:3: a quote opens here",
		"\"a\nb\",c\n1,\n":                  "t.csv:3: column 2 (c) is empty",
		"sep=;\na;b\n1;x\n":                 `t.csv:3: column 2 (b) holds "x"`,
		"1,2\n3,NaN\n":                      `t.csv:2: column 2 holds "NaN"`,
		"a,b\n1,1e999\n":                    "not a finite number",
		"a,b\n1,0x10\n":                     "not a finite number",
		"a,b\n1,1_0\n":                      "not a finite number",
		"a;b\n1;9.501.234\n":                "not a finite number",
		"a;b\n1;1.234\n":                    "decimals or thousands",
		"a;b\n0,5;1.234\n":                  "decimals or thousands",
		"a\tb\n1\t1,234\n":                  "decimals or thousands",
		"a,b\n0.5,\"1,234\"\n":              "decimals or thousands",
		"PK\x03\x04":                        "workbook",
		"\x1f\x8b\x08":                      "compressed",
		"\n<!DOCTYPE html><p>404, sorry":    "web page",
		"\x93NUMPY\x01\x00v\x00{'descr': 1": "not a text file",
	} {
		table, err := read(t, text)
		if err == nil {
			err = firstError(table)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := ReadTable(t.TempDir(), TableOptions{}); err == nil {
		t.Error("a folder was read")
	}
}

func TestNumerals(t *testing.T) {
	for text, want := range map[string]struct {
		value, step float64
	}{
		"12": {12, 1}, "9.50E-01": {0.95, 0.001}, "95,01%": {0.9501, 0.0001},
		"1,234.5": {1234.5, 0.1}, "-1.234,567": {-1234.567, 0.001}, "1\u00a0234": {1234, 1},
	} {
		n, ok := readNumeral(text)
		if !ok || n.doubtful || n.value != want.value || Step(text) != want.step {
			t.Errorf("%s: got %+v, step %g", text, n, Step(text))
		}
	}
}

func TestFormulasStayText(t *testing.T) {
	for _, text := range []string{"=1+1", "+a", "-b", "@c", "'d", "<&|_%"} {
		safe := AsText(text)
		table, err := read(t, "a,b\n"+safe+",1\n")
		if strings.ContainsAny(safe[:1], "=+-@") || err != nil || table.Rows[0].Cells[0] != text {
			t.Errorf("%q is written as %q, and read as %v, %v", text, safe, table, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range savedForms() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		table, err := parseTable("f", raw, TableOptions{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("no file in %q", err)
			}
			return
		}
		rows, line := 0, table.HeaderLine
		for _, row := range table.Rows {
			if row.Line <= line || len(row.Cells) != table.Width {
				t.Fatalf("row %v after line %d, in a table %d wide", row, line, table.Width)
			}
			rows, line = rows+1, row.Line
			for column, cell := range row.Cells {
				x, err := table.Number(row, column)
				if plain, notPlain := strconv.ParseFloat(cell, 64); err == nil && (math.IsNaN(x-x) || notPlain == nil && x != plain) {
					t.Fatalf("%q read as %v", cell, x)
				}
			}
		}
		if table.Index != nil && len(table.Index) != rows {
			t.Fatalf("%d rows, %d in the index", rows, len(table.Index))
		}
	})
}

func TestOnlyAMarkOrANameDecidesTheEncoding(t *testing.T) {
	const text = "kind,x\nботинок,1\n"
	raw := []byte(encode(charmap.Windows1251, text))
	_, err := parseTable("t.csv", raw, TableOptions{EncodingKey: "`encoding`"})
	if err == nil || !strings.Contains(err.Error(), "t.csv:2: this line is not UTF-8 text; save the file as CSV UTF-8, or name its encoding") {
		t.Errorf("got %v", err)
	}
	for _, raw := range [][]byte{raw, []byte(ByteOrderMark + text)} {
		if got, bad := Text(raw, "Windows-1251"); got != text || bad != 0 {
			t.Errorf("got %q, and line %d is bad", got, bad)
		}
	}
	if _, bad := Text([]byte("a\n\x82\n"), "shift_jis"); bad != 2 || CheckEncoding("ansi") == nil {
		t.Errorf("line %d is bad, or an unknown name passes", bad)
	}
}

func BenchmarkHundredMegabytes(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, cell := range map[string]func() string{
		"pixels": func() string { return strconv.Itoa(max(0, rng.IntN(1000)-745)) },
		"floats": func() string { return strconv.FormatFloat(rng.NormFloat64(), 'g', 8, 64) },
	} {
		b.Run(name, func(b *testing.B) {
			cells := make([]string, 784)
			for i := range cells {
				cells[i] = cell()
			}
			line := strings.Join(cells, ",") + "\n"
			raw := bytes.Repeat([]byte(line), 100e6/len(line))
			b.SetBytes(int64(len(raw)))
			b.ReportAllocs()
			for b.Loop() {
				table, err := parseTable("big", raw, TableOptions{})
				if err == nil {
					err = firstError(table)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
