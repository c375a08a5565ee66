package config

import (
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"
)

// Claim is a statement that the groups in Order rank from highest to lowest:
// each row of a group beats each row of the next.
type Claim struct {
	ID   string
	Text string
	// Order holds ids of methods and of cited rows.
	Order [][]string
	// Datasets are the ids that the claim is limited to, if any.
	Datasets []string
	// Metric is empty for the task's main metric.
	Metric string
	// Above, if set, is a fraction that each row of the last group exceeds.
	Above *float64
	// Within, if above 0, is a fraction. The claim is then that each row of a
	// group differs from each row of the next by less, either way.
	Within float64
}

// Covers tells whether the claim is made of a data set.
func (c Claim) Covers(dataset string) bool {
	return len(c.Datasets) == 0 || slices.Contains(c.Datasets, dataset)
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

func encodeClaims(claims []Claim, unit Unit) *yaml.Node {
	all := newList(0)
	for _, c := range claims {
		y, order := newMapping(), newList(yaml.FlowStyle)
		for _, group := range c.Order {
			item := encode(reflect.ValueOf(group))
			if len(group) == 1 {
				item = item.Content[0]
			}
			order.Content = append(order.Content, item)
		}
		put(y, "id", encodeText(c.ID))
		put(y, "text", encodeText(c.Text))
		put(y, "order", order)
		putFilled(y, "datasets", encode(reflect.ValueOf(c.Datasets)))
		if c.Metric != "" {
			put(y, "metric", encodeText(c.Metric))
		}
		if c.Above != nil {
			put(y, "above", encodeScalar(unit.format(*c.Above)))
		}
		if c.Within > 0 {
			put(y, "within", encodeScalar(unit.format(c.Within)))
		}
		all.Content = append(all.Content, y)
	}
	return all
}
