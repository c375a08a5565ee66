package experiments

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// probeFile has one name, so that the next probe clears away a killed one's.
const probeFile = ".reproduce-probe"

// checkWritable finds out whether dir can be made and written to, and leaves
// nothing behind.
func checkWritable(dir, flag string) error {
	err := probe(dir)
	if errors.Is(err, fs.ErrNotExist) { // Another run may just have removed an empty folder.
		err = probe(dir)
	}
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // The probe's own name would only confuse.
	}
	return inputError{fmt.Errorf("cannot write to %s: %w; put that right, or choose another folder with %s", dir, err, flag)}
}

func probe(dir string) error {
	for {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	path := filepath.Join(dir, probeFile)
	_ = os.Remove(path)
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) { // Another process is probing, and can write.
		return nil
	}
	if err != nil {
		return err
	}
	defer os.Remove(path) //nolint:errcheck // Another probe may have taken it.
	_, err = f.WriteString("probe")
	return errors.Join(err, f.Close())
}
