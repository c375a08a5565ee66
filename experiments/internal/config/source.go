package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/highorder/highorder/experiments/internal/input"
)

// The limits that docs/configs.md states.
const (
	maxBytes    = 1 << 20
	maxDepth    = 64
	maxDatasets = 100
	maxMethods  = 1000
	maxIDBytes  = 100
)

// Source is the text of a config and where it came from.
type Source struct {
	Name string // for messages; its stem is the experiment's default name
	Dir  string // base of relative paths; empty for the working folder
	Text []byte
}

// ReadFile reads the config at path.
func ReadFile(path string) (Source, error) {
	src := Source{Name: path, Dir: filepath.Dir(path)}
	f, err := os.Open(path)
	if err != nil {
		return Source{}, src.unreadable(err)
	}
	defer f.Close() //nolint:errcheck // only read
	if src.Text, err = io.ReadAll(io.LimitReader(f, maxBytes+1)); err != nil {
		return Source{}, src.unreadable(err)
	}
	if len(src.Text) > maxBytes {
		return Source{}, src.tooLarge()
	}
	return src, nil
}

func (s *Source) unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{File: s.Name, Cause: "cannot read the config: " + err.Error(), Remedy: "give the path of a YAML file"}
}

func (s *Source) tooLarge() error {
	return &Error{File: s.Name, Cause: "the config is larger than the limit of 1 MiB", Remedy: "split it into several experiments"}
}

// plainText returns the text as UTF-8 with no byte order mark and LF line ends.
func (s *Source) plainText() ([]byte, error) {
	if len(s.Text) > maxBytes {
		return nil, s.tooLarge()
	}
	text, badLine := input.Text(s.Text, "")
	if badLine > 0 {
		return nil, &Error{File: s.Name, Line: badLine, Cause: "this line is not UTF-8 text", Remedy: "save the file as UTF-8"}
	}
	return []byte(text), nil
}

// firstLine returns the number of the first line that matches, or 0.
func firstLine(text []byte, matches func(line []byte) bool) int {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; matches(line) {
			return number
		}
	}
	return 0
}
