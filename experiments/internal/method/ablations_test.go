package method

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/highorder/highorder"
	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
	"github.com/highorder/highorder/models/siamese"
)

func builtinSetup(t *testing.T, experiment, method, data string) config.Setup {
	t.Helper()
	text, err := fs.ReadFile(highorder.Sources(), "configs/"+experiment+".yaml")
	if err != nil {
		t.Fatal(err)
	}
	catalog := config.Catalog{Tasks: []config.TaskInfo{{Name: config.Verification, Pairs: true, Metric: "accuracy", Others: []string{"auc"}}, {Name: config.Segmentation, Metric: "iou"}}, Formats: dataset.Formats(), Steps: Steps(), Models: Models()}
	e, err := config.Load(config.Source{Name: experiment, Text: text}, config.Overrides{}, catalog)
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(e.Methods, func(m config.Method) bool { return m.ID == method && m.Covers(data) })
	if i < 0 {
		t.Fatalf("%s does not run %s on %s", experiment, method, data)
	}
	return e.Methods[i].Setups[data]
}

func countValues(arrays map[string]models.Matrix) (count float64) {
	for _, a := range arrays {
		count += float64(len(a.Data))
	}
	return count
}

func TestTheSiameseNetworkIsAsLargeAsTheGatedCHBM(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	images := models.NewMatrix(100, 784)
	for i := range images.Data {
		images.Data[i] = rng.Float32()
	}
	for _, data := range []string{"basic", "rot"} {
		ours, rival := builtinSetup(t, "ablations", "gated-chbm-dis", data), builtinSetup(t, "ablations", "siamese", data)
		if a, b := config.Canonical(ours.Features...), config.Canonical(rival.Features...); a != b {
			t.Fatalf("%s: the features differ:\n%s\n%s", data, a, b)
		}
		chain, err := FitFeatures(t.Context(), ours.Features, models.Labelled{Pairs: models.Pairs{Samples: images}}, rng)
		if err != nil {
			t.Fatal(err)
		}
		inputs := chain.Apply(images).Cols
		gated, err := chbm.NewGated(ours.Params.(*gatedDis).Gating.gatedConfig(inputs, 2), rng)
		if err != nil {
			t.Fatal(err)
		}
		network, err := siamese.New(siamese.Config{Widths: rival.Params.(*siameseNetwork).widths(inputs)}, rng)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := countValues(network.Parameters()), countValues(gated.Parameters()); math.Abs(got/want-1) > 0.01 {
			t.Errorf("%s: the siamese network has %v parameters, and the Gated CHBM %v", data, got, want)
		}
	}
}

func TestAblationsStartFromTheRowsOfTheTables(t *testing.T) {
	for _, c := range []struct {
		ablation, table, data string
		methods               []string
	}{
		{"ablations", "table1", "basic", []string{"gated-chbm-dis"}},
		{"ablations", "table1", "rot", []string{"gated-chbm-dis"}},
		{"ablations", "table2", "lfw", []string{"cosine", "itml", "sub-sml", "chbm"}},
		{"ablations-horse", "chopp", "horse", []string{"ipw-prior", "ipw-rbm", "t0-sum"}},
	} {
		for _, id := range c.methods {
			text := func(experiment string) string {
				s := builtinSetup(t, experiment, id, c.data)
				return config.Canonical(append(s.Features, s.Params)...)
			}
			if got, want := text(c.ablation), text(c.table); got != want {
				t.Errorf("%s on %s: %s has\n%s\nand %s has\n%s", id, c.data, c.ablation, got, c.table, want)
			}
		}
	}
}
