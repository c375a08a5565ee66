package dataset

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// ReadPairs reads a pair list, which needs no labels. Its names resolve
// against ids, and it keeps its order. Bad input is an *input.Error.
func ReadPairs(path string, ids []string, o input.TableOptions) ([]models.Pair, error) {
	list, err := openPairTable(path, ids, o)
	if err != nil {
		return nil, err
	}
	pairs := make([]models.Pair, len(list.Rows))
	for i, row := range list.Rows {
		if pairs[i], err = list.pair(row); err != nil {
			return nil, err
		}
	}
	return pairs, nil
}

// pairTable is a pair list with its columns. One that has not been found is -1.
type pairTable struct {
	table
	names                     sampleNames
	left, right, label, split int
}

func openPairTable(path string, ids []string, o input.TableOptions) (pairTable, error) {
	t, err := openTable(path, o)
	if err != nil {
		return pairTable{}, err
	}
	p := pairTable{table: t, names: newSampleNames(ids), left: 0, right: 1, label: -1, split: -1}
	if p.headed() {
		err := p.findSides()
		return p, err
	}
	if t.Header != nil {
		p.Rows, p.Header = slices.Insert(t.Rows, 0, input.Row{Line: t.HeaderLine, Cells: t.Header}), nil
	}
	if t.Width < 2 {
		return p, p.Fault(p.Rows[0].Line, "put two names on each line, with a comma between", "there is only one column")
	}
	return p, nil
}

var sideHeadings = [][2]string{
	{"left", "right"}, {"a", "b"}, {"first", "second"}, {"id1", "id2"}, {"image1", "image2"}, {"img1", "img2"}, {"file1", "file2"},
}

// findSides finds the columns of the two samples by their headings.
func (p *pairTable) findSides() error {
	i := slices.IndexFunc(sideHeadings, func(s [2]string) bool { return p.hasColumn(s[0]) && p.hasColumn(s[1]) })
	if i < 0 {
		return p.Fault(0, "head the columns left, right, label and, if you wish, split",
			"the first row, %s, names neither two samples nor the columns `left` and `right`", strings.Join(atMost(6, p.Header), ", "))
	}
	if len(p.Rows) == 0 {
		return p.Fault(0, "add them below the header", "the list has no pairs")
	}
	p.left, _ = p.Column(sideHeadings[i][0])
	p.right, _ = p.Column(sideHeadings[i][1])
	return nil
}

// headed tells a header from a first pair, which is made of words too.
func (p pairTable) headed() bool {
	if len(p.Header) < 2 {
		return false
	}
	return p.hasColumn("left") || p.hasColumn("label") || p.names.find(p.Header[0]) == noSample && p.names.find(p.Header[1]) == noSample
}

func (t table) hasColumn(name string) bool {
	_, ok := t.Column(name)
	return ok
}

func (p pairTable) pair(row input.Row) (models.Pair, error) {
	var samples [2]int
	for i, name := range []string{row.Cells[p.left], row.Cells[p.right]} {
		switch samples[i] = p.names.find(name); samples[i] {
		case noSample:
			return models.Pair{}, p.Fault(row.Line, fmt.Sprintf("correct it, or remove the pair; the samples have names such as %q", p.names.example),
				"no sample is named %q", name)
		case severalSamples:
			return models.Pair{}, p.Fault(row.Line, "give the name with its folder and extension", "several samples are named %q", name)
		}
	}
	return models.Pair{Left: samples[0], Right: samples[1]}, nil
}

// The results of sampleNames.find that are no rows.
const (
	noSample       = -1
	severalSamples = -2
)

// sampleNames finds a sample by its id or, if that is a path, by a short form.
type sampleNames struct {
	exact, short map[string]int
	example      string
}

func newSampleNames(ids []string) sampleNames {
	n := sampleNames{exact: make(map[string]int, len(ids)), short: map[string]int{}}
	for row, id := range ids {
		id = norm.NFC.String(id)
		n.exact[id], n.example = row, id
		stem := id
		if strings.Trim(path.Ext(id), ".0123456789") != "" {
			stem = strings.TrimSuffix(id, path.Ext(id))
		}
		for _, form := range []string{stem, path.Base(id), path.Base(stem)} {
			if other, taken := n.short[form]; taken && other != row {
				n.short[form] = severalSamples
			} else {
				n.short[form] = row
			}
		}
	}
	return n
}

func (n sampleNames) find(name string) int {
	name = norm.NFC.String(name)
	plain := strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	number := plainNumber(norm.NFKC.String(name))
	if x, err := strconv.ParseFloat(number, 64); err == nil && x < 1e6 { // A spreadsheet keeps six digits in 1.2E+01.
		number = strconv.FormatFloat(x, 'f', -1, 64)
	}
	for _, form := range []string{name, plain, number} {
		if row, ok := n.exact[form]; ok {
			return row
		}
	}
	if row, ok := n.short[plain]; ok {
		return row
	}
	return noSample
}

// Part names a split.
type Part int

// The parts. A list without a split column leaves every pair Unassigned.
const (
	Unassigned Part = iota
	TrainPart
	ValidationPart
	TestPart
)

func (p Part) String() string { return [...]string{"no", "train", "validation", "test"}[p] }

// AssignedPair is a pair of the user's list, with the split that it names.
type AssignedPair struct {
	ListedPair
	Part Part
}

// pairOnLine remembers where a pair was read.
type pairOnLine struct {
	AssignedPair
	line int
}

// readPairList gives c the user's pairs, in an order that does not depend on the file's.
func (c *Collection) readPairList(s OwnSettings, warn func(string, ...any)) error {
	path := string(s.PairList)
	t, err := openPairTable(path, c.IDs, s.tables())
	if err != nil {
		return err
	}
	if err := t.findLabelAndSplit(s.PairListIgnore); err != nil {
		return err
	}
	if t.label < 0 {
		return fault(path, "add a column `label` that holds 1 for matched and 0 for mismatched", "the pairs have no labels")
	}
	all := make([]pairOnLine, len(t.Rows))
	for i, row := range t.Rows {
		if all[i], err = t.assigned(row); err != nil {
			return err
		}
	}
	if err := cmp.Or(t.checkSpellings(), c.checkApart(all)); err != nil {
		return err
	}
	if c.Division.Listed, err = distinctPairs(path, all); err != nil {
		return err
	}
	if err := c.checkSelfPairs(all); err != nil {
		return err
	}
	c.Note += fmt.Sprintf("; %d listed pairs", len(c.Division.Listed))
	if repeats := len(all) - len(c.Division.Listed); repeats > 0 {
		warn("repeats of a listed pair are counted once: %d", repeats)
	}
	if c.Division.Overlap {
		warn("with `allow_overlap` the splits may share samples, so the test is on new pairs and not on new samples")
	}
	return nil
}

func (r *SplitRule) names(part Part) bool {
	return slices.ContainsFunc(r.Listed, func(p AssignedPair) bool { return p.Part == part })
}

func pairLabel(cell string) string {
	return strings.TrimPrefix(plainNumber(strings.ToLower(cell)), "+")
}

func (p pairTable) assigned(row input.Row) (pairOnLine, error) {
	out := pairOnLine{line: row.Line}
	var err error
	if out.Pair, err = p.pair(row); err != nil {
		return out, err
	}
	switch pairLabel(row.Cells[p.label]) {
	case "1", "true", "same", "yes", "match", "matched":
		out.Class = models.Matched
	case "0", "-1", "false", "different", "diff", "no", "mismatch", "mismatched":
		out.Class = models.Mismatched
	default:
		return out, p.Fault(row.Line, "write 1/0, 1/-1, true/false or same/different", "%q is no label of a pair", row.Cells[p.label])
	}
	if p.split < 0 {
		return out, nil
	}
	if out.Part = partNamed(row.Cells[p.split]); out.Part == Unassigned {
		return out, p.Fault(row.Line, "write train, validation or test", "%q in column %q is no split", row.Cells[p.split], p.name(p.split))
	}
	return out, nil
}

func partNamed(cell string) Part {
	switch strings.ToLower(cell) {
	case "train", "training":
		return TrainPart
	case "validation", "valid", "val", "dev":
		return ValidationPart
	case "test", "testing":
		return TestPart
	}
	return Unassigned
}

var labelHeadings = []string{"label", "same", "match", "matched", "is_same", "issame", "target", "y"}

// findLabelAndSplit accounts for every column, since one that goes unread may
// be what keeps the test pairs apart. The split is known by its values.
func (p *pairTable) findLabelAndSplit(ignore []string) error {
	ignored, err := p.requireAll(ignore, "which `pair_list_ignore` names")
	if err != nil {
		return err
	}
	for column := range p.Width {
		name := strings.ToLower(p.name(column))
		switch {
		case column == p.left || column == p.right || slices.Contains(ignored, column) || p.isEmpty(column):
		case p.split < 0 && (name == "split" || partNamed(p.Rows[0].Cells[column]) != Unassigned):
			p.split = column
		case p.label < 0 && (p.Header == nil || slices.Contains(labelHeadings, name)):
			p.label = column
		default:
			return p.Fault(cmp.Or(p.HeaderLine, p.Rows[0].Line),
				"give the pairs one column `label` and at most one of train, validation and test; delete any other, or name it under `pair_list_ignore`",
				"the column %q, which starts with %q, would go unread", p.name(column), p.Rows[0].Cells[column])
		}
	}
	for i, cell := range p.Index {
		if strings.Trim(cell, "0123456789") != "" {
			return p.Fault(p.Rows[i].Line, "give it a heading, or delete it",
				"the first column has no heading, and holds %q, which is no row number", cell)
		}
	}
	return nil
}

// checkSpellings refuses 0 beside -1, where one of them may mean "unknown".
func (p pairTable) checkSpellings() error {
	first := func(label string) int {
		return slices.IndexFunc(p.Rows, func(row input.Row) bool { return pairLabel(row.Cells[p.label]) == label })
	}
	if zero, minus := first("0"), first("-1"); zero >= 0 && minus >= 0 {
		return p.Fault(p.Rows[max(zero, minus)].Line, "write 1/0 or 1/-1", "the labels include both 0 and -1")
	}
	return nil
}

// checkApart refuses a list whose splits share a sample or a copy of one, by
// identity a class, and even with Overlap the values of a whole pair.
func (c *Collection) checkApart(all []pairOnLine) error {
	type use struct {
		pairOnLine
		sample int
	}
	r, first := c.Division, make(map[models.Pair]use)
	for _, p := range all {
		for _, sample := range []int{p.Left, p.Right} {
			key := models.Pair{Left: r.Group[sample]}
			if r.Overlap {
				key = r.originals(p.Pair)
			}
			earlier, seen := first[key]
			if !seen {
				first[key] = use{p, sample}
			}
			if !seen || earlier.Part == p.Part {
				continue
			}
			what := fmt.Sprintf("the sample %q", c.IDs[sample])
			remedy := "keep each sample in one split; only a published list that shares them by design needs `allow_overlap: true`"
			switch {
			case r.Overlap:
				what, remedy = "a pair with these values", "keep one of them"
			case r.ByIdentity:
				what = fmt.Sprintf("the class of %q, or one that has a sample in common with it,", c.IDs[sample])
				remedy = "keep each class in one split, or use `split: sample`"
			case earlier.sample != sample:
				what = fmt.Sprintf("the sample %q, a copy of %q,", c.IDs[sample], c.IDs[earlier.sample])
				remedy = "put the pairs of both in one split, or remove those of one"
			}
			return faultAt(r.ListPath, p.line, remedy,
				"%s is in the %s split here, and in the %s split on line %d", what, p.Part, earlier.Part, earlier.line)
		}
	}
	return nil
}

// checkSelfPairs refuses to score a sample as its own match, which any method gets right.
func (c *Collection) checkSelfPairs(all []pairOnLine) error {
	r := c.Division
	allNamed := r.names(ValidationPart) && r.names(TestPart)
	for _, p := range all {
		if p.Class == models.Matched && r.Original[p.Left] == r.Original[p.Right] && (p.Part != TrainPart || !allNamed) {
			return faultAt(r.ListPath, p.line, "remove the pairs of a sample with itself or its copy",
				"%q and %q have the same values, so as a held-out pair they would test nothing", c.IDs[p.Left], c.IDs[p.Right])
		}
	}
	return nil
}

// distinctPairs keeps each pair once, with its samples in the collection's
// order: in a list, which one comes first may tell of the label.
func distinctPairs(path string, all []pairOnLine) ([]AssignedPair, error) {
	seen := make(map[models.Pair]pairOnLine, len(all))
	for _, p := range all {
		p.Left, p.Right = min(p.Left, p.Right), max(p.Left, p.Right)
		if earlier, taken := seen[p.Pair]; taken && earlier.AssignedPair != p.AssignedPair {
			return nil, faultAt(path, p.line, "keep one of them", "line %d has the same pair with another label or split", earlier.line)
		}
		seen[p.Pair] = p
	}
	var pairs []AssignedPair
	for _, p := range seen {
		pairs = append(pairs, p.AssignedPair)
	}
	slices.SortFunc(pairs, func(a, b AssignedPair) int { return cmp.Or(a.Left-b.Left, a.Right-b.Right) })
	return pairs, nil
}
