package input

import (
	"bytes"
	"runtime"
	"slices"
	"testing"
)

func TestIDX(t *testing.T) {
	plain := []byte{0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255}
	for name, content := range map[string][]byte{"plain": plain, "gzipped": gzipped(t, plain)} {
		a, err := parseIDX(name, content)
		must(t, err)
		if !slices.Equal(a.Shape, []int{2, 3}) || !bytes.Equal(a.Data, plain[12:]) {
			t.Errorf("%s: got %v", name, a)
		}
	}
}

func TestIDXThatInflatesFar(t *testing.T) {
	data := bytes.Repeat([]byte{7}, 1<<20)
	a, err := parseIDX("f", gzipped(t, idxFile(data, len(data))))
	must(t, err)
	if !bytes.Equal(a.Data, data) {
		t.Error("the values differ")
	}
}

func TestIDXErrors(t *testing.T) {
	good := idxFile([]byte{1, 2, 3, 4}, 2, 2)
	damaged := gzipped(t, good)
	damaged[len(damaged)-8] ^= 1
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"empty":      {nil, "empty"},
		"web page":   {[]byte(webPage), "web page"},
		"other text": {[]byte("version https"), "no idx file"},
		"no shape":   {idxFile(nil), "no idx file"},
		"floats":     {[]byte{0, 0, 0x0d, 1, 0, 0, 0, 1, 0, 0, 0, 0}, "type 0x0d"},
		"short":      {good[:len(good)-1], "promises 4 values, and it holds 3"},
		"long":       {append(slices.Clone(good), 0), "more than the 4 values"},
		"no values":  {idxFile(nil, 0, 28, 28), "no values"},
		"overflow":   {idxFile(nil, 1<<30, 1<<30, 16), "limit of 2 GiB"},
		"wrong sum":  {damaged, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := parseIDX("some.idx", c.content)
			wantError[*Error](t, err, "some.idx: ", c.want)
		})
	}
}

func TestIDXCutAnywhere(t *testing.T) {
	plain := idxFile([]byte("twelve bytes"), 3, 4)
	for _, whole := range [][]byte{plain, gzipped(t, plain)} {
		for n := range whole {
			_, err := parseIDX("f", whole[:n])
			wantError[*Error](t, err, "truncated")
		}
	}
}

func TestIDXDoesNotAllocateWhatTheHeaderPromises(t *testing.T) {
	plain := idxFile([]byte{1}, 2_000_000, 28, 28)
	for _, content := range [][]byte{plain, gzipped(t, plain)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parseIDX("f", content)
		runtime.ReadMemStats(&after)
		wantError[*Error](t, err, "promises 1568000000 values")
		if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20 {
			t.Errorf("allocated %d bytes", n)
		}
	}
}

func FuzzIDX(f *testing.F) {
	plain := idxFile([]byte{1, 2, 3, 4, 5, 6}, 1, 2, 3)
	f.Add(plain)
	f.Add(gzipped(f, plain))
	f.Add([]byte(webPage))
	f.Fuzz(func(t *testing.T, content []byte) {
		a, err := parseIDX("f", content)
		if err != nil {
			wantError[*Error](t, err, "f: ")
			return
		}
		size := 1
		for _, d := range a.Shape {
			size *= d
		}
		if size != len(a.Data) {
			t.Errorf("shape %v with %d values", a.Shape, len(a.Data))
		}
		if content[0] == 0 && !bytes.Equal(idxFile(a.Data, a.Shape...), content) {
			t.Error("writing the array gives another file")
		}
	})
}
