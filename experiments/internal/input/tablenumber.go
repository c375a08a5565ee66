package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Number reads a cell as a finite number. A cell such as 95.01% gives 0.9501.
func (t *Table) Number(row Row, column int) (float64, error) {
	cell := row.Cells[column]
	n, ok := readNumeral(cell)
	switch {
	case cell == "":
		return 0, t.Fault(row.Line, "fill it in, or delete the row", "%s is empty", t.columnName(column))
	case !ok:
		return 0, t.Fault(row.Line, "mend it, or delete the row", "%s holds %.40q, which is not a finite number", t.columnName(column), cell)
	case n.doubtful && !t.marks.isDecimal(n.mark, t.separator):
		return 0, t.Fault(row.Line, "save the table with one decimal mark, and no thousands separators", "%s holds %q, where %q may mark decimals or thousands",
			t.columnName(column), cell, n.mark)
	}
	return n.value, nil
}

// Step is the place value of the last digit of a number as Number reads it:
// 0.01 for 0.95, and 0.0001 for 95.01%. It is 0 for other text.
func Step(cell string) float64 {
	n, ok := readNumeral(cell)
	if !ok {
		return 0
	}
	return math.Pow10(n.last)
}

// numeral is a number as written.
type numeral struct {
	value    float64
	last     int  // the power of ten of the last digit
	mark     byte // the decimal mark, or 0
	doubtful bool // the mark could as well part thousands, as in 1,234
}

func isNumber(s string) bool {
	_, ok := readNumeral(s)
	return ok
}

func readNumeral(s string) (numeral, bool) {
	if n, ok := readPlain(s); ok || !strings.ContainsFunc(s, unicode.IsDigit) {
		return n, ok
	}
	s, percent := strings.CutSuffix(strings.ReplaceAll(strings.TrimPrefix(width.Fold.String(s), "'"), "\u2212", "-"), "%")
	s, grouped := ungroup(strings.TrimSpace(s))
	n, ok := readPlain(s)
	n.doubtful = n.doubtful && !grouped && !percent
	if ok && percent {
		// Dividing by 100 would round twice.
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(n.value, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		n.value, _ = strconv.ParseFloat(digits+"e"+strconv.Itoa(power-2), 64)
		n.last -= 2
	}
	return n, ok
}

// readPlain reads a sign, digits with at most one mark, and an exponent.
func readPlain(s string) (n numeral, ok bool) {
	start := 0
	if s != "" && (s[0] == '-' || s[0] == '+') {
		start = 1
	}
	end := skipDigits(s, start)
	whole := end - start
	if end == len(s) && start == 0 && whole > 0 && whole < 16 {
		for i := range len(s) {
			n.value = float64(10*n.value) + float64(s[i]-'0')
		}
		return n, true
	}
	if point := end; point < len(s) && (s[point] == '.' || s[point] == ',') {
		end = skipDigits(s, point+1)
		n.mark, n.last = s[point], point+1-end
		n.doubtful = end == len(s) && n.last == -3 && whole >= 1 && whole <= 3 && s[start] != '0'
	}
	if whole-n.last == 0 {
		return numeral{}, false
	}
	if end < len(s) {
		if s[end] != 'e' && s[end] != 'E' {
			return numeral{}, false
		}
		power, err := strconv.ParseInt(s[end+1:], 10, 16)
		if err != nil {
			return numeral{}, false
		}
		n.last += int(power)
	}
	if n.mark == ',' {
		s = strings.Replace(s, ",", ".", 1)
	}
	var err error
	n.value, err = strconv.ParseFloat(s, 64)
	return n, err == nil
}

func skipDigits(s string, i int) int {
	for i < len(s) && s[i]-'0' <= 9 {
		i++
	}
	return i
}

var thousands = regexp.MustCompile(`^([-+]?[1-9]\d{0,2})(?:((?:,\d{3})+)(\.\d+)|((?:\.\d{3})+)(,\d+)|((?:[ '’\x{a0}\x{202f}]\d{3})+)([.,]\d+)?)$`)

// ungroup removes the separators of thousands where they can be nothing else,
// as in 1,234.5, 1.234,5 and 1 234.
func ungroup(s string) (string, bool) {
	m := thousands.FindStringSubmatch(s)
	if m == nil {
		return s, false
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, m[2]+m[4]+m[6])
	return m[1] + digits + m[3] + m[5] + m[7], true
}

// marks records which decimal marks a file uses beyond doubt.
type marks struct{ point, comma bool }

func (m *marks) note(cells []string) {
	for _, cell := range cells {
		if len(cell) < 2 || (m.point || strings.IndexByte(cell, '.') < 0) && (m.comma || strings.IndexByte(cell, ',') < 0) {
			continue
		}
		if n, ok := readNumeral(cell); ok && !n.doubtful {
			m.point, m.comma = m.point || n.mark == '.', m.comma || n.mark == ','
		}
	}
}

// isDecimal settles a doubtful mark by the file's other numbers. If they say
// nothing, a point is decimal unless semicolons suggest a decimal comma.
func (m marks) isDecimal(mark byte, separator rune) bool {
	if mark == ',' {
		return m.comma && !m.point
	}
	return !m.comma && (m.point || separator != ';')
}
