package config

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

const defaultTolerance = 0.01

// publishedHeader holds the plain keys under `published`.
type publishedHeader struct {
	Source   string `yaml:"source"`
	Paper    string `yaml:"paper"`
	Unit     Unit   `yaml:"unit" check:"oneof=fraction percent"`
	OwnStudy bool   `yaml:"own_study"`
}

func (b builder) published(n *node, e *Experiment) Published {
	h := publishedHeader{Unit: Fraction}
	decodeInto(n, &h, "metric", "tolerance", "cited", "values", "claims", "readings")
	p := Published{Source: h.Source, Paper: h.Paper, Unit: h.Unit, OwnStudy: h.OwnStudy, Tolerance: defaultTolerance}
	p.Metric = b.mainMetric(n.get("metric"))
	if t := n.get("tolerance"); t != nil {
		p.Tolerance = p.Unit.read(t)
	}
	for _, row := range n.get("cited").asMapping() {
		p.Cited = append(p.Cited, Citation{ID: row.name, Label: cmp.Or(row.asText(), row.name)})
	}
	for _, column := range n.get("values").asMapping() {
		for _, cell := range column.asMapping() {
			p.Values = append(p.Values, p.Unit.value(column.name, cell))
		}
	}

	seen := map[string]bool{}
	for _, item := range n.get("claims").asList() {
		c := b.claim(item, p.Unit, append(slices.Clip(e.Metrics), p.Metric))
		if seen[fold(c.ID)] {
			fail(item.get("id").errorf("another claim has the id %q", c.ID).advise("rename one"))
		}
		seen[fold(c.ID)] = true
		c.Datasets = claimDatasets(item, c, e)
		b.checkCited(item.get("order"), c, p.Values)
		p.Claims = append(p.Claims, c)
	}
	for _, reading := range n.get("readings").asMapping() {
		b.addReading(&p, reading, e)
	}
	return p
}

var plusMinus = regexp.MustCompile(`±|\+/?-`)

func (u Unit) value(dataset string, cell *node) Value {
	if cell.shape != scalar {
		fail(cell.mismatch("a value such as 95.01 or 95.01 ± 0.05"))
	}
	numbers := [2]float64{1: math.NaN()}
	for i, text := range plusMinus.Split(cell.text, len(numbers)) {
		part := *cell
		part.text = text
		numbers[i] = u.read(&part)
	}
	return Value{Dataset: dataset, Method: cell.name, Mean: numbers[0], Spread: numbers[1]}
}

// read returns the fraction that n states in the unit u.
func (u Unit) read(n *node) float64 {
	number := *n
	var percent bool
	number.text, percent = strings.CutSuffix(strings.TrimSpace(n.text), "%")
	x := number.asFloat()
	switch {
	case u == Fraction && (percent || x > 1):
		fail(n.errorf("%s is not a fraction", strings.TrimSpace(n.text)).advise("add `unit: percent` under `published`"))
	case x < 0 || x > 100:
		fail(n.errorf("%s is outside 0 to %s", formatFloat(x), u.format(1)))
	case u == Percent:
		return shiftPoint(x, -2)
	}
	return x
}

// claimHeader holds the plain keys of a claim.
type claimHeader struct {
	Text    string `yaml:"text"`
	Control bool   `yaml:"control"`
}

func (b builder) claim(n *node, unit Unit, shown []Metric) Claim {
	var h claimHeader
	decodeInto(n, &h, "id", "order", "datasets", "metric", "above", "within")
	id, datasets, above, within := n.get("id"), n.get("datasets"), n.get("above"), n.get("within")
	if id == nil {
		fail(n.errorf(`a claim needs an "id"`))
	}
	checkID(id, id.asName())
	c := Claim{ID: id.text, Text: h.Text, Control: h.Control, Metric: b.claimMetric(n.get("metric"), shown)}
	if datasets != nil {
		c.Datasets = references(datasets, "data set", b.known.datasets, nil)
	}

	needed := 2
	if above != nil {
		needed, c.Above = 1, new(unit.read(above))
	}
	if within != nil {
		switch c.Within = unit.read(within); {
		case c.Above != nil:
			fail(within.errorf(`a claim cannot have both "within" and "above"`).advise("make two claims"))
		case c.Within == 0:
			fail(within.errorf("no runs can show a difference of exactly 0").advise("give the largest difference that does not matter"))
		}
	}

	rows := slices.Concat(b.known.methods, b.known.cited)
	for _, group := range n.get("order").asList() {
		c.Order = append(c.Order, references(group, "method", rows, slices.Concat(c.Order...)))
	}
	if len(c.Order) < needed {
		fail(n.errorf(`a claim needs two methods or more under "order", or one and a bound under "above"`).advise("list them from best to worst"))
	}
	return c
}

// claimDatasets limits a claim to the data sets that all its methods run on.
func claimDatasets(n *node, c Claim, e *Experiment) []string {
	ids := slices.Concat(c.Order...)
	for _, dataset := range c.Datasets {
		if id := e.Absent(dataset, ids...); id != "" {
			fail(notOn(n.get("datasets"), id, dataset))
		}
	}
	if shared := wantShared(n.get("order"), ids, e); c.Datasets == nil && len(shared) < len(e.Datasets) {
		return shared
	}
	return c.Datasets
}

// wantShared is Experiment.shared for methods that must meet on a data set.
func wantShared(at *node, ids []string, e *Experiment) []string {
	shared := e.shared(ids)
	if shared == nil {
		fail(at.errorf("no data set has all of %s", strings.Join(ids, ", ")).advise("check the `datasets` of these methods"))
	}
	return shared
}

// checkCited makes sure that each cited row has a number, and runs to set against it.
func (b builder) checkCited(at *node, c Claim, values []Value) {
	isCited := func(id string) bool { return slices.Contains(b.known.cited, id) }
	for i, group := range c.Order {
		for _, id := range group {
			switch last := i == len(c.Order)-1; {
			case !isCited(id):
				continue
			case c.Metric != "":
				fail(at.errorf("the cited row %s has a value for the main metric alone", id).advise("remove `metric`"))
			case last && c.Above != nil, !last && slices.ContainsFunc(c.Order[i+1], isCited):
				fail(at.errorf("the cited row %s is set against another fixed number, so there is nothing to test", id).
					advise("compare it with a method"))
			}
			for _, d := range b.known.datasets {
				if c.Covers(d) && !slices.ContainsFunc(values, func(v Value) bool { return v.Dataset == d && v.Method == id }) {
					fail(at.errorf("the cited row %s has no value on the data set %s", id, d).advise("give it one, or limit the claim with `datasets`"))
				}
			}
		}
	}
}

// plotHeader holds the plain keys of a plot.
type plotHeader struct {
	Title  string `yaml:"title"`
	XLabel string `yaml:"x_label"`
}

func (b builder) plot(n *node, e *Experiment) Plot {
	checkID(n, n.name)
	var h plotHeader
	decodeInto(n, &h, "series", "references", "along")
	p := Plot{ID: n.name, Title: cmp.Or(h.Title, n.name), XLabel: h.XLabel}
	for _, line := range n.get("series").asMapping() {
		s := series(line, "method", b.known.methods)
		wantShared(line, s.IDs(), e)
		p.Series = append(p.Series, s)
	}
	for _, panel := range n.get("along").asMapping() {
		p.Along = append(p.Along, series(panel, "data set", b.known.datasets))
	}
	if p.Along != nil && (p.Series != nil || p.XLabel != "" || n.get("references") != nil) {
		fail(n.get("along").errorf(`"along" names its axes and draws every method, so it goes with no key but "title"`).advise("make two plots"))
	}
	if p.Series == nil && p.Along == nil {
		fail(n.errorf(`a plot needs "series"`).advise("write it as `series: {CHBM: {16: small, 64: big}}`"))
	}

	if at := n.get("references"); at != nil {
		p.References = references(at, "method", b.known.methods, nil)
		for _, id := range p.References {
			if !slices.ContainsFunc(p.Series, func(s Series) bool { return e.shared(append(s.IDs(), id)) != nil }) {
				fail(at.errorf("the method %s runs on no data set of this plot", id).advise("remove it, or check its `datasets`"))
			}
		}
	}
	return p
}

func series(n *node, what string, known []string) Series {
	s := Series{Label: n.name}
	for _, point := range n.entries() {
		s.Points = append(s.Points, Point{X: point.name, ID: choose(point, what, point.asName(), known)})
	}
	if len(s.Points) == 0 {
		fail(n.errorf("a series needs a %s for each x value", what).advise("write it as {16: small, 64: big}"))
	}
	return s
}
