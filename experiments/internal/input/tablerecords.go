package input

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

type record struct {
	line   int
	fields []string
}

// start is the first field that is not empty, and end is one past the last.
func (r record) start() int {
	return slices.IndexFunc(r.fields, func(f string) bool { return f != "" })
}

func (r record) end() int {
	n := len(r.fields)
	for n > 0 && r.fields[n-1] == "" {
		n--
	}
	return n
}

// isFence knows the lines that come along when a table is copied from Markdown.
func (r record) isFence() bool { return len(r.fields) == 1 && strings.HasPrefix(r.fields[0], "```") }

// split returns the records that are not blank, up to a limit unless that is 0.
// It stops at a quote that does not close, and gives its line. A space as the
// separator stands for any run of spaces.
func split(text string, separator rune, limit int) (records []record, openQuote int) {
	if separator != ' ' && strings.Contains(text, `" `) {
		text = regexp.MustCompile(`" +(\n|$|`+regexp.QuoteMeta(string(separator))+`)`).ReplaceAllString(text, `"$1`)
	}
	reader := func(text string, lazy bool) *csv.Reader {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, lazy, separator != '\t'
		return r
	}
	for r := reader(text, true); limit == 0 || len(records) < limit; {
		from := r.InputOffset()
		fields, err := r.Read()
		if err != nil { // With lazy quotes, only the end of the text.
			break
		}
		line, _ := r.FieldPos(0)
		// A quote may stand for inches, but only a proper one may take in a line end.
		if slices.ContainsFunc(fields, func(f string) bool { return strings.Contains(f, "\n") }) {
			if _, err := reader(text[from:r.InputOffset()], false).Read(); errors.Is(err, csv.ErrQuote) {
				return records, line
			}
		}
		for i, field := range fields {
			fields[i] = clean(field)
		}
		if next := (record{line, fields}); next.end() > 0 && !next.isFence() {
			records = append(records, next)
		}
	}
	return records, 0
}

// clean removes padding, and the two ways of marking a cell as text.
func clean(s string) string {
	if s == "" || s[0] > '\'' && s[0] != '=' && s[0] < utf8.RuneSelf && s[len(s)-1] > ' ' && s[len(s)-1] < utf8.RuneSelf {
		return s
	}
	s = strings.TrimSpace(strings.Trim(strings.TrimSpace(s), ByteOrderMark+"\u200b"))
	switch {
	case len(s) > 1 && s[0] == '\'' && strings.IndexByte(formulaStarts, s[1]) >= 0:
		return s[1:]
	case len(s) > 2 && strings.HasPrefix(s, `="`) && strings.IndexByte(s[2:], '"') == len(s)-3:
		return s[2 : len(s)-1]
	}
	return s
}
