package config

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// field is one config key of a settings struct.
type field struct {
	key   string
	value reflect.Value
	rules rules
}

// fieldsOf lists the keys of the struct v, inlined structs included.
func fieldsOf(v reflect.Value) []field {
	var fields []field
	for i := range v.NumField() {
		f := v.Type().Field(i)
		key, options, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		switch {
		case options == "inline":
			fields = append(fields, fieldsOf(v.Field(i))...)
		case f.IsExported() && key != "-":
			if key == "" {
				key = strings.ToLower(f.Name)
			}
			fields = append(fields, field{key, v.Field(i), parseRules(f.Tag.Get("check"))})
		}
	}
	return fields
}

func keysOf(fields []field) []string { return mapped(fields, func(f field) string { return f.key }) }

func structOf(s Settings) reflect.Value {
	if w, ok := s.(Wrapper); ok {
		return w.Wrapped()
	}
	return reflect.Indirect(reflect.ValueOf(s))
}

// rules is a parsed `check` tag. On a slice, all but required apply to each item.
type rules struct {
	required bool
	oneOf    []string
	bounds   []bound
}

type bound struct {
	relation string
	limit    float64
}

// parseRules panics on a malformed tag: that is a fault in the program, and no
// config can bring it about.
func parseRules(tag string) rules {
	var r rules
	for rule := range strings.SplitSeq(tag, ",") {
		switch name, argument, _ := strings.Cut(rule, "="); name {
		case "":
		case "required":
			r.required = true
		case "oneof":
			r.oneOf = strings.Fields(argument)
		case "min", "max", "above", "below":
			limit, err := strconv.ParseFloat(argument, 64)
			if err != nil {
				panic(fmt.Sprintf("config: bad limit in check tag %q", tag))
			}
			r.bounds = append(r.bounds, bound{name, limit})
		default:
			panic(fmt.Sprintf("config: unknown rule in check tag %q", tag))
		}
	}
	return r
}

// breach returns the bound that the number v breaks, in words, or "".
func (r rules) breach(v reflect.Value) string {
	if len(r.bounds) == 0 || !v.CanConvert(reflect.TypeFor[float64]()) {
		return ""
	}
	x := v.Convert(reflect.TypeFor[float64]()).Float()
	for _, b := range r.bounds {
		limit := formatFloat(b.limit)
		switch {
		case b.relation == "min" && x < b.limit:
			return "at least " + limit
		case b.relation == "max" && x > b.limit:
			return "at most " + limit
		case b.relation == "above" && x <= b.limit:
			return "above " + limit
		case b.relation == "below" && x >= b.limit:
			return "below " + limit
		}
	}
	return ""
}

// CheckParams tells whether a type from outside this module can hold a model's
// keys. The rest of this package takes that for granted, and panics otherwise.
func CheckParams(t reflect.Type) (err error) {
	if t.Kind() != reflect.Struct {
		return fmt.Errorf("its parameters are a %s; use a struct, or struct{} for none", t)
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a tag of %s is wrong: %v", t, p)
		}
	}()
	return checkType(t, t.String(), 0)
}

func checkType(t reflect.Type, name string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("the type %s holds itself", t)
	}
	switch t.Kind() {
	case reflect.Bool, reflect.String, reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64:
		return nil
	case reflect.Slice:
		return checkType(t.Elem(), name, depth+1)
	case reflect.Struct:
		fields := fieldsOf(reflect.New(t).Elem())
		for i, f := range fields {
			if slices.Contains(keysOf(fields[:i]), f.key) {
				return fmt.Errorf("two fields of %s have the key %q", t, f.key)
			}
			if err := checkType(f.value.Type(), f.key, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return fmt.Errorf("the parameter %s is a %s; use bool, string, int, int64, uint64, float64, or slices and structs of these", name, t)
}

// Free is a mapping whose keys the user invents. The zero value is empty.
type Free struct {
	// root has sorted keys, one spelling for each value, and no source.
	root *node
	// single marks one value from inside such a mapping.
	single bool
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

// leaves lists all that is not a mapping under n, by dotted path.
func (n *node) leaves(prefix string) []field {
	var fields []field
	for _, c := range n.entries() {
		key := strings.TrimPrefix(prefix+"."+c.name, ".")
		switch {
		case strings.Contains(c.name, "."): // No dotted path can name it.
		case c.keyed():
			fields = append(fields, c.leaves(key)...)
		default:
			fields = append(fields, field{key: key, value: reflect.ValueOf(&Free{root: c, single: true}).Elem()})
		}
	}
	return fields
}

// searchable lists the scalar keys of the struct v by their dotted paths.
func searchable(v reflect.Value, prefix string) []field {
	if free, ok := freeOf(v); ok {
		return free.root.leaves(prefix)
	}
	var fields []field
	for _, f := range fieldsOf(v) {
		f.key = strings.TrimPrefix(prefix+"."+f.key, ".")
		if f.value.Kind() == reflect.Struct {
			fields = append(fields, searchable(f.value, f.key)...)
		} else if f.value.Kind() != reflect.Slice {
			fields = append(fields, f)
		}
	}
	return fields
}

// Canonical returns the kinds and values of settings as text that is equal
// exactly when they are, whatever the order of their structs' fields.
func Canonical(s ...Settings) string {
	return strings.Join(mapped(s, func(one Settings) string { return one.Kind() + flowText(structOf(one)) }), "; ")
}

// Placeless is Canonical with every Path left empty. It names a data format
// beside a checksum of the data, which is the same wherever the files lie.
func Placeless(s Settings) string {
	v := copyOf(s)
	eachPath(v, reflect.Value.SetZero)
	return s.Kind() + flowText(v)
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

// Only is Canonical with none but these keys, at any depth.
func Only(s Settings, keys []string) string {
	return s.Kind() + flowKeys(structOf(s), func(key string) bool { return slices.Contains(keys, key) })
}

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

func freeOf(v reflect.Value) (Free, bool) {
	if v.Type() != reflect.TypeFor[Free]() {
		return Free{}, false
	}
	return reflect.TypeAssert[Free](v)
}
