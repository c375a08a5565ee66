package input

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Table is a rectangle of text, without title rows, blank rows, empty columns
// at its edges or the padding of its cells.
type Table struct {
	Path string
	// Header is nil if the file has none. A first row without numbers is taken
	// for one, so the caller must check the names of a table that is all text.
	Header     []string
	HeaderLine int
	// Width is the number of cells in every row.
	Width int
	Rows  []Row
	// Index holds pandas' unnamed first column, one cell a row, or is nil.
	Index []string

	separator rune
	first     int // the field that is column 0
	marks     marks
}

// Row is one row of a table, and the line of the file on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// TableOptions say what is known of a table before it is read.
type TableOptions struct {
	// Encoding is that of a file without a byte order mark; by default UTF-8.
	Encoding string
	// EncodingKey is how a user sets Encoding, if there is a way.
	EncodingKey string
	// Headings, if a first row has them all, show it to be the header.
	Headings []string
}

// ReadTable loads a table, however an editor, a spreadsheet or pandas saved it.
// It finds the separator, the header and the decimal mark.
func ReadTable(path string, o TableOptions) (*Table, error) {
	raw, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, &Error{File: path, Cause: err.Error(), Remedy: "give the path of a CSV file"}
	}
	return parseTable(path, raw, o)
}

func parseTable(path string, raw []byte, o TableOptions) (*Table, error) {
	t := &Table{Path: path}
	if err := t.refuseOtherFormats(raw); err != nil {
		return nil, err
	}
	text, badLine := Text(raw, o.Encoding)
	if remedy := "save the file as CSV UTF-8"; badLine > 0 {
		if o.EncodingKey != "" {
			remedy += ", or name its encoding, as in " + o.EncodingKey
		}
		return nil, t.Fault(badLine, remedy, "this line is not %s text", cmp.Or(o.Encoding, "UTF-8"))
	}
	// DOS programs end a file with Ctrl-Z.
	text, t.separator = findSeparator(strings.TrimRight(strings.TrimLeft(text, ByteOrderMark), "\x1a"))
	records, openQuote := split(text, t.separator, 0)
	if openQuote > 0 {
		return nil, t.Fault(openQuote, `close it, and write a quote within text as ""`, "a quote opens here and does not close at the end of a cell")
	}
	if len(records) == 0 {
		return nil, t.Fault(0, "give a table with one row a line", "the file is empty")
	}
	body, indexed := t.findLayout(records[:min(len(records), sampleRecords)], o.Headings)
	if err := t.readRows(records[body:], indexed); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Table) refuseOtherFormats(raw []byte) error {
	head := string(raw[:min(len(raw), 64)])
	page := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(head, ByteOrderMark)))
	switch {
	case strings.HasPrefix(head, zipMagic), strings.HasPrefix(head, "\xd0\xcf\x11\xe0"):
		return t.Fault(0, "save the table as CSV", "this is a workbook or a zip archive")
	case strings.HasPrefix(head, "\x1f\x8b"):
		return t.Fault(0, "unpack it with gunzip", "this file is compressed")
	case strings.HasPrefix(head, npyMagic):
		return t.Fault(0, "give a table; an array takes `format: npy`", "this is an array, not a text file")
	case strings.HasPrefix(page, "<!doctype html"), strings.HasPrefix(page, "<html"):
		return t.Fault(0, "download the raw file", "this is a web page, not a table")
	}
	return nil
}

func (t *Table) readRows(records []record, indexed bool) error {
	end := t.first + t.Width
	for _, r := range records {
		if have := max(min(len(r.fields), end), r.end()); have != end {
			return t.Fault(r.line, fmt.Sprintf("mend the row, and put quotes round text that holds %q", t.separator),
				"this row has %d cells, where the table has %d", have, end)
		}
		if indexed {
			t.Index = append(t.Index, r.fields[t.first-1])
		} else if r.start() < t.first {
			return t.Fault(r.line, "delete the cell", "this row has a cell to the left of the table")
		}
		t.marks.note(r.fields[t.first:end])
		t.Rows = append(t.Rows, Row{r.line, r.fields[t.first:end]})
	}
	return nil
}

// Column finds the first column of that name, in any letter case.
func (t *Table) Column(name string) (int, bool) {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(t.Header, func(h string) bool { return strings.EqualFold(h, name) })
	return i, i >= 0
}

// Fault reports what is wrong with a line of the table, or with all of it if line is 0.
func (t *Table) Fault(line int, remedy, format string, args ...any) error {
	return &Error{File: t.Path, Line: line, Cause: fmt.Sprintf(format, args...), Remedy: remedy}
}

func (t *Table) columnName(column int) string {
	if t.Header != nil && t.Header[column] != "" {
		return fmt.Sprintf("column %d (%s)", t.first+column+1, t.Header[column])
	}
	return fmt.Sprintf("column %d", t.first+column+1)
}

// A spreadsheet takes text that starts with one of these for a formula. The
// apostrophe is among them so that AsText can be undone.
const formulaStarts = "=+-@\t\r'"

// AsText keeps a cell from being run as a formula in a spreadsheet. Reading
// the table undoes it.
func AsText(s string) string {
	if s != "" && strings.IndexByte(formulaStarts, s[0]) >= 0 {
		return "'" + s
	}
	return s
}

// CSV returns the text of a file with these rows.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // writing to memory cannot fail
	return out.Bytes()
}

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
