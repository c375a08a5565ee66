package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

type toy struct{}

func (*toy) Kind() string { return "toy" }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readText(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

func toyCatalog() config.Catalog {
	toys := []func() config.Settings{func() config.Settings { return &toy{} }}
	return config.Catalog{Tasks: []config.TaskInfo{{Name: config.Verification, Metric: "accuracy", Noun: "accuracy", Caption: "Test accuracy", Others: []string{"auc", "eer"}, Figures: []string{"roc"}, Pairs: true}}, Formats: toys, Models: toys}
}

// sample is a made-up experiment in the shape of Table 1, with every kind of cell.
func sample(t testing.TB) *result.Folder {
	t.Helper()
	return sampleIn(t, t.TempDir())
}

func sampleIn(t testing.TB, dir string) *result.Folder {
	t.Helper()
	catalog := toyCatalog()
	src, err := config.ReadFile("testdata/sample.yaml")
	must(t, err)
	e, err := config.Load(src, config.Overrides{}, catalog)
	must(t, err)

	b := result.Batch{Config: e, Data: []result.Data{{ID: "basic", Origin: result.Synthetic, Note: "normal scores"}, {ID: "rot", Origin: result.Synthetic}}}
	accuracies := []float64{0.70, 0.80, 0.74, 0.85, 0.87, 0.90, 0.94, 0.78, 0.92, 0.90, 0.93, 0.955, 0.95, 0.96}
	rng := rand.New(rand.NewPCG(1, 2))
	for i, m := range e.Methods {
		for run := 1; run <= e.Runs; run++ {
			accuracy := accuracies[i] + 0.001*float64(run)
			b.Jobs = append(b.Jobs, sampleJob(rng, "basic", m.ID, run, accuracy))
			switch {
			case m.ID == "b":
				b.Jobs = append(b.Jobs, result.Job{Dataset: "rot", Method: m.ID, Run: run, Failure: "diverged"})
			case m.ID == "c" && run > 1, m.Group != e.Methods[0].Group:
			default:
				b.Jobs = append(b.Jobs, sampleJob(rng, "rot", m.ID, run, accuracy-0.14))
			}
		}
	}
	must(t, result.Write(dir, b, nil))
	f, err := result.Read(dir, catalog)
	must(t, err)
	return f
}

func sampleJob(rng *rand.Rand, dataset, method string, run int, accuracy float64) result.Job {
	var scores strings.Builder
	scores.WriteString("split,left,right,label,score\n")
	separation := 2 * distuv.UnitNormal.Quantile(accuracy)
	for i := range 1000 {
		fmt.Fprintf(&scores, "test,l,r,%d,%v\n", i%2, math.Round(1e4*(rng.NormFloat64()+separation*float64(i%2))))
	}
	return result.Job{
		Dataset: dataset, Method: method, Run: run,
		Metrics: []result.Metric{{Name: "accuracy", Value: accuracy}}, Scores: []byte(scores.String()),
		Learning: []result.Epoch{{Loss: 1, Validation: 0.5}, {Loss: 1 - accuracy, Validation: accuracy}},
	}
}

// findProgram skips the test if none of these is there, except in CI.
func findProgram(t *testing.T, remedy string, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(remedy)
	}
	t.Skip(remedy)
	return ""
}
