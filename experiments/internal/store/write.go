// Package store keeps files that must survive: whatever stops a process, a file
// or a folder has either all its old content or all the new.
package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/natefinch/atomic"
)

// Write replaces the file at path with data, and makes its parent folders. A
// kill may leave a file beside it, named by a dot, its name and a number.
func Write(path string, data []byte) error { return write(path, data, 0o666) }

// JSON is the indented text of a record that holds only text and finite numbers.
func JSON[Record any](r Record) []byte {
	var text bytes.Buffer
	enc := json.NewEncoder(&text)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(r); err != nil {
		panic(err)
	}
	return text.Bytes()
}

// WriteProgram is Write for a file that may be run.
func WriteProgram(path string, data []byte) error { return write(path, data, 0o777) }

func write(path string, data []byte, perm fs.FileMode) error {
	if err := replace(path, data, perm); err != nil {
		return Explain(path, err)
	}
	return nil
}

func replace(path string, data []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temp := filepath.Join(dir, "."+filepath.Base(path)+strconv.FormatInt(rand.Int64(), 10))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil && old.Mode().IsRegular() {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	}
	return Through(f, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Through replaces the file at path by way of temp, a new file beside it, which
// it fills and closes, and then renames or removes. atomic.WriteFile would
// do, but for making files that only their owner can read.
func Through(temp *os.File, path string, write func(io.Writer) error) error {
	err := write(temp)
	if err == nil {
		err = temp.Sync()
	}
	if err = cmp.Or(err, temp.Close()); err == nil {
		err = rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // The first error is the one to tell.
	}
	return err
}

// rename is patient on Windows, which refuses for as long as a virus scanner, an
// indexer or a reader has either file open.
func rename(from, to string) error {
	_, err := backoff.Retry(context.Background(), func() (struct{}, error) {
		err := atomic.ReplaceFile(from, to)
		if runtime.GOOS != "windows" || errors.Is(err, fs.ErrNotExist) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(pause)), backoff.WithMaxElapsedTime(5*time.Second))
	return err
}

// Explain words a failure to write path: with a remedy if one is known, and
// without the name of any temporary file.
func Explain(path string, err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	remedy := ""
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		remedy = "; free some space there"
	case errors.Is(err, syscall.EFBIG):
		remedy = "; raise the limit on file size (ulimit -f)"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		remedy = "; make its folder writable"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, err, remedy)
}
