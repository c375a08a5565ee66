package input

import (
	"bytes"
	"encoding/csv"
	"strings"
)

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
