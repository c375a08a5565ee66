package input

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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
