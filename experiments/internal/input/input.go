// Package input turns the bytes of users' files into values: text, tables, arrays,
// images and masks. Each fault is an *Error, with the place, the cause and a remedy.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Error reports a bad file, or settings that the data cannot meet.
type Error struct {
	File   string // empty if no one file is at fault
	Line   int    // from 1; 0 if the fault has no line
	Cause  string
	Remedy string
}

func (e *Error) Error() string {
	text := e.Cause + "; " + e.Remedy
	switch {
	case e.File == "":
		return text
	case e.Line == 0:
		return e.File + ": " + text
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, text)
}

// Damaged reports a published file that is not as its makers wrote it.
func Damaged(file, format string, args ...any) *Error {
	return &Error{File: file, Cause: fmt.Sprintf(format, args...), Remedy: "download the file again"}
}

// DamagedAt is Damaged for one line.
func DamagedAt(file string, line int, format string, args ...any) *Error {
	e := Damaged(file, format, args...)
	e.Line = line
	return e
}

// Unreadable reports a failure to open, read or decompress a file.
func Unreadable(file string, err error) *Error {
	if refused, ok := errors.AsType[*fs.PathError](err); ok {
		return &Error{File: file, Cause: refused.Err.Error(), Remedy: "check that the file can be read"}
	}
	return Damaged(file, "the file is truncated or damaged (%v)", err)
}

// ByteOrderMark is what some editors put at the start of a text file.
const ByteOrderMark = "\uFEFF"

// WebPageCause is the cause for a data file of which IsWebPage holds.
const WebPageCause = "this is a web page saved under a data file's name"

// IsWebPage recognises what a failed download leaves, from its first bytes.
func IsWebPage(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(head, ByteOrderMark+" \t\r\n"), []byte("<"))
}

// IsFolder follows links.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
