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
	Unit     Unit   `yaml:"unit" check:"oneof=fraction percent"`
	OwnStudy bool   `yaml:"own_study"`
}

func (b builder) published(n *node, e *Experiment) (Published, error) {
	h := publishedHeader{Unit: Fraction}
	err := decodeInto(n, &h, "tolerance", "cited", "values", "claims")
	if err != nil {
		return Published{}, err
	}
	p := Published{Source: h.Source, Unit: h.Unit, OwnStudy: h.OwnStudy, Tolerance: defaultTolerance}
	if t := n.get("tolerance"); t != nil {
		if p.Tolerance, err = p.Unit.read(t); err != nil {
			return p, err
		}
	}
	if p.Cited, err = each(n, "cited", citation); err != nil {
		return p, err
	}
	columns, err := each(n, "values", p.Unit.column)
	if err != nil {
		return p, err
	}
	p.Values = slices.Concat(columns...)
	p.Claims, err = b.claims(n.get("claims"), e, p)
	return p, err
}

func citation(n *node) (Citation, error) {
	label, err := n.asText()
	return Citation{ID: n.name, Label: cmp.Or(label, n.name)}, err
}

var plusMinus = regexp.MustCompile(`±|\+/?-`)

func (u Unit) column(n *node) ([]Value, error) {
	if err := n.wantMapping(); err != nil {
		return nil, err
	}
	return buildAll(n.entries(), func(cell *node) (Value, error) { return u.value(n.name, cell) })
}

func (u Unit) value(dataset string, cell *node) (Value, error) {
	v := Value{Dataset: dataset, Method: cell.name, Spread: math.NaN()}
	if cell.shape != scalar {
		return v, cell.mismatch("a value such as 95.01 or 95.01 ± 0.05")
	}
	targets := []*float64{&v.Mean, &v.Spread}
	for i, text := range plusMinus.Split(cell.text, len(targets)) {
		part := cell.clone()
		part.text = text
		var err error
		if *targets[i], err = u.read(part); err != nil {
			return v, err
		}
	}
	return v, nil
}

// read returns the fraction that n states in the unit u.
func (u Unit) read(n *node) (float64, error) {
	number := n.clone()
	var percent bool
	number.text, percent = strings.CutSuffix(strings.TrimSpace(n.text), "%")
	x, err := number.asFloat()
	switch {
	case err != nil:
		return 0, err
	case u == Fraction && (percent || x > 1):
		return 0, n.errorf("%s is not a fraction", strings.TrimSpace(n.text)).advise("add `unit: percent` under `published`")
	case x < 0 || x > 100:
		return 0, n.errorf("%s is outside 0 to %s", formatFloat(x), u.format(1))
	case u == Percent:
		return shiftPoint(x, -2), nil
	}
	return x, nil
}

// claims takes the rest of the published section as p.
func (b builder) claims(n *node, e *Experiment, p Published) ([]Claim, error) {
	items, err := n.items()
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	return buildAll(items, func(item *node) (Claim, error) {
		c, err := b.claim(item, p.Unit)
		if err != nil {
			return c, err
		}
		if seen[fold(c.ID)] {
			return c, item.get("id").errorf("another claim has the id %q", c.ID).advise("rename one")
		}
		seen[fold(c.ID)] = true
		if c.Datasets, err = claimDatasets(item, c, e); err != nil {
			return c, err
		}
		return c, b.checkCited(item.get("order"), c, p.Values)
	})
}

func (b builder) claim(n *node, unit Unit) (c Claim, err error) {
	if err := n.wantKeys("id", "text", "order", "datasets", "metric", "above", "within"); err != nil {
		return c, err
	}
	if c.ID, err = claimID(n); err != nil {
		return c, err
	}
	if c.Text, err = n.get("text").asText(); err != nil {
		return c, err
	}
	if c.Metric, err = b.metric(n.get("metric")); err != nil {
		return c, err
	}
	if datasets := n.get("datasets"); datasets != nil {
		if c.Datasets, err = references(datasets, "data set", b.known.datasets, nil); err != nil {
			return c, err
		}
	}
	needed := 2
	if above := n.get("above"); above != nil {
		needed, c.Above = 1, new(float64)
		if *c.Above, err = unit.read(above); err != nil {
			return c, err
		}
	}
	if within := n.get("within"); within != nil {
		if c.Within, err = margin(within, unit, c); err != nil {
			return c, err
		}
	}
	if c.Order, err = b.order(n.get("order")); err == nil && len(c.Order) < needed {
		err = n.errorf(`a claim needs two methods or more under "order", or one and a bound under "above"`).advise("list them from best to worst")
	}
	return c, err
}

// metric takes any name in a config that is only read, so that its results still open.
func (b builder) metric(n *node) (string, error) {
	name, err := n.asText()
	if err != nil || name == "" || b.catalog.AnyModel {
		return name, err
	}
	return choose(n, "metric", name, append([]string{b.task.Metric, "validation_" + b.task.Metric}, b.task.Others...))
}

func margin(n *node, unit Unit, c Claim) (float64, error) {
	switch x, err := unit.read(n); {
	case err != nil:
		return 0, err
	case c.Above != nil:
		return 0, n.errorf(`a claim cannot have both "within" and "above"`).advise("make two claims")
	case x == 0:
		return 0, n.errorf("no runs can show a difference of exactly 0").advise("give the largest difference that does not matter")
	default:
		return x, nil
	}
}

// claimDatasets limits a claim to the data sets that all its methods run on.
func claimDatasets(n *node, c Claim, e *Experiment) ([]string, error) {
	ids := slices.Concat(c.Order...)
	for _, dataset := range c.Datasets {
		if id := e.Absent(dataset, ids...); id != "" {
			return nil, notOn(n.get("datasets"), id, dataset)
		}
	}
	switch shared := e.shared(ids); {
	case shared == nil:
		return nil, nothingShared(n.get("order"), ids)
	case c.Datasets == nil && len(shared) < len(e.Datasets):
		return shared, nil
	}
	return c.Datasets, nil
}

func claimID(claim *node) (string, error) {
	at := claim.get("id")
	if at == nil {
		return "", claim.errorf(`a claim needs an "id"`)
	}
	id, err := at.asName()
	if err != nil {
		return "", err
	}
	return id, checkID(at, id)
}

func (b builder) order(n *node) ([][]string, error) {
	items, err := n.items()
	if err != nil {
		return nil, err
	}
	var taken []string
	return buildAll(items, func(item *node) ([]string, error) {
		group, err := references(item, "method", slices.Concat(b.known.methods, b.known.cited), taken)
		taken = append(taken, group...)
		return group, err
	})
}

// checkCited makes sure that each cited row has a number, and runs to set against it.
func (b builder) checkCited(at *node, c Claim, values []Value) error {
	isCited := func(id string) bool { return slices.Contains(b.known.cited, id) }
	for i, group := range c.Order {
		for _, id := range group {
			switch last := i == len(c.Order)-1; {
			case !isCited(id):
				continue
			case c.Metric != "":
				return at.errorf("the cited row %s has a value for the main metric alone", id).advise("remove `metric`")
			case last && c.Above != nil, !last && slices.ContainsFunc(c.Order[i+1], isCited):
				return at.errorf("the cited row %s is set against another fixed number, so there is nothing to test", id).advise("compare it with a method")
			}
			for _, d := range b.known.datasets {
				if c.Covers(d) && !slices.ContainsFunc(values, func(v Value) bool { return v.Dataset == d && v.Method == id }) {
					return at.errorf("the cited row %s has no value on the data set %s", id, d).advise("give it one, or limit the claim with `datasets`")
				}
			}
		}
	}
	return nil
}

// plotHeader holds the plain keys of a plot.
type plotHeader struct {
	Title  string `yaml:"title"`
	XLabel string `yaml:"x_label"`
}

func (b builder) plots(root *node, e *Experiment) ([]Plot, error) {
	if err := distinct(root.get("plots")); err != nil {
		return nil, err
	}
	return each(root, "plots", func(n *node) (Plot, error) { return b.plot(n, e) })
}

func (b builder) plot(n *node, e *Experiment) (p Plot, err error) {
	if err := checkID(n, n.name); err != nil {
		return p, err
	}
	var h plotHeader
	if err := decodeInto(n, &h, "series", "references"); err != nil {
		return p, err
	}
	p = Plot{ID: n.name, Title: cmp.Or(h.Title, n.name), XLabel: h.XLabel}
	if p.Series, err = each(n, "series", func(n *node) (Series, error) { return b.series(n, e) }); err != nil {
		return p, err
	}
	if len(p.Series) == 0 {
		return p, n.errorf(`a plot needs "series"`).advise("write it as `series: {CHBM: {16: small, 64: big}}`")
	}
	at := n.get("references")
	if at == nil {
		return p, nil
	}
	if p.References, err = references(at, "method", b.known.methods, nil); err != nil {
		return p, err
	}
	for _, id := range p.References {
		if !slices.ContainsFunc(p.Series, func(s Series) bool { return e.shared(append(s.Methods(), id)) != nil }) {
			return p, at.errorf("the method %s runs on no data set of this plot", id).advise("remove it, or check its `datasets`")
		}
	}
	return p, nil
}

func (b builder) series(n *node, e *Experiment) (s Series, err error) {
	if len(n.entries()) == 0 {
		return s, n.errorf("a series needs a method for each x value").advise("write it as {16: small, 64: big}")
	}
	s.Label = n.name
	s.Points, err = buildAll(n.entries(), func(point *node) (Point, error) {
		id, err := point.asName()
		if err == nil {
			id, err = choose(point, "method", id, b.known.methods)
		}
		return Point{X: point.name, Method: id}, err
	})
	if err == nil && e.shared(s.Methods()) == nil {
		err = nothingShared(n, s.Methods())
	}
	return s, err
}
