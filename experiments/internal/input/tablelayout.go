package input

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// sampleRecords is how many at the top of a file show its layout.
const sampleRecords = 100

// findSeparator takes it from Excel's sep= line, or else finds the one that
// splits most rows alike. The comma comes late, as it may be a decimal mark.
func findSeparator(text string) (body string, best rune) {
	line, _, _ := strings.Cut(text, "\n")
	if hint := strings.TrimLeft(line, `" `); len(hint) > 4 && strings.EqualFold(hint[:4], "sep=") && strings.ContainsAny(hint[4:5], "\t;,|") {
		return text[len(line):], rune(hint[4])
	}
	text = strings.TrimPrefix(text, "# ") // as NumPy writes a header
	best, most := ',', 0
	for _, separator := range "\t;,| " {
		records, _ := split(text, separator, sampleRecords)
		_, votes := commonest(records, func(r record) int { return len(r.fields) })
		// Spaces also pad cells and part words, so they must be all that there is.
		if separator == ' ' && (most*2 > len(records) || !slices.ContainsFunc(records, allNumbers)) {
			continue
		}
		if votes > most {
			best, most = separator, votes
		}
	}
	return text, best
}

// commonest returns the commonest size above 1, the first seen of equals.
func commonest(records []record, size func(record) int) (common, votes int) {
	counts := map[int]int{}
	for _, r := range records {
		counts[size(r)]++
	}
	common = 1
	for _, r := range records {
		if n := size(r); n > 1 && counts[n] > votes {
			common, votes = n, counts[n]
		}
	}
	return common, votes
}

// findLayout finds the header, the columns and the first record of the body.
func (t *Table) findLayout(records []record, headings []string) (body int, indexed bool) {
	top := countTitles(records)
	head, below := records[top], records[top+1:]
	t.first = head.start()
	for _, r := range below {
		t.first = min(t.first, r.start())
	}
	lacks := func(name string) bool {
		return head.count(func(f string) bool { return strings.EqualFold(f, name) }) == 0
	}
	if (len(headings) == 0 || slices.ContainsFunc(headings, lacks)) && !isHeader(head, below) {
		end, _ := commonest(records[top:], record.end)
		t.Width = max(end, t.first+1) - t.first
		return top, false
	}
	for t.first < head.end()-1 && isIndexName(head.fields[t.first]) {
		t.first, indexed = t.first+1, true
	}
	t.Header, t.HeaderLine = head.fields[t.first:head.end()], head.line
	t.Width = len(t.Header)
	return top + 1, indexed
}

// isIndexName knows pandas' index column, also once read and written again.
func isIndexName(name string) bool {
	return name == "" || strings.HasPrefix(strings.ToLower(name), "unnamed: 0")
}

func (r record) count(match func(string) bool) (n int) {
	for _, f := range r.fields {
		if match(f) {
			n++
		}
	}
	return n
}

func (r record) filled() int { return r.count(func(f string) bool { return f != "" }) }

func allNumbers(r record) bool { return r.filled() > 1 && r.count(isNumber) == r.filled() }

// countTitles counts the rows above the table: those at most half as full as
// the rest. One that holds a number may be a damaged row of data, so it is a
// title only if a header follows.
func countTitles(records []record) int {
	full, _ := commonest(records, record.filled)
	n := slices.IndexFunc(records, func(r record) bool {
		pandas := r.fields[0] == "" && r.end() == full && r.filled() == full-1
		return r.filled()*2 > full || pandas
	})
	if isHeader(records[n], records[n+1:]) {
		return n
	}
	if i := slices.IndexFunc(records[:n], func(r record) bool { return r.count(isNumber) > 0 }); i >= 0 {
		return i
	}
	return n
}

// isHeader tells names from data. Names may be numbers, such as pandas' 0, 1,
// 2 or wavelengths, but then they rise, and something else gives them away.
func isHeader(head record, below []record) bool {
	var names []float64
	counting, named, unlike := true, false, false
	for i, f := range head.fields[:head.end()] {
		n, ok := readNumeral(f)
		if !ok {
			named = named || namesColumn(f, i, below)
			continue
		}
		if len(names) > 0 && n.value <= names[len(names)-1] {
			return false
		}
		counting = counting && f == strconv.Itoa(len(names))
		unlike = unlike || every(below, i, func(f string) bool { return strings.ContainsAny(f, ".,") || !isNumber(f) })
		names = append(names, n.value)
	}
	return len(names) == 0 || named || head.filled() > len(names) && isScale(names) || counting && (len(names) >= 5 || len(names) >= 2 && unlike)
}

// isScale knows evenly spaced headings, such as wavelengths.
func isScale(names []float64) bool {
	for i := 2; i < len(names); i++ {
		if math.Abs((names[i]-names[i-1])/(names[1]-names[0])-1) > 0.05 {
			return false
		}
	}
	return len(names) >= 6
}

// namesColumn reports whether text in a row of numbers shows the row to be a header.
func namesColumn(text string, column int, below []record) bool {
	switch strings.ToLower(text) {
	case "label", "class", "target", "identity", "id", "name", "y":
		return !slices.ContainsFunc(below, func(r record) bool { return column < len(r.fields) && r.fields[column] == text })
	}
	return column == 0 && isIndexName(text) && every(below, 0, func(f string) bool {
		_, err := strconv.Atoi(f)
		return err == nil
	}) && below[0].fields[0] == "0"
}

// every reports whether there are records, and all match in that column.
func every(records []record, column int, match func(string) bool) bool {
	return len(records) > 0 && !slices.ContainsFunc(records, func(r record) bool { return column >= len(r.fields) || !match(r.fields[column]) })
}
