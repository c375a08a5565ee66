package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

const arrays = "runs: 1\nmethods: {gated-chbm-dis: {}}\ndatasets: {d: {format: npy, path: x.npy, labels: y.txt, "

// BenchmarkOwnData runs the command on a user's data of the usual size and of ten times
// that. A gallery and its probes both grow, so the last case has a hundred times the pairs.
func BenchmarkOwnData(b *testing.B) {
	for _, c := range []struct {
		name  string
		files func(scale int) map[string][]byte
	}{
		{"samples", func(n int) map[string][]byte { return embeddings(400*n, 10, 128, arrays+"split: identity}}") }},
		{"pairs", func(n int) map[string][]byte {
			return embeddings(10, 1000, 128, arrays+fmt.Sprintf("test: 0.5, pairs: {test: %d}}}\nmetrics: [tar@0.001]", 100_000*n))
		}},
		{"maps", func(n int) map[string][]byte { return segmented(30*n, "unaries: c") }},
		{"probes", func(n int) map[string][]byte {
			return embeddings(2000*n, 2, 128, arrays+"split: identity, test: 0.5, validation: 0.1}}\nmetrics: [rank1, map]")
		}},
	} {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/x%d", c.name, scale), func(b *testing.B) { measureRun(b, c.files(scale)) })
		}
	}
}

// BenchmarkLargeData trains on 100,000 samples of 2,048 values: in every way that the defaults
// try, and then on a million pairs, for one epoch of each phase.
func BenchmarkLargeData(b *testing.B) {
	b.Run("defaults", func(b *testing.B) { measureRun(b, embeddings(5000, 20, 2048, arrays+"split: identity}}")) })
	b.Run("million", func(b *testing.B) {
		short := strings.Replace(arrays, "{}", "{params: {epochs: 1}}", 1)
		measureRun(b, embeddings(5000, 20, 2048, short+"split: identity, pairs: {train: 1000000}}}"))
	})
}

// BenchmarkLargeMasks runs the CRF on four times the pixels, again and again, and on four times the images.
func BenchmarkLargeMasks(b *testing.B) {
	for _, c := range [][2]int{{30, 32}, {30, 64}, {30, 128}, {30, 256}, {120, 64}} {
		b.Run(fmt.Sprintf("%dx%dx%[2]d", c[0], c[1]), func(b *testing.B) { measureRun(b, segmented(c[0], fmt.Sprint("size: ", c[1]))) })
	}
}

func measureRun(b *testing.B, files map[string][]byte) {
	dir := b.TempDir()
	if err := writeFiles(dir, files); err != nil {
		b.Fatal(err)
	}
	// A child's peak starts from the memory of its parent.
	clear(files)
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	for b.Loop() {
		command := exec.Command("reproduce", "-config", "c.yaml", "-cache", "cache", "-force")
		command.Dir = dir
		if said, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, said)
		}
		b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), "cpu-s")
		b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
	}
}

func embeddings(people, each, width int, config string) map[string][]byte {
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d)}\n", people*each, width)
	x := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	var y []byte
	noise := rand.New(rand.NewPCG(0, 0))
	for i := range people * each {
		person := rand.New(rand.NewPCG(uint64(i/each), 1))
		for range width {
			x = binary.LittleEndian.AppendUint32(x, math.Float32bits(float32(person.NormFloat64()+1.5*noise.NormFloat64())))
		}
		y = fmt.Appendf(y, "%d\n", i/each)
	}
	return map[string][]byte{"x.npy": x, "y.txt": y, "c.yaml": []byte(config)}
}

func segmented(images int, keys string) map[string][]byte {
	const side = 256
	config := "task: segmentation\nruns: 1\nmethods: {ipw-rbm: {}}\ndatasets: {d: {format: masks, images: a, masks: b, " + keys + "}}"
	files, rng := map[string][]byte{"c.yaml": []byte(config)}, rand.New(rand.NewPCG(1, 2))
	for i := range images {
		object := image.Rect(rng.IntN(100), rng.IntN(100), side-rng.IntN(100), side-rng.IntN(100))
		for folder, noise := range map[string]int{"a": 200, "b": 1, "c": 150} {
			picture := image.NewGray(image.Rect(0, 0, side, side))
			for k := range picture.Pix {
				if picture.Pix[k] = uint8((k*k + i) % noise); image.Pt(k%side, k/side).In(object) {
					picture.Pix[k] += uint8(256 - noise)
				}
			}
			var file bytes.Buffer
			_ = png.Encode(&file, picture) // It has pixels, and goes to memory.
			files[fmt.Sprintf("%s/%d.png", folder, i)] = file.Bytes()
		}
	}
	return files
}
