package config

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const minimal = "datasets: {d: {format: digits}}\nmethods: {cosine: }\n"

func TestSample(t *testing.T) {
	params := func(epochs int) Settings {
		return &chbm{schedule: schedule{epochs, 0.001}, Factors: 400, Visible: "gaussian", Layers: []int{8, 4}, Pretrain: schedule{1, 0.1}}
	}
	shared := Setup{Features: []Settings{&sqrt{}, &pca{Dims: 60}}, Params: params(10)}
	want := &Experiment{
		Name: "shoes", Title: "Do two photos match?", Task: testTasks()[0], Seed: 7, Runs: 3,
		Datasets: []Dataset{{"basic", "basic", &digits{counts{40000, 50}}}, {"rot", "Rotated", &digits{counts{100, 50}}}},
		Methods: []Method{
			{ID: "cosine", Model: "cosine", Label: "cosine", Setups: map[string]Setup{"basic": {Params: &cosine{}}, "rot": {Params: &cosine{}}}},
			{ID: "chbm", Model: "chbm", Label: "chbm", Setups: map[string]Setup{"basic": shared, "rot": shared}},
			{
				ID: "v1.2", Model: "chbm", Label: "Big", Group: "Ours",
				Setups: map[string]Setup{"basic": shared, "rot": {Features: []Settings{&sqrt{}, &pca{Dims: 30}}, Params: params(20)}},
				Search: []Axis{{"rate", []string{"0.001", "0.003"}}, {"pretrain.epochs", []string{"0", "5"}}, {"visible", []string{"binary"}}},
			},
		},
		Published: Published{
			Source: "Table 1", Unit: Percent, Tolerance: 0.015,
			Cited:  []Citation{{"Older work", "Somebody (1999)"}},
			Values: []Value{{"basic", "chbm", 0.9501, 0.0005}, {"basic", "cosine", 0.6969, math.NaN()}, {"basic", "Older work", 0.8, math.NaN()}},
			Claims: []Claim{{ID: "wins", Text: "It wins.", Order: [][]string{{"chbm"}, {"cosine"}}}},
		},
		Deviations: []string{"One sentence."},
	}
	if got := mustLoad(t, sample, Overrides{}); !equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDefaults(t *testing.T) {
	e := mustLoad(t, minimal, Overrides{})
	check(t, "header", header{e.Name, e.Title, e.Task.Name, e.Seed, e.Runs, e.Deviations}, header{"my", "my", Verification, 1, 5, nil})
	check(t, "published", e.Published, Published{Unit: Fraction, Tolerance: 0.01})
}

func TestSpellingsOfTheSameConfig(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := mustLoad(t, sample, Overrides{Quick: true})
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + sample,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"comments":         "# top\n" + strings.ReplaceAll(sample, "\n", " # why\n"),
		"document markers": "---\n" + sample + "---\n",
		"no anchor":        edited(t, "chbm: *shared", "chbm: {features: [sqrt, {pca: {dims: 60}}], params: {factors: 400, rate: 0.001}}"),
		"first merge wins": edited(t, "<<: *shared", "<<: [*shared, {params: {factors: 1}, label: Other}]"),
		"1e-3":             edited(t, "rate: 0.001", "rate: 1e-3", "[0.001,", "[1E-3,"),
		"1.0e-3":           edited(t, "rate: 0.001", "rate: 1.0e-3"),
		"quoted number":    edited(t, "rate: 0.001", `rate: ".001"`),
		"4e4":              edited(t, "40000", "4e4"),
		"40_000":           edited(t, "40000", "40_000"),
		"40000.0":          edited(t, "40000", "40000.0"),
		"+-":               edited(t, " ± ", " +- "),
		"+/- and percent":  edited(t, "95.01 ± 0.05", "95.01%+/-0.05%"),
		"empty step":       edited(t, "[sqrt,", "[{sqrt: {}},", "[sqrt,", "[{sqrt: },"),
		"letter case": edited(t, "model: chbm", "model: CHBM", "rot: {params", "ROT: {params", "{basic: {chbm", "{Basic: {CHBM",
			"[chbm, cosine]", "[Chbm, COSINE]", "{v1.2: {params", "{V1.2: {params", "[binary]", "[Binary]", "percent", "Percent"),
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustLoad(t, text, Overrides{Quick: true}); !equal(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestIDsStayText(t *testing.T) {
	for _, id := range []string{"no", "1.10", "050", "2024-01-01", "null", "1e3", "true", "Café crème"} {
		text := strings.ReplaceAll(`name: ID
datasets: {ID: {format: digits}}
methods: {ID: {model: chbm, per_dataset: {ID: {params: {epochs: 3}}}}, cosine: }
published: {values: {ID: {ID: 0.5}}, claims: [{id: ID, order: [ID, cosine]}]}`, "ID", id)
		e := mustLoad(t, text, Overrides{Set: []string{"methods." + id + ".per_dataset." + id + ".params.rank=2"}})
		claim, p := e.Published.Claims[0], paramsOf(e, id, id)
		check(t, "ids", []string{e.Name, e.Datasets[0].ID, e.Published.Values[0].Method, claim.ID, claim.Order[0][0]}, []string{id, id, id, id, id})
		check(t, "epochs and rank", [2]int{p.Epochs, p.Rank}, [2]int{3, 2})
	}
}

func TestLargestSeedIsExact(t *testing.T) {
	check(t, "seed", mustLoad(t, minimal+"seed: 18446744073709551615", Overrides{}).Seed, math.MaxUint64)
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		old, new string
		line     int
		want     string
	}{
		{"runs: 3", "rnus: 3", 5, `my.yaml:5: rnus: unknown key "rnus"; did you mean "runs"?`},
		{"factors:", "factor:", 8, `methods.chbm.params.factor: unknown key "factor"; did you mean "factors"?`},
		{"train:", "trian:", 10, `did you mean "train"?`},
		{"model: chbm", "model: chmb", 19, `unknown model "chmb"; did you mean "chbm"?`},
		{"model: chbm", "moedl: chbm", 19, `did you mean "model"?`},
		{"model: chbm", "model: transformer", 19, "use one of: cosine, chbm"},
		{"    model: chbm\n", "", 17, `unknown model "v1.2"`},
		{"{format: digits,", "{format: digit,", 10, `did you mean "digits"?`},
		{"{format: digits,", "{fromat: digits,", 10, `did you mean "format"?`},
		{"{format: digits,", "{", 10, `"format" is missing`},
		{"    format: digits", "    format: csv", 11, `csv needs a value for "path"`},
		{"[sqrt,", "[sqr,", 7, `did you mean "sqrt"?`},
		{"[sqrt,", "[{sqrt: , pca: },", 7, "exactly one name"},
		{"dims: 60", "dims: 60, whiten: maybe", 7, "expected true or false"},
		{"task: verification", "task: verify", 3, `unknown task "verify"`},
		{"model: chbm", "model: unary", 19, "the model unary is for the task segmentation, not verification"},
		{"    format: digits", "    format: masks", 12, "the format masks is for the task segmentation"},
		{"task: verification", "task: segmentation", 16, "the model chbm is for the task verification"},

		{"runs: 3", "runs: 3\nruns: 4", 6, `duplicate key "runs", first given on line 5`},
		{"    title: Rotated", "\ttitle: Rotated", 13, "indented with a tab"},
		{"  cosine: {}", "\tcosine: {}", 15, "indented with a tab"},
		{"runs: 3", "runs:\u00a03", 5, "no-break space"},
		{"name: shoes", "```yaml\nname: shoes", 1, "Markdown code fence"},
		{"title: Do two", "title: Note: two", 2, "invalid YAML"},
		{"title: Do two photos match?", `title: "C:\data"`, 2, "single quotes"},
		{"[One sentence.]", "[One sentence.", 32, "at or below this line"},
		{"chbm: *shared", "chbm: *shard", 16, "define &shard"},
		{"<<: *shared", "<<: shared", 18, "an alias of a mapping"},
		{"label: Big", "label: !Big", 20, "the tag !Big"},
		{"label: Big", "[a]: Big", 20, "a key must be text"},
		{"quick:", "---\nquick:", 33, "a second YAML document"},
		{"±", "\xb1", 30, "save the file as UTF-8"},
		{"[One sentence.]", "[Note: one.]", 32, "quote text"},
		{"[One sentence.]", "One sentence.", 32, "expected a list"},
		{"cosine: {}", "cosine: 3", 15, "expected a mapping"},

		{"runs: 3", "runs: 0", 5, "must be at least 1, not 0"},
		{"runs: 3", "runs: 2.5", 5, "expected a whole number"},
		{"runs: 3", "runs:", 5, "found no value"},
		{"runs: 3", "runs: 1e30", 5, "out of range"},
		{"seed: 7", "seed: 010", 4, "leading zero"},
		{"seed: 7", "seed: 0x10", 4, "expected a whole number"},
		{"seed: 7", "seed: -1", 4, "at least 0"},
		{"runs: 3", "runs: 1,000", 5, "without commas"},
		{"40000", "40.000", 10, "group thousands with _"},
		{"rate: 0.001", "rate: -0.001", 8, "must be above 0"},
		{"rate: 0.001", "rate: 0", 8, "must be above 0"},
		{"rate: 0.001", "rate: 10", 8, "must be below 10"},
		{"rate: 0.001", "rate: .nan", 8, "a finite number"},
		{"rate: 0.001", "rate: NaN", 8, "a finite number"},
		{"rate: 0.001", "rate: .inf", 8, "a finite number"},
		{"rate: 0.001", "rate: 1e999", 8, "too large"},
		{"factors: 400", "factors: 5001", 8, "must be at most 5000"},
		{"factors: 400", "layers: [3, 0]", 8, "layers.1: must be at least 1"},
		{"factors: 400", "visible: gausian", 8, `did you mean "gaussian"?`},
		{"epochs: 20", "rank: 401", 23, "per_dataset.rot.params: rank exceeds factors"},

		{"rot: {params", "rott: {params", 23, `unknown data set "rott"; did you mean "rot"?`},
		{"rot: {params", "ROT: {}\n      rot: {params", 24, "differ only in case"},
		{"rot: {params", "rot: {param", 23, `did you mean "params"?`},
		{"{rate: [", "{rates: [", 24, `unknown parameter "rates"; did you mean "rate"?`},
		{"[0.001, 0.003]", "[0.001, -1]", 24, "search.rate.1: must be above 0"},
		{"[0.001, 0.003]", "[0.001, 1e-3]", 24, "listed twice"},
		{"[0.001, 0.003]", "[]", 24, "no values"},
		{"[0, 5]", "[1,000]", 24, "leading zero"},

		{"  unit: percent\n", "", 27, "add `unit: percent`"},
		{"69.69", "169.69", 30, "outside 0 to 100"},
		{"69.69", "about 70", 30, "a finite number"},
		{"± 0.05", "± -0.05", 30, "outside 0 to 100"},
		{"{basic: {chbm", "{base: {chbm", 30, `unknown data set "base"`},
		{"[chbm, cosine]", "[chbm, cosin]", 31, `unknown method "cosin"; did you mean "cosine"?`},
		{"[chbm, cosine]", "[chbm]", 31, "two methods or more"},
		{"[chbm, cosine]", "[chbm, CHBM]", 31, "listed twice"},
		{"id: wins, ", "", 31, `needs an "id"`},
		{"claims: [", "claims: [{id: Wins, order: [cosine, chbm]}, ", 31, "another claim"},

		{"name: shoes", "name: ../x", 1, "cannot name a folder"},
		{"  cosine: {}", "  cosine: {}\n  Cosine: {}", 16, `"Cosine" and "cosine" (line 15) differ only in case`},
		{"  cosine: {}", "  é: {}\n  e\u0301: {}", 16, "differ only in case"},

		{"runs: 1", "runs: 0", 34, "quick.runs: must be at least 1"},
		{"runs: 1", "quick: {}", 34, `unknown key "quick"`},
		{"{v1.2: {params", "{v1.3: {params", 36, `unknown method "v1.3"`},
		{"epochs: 2}}}", "epoch: 2}}}", 36, `did you mean "epochs"?`},
		{"epochs: 2}}}", "rank: 500}}}", 8, "rank exceeds factors (once quick is applied)"},
	} {
		t.Run(c.new, func(t *testing.T) {
			_, err := load(edited(t, c.old, c.new), Overrides{})
			checkError(t, err, c.line, c.want)
		})
	}
}

func TestIDsMustBePortableFolderNames(t *testing.T) {
	for _, id := range []string{"../x", "..", ".", "", "a/b", `a\b`, "c:", "a*", "a.", "a ", ".a", "-a", "a,b", "a=b", "CON", "nul.txt", "com1", strings.Repeat("a", 101)} {
		_, err := load(fmt.Sprintf("datasets: {'%s': {format: digits}}\nmethods: {cosine: }", id), Overrides{})
		checkError(t, err, 1, "the id")
		_, err = load(fmt.Sprintf("datasets: {d: {format: digits}}\nmethods: {'%s': {model: cosine}}", id), Overrides{})
		checkError(t, err, 2, "the id")
	}
}

func TestWholeFileErrors(t *testing.T) {
	nested := func(levels int) string {
		return minimal + "x-a: " + strings.Repeat("[", levels-1) + strings.Repeat("]", levels-1)
	}
	mustLoad(t, nested(64), Overrides{})
	mustLoad(t, minimal+"x-a: "+strings.Repeat("a", maxBytes-len(minimal)-5), Overrides{})
	doubling := minimal + "x-a: [&a0 [x, x]"
	for i := range 40 {
		doubling += fmt.Sprintf(", &a%d [*a%d, *a%d]", i+1, i, i)
	}
	for name, c := range map[string]struct {
		text string
		line int
		want string
	}{
		"empty":           {"", 0, "the config is empty"},
		"only comments":   {"# nothing\n---\n", 0, "the config is empty"},
		"a table":         {"a,b\n1,2\n", 1, "expected a mapping"},
		"no methods":      {"datasets: {d: {format: digits}}", 1, `"methods" is missing`},
		"no data sets":    {"datasets: {}", 1, "has 0 entries"},
		"large":           {minimal + "#" + strings.Repeat("a", maxBytes), 0, "1 MiB"},
		"large expansion": {doubling + "]", 3, "1 MiB once its aliases are expanded"},
		"deep":            {nested(65), 3, "64 levels"},
		"very deep":       {nested(20000), 3, "64 levels"},
		"deep by alias":   {minimal + "x-a: [&a " + strings.Repeat("[", 62) + strings.Repeat("]", 62) + ", [*a]]", 3, "64 levels"},
		"alias cycle":     {minimal + "x-a: &a {<<: *a}", 3, "64 levels"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := load(c.text, Overrides{})
			checkError(t, err, c.line, c.want)
		})
	}
}

func TestOtherTask(t *testing.T) {
	e := mustLoad(t, "task: segmentation\ndatasets: {d: {format: masks}}\nmethods: {unary: }", Overrides{})
	check(t, "task", e.Task.Name, "segmentation")
}

func TestPaths(t *testing.T) {
	home, work := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(work)
	if err := os.Mkdir("mes données", 0o755); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join("mes données", "été.yml")
	text := fmt.Sprintf("datasets: {d: {format: csv, path: a b.csv, extra: [~/é.csv, ~, ../up, ~x, '%s']}}\nmethods: {cosine: }", home)
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	src, err := ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	join := func(parts ...string) Path { return Path(filepath.Join(parts...)) }
	e, err := Load(src, Overrides{}, testCatalog())
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, e)
	check(t, "name", e.Name, "été")
	check(t, "paths", e.Datasets[0].Format.(*table), &table{
		join(work, "mes données", "a b.csv"),
		[]Path{join(home, "é.csv"), Path(home), join(work, "up"), join(work, "mes données", "~x"), Path(home)},
	})
	if e, err = Load(src, Overrides{Set: []string{"datasets.d.path=typed.csv"}}, testCatalog()); err != nil {
		t.Fatal(err)
	}
	check(t, "path from -set", e.Datasets[0].Format.(*table).Path, join(work, "typed.csv"))
}

func TestReadFileErrors(t *testing.T) {
	dir := t.TempDir()
	large := filepath.Join(dir, "large.yaml")
	if err := os.WriteFile(large, make([]byte, maxBytes+1), 0o644); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{dir: "cannot read", filepath.Join(dir, "none.yaml"): "cannot read", large: "1 MiB"} {
		_, err := ReadFile(path)
		checkError(t, err, 0, want)
	}
}

func TestOtherPanicsAreNotFaultsOfTheConfig(t *testing.T) {
	c := testCatalog()
	c.CheckFeatures = func(Settings, []Settings) error { panic("a bug") }
	defer func() { check(t, "the panic", fmt.Sprint(recover()), "a bug") }()
	_, _ = Load(Source{Name: "my.yaml", Text: []byte(minimal)}, Overrides{}, c)
}

func TestFlatten(t *testing.T) {
	got, err := Flatten(Source{Text: []byte("Seed: 1\nmethods: {M.1: {model: any, features: [a, {b: {c: '2'}}], params: {}}}")})
	if err != nil {
		t.Fatal(err)
	}
	check(t, "keys", got, map[string]string{"seed": "1", "methods.m.1.model": "any", "methods.m.1.features": "[a, {b: {c: 2}}]"})

	_, err = Flatten(Source{Text: []byte("a,b\n")})
	checkError(t, err, 1, "this is not a config")
}
