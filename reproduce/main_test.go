package main

import (
	"encoding/binary"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/highorder/highorder/experiments"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reproduce": main})
}

// Each script starts with small.yaml, an empty cache and no data.
func TestScripts(t *testing.T) {
	small, err := os.ReadFile("testdata/small.yaml")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPRODUCE_DATA", filepath.Join(env.WorkDir, "data"))
			env.Setenv("REPRODUCE_CACHE", filepath.Join(env.WorkDir, "cache"))
			env.Setenv("REPRODUCE_OFFLINE", "1")
			env.Setenv("GOPROXY", "off") // for the scripts that go online
			return os.WriteFile(filepath.Join(env.WorkDir, "small.yaml"), small, 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"digits": digits, "exits": exits, "flip": flip, "await": await, "mirror": mirror, "release": release,
		},
	})
}

func TestUsageNamesEveryFlag(t *testing.T) {
	runFlags(new(choice), new(experiments.Options)).VisitAll(func(f *flag.Flag) {
		if !strings.Contains(usage, " -"+f.Name+" ") {
			t.Errorf("-h does not mention -%s", f.Name)
		}
	})
}

// exits STATUS PROGRAM ARGS... runs a program, which must exit with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// await GLOB waits until a file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if found, _ := filepath.Glob(ts.MkAbs(args[0])); found != nil {
			return
		}
	}
	ts.Fatalf("no file matches %s", args[0])
}

// flip GLOB OFFSET changes one bit of each file, and keeps its size and date.
func flip(ts *testscript.TestScript, _ bool, args []string) {
	offset, err := strconv.Atoi(args[1])
	ts.Check(err)
	paths, err := filepath.Glob(ts.MkAbs(args[0]))
	ts.Check(err)
	for _, path := range paths {
		info, err := os.Stat(path)
		ts.Check(err)
		content := []byte(ts.ReadFile(path))
		content[offset] ^= 1
		ts.Check(os.WriteFile(path, content, 0o644))
		ts.Check(os.Chtimes(path, info.ModTime(), info.ModTime()))
	}
}

// digits SEED TRAIN TEST fills the data root with idx files of that many images.
func digits(ts *testscript.TestScript, _ bool, args []string) {
	number := func(i int) int {
		n, err := strconv.Atoi(args[i])
		ts.Check(err)
		return n
	}
	ts.Check(writeFiles(ts.MkAbs("."), drawnDigits(uint64(number(0)), number(1), number(2))))
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// drawnDigits returns files laid out like MNIST. An image is a bar, placed by
// its class, under heavy noise.
func drawnDigits(seed uint64, train, test int) map[string][]byte {
	const side = 28
	files, rng := map[string][]byte{}, rand.New(rand.NewPCG(seed, 0))
	for i, half := range []string{"train", "t10k"} {
		n := []int{train, test}[i]
		images, labels := idxHeader(n, side, side), idxHeader(n)
		for range n {
			class := rng.IntN(10)
			labels = append(labels, byte(class))
			for pixel := range side * side {
				value := rng.IntN(160)
				if pixel/side/2 == class+2 {
					value += 60
				}
				images = append(images, byte(value))
			}
		}
		files["data/mnist/"+half+"-images-idx3-ubyte"], files["data/mnist/"+half+"-labels-idx1-ubyte"] = images, labels
	}
	return files
}

func idxHeader(shape ...int) []byte {
	header := []byte{0, 0, 8, byte(len(shape))}
	for _, n := range shape {
		header = binary.BigEndian.AppendUint32(header, uint32(n))
	}
	return header
}
