// Package input turns the bytes of users' files into values: text, tables, arrays,
// images and masks. Each fault is an *Error, with the place, the cause and a remedy.
package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

// CheckEncoding refuses a name that Text does not know. The empty one is UTF-8.
func CheckEncoding(name string) error {
	if _, err := htmlindex.Get(cmp.Or(name, "utf-8")); err != nil {
		return fmt.Errorf("the encoding %q is unknown; give one such as windows-1250, windows-1251, windows-1252, shift_jis or gbk", name)
	}
	return nil
}

// Text decodes a file by its byte order mark or else by the named encoding, and
// gives it LF line ends. If it is not such text, badLine is the first line that shows it.
func Text(raw []byte, encoding string) (text string, badLine int) {
	decoder, replaced := transform.Transformer(transform.Nop), false
	if e, err := htmlindex.Get(encoding); err == nil && e != unicode.UTF8 {
		decoder, replaced = e.NewDecoder(), true
	}
	raw, _, _ = transform.Bytes(unicode.BOMOverride(decoder), raw) // Decoders replace what they cannot read.
	raw = bytes.ReplaceAll(bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	text = string(raw)
	for line := range strings.Lines(text) {
		if badLine++; !utf8.ValidString(line) || strings.Contains(line, "\x00") || replaced && strings.ContainsRune(line, utf8.RuneError) {
			return "", badLine
		}
	}
	return text, 0
}
