package config

import (
	"bytes"
	"cmp"
	"encoding/json"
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
	putFilled(doc, "metrics", encodeValue(mapped(e.Metrics, func(m Metric) string { return m.Name })))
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
		if i == 0 && s.OtherPairs != "" || s.OtherPairs != shared.OtherPairs {
			put(entry, otherPairsKey, encodeText(cmp.Or(string(s.OtherPairs), droppedPairs)))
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
	y := encodeValue(publishedHeader{p.Source, p.Paper, cmp.Or(p.Unit, Fraction), p.OwnStudy})
	if p.Metric.Name != "" {
		put(y, "metric", encodeText(p.Metric.Name))
	}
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
	putFilled(y, "readings", encodeReadings(p.Readings))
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
			if !f.rare || !f.value.IsZero() {
				put(y, f.key, encode(f.value))
			}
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
	all := newList(0, nil)
	for _, c := range claims {
		y, order := newMapping(), newList(yaml.FlowStyle, nil)
		for _, group := range c.Order {
			item := encodeValue(group)
			if len(group) == 1 {
				item = item.Content[0]
			}
			order.Content = append(order.Content, item)
		}
		put(y, "id", encodeText(c.ID))
		put(y, "text", encodeText(c.Text))
		put(y, "order", order)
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
		if c.Control {
			put(y, "control", encodeValue(true))
		}
		all.Content = append(all.Content, y)
	}
	return all
}

func encodePlots(plots []Plot) *yaml.Node {
	all := newMapping()
	for _, p := range plots {
		y := encodeValue(plotHeader{p.Title, p.XLabel})
		putFilled(y, "series", encodeSeries(p.Series))
		putFilled(y, "references", encodeValue(p.References))
		putFilled(y, "along", encodeSeries(p.Along))
		put(all, p.ID, y)
	}
	return all
}

func encodeSeries(all []Series) *yaml.Node {
	y := newMapping()
	for _, s := range all {
		points := newMapping()
		points.Style = yaml.FlowStyle
		for _, point := range s.Points {
			put(points, point.X, encodeText(point.ID))
		}
		put(y, s.Label, points)
	}
	return y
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

// Canonical returns the kinds and values of settings as text that is equal
// exactly when they are, whatever the order of their structs' fields.
func Canonical(s ...Settings) string {
	return strings.Join(mapped(s, func(one Settings) string { return one.Kind() + flowText(structOf(one)) }), "; ")
}

// StepsText spells feature steps as one line of a config.
func StepsText(steps []Settings) string {
	return "[" + strings.Join(mapped(steps, func(s Settings) string { return "{" + s.Kind() + ": " + flowText(structOf(s)) + "}" }), ", ") + "]"
}

// ChangesText spells, as one line of a config, the keys in which s differs from base, which is of its type.
func ChangesText(base, s Settings) string { return changes(structOf(base), structOf(s)) }

func changes(base, v reflect.Value) string {
	var parts []string
	for i, f := range fieldsOf(v) {
		switch old := fieldsOf(base)[i].value; {
		case flowText(old) == flowText(f.value):
		case f.value.Kind() == reflect.Struct:
			parts = append(parts, f.key+": "+changes(old, f.value))
		default:
			parts = append(parts, f.key+": "+flowText(f.value))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Placeless is Canonical with every Path left empty. It names a data format
// beside a checksum of the data, which is the same wherever the files lie.
func Placeless(s Settings) string {
	v := copyOf(s)
	eachPath(v, reflect.Value.SetZero)
	return s.Kind() + flowText(v)
}

// Only is Canonical with none but these keys, at any depth.
func Only(s Settings, keys []string) string {
	return s.Kind() + flowKeys(structOf(s), func(key string) bool { return slices.Contains(keys, key) })
}

func copyOf(s Settings) reflect.Value {
	v := reflect.New(structOf(s).Type()).Elem()
	v.Set(structOf(s))
	return v
}

// Paths lists the files and folders that the data sets name.
func (e *Experiment) Paths() (paths []string) {
	for _, d := range e.Datasets {
		eachPath(copyOf(d.Format), func(v reflect.Value) { paths = append(paths, v.String()) })
	}
	return paths
}

// eachPath copies a list before it visits its items, since another value may share it.
func eachPath(v reflect.Value, visit func(reflect.Value)) {
	switch {
	case v.Type() == reflect.TypeFor[Path]():
		visit(v)
	case v.Kind() == reflect.Struct:
		for _, f := range fieldsOf(v) {
			eachPath(f.value, visit)
		}
	case v.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, 0), v))
		for i := range v.Len() {
			eachPath(v.Index(i), visit)
		}
	}
}

// flowText writes a value as one line of YAML, with keys sorted.
func flowText(v reflect.Value) string { return flowKeys(v, func(string) bool { return true }) }

func flowKeys(v reflect.Value, shown func(key string) bool) string {
	if free, ok := freeOf(v); ok {
		return free.tree().flow(strconv.Quote)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range fieldsOf(v) {
			if shown(f.key) {
				parts = append(parts, f.key+": "+flowKeys(f.value, shown))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, flowKeys(v.Index(i), shown))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.String:
		if isWord(v.String()) {
			return v.String()
		}
		return strconv.Quote(v.String())
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Int, reflect.Int64:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Uint64:
		return strconv.FormatUint(v.Uint(), 10)
	case reflect.Float64:
		return formatFloat(v.Float())
	default:
		panic(fmt.Sprintf("config: a setting cannot have the type %s", v.Type()))
	}
}

// isWord tells whether every YAML reader takes s, unquoted, for text.
func isWord(s string) bool {
	return s != "" && s[0] >= 'a' && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789-_") == "" && !isKeyword(s)
}

func isKeyword(s string) bool {
	return slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<", "="}, strings.ToLower(s))
}

// formatFloat avoids exponents where it can: YAML 1.1 readers take 1e-05 for text.
func formatFloat(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-12 || size > 1e15) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Free is a mapping whose keys the user invents. The zero value is empty.
type Free struct {
	// root has sorted keys, one spelling for each value, and no source.
	root *node
	// single marks one value from inside such a mapping.
	single bool
}

func freeOf(v reflect.Value) (Free, bool) {
	if v.Type() != reflect.TypeFor[Free]() {
		return Free{}, false
	}
	return reflect.TypeAssert[Free](v)
}

func (f Free) tree() *node {
	if f.root == nil {
		return &node{shape: mapping}
	}
	return f.root
}

// MarshalJSON gives numbers, true, false and null their JSON types, unless the
// config quotes them.
func (f Free) MarshalJSON() ([]byte, error) {
	return []byte(f.tree().flow(func(s string) string {
		text, _ := json.Marshal(s) // a string cannot fail
		return string(text)
	})), nil
}

func (n *node) flow(quote func(string) string) string {
	parts := make([]string, len(n.children))
	for i, c := range n.children {
		if parts[i] = c.flow(quote); n.keyed() {
			parts[i] = quote(c.name) + ": " + parts[i]
		}
	}
	switch {
	case n.keyed():
		return "{" + strings.Join(parts, ", ") + "}"
	case n.shape == list:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.quoted:
		return quote(n.text)
	}
	return n.text
}
