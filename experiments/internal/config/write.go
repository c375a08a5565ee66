package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// YAML returns the resolved config, with every setting spelt out and every
// path absolute. Loading it gives the same Experiment.
func (e *Experiment) YAML() ([]byte, error) {
	text, err := marshal(e.document())
	if err != nil {
		return nil, fmt.Errorf("writing the config of %s: %w", e.Name, err)
	}
	return text, nil
}

func marshal(doc *yaml.Node) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(doc), encoder.Close())
	return text.Bytes(), err
}

func (e *Experiment) document() *yaml.Node {
	doc := encodeValue(header{e.Name, e.Title, e.Task.Name, e.Seed, e.Runs, e.Deviations})
	datasets, methods := newMapping(), newMapping()
	for _, d := range e.Datasets {
		entry := newMapping()
		put(entry, "title", encodeText(d.Title))
		put(entry, "format", encodeText(d.Format.Kind()))
		entry.Content = append(entry.Content, encode(structOf(d.Format)).Content...)
		put(datasets, d.ID, entry)
	}
	for _, m := range e.Methods {
		put(methods, m.ID, encodeMethod(m, e.Datasets))
	}
	put(doc, "datasets", datasets)
	put(doc, "methods", methods)
	put(doc, "published", encodePublished(e.Published))
	putFilled(doc, "plots", encodePlots(e.Plots))
	if e.Quick || len(e.Changed) > 0 {
		put(doc, "resolved", encodeValue(resolved{e.Quick, e.Changed}))
	}
	return doc
}

// encodeMethod writes the first data set's setup as the shared one, and what
// differs from it under per_dataset.
func encodeMethod(m Method, datasets []Dataset) *yaml.Node {
	y := encodeValue(methodHeader{m.Model, m.Label, m.Group})
	var covered []string
	for _, d := range datasets {
		if _, ok := m.Setups[d.ID]; ok {
			covered = append(covered, d.ID)
		}
	}
	if len(covered) < len(datasets) {
		put(y, "datasets", encodeValue(covered))
	}

	perDataset := newMapping()
	var shared Setup
	for i, id := range covered {
		s, entry := m.Setups[id], newMapping()
		if i == 0 {
			shared, entry = s, y
		}
		if i == 0 || Canonical(s.Features...) != Canonical(shared.Features...) {
			put(entry, "features", newList(0, mapped(s.Features, encodeStep)))
		}
		if s.Params != nil && (i == 0 || Canonical(s.Params) != Canonical(shared.Params)) {
			put(entry, "params", encode(structOf(s.Params)))
		}
		if i == 0 && s.TrainPairs > 0 || s.TrainPairs != shared.TrainPairs {
			put(entry, trainPairsKey, encodeValue(s.TrainPairs))
		}
		if i > 0 {
			putFilled(perDataset, id, entry)
		}
	}
	putFilled(y, "per_dataset", perDataset)

	search := newMapping()
	for _, a := range m.Search {
		put(search, a.Key, newList(yaml.FlowStyle, mapped(a.Values, encodeScalar)))
	}
	putFilled(y, "search", search)
	return y
}

func encodeStep(s Settings) *yaml.Node {
	step, body := newMapping(), encode(structOf(s))
	body.Style = yaml.FlowStyle
	put(step, s.Kind(), body)
	return step
}

func encodePublished(p Published) *yaml.Node {
	y := encodeValue(publishedHeader{p.Source, cmp.Or(p.Unit, Fraction), p.OwnStudy})
	put(y, "tolerance", encodeScalar(p.Unit.format(p.Tolerance)))
	cited := newMapping()
	for _, c := range p.Cited {
		put(cited, c.ID, encodeText(c.Label))
	}
	putFilled(y, "cited", cited)
	values, columns := newMapping(), map[string]*yaml.Node{}
	for _, v := range p.Values {
		if columns[v.Dataset] == nil {
			columns[v.Dataset] = newMapping()
			put(values, v.Dataset, columns[v.Dataset])
		}
		text := p.Unit.format(v.Mean)
		if !math.IsNaN(v.Spread) {
			text += " ± " + p.Unit.format(v.Spread)
		}
		put(columns[v.Dataset], v.Method, encodeScalar(text))
	}
	putFilled(y, "values", values)
	putFilled(y, "claims", encodeClaims(p.Claims, p.Unit))
	return y
}

func encodeValue[T any](v T) *yaml.Node { return encode(reflect.ValueOf(v)) }

func encode(v reflect.Value) *yaml.Node {
	if free, ok := freeOf(v); ok {
		return free.tree().yaml()
	}
	switch v.Kind() {
	case reflect.Struct:
		y := newMapping()
		for _, f := range fieldsOf(v) {
			put(y, f.key, encode(f.value))
		}
		return y
	case reflect.Slice:
		y := newList(yaml.FlowStyle, nil)
		for i := range v.Len() {
			item := encode(v.Index(i))
			if item.Kind != yaml.ScalarNode || strings.Contains(item.Value, " ") {
				y.Style = 0
			}
			y.Content = append(y.Content, item)
		}
		return y
	case reflect.String:
		return encodeText(v.String())
	default:
		return encodeScalar(flowText(v))
	}
}

// encodeText avoids block scalars, which do not keep all white space.
func encodeText(s string) *yaml.Node {
	y := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	if isKeyword(s) || strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		y.Style = yaml.DoubleQuotedStyle
	}
	return y
}

// encodeScalar takes text that is already a YAML scalar.
func encodeScalar(s string) *yaml.Node {
	if text, err := strconv.Unquote(s); err == nil {
		return encodeText(text)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: s}
}

func newMapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func newList(style yaml.Style, items []*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Style: style, Content: items}
}

func put(y *yaml.Node, key string, value *yaml.Node) {
	y.Content = append(y.Content, encodeText(key), value)
}

func putFilled(y *yaml.Node, key string, value *yaml.Node) {
	if len(value.Content) > 0 {
		put(y, key, value)
	}
}

func encodeClaims(claims []Claim, unit Unit) *yaml.Node {
	group := func(ids []string) *yaml.Node {
		if len(ids) == 1 {
			return encodeText(ids[0])
		}
		return encodeValue(ids)
	}
	return newList(0, mapped(claims, func(c Claim) *yaml.Node {
		y := newMapping()
		put(y, "id", encodeText(c.ID))
		put(y, "text", encodeText(c.Text))
		put(y, "order", newList(yaml.FlowStyle, mapped(c.Order, group)))
		putFilled(y, "datasets", encodeValue(c.Datasets))
		if c.Metric != "" {
			put(y, "metric", encodeText(c.Metric))
		}
		if c.Above != nil {
			put(y, "above", encodeScalar(unit.format(*c.Above)))
		}
		if c.Within > 0 {
			put(y, "within", encodeScalar(unit.format(c.Within)))
		}
		return y
	}))
}

func encodePlots(plots []Plot) *yaml.Node {
	all := newMapping()
	for _, p := range plots {
		y, series := encodeValue(plotHeader{p.Title, p.XLabel}), newMapping()
		for _, s := range p.Series {
			points := newMapping()
			points.Style = yaml.FlowStyle
			for _, point := range s.Points {
				put(points, point.X, encodeText(point.Method))
			}
			put(series, s.Label, points)
		}
		put(y, "series", series)
		putFilled(y, "references", encodeValue(p.References))
		put(all, p.ID, y)
	}
	return all
}

// yaml writes n as it was read, with each mapping of plain values on one line.
func (n *node) yaml() *yaml.Node {
	switch {
	case n.keyed():
		y := newMapping()
		if !slices.ContainsFunc(n.children, func(c *node) bool { return len(c.children) > 0 }) {
			y.Style = yaml.FlowStyle
		}
		for _, c := range n.children {
			put(y, c.name, c.yaml())
		}
		return y
	case n.shape == list:
		return newList(yaml.FlowStyle, mapped(n.children, (*node).yaml))
	case n.quoted:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.text, Style: yaml.DoubleQuotedStyle}
	case n.shape == null && n.text == "":
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: n.text}
}

// format writes a fraction in the unit u.
func (u Unit) format(x float64) string {
	if u == Percent {
		x = shiftPoint(x, 2)
	}
	return formatFloat(x)
}

// shiftPoint multiplies by a power of ten in decimal, so that 95.01 percent is
// the very float that 0.9501 is, and back again.
func shiftPoint(x float64, places int) float64 {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', 14, 64), "e")
	power, _ := strconv.Atoi(exponent)
	shifted, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power+places), 64)
	return shifted
}
