package experiments

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/store"
)

// extended builds the command with the method and the task of testdata/extend.
// Each is one new file, and one line in a list; the task's list also imports it.
func extended(t *testing.T) (program string) {
	dir := t.TempDir()
	overlay := map[string]string{
		"internal/method/centred.go":     "testdata/extend/centred.go",
		"internal/task/tosses/tosses.go": "testdata/extend/tosses/tosses.go",
	}
	for file, edit := range map[string]*strings.Replacer{
		"internal/method/method.go": strings.NewReplacer("newCosine,", "newCosine,\nnewCentred,"),
		"tasks.go":                  strings.NewReplacer("pairs.Task{},", "pairs.Task{},\ntosses.Task{},", "import (", "import (\n`"+module+"/experiments/internal/task/tosses`"),
	} {
		text, err := os.ReadFile(file)
		overlay[file] = filepath.Join(dir, filepath.Base(file))
		if err := errors.Join(err, os.WriteFile(overlay[file], []byte(edit.Replace(string(text))), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	list, program := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "reproduce.exe")
	if err := os.WriteFile(list, store.JSON(map[string]map[string]string{"Replace": overlay}), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-overlay", list, "-o", program, "../reproduce").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestAMethodIsOneFileAndATaskOneFolder(t *testing.T) {
	program := extended(t)
	c, o := sortedTable(t, "  centred: {params: {gain: 0.5}}\n")
	run := func(args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, append(args, "-cache", o.Cache)...)
		cmd.Dir = o.Data
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%q: %v\n%s", args, err, out)
		}
		return string(out)
	}
	const tosses = "{task: tosses, datasets: {bent: {format: coin, heads: 0.75}}, methods: {heads: {}}, published: {values: {bent: {heads: 0.75}}, tolerance: 0.01}}"
	for name, text := range map[string][]byte{"e.yaml": c.entries[0].source.Text, "t.yaml": []byte(tosses)} {
		if err := os.WriteFile(filepath.Join(o.Data, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}

	run("-config", "e.yaml", "-save-models")
	const scores = "results/e/scores/d/centred/1.csv"
	stored, err := os.ReadFile(filepath.Join(o.Data, scores))
	if err != nil {
		t.Fatal(err)
	}
	want, got := strings.Fields(string(stored)), strings.Fields(run("predict", "-model", "results/e/models/d/centred/1.model", "-pairs", scores, "d.csv"))
	if len(got) != len(want) || len(got) != 101 {
		t.Fatalf("predict gave %d lines for %d", len(got), len(want))
	}
	for i := 1; i < len(got); i++ {
		if strings.Split(got[i], ",")[2] != strings.Split(want[i], ",")[4] {
			t.Fatalf("the saved model gives %s, and the run gave %s", got[i], want[i])
		}
	}

	if out := run("-config", "t.yaml"); !strings.Contains(out, "reproduced") || !strings.Contains(out, "Share of right calls") {
		t.Errorf("the task gave\n%s", out)
	}
	if out := run("-config", "t.yaml", "-sweep", "seed=1,2"); !strings.Contains(out, "5 cached, 5 to run") {
		t.Errorf("its sweep gave\n%s", out)
	}
}
