package method

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestArrays(t *testing.T) {
	rows := [][]float32{{1, 0.1}, {-2, 1e-8}}
	const head = "\x93NUMPY\x01\x00\x76\x00{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }"
	for arrays, want := range map[string]string{
		"csv": "1,0.1\n-2,1e-08\n",
		"npy": head + strings.Repeat(" ", 127-len(head)) + "\n\x00\x00\x80\x3f\xcd\xcc\xcc\x3d\x00\x00\x00\xc0\x77\xcc\x2b\x32",
	} {
		f := folder{t.TempDir(), arrays}
		if err := f.writeArray(t.Context(), "x", []int{2, 2}, func(i int) []float32 { return rows[i] }); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(f.dir, "x."+arrays)); err != nil || string(got) != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}
