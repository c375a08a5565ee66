package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
)

// tableInflation is about how many bytes a table takes in memory for each on disk.
const tableInflation = 10

// table is a user's table.
type table struct {
	*input.Table
}

func openTable(path string, o input.TableOptions) (table, error) {
	if err := checkFile(path, tableInflation); err != nil {
		return table{}, err
	}
	t, err := input.ReadTable(path, o)
	if err != nil {
		return table{}, err
	}
	return table{t}, nil
}

// checkHeadings refuses a name that two columns share: one would go unread.
func (t table) checkHeadings() error {
	seen := make(map[string]bool, len(t.Header))
	for column, name := range t.Header {
		if name = strings.ToLower(name); seen[name] && name != "" || name == "" && !t.isBlank(column) {
			return t.Fault(t.HeaderLine, "give each column its own name", "column %d has the name %q, which is empty or taken", column+1, t.Header[column])
		}
		seen[name] = true
	}
	return nil
}

// isBlank tells a column that only spaces the others out.
func (t table) isBlank(column int) bool {
	return t.name(column) == "" && !slices.ContainsFunc(t.Rows, func(row input.Row) bool { return row.Cells[column] != "" })
}

// openSamples opens a table whose columns are found by name.
func openSamples(path string, o input.TableOptions) (table, error) {
	t, err := openTable(path, o)
	if err != nil {
		return t, err
	}
	if len(t.Rows) == 0 {
		return t, &input.Error{File: path, Cause: "the table has no rows", Remedy: "add them below the header"}
	}
	return t, t.checkHeadings()
}

// name is a column's heading or, without a header, its number from 1.
func (t table) name(column int) string {
	if t.Header == nil {
		return strconv.Itoa(column + 1)
	}
	return t.Header[column]
}

// lookUp is the inverse of name.
func (t table) lookUp(name string) (int, bool) {
	if t.Header != nil {
		column, ok := t.Column(name)
		return column, ok && name != ""
	}
	number, err := strconv.Atoi(name)
	return number - 1, err == nil && number >= 1 && number <= t.Width
}

// require finds the column that is wanted for some purpose.
func (t table) require(name, purpose string) (int, error) {
	if column, ok := t.lookUp(name); ok {
		return column, nil
	}
	const shown = 12
	remedy := "the columns are " + strings.Join(atMost(shown, t.Header), ", ")
	if near, ok := config.Nearest(name, t.Header); ok {
		remedy = fmt.Sprintf("did you mean %q?", near)
	} else if t.Header == nil {
		remedy = fmt.Sprintf("the table has no header, so give a column's number, from 1 to %d", t.Width)
	} else if len(t.Header) > shown {
		remedy += fmt.Sprintf(" and %d more", len(t.Header)-shown)
	}
	return 0, &input.Error{File: t.Path, Cause: fmt.Sprintf("there is no column %q, %s", name, purpose), Remedy: remedy}
}

func (t table) labels(column int) ([]string, error) {
	labels := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		var ok bool
		if labels[i], ok = className(row.Cells[column]); !ok {
			return nil, t.Fault(row.Line, "fill it in, or remove the row", "the label in column %q is missing", t.name(column))
		}
	}
	return labels, nil
}

// ids names the rows by a column or, if that is "", by the table's index or
// their numbers.
func (t table) ids(name string) ([]string, error) {
	if name == "" {
		if distinct := slices.Compact(slices.Sorted(slices.Values(t.Index))); len(distinct) == len(t.Rows) && distinct[0] != "" {
			return t.Index, nil
		}
		return rowNumbers(len(t.Rows)), nil
	}
	column, err := t.require(name, "which `id` names")
	if err != nil {
		return nil, err
	}
	ids, lines := make([]string, len(t.Rows)), make(map[string]int, len(t.Rows))
	for i, row := range t.Rows {
		id := norm.NFC.String(row.Cells[column])
		if id == "" {
			return nil, t.Fault(row.Line, "fill it in", "the id in column %q is missing", name)
		}
		if line, taken := lines[id]; taken {
			return nil, t.Fault(row.Line, "give each row its own id, or list the column under `ignore`", "the id %q in column %q is also on line %d", id, name, line)
		}
		ids[i], lines[id] = id, row.Line
	}
	return ids, nil
}

// grid reads the given columns as numbers.
func (t table) grid(columns []int) (grid, error) {
	values := make([]float64, 0, len(t.Rows)*len(columns))
	for _, row := range t.Rows {
		for _, column := range columns {
			v, err := t.feature(row, column)
			if err != nil {
				return grid{}, err
			}
			values = append(values, v)
		}
	}
	return grid{len(t.Rows), len(columns), func(i, j int) float64 { return values[i*len(columns)+j] }}, nil
}

func (t table) feature(row input.Row, column int) (float64, error) {
	v, err := t.Number(row, column)
	switch cell := row.Cells[column]; {
	case err == nil:
		return v, nil
	case strings.EqualFold(cell, "true"): // as pandas writes dummy variables
		return 1, nil
	case strings.EqualFold(cell, "false"):
		return 0, nil
	}
	if !slices.ContainsFunc(t.Rows, func(r input.Row) bool { return strings.IndexAny(r.Cells[column], "0123456789+-.,") == 0 }) {
		return 0, t.Fault(row.Line, "if it is no feature, name it under `label`, `id` or `ignore`", "column %q holds %q, and no numbers", t.name(column), row.Cells[column])
	}
	return 0, err
}

// readTable reads new samples, whose columns may stand in any order among others.
func (l Layout) readTable(path string, o input.TableOptions) (Samples, error) {
	if l.headerlessWidth() == 0 {
		o.Headings = l.Columns
	}
	t, err := openSamples(path, o)
	if err != nil {
		return Samples{}, err
	}
	columns, err := l.findColumns(t)
	if err != nil {
		return Samples{}, err
	}
	id := l.ID
	if column, ok := t.lookUp(id); !ok || slices.Contains(columns, column) {
		id = t.defaultID(columns)
	}
	ids, err := t.ids(id)
	if err != nil {
		return Samples{}, err
	}
	g, err := t.grid(columns)
	if err != nil {
		return Samples{}, err
	}
	matrix, err := g.narrow(path, l.Rebased)
	return Samples{matrix, ids}, err
}

// defaultID returns "id" if a column that is not taken has that name, else "".
func (t table) defaultID(taken []int) string {
	if column, ok := t.lookUp("id"); ok && !slices.Contains(taken, column) {
		return "id"
	}
	return ""
}

// findColumns goes by place only where a table without a header can mean nothing else.
func (l Layout) findColumns(t table) (columns []int, err error) {
	width := l.headerlessWidth()
	switch byPlace := width > 0 || slices.Equal(l.Columns, rowNumbers(l.Inputs)); {
	case t.Header == nil && byPlace && t.Width == l.Inputs:
		return sequence(0, l.Inputs), nil
	case t.Header == nil && !byPlace:
		return nil, t.Fault(0, "add one, with the names of the training table", "the table has no header with the model's columns, such as %q", l.Columns[0])
	case t.Header == nil && t.Width != width:
		return nil, t.Fault(0, "give the features alone, or the columns of the training table", "the table has %d columns and no header, so the model's %d features cannot be told", t.Width, l.Inputs)
	case t.Header != nil && l.Width > 0:
		return nil, t.Fault(t.HeaderLine, "remove it", "the table has a header, and the training table had none")
	}
	columns = make([]int, len(l.Columns))
	for i, name := range l.Columns {
		if columns[i], err = t.require(name, "which the model was trained on"); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// headerlessWidth is Width or, for a model that does not give it, what its
// columns suggest: numbers from 1 that leave room for a label and an id at most.
func (l Layout) headerlessWidth() int {
	if l.Width > 0 || l.Largest > 0 {
		return l.Width
	}
	width := l.Inputs + 1 + min(len(l.ID), 1)
	if slices.ContainsFunc(l.Columns, func(name string) bool { n, _ := strconv.Atoi(name); return n < 1 || n > width }) {
		return 0
	}
	return width
}
