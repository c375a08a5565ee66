package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments"
)

var updateFingerprints = flag.Bool("update-fingerprints", false, "rewrite testdata/fingerprints")

// Every built-in experiment runs at -quick on drawn data, so that this needs no
// download. The fingerprints hold for every machine. If one moves,
// results/reference has to be made again.
func TestFingerprints(t *testing.T) {
	dir, files := t.TempDir(), drawnLFW(t)
	maps.Copy(files, drawnDigits(1, 60000, 10000))
	maps.Copy(files, drawnHorses(t))
	if err := writeFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Setenv("REPRODUCE_OFFLINE", "1")
	t.Run("quick", func(t *testing.T) { checkFingerprints(t, dir, fewerFaces) })
	t.Run("small", func(t *testing.T) { checkFingerprints(t, dir, small) })
}

func checkFingerprints(t *testing.T, dir string, settings func(experiment string) []string) {
	size := filepath.Base(t.Name())
	configs, _ := filepath.Glob("../configs/*.yaml")
	var got []string
	for _, path := range configs {
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		if name == "london" {
			continue // Its methods are those of table2 and table4, and its data is not drawn.
		}
		c, err := experiments.ReadConfig(path)
		if err == nil {
			err = experiments.Run(t.Context(), c, experiments.Options{
				Quick: true, Set: settings(name),
				Data: filepath.Join(dir, "data"), Cache: filepath.Join(dir, "cache"), Out: filepath.Join(dir, size),
			})
		}
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fingerprints(t, filepath.Join(dir, size, name))...)
	}

	file := filepath.Join("testdata", "fingerprints", size)
	if *updateFingerprints {
		if err := os.WriteFile(file, []byte(strings.Join(got, "")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(file)
	if want := slices.Collect(strings.Lines(string(text))); err != nil || !slices.Equal(got, want) {
		moved := slices.DeleteFunc(slices.Concat(got, want), func(line string) bool { return slices.Contains(got, line) && slices.Contains(want, line) })
		t.Errorf("scores have moved (%v). If that is meant, run `make fingerprints`, and make results/reference again:\n%s", err, strings.Join(moved, ""))
	}
}

// fewerFaces fits an experiment to the drawn LFW, which has too few pairs for the papers' counts.
func fewerFaces(experiment string) []string {
	switch experiment {
	case "table2", "table3":
		return []string{"datasets.lfw.limit=0"}
	case "table4":
		return []string{"datasets.lfw.limit=24", "methods.gated-chbm-gen-4800.train_pairs=12", "methods.gated-chbm-gen-4800-printed.train_pairs=12"}
	case "table5", "beyond-lfw":
		return []string{"datasets.lfw.limit=24"}
	case "ablations":
		set := []string{"datasets.lfw.limit=0", "datasets.lfw-unrestricted.limit=24"}
		for i, pairs := range []string{"4800", "30000", "60000"} {
			for _, model := range []string{"gen", "cosine"} {
				set = append(set, fmt.Sprintf("methods.%s-%s.train_pairs=%d", model, pairs, 12+4*i))
			}
		}
		return set
	}
	return nil
}

// small cuts -quick down to what plain Go, or an emulator, does in minutes.
func small(experiment string) []string {
	set := fewerFaces(experiment)
	each := func(format string, ids ...string) {
		for _, id := range ids {
			set = append(set, fmt.Sprintf(format, id))
		}
	}
	switch experiment {
	case "table1", "beyond-mnist", "ablations":
		each("datasets.%s.images={train: 120, validation: 40, test: 40}", "basic", "rot")
		each("datasets.%s.pairs={train: 100, validation: 40, test: 40}", "basic", "rot")
	case "fig2":
		each("datasets.%s.pairs={train: 60, validation: 20, test: 20}", "translation", "rotation", "three-class")
	case "chopp":
		each("datasets.shapes.%s", "limit=8", "size=12")
	case "regimes":
		each("datasets.%s.pairs={train: 40, validation: 20, test: 20}", "noise-0", "noise-1", "noise-2", "pairs-500", "pairs-2000", "pairs-50000")
		for _, id := range []string{"labels-100", "labels-500", "labels-2000", "hidden-10", "hidden-35", "hidden-60", "corrupted-10", "corrupted-35", "corrupted-60"} {
			each("datasets."+id+".%s", "images={train: 60, validation: 20, test: 20}", "pairs={train: 60, validation: 20, test: 20}")
		}
		each("methods.%s.train_pairs=20", "cosine", "sub-sml", "siamese-digits", "gated-digits", "siamese-rest", "gen-rest", "gated-rest")
	case "regimes-horse":
		for _, id := range []string{"hidden-10", "hidden-35", "hidden-60", "corrupted-10", "corrupted-35", "corrupted-60", "train-10", "train-40", "train-160"} {
			each("datasets."+id+".%s", "limit=8", "size=8")
		}
		each("methods.net-%s.params.network.steps=2", "ipw", "prior", "nearest", "jrbm")
		return set
	case "beyond-horse":
		each("methods.%s.params.network.steps=4", "unary", "ipw", "ipw-prior", "ipw-rbm", "ipw-jrbm")
	}
	if experiment == "chopp" || strings.HasSuffix(experiment, "-horse") {
		each("datasets.horse.%s", "limit=8", "size=12")
	}
	return set
}

// fingerprints has a line for each method on each data set of a result folder, and one for its metrics.
func fingerprints(t *testing.T, folder string) (lines []string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "scores", "*", "*", "1.csv"))
	if len(paths) == 0 {
		t.Fatalf("%s has no scores", folder)
	}
	for _, path := range append(paths, filepath.Join(folder, "runs.csv")) {
		scores, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, _ := filepath.Rel(filepath.Dir(folder), path)
		lines = append(lines, fmt.Sprintf("%s %.8x\n", filepath.ToSlash(name), sha256.Sum256(scores)))
	}
	return lines
}

// drawnHorses returns ellipses on noise, laid out like the Weizmann horses.
func drawnHorses(t *testing.T) map[string][]byte {
	const side = 40
	files, rng := map[string][]byte{}, rand.New(rand.NewPCG(3, 4))
	for n := range 30 {
		photo, mask := image.NewRGBA(image.Rect(0, 0, side, side)), image.NewGray(image.Rect(0, 0, side, side))
		cx, cy, radius := 16+8*rng.Float64(), 16+8*rng.Float64(), 7+5*rng.Float64()
		for p := range side * side {
			x, y := p%side, p/side
			c := color.RGBA{uint8(rng.IntN(200)), uint8(rng.IntN(200)), uint8(rng.IntN(200)), 255}
			if math.Hypot((float64(x)-cx)/1.4, float64(y)-cy) < radius {
				c.R, mask.Pix[p] = c.R+30, 255
			}
			photo.SetRGBA(x, y, c)
		}
		for folder, picture := range map[string]image.Image{"horse": photo, "mask": mask} {
			var content bytes.Buffer
			if err := png.Encode(&content, picture); err != nil {
				t.Fatal(err)
			}
			files[fmt.Sprintf("data/horses/%s/%02d.png", folder, n)] = content.Bytes()
		}
	}
	return files
}
