package compare

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/config"
)

const (
	runsHead    = "experiment,dataset,method,run,metric,value\n"
	summaryHead = "experiment,dataset,method,metric,n,mean,sd\n"
)

func runs(values ...float64) string {
	text := runsHead
	for i, x := range values {
		text += fmt.Sprintf("e,d,m,%d,accuracy,%v\n", i+1, x)
	}
	return text
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := cmp.Or(os.MkdirAll(dir, 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func bare(t *testing.T, text string) string { return write(t, t.TempDir(), "x.csv", text) }

// folder writes a result folder, with old and new text replaced in its config and manifest.
func folder(t *testing.T, dir, table string, oldNew ...string) string {
	edit := strings.NewReplacer(oldNew...).Replace
	write(t, dir, "runs.csv", table)
	write(t, dir, "config.yaml", edit(`name: e
seed: 1
datasets:
  d: {title: D, format: mnist, path: /home/ada, limit: 0}
  unrun: {format: dots, size: 13}
methods:
  m: {model: from-the-future, label: M, features: [{pca: {dims: 9}}], params: {rate: 0.1}}
`))
	write(t, dir, "manifest.json", edit(`{"format": 1, "code": "c1", "cpu": "Zen", "kernels": "avx2",
"data": [{"id": "d", "origin": "rebuilt", "checksum": "abc"}], "jobs": []}`))
	return dir
}

func compared(t *testing.T, a, b string, tolerance *float64) *Report {
	t.Helper()
	r, err := Paths(a, b, Options{Tolerance: tolerance})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Student's sleep data, in hundredths, with the intervals that R's t.test gives.
// The last digit keeps rounding out of it.
func TestIntervalsAreStudents(t *testing.T) {
	table := func(values ...float64) string {
		for i := range values {
			values[i] = 0.5 + values[i]/100 + 1e-13
		}
		return runs(values...)
	}
	a, b := table(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2), table(1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)
	for _, c := range []struct {
		row          Row
		low, high, p float64
		verdict      Verdict
	}{
		{compared(t, folder(t, t.TempDir(), a), folder(t, t.TempDir(), b), nil).Rows[0], 0.7001142, 2.4598858, 0.002833, Differs},
		{compared(t, bare(t, a), bare(t, b), nil).Rows[0], -0.2054832, 3.3654832, 0.07939, Noise},
	} {
		r := c.row
		if !(math.Abs(float64(r.Low)*100-c.low)+math.Abs(float64(r.High)*100-c.high)+math.Abs(float64(r.P)*mainShare-c.p) < 1e-5) || r.Verdict != c.verdict {
			t.Errorf("got %+v, want %v to %v, p %v, %s", r, c.low, c.high, c.p, c.verdict)
		}
	}
}

func TestVerdicts(t *testing.T) {
	five, higher := runs(0.90123, 0.90345, 0.90234, 0.90011, 0.90287), runs(0.92123, 0.92345, 0.92234, 0.92011, 0.92288)
	summary := func(fields string) string { return summaryHead + "e,d,m,accuracy," + fields + "\n" }
	for name, c := range map[string]struct {
		a, b      string
		tolerance *float64
		want      Verdict
	}{
		"equal":                   {five, five, nil, Same},
		"two points":              {five, higher, nil, Differs},
		"within tolerance":        {five, higher, new(0.03), Tolerated},
		"beyond tolerance":        {five, higher, new(0.01), Differs},
		"full-width name":         {five, strings.Replace(five, ",m,", ",ｍ,", 1), nil, Same},
		"rounded":                 {five, runs(0.901, 0.903, 0.902, 0.9, 0.903), nil, Same},
		"rounded flat":            {five, runs(0.9, 0.9, 0.9, 0.9, 0.9), nil, Same},
		"rounded but far":         {five, runs(0.95, 0.95, 0.95, 0.95, 0.95), nil, Differs},
		"its summary":             {five, summary("5.0,90.20%,0.13%"), nil, Same},
		"another summary":         {five, summary("5,0.922,0.0013"), nil, Differs},
		"se for sd":               {five, "dataset,method,metric,n,mean,se\nD,M,Accuracy,5,0.922,0.01\n", nil, Noise},
		"sd rounded to nothing":   {summary("5,0.9020,0.00"), summary("5,0.9040,0.00"), nil, Noise},
		"one run each":            {runs(0.9012), runs(0.9512), nil, Untested},
		"one run, tolerance":      {runs(0.9012), runs(0.9512), new(0.01), Differs},
		"one run, edge":           {runs(0.9012), runs(0.9112), new(0.01), Tolerated},
		"one run against five":    {five, runs(0.9512), nil, Differs},
		"one near run":            {runs(0.9041), five, nil, Noise},
		"ties on a coarse metric": {runs(271.0/300, 271.0/300), runs(272.0/300, 272.0/300), nil, Noise},
		"both in percent":         {runs(90.1, 90.2), runs(90.1, 90.2), nil, Same},
		"significant digits":      {runs(0.95432, 0.012345), runsHead + "e,d,m,1,accuracy,9.54E-01\ne,d,m,2,accuracy,1.23E-02\n", nil, Same},
		"pandas, German Excel":    {runs(0.95, 0.9), "Title\n;VALUE;Run;metric;method;dataset\n0;0,9;2;accuracy;m;d\n1;0,95;1;accuracy;m;d\n", nil, Same},
		"failed":                  {five, "dataset,method,metric,n,mean,verdict\nd,m,accuracy,0,,failed\n", nil, Failed},
	} {
		r := compared(t, bare(t, c.a), bare(t, c.b), c.tolerance)
		if len(r.Rows) != 1 || r.Rows[0].Verdict != c.want || (r.Differences > 0) != r.counts(c.want) {
			t.Errorf("%s: got %+v, want %s", name, r.Rows, c.want)
		}
	}
}

func TestPairingAndReasons(t *testing.T) {
	for _, c := range []struct {
		format    string
		edit      []string
		test, why string
	}{
		{"mnist", nil, pairedTest, ""},
		{"mnist", []string{"seed: 1", "seed: 2"}, welchTest, "seed"},
		{"lfw", []string{"seed: 1", "seed: 2"}, pairedTest, "seed"},
		{"mnist", []string{"abc", "abd"}, welchTest, "data d"},
		{"mnist", []string{"limit: 0", "limit: 5"}, welchTest, "config datasets.d.limit"},
		{"lfw", []string{"limit: 0", "limit: 5"}, welchTest, "config datasets.d.limit"},
		{"mnist", []string{"/home/ada", `'C:\data'`, "title: D", "title: E", "label: M", "label: N", "13", "14"}, pairedTest, ""},
		{"mnist", []string{"methods:", "plots: {p: {title: P}}\nmethods:", "label: M", "datasets: [d]"}, pairedTest, ""},
		{"mnist", []string{"rate: 0.1", "rate: 0.2", "dims: 9", "dims: 8"}, pairedTest, "config methods.m.features,config methods.m.params.rate"},
		{"mnist", []string{"c1", "c2", "Zen", "M1", "avx2", "generic"}, pairedTest, "code,cpu,kernels"},
	} {
		a := folder(t, t.TempDir(), runs(0.9001, 0.8002, 0.7003), "mnist", c.format)
		b := folder(t, t.TempDir(), runs(0.9101, 0.8103, 0.7102), append(c.edit, "mnist", c.format)...)
		r := compared(t, a, b, nil)
		var why []string
		for _, reason := range r.Reasons {
			why = append(why, reason.label())
		}
		if row := r.Rows[0]; row.Test != c.test || (row.Verdict == Differs) != (c.test == pairedTest) || strings.Join(why, ",") != c.why {
			t.Errorf("%s %q: %s, %s, because of %q", c.format, c.edit, row.Test, row.Verdict, why)
		}
	}
}

func TestNothingPassesByBeingAbsent(t *testing.T) {
	three, other := runs(0.9001, 0.8002, 0.7003), "e,d,n,1,accuracy,0.5\n"
	plain := func(table string) string { return folder(t, t.TempDir(), table) }
	with := func(table, job string) string {
		return folder(t, t.TempDir(), table, `"jobs": [`, `"jobs": [{"dataset": "d", `+job+"}")
	}
	failed := with(three, `"method": "m", "run": 4, "failure": "diverged"`)
	for name, c := range map[string]struct {
		a, b          string
		whole, subset int // differences without the flag, and with it
	}{
		"a method":             {plain(three + other), plain(three), 1, 0},
		"a metric":             {plain(three + "e,d,m,1,auc,0.5\n"), plain(three), 1, 0},
		"runs":                 {plain(three), plain(runs(0.9001)), 1, 0},
		"runs of a summary":    {plain(three), bare(t, summaryHead+"e,d,m,accuracy,2,0.8002,0.1\n"), 1, 0},
		"a summary without n":  {plain(three), bare(t, "dataset,method,metric,mean\nd,m,accuracy,0.8002\n"), 0, 0},
		"more in B":            {plain(runs(0.9001)), plain(three + other), 0, 0},
		"a job that B ran":     {plain(three + other), with(three, `"method": "n", "run": 1`), 1, 1},
		"failed on both sides": {failed, failed, 0, 0},
		"failed, and not in A": {plain(three), with(three, `"method": "n", "run": 1, "failure": "diverged"`), 1, 1},
		"the noise":            {plain(runs(0.9001)), plain(runs(0.5001)), 1, 1},
	} {
		for subset, want := range map[bool]int{false: c.whole, true: c.subset} {
			r, err := Paths(c.a, c.b, Options{Subset: subset})
			if err != nil {
				t.Fatal(name, err)
			}
			var text strings.Builder
			if err := writeProse(&text, r, terminal); err != nil || r.Differences != want || strings.Contains(text.String(), "No real difference") != (want == 0) {
				t.Errorf("%s, subset %v: %d differences, want %d: %v\n%s", name, subset, r.Differences, want, err, &text)
			}
		}
	}
}

func TestAFailedJobIsADifference(t *testing.T) {
	failed := folder(t, t.TempDir(), runsHead, `"jobs": [`, `"jobs": [{"dataset": "d", "method": "m", "run": 1, "failure": "diverged"}`)
	if r := compared(t, folder(t, t.TempDir(), runs(0.9)), failed, nil); r.Differences != 1 || r.Rows[0].Note != "in B, run 1 failed: diverged" {
		t.Errorf("got %+v", r.Rows)
	}
}

func TestTreesGoOneLevelDown(t *testing.T) {
	root, table := t.TempDir(), runs(0.9001, 0.9002)
	folder(t, filepath.Join(root, "reference", "e"), table+"e,unrun,m,1,accuracy,0.5\n")
	folder(t, filepath.Join(root, "reference", "f"), strings.ReplaceAll(table, "\ne,", "\nf,"))
	folder(t, filepath.Join(root, "quick", "e"), runs(0.1001, 0.1002))
	if _, err := Paths(filepath.Join(root, "reference"), root, Options{}); err == nil {
		t.Error("results that were never made were compared")
	}
	folder(t, filepath.Join(root, "e"), table)
	folder(t, filepath.Join(root, "e-old"), table)
	r := compared(t, filepath.Join(root, "reference"), root, nil)
	var got []string
	for _, row := range r.Rows {
		got = append(got, fmt.Sprint(row.Experiment, " ", row.Dataset, " ", row.Verdict))
	}
	if want := []string{"e d same", "e unrun lost", "e-old d only-b", "f d lost"}; !slices.Equal(got, want) || r.Differences != 2 {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		runs(0.9) + "e,D,m,1,accuracy,0.9\n":                 "x.csv:3: a second accuracy for m on d, run 1",
		summaryHead + "e,d,m,auc,1,0.9,\ne,d,m,auc,1,0.9,\n": "x.csv:3: a second auc",
		runs(0.9, 90.1):                                                    "x.csv:3: accuracy is 90.1 here and 0.9 at",
		runsHead + "e,d,m,1.5,accuracy,0.9\n":                              "x.csv:2: run is 1.5",
		runsHead + "e,d,m,1,accuracy,\n":                                   "x.csv:2: column 6 (value) is empty",
		runsHead + "e,,m,1,accuracy,0.9\n":                                 "x.csv:2: the dataset is empty",
		runsHead + "e,d,m,1,accuracy,1e200\n":                              "too large",
		summaryHead + "e,d,m,accuracy,2,0.9,-1\n":                          "negative",
		runsHead + "e,other,m,1,accuracy,0.9\n":                            "nothing to compare",
		runsHead:                                                           "nothing to compare",
		"dataset,method,run,value\nd,m,1,0.9\n":                            `x.csv:1: the header has no column "metric"`,
		"dataset,method,metric,mean,Mean\nd,m,accuracy,0.9,0.8\n":          `two columns are named "Mean"`,
		strings.TrimPrefix(runs(0.9, 0.8), runsHead) + "e,d,m,3,auc,0.9\n": "no header",
	} {
		if _, err := Paths(bare(t, runs(0.9)), bare(t, text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNamesStayTextInEveryFormat(t *testing.T) {
	path := bare(t, runsHead+"e,d,'=a|<b>_&\x1b,1,accuracy,0.9\n")
	for format, want := range map[string]string{
		"table": "=a|<b>_&  accuracy", "csv": ",'=a|<b>_&", "markdown": `| =a\|\<b\>\_\& `, "json": `"method": "=a|<b>_&\u001b"`,
	} {
		var out bytes.Buffer
		write, _ := Writer(format)
		if err := write(&out, compared(t, path, path, nil)); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: %v, and no %s in\n%s", format, err, want, &out)
		}
	}
}

func TestGrain(t *testing.T) {
	for want, values := range map[float64][]float64{
		1.0 / 300: {271.0 / 300, 0.9}, 1.0 / 600: {0.9016666667}, 1.0 / 20000: {0.85835, 0.5}, 0: {0.932924967, 1 / math.Pi}, 1: {0, 1},
	} {
		if got := grain(values); got != want {
			t.Errorf("grain(%v) = %v, want %v", values, got, want)
		}
	}
}

func FuzzResults(f *testing.F) {
	f.Add(runs(0.9, 0.8), runs(0.7, 0.75))
	f.Add(runs(0.9, 0.8), summaryHead+"e,d,m,accuracy,5,95.01%,1e-3\ne,d,n,auc,0,,\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, a, b string) {
		r, err := Paths(write(t, dir, "a.csv", a), write(t, dir, "b.csv", b), Options{})
		if err != nil {
			return
		}
		if a == b && slices.ContainsFunc(r.Rows, func(r Row) bool { return r.Verdict != Same }) {
			t.Error("a file differs from itself")
		}
		var text bytes.Buffer
		err = cmp.Or(writeJSON(&text, r), writeCSV(io.Discard, r), writeProse(io.Discard, r, terminal), writeProse(io.Discard, r, markdown))
		if err != nil || !json.Valid(text.Bytes()) {
			t.Errorf("%v in writing %s", err, &text)
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add("seed: 1\ndatasets: {d: {format: x, k: &a [1, {b: 2}]}}\nmethods: {m.1: {model: y, per_dataset: {d: {k: *a}}}}")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := config.Flatten(config.Source{Text: []byte(text)})
		if err != nil {
			return
		}
		m := matched{&experiment{settings: s}, &experiment{settings: s}}
		for key := range s {
			m.scope(key)
		}
		if reasons := m.settingReasons(); reasons != nil {
			t.Errorf("a config differs from itself in %v", reasons)
		}
	})
}
