package config

import (
	"cmp"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// field is one config key of a settings struct.
type field struct {
	key   string
	value reflect.Value
	rules rules
	// rare keys, whose default must be zero, are left out of a resolved config while they are.
	rare bool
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
			fields = append(fields, field{key, v.Field(i), parseRules(f.Tag.Get("check")), options == "rare"})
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

// decodeInto is decodeStruct for a struct of this package.
func decodeInto[T any](n *node, target *T, others ...string) {
	decodeStruct(n, reflect.ValueOf(target).Elem(), others...)
}

// decode stores n in v, which holds the default, and checks it against r.
func decode(n *node, v reflect.Value, r rules) {
	switch {
	case v.Kind() == reflect.Struct:
		decodeStruct(n, v)
	case v.Kind() == reflect.Slice:
		decodeSlice(n, v, r)
	case v.Type() == reflect.TypeFor[Path]():
		v.SetString(n.asPath())
	case v.Kind() == reflect.String:
		v.SetString(n.asText())
	case v.Kind() == reflect.Bool:
		v.SetBool(n.asBool())
	case v.CanFloat():
		v.SetFloat(n.asFloat())
	default:
		decodeInteger(n, v)
	}

	if v.Kind() == reflect.String && r.oneOf != nil {
		v.SetString(choose(n, "value", v.String(), r.oneOf))
	}
	if want := r.breach(v); want != "" {
		fail(n.errorf("must be %s, not %s", want, n.text))
	}
}

// decodeStruct leaves the keys named in others to its caller.
func decodeStruct(n *node, v reflect.Value, others ...string) {
	if free, ok := freeOf(v); ok {
		v.Set(reflect.ValueOf(free.read(n)))
		return
	}
	fields := fieldsOf(v)
	n.wantKeys(append(keysOf(fields), others...)...)
	for _, f := range fields {
		if c := n.get(f.key); c != nil {
			decode(c, f.value, f.rules)
		}
	}
}

func decodeSlice(n *node, v reflect.Value, r rules) {
	if n.shape == edit { // a -set of items in a list that the config leaves at its default
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v)) // defaults may share their array
		for _, change := range n.children {
			decode(change, v.Index(change.index(n.path(), v.Len())), r)
		}
		return
	}
	v.SetZero()
	for i, item := range n.asList() {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		decode(item, v.Index(i), r)
	}
}

func decodeInteger(n *node, v reflect.Value) {
	switch i := n.asInteger(); {
	case v.CanInt() && i.IsInt64() && !v.OverflowInt(i.Int64()):
		v.SetInt(i.Int64())
	case v.CanUint() && i.IsUint64() && !v.OverflowUint(i.Uint64()):
		v.SetUint(i.Uint64())
	case v.CanUint() && i.Sign() < 0:
		fail(n.errorf("must be at least 0, not %s", n.text))
	default:
		fail(n.errorf("%s is out of range", n.text))
	}
}

// complete checks what only the finished settings can show. Faults are
// reported at the given node.
func complete(at *node, s Settings) {
	if key := missingKey(structOf(s)); key != "" {
		fail(at.errorf("%s needs a value for %q", s.Kind(), key))
	}
	if v, ok := s.(interface{ Validate() error }); ok {
		if err := v.Validate(); err != nil {
			fail(at.errorf("%v", err))
		}
	}
}

// missingKey returns the first key within v that has no valid default and was
// not given, or "".
func missingKey(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			if key := missingKey(v.Index(i)); key != "" {
				return key
			}
		}
	case reflect.Struct:
		for _, f := range fieldsOf(v) {
			unlisted := f.rules.oneOf != nil && f.value.Kind() == reflect.String && !slices.Contains(f.rules.oneOf, f.value.String())
			if f.rules.required && f.value.IsZero() || unlisted || f.rules.breach(f.value) != "" {
				return f.key
			}
			if key := missingKey(f.value); key != "" {
				return f.key + "." + key
			}
		}
	}
	return ""
}

func normalise(n *node) *node {
	out := &node{name: n.name, shape: n.shape, children: mapped(n.children, normalise)}
	switch lower := strings.ToLower(n.text); {
	case n.keyed():
		out.shape = mapping
		slices.SortFunc(out.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	case n.shape == list:
	case n.shape == null, !n.quoted && lower == "null":
		out.shape, out.text = null, "null"
	case !n.quoted && (lower == "true" || lower == "false"):
		out.text = lower
	case !n.quoted && decimal.MatchString(n.text):
		out.text = n.freeNumber()
	default:
		out.text, out.quoted = n.text, true
	}
	return out
}

// read returns f with the content of n, unless that is empty.
func (f Free) read(n *node) Free {
	if f.single && (n.keyed() || n.shape == list) {
		fail(n.mismatch("a single value"))
	}
	if f.single || len(n.asMapping()) > 0 {
		f.root = normalise(n)
	}
	return f
}

// freeNumber keeps 2.0 apart from 2, as the program that reads it may.
func (n *node) freeNumber() string {
	text := formatFloat(n.asFloat())
	switch {
	case !strings.ContainsAny(n.text, ".eE"):
		return n.asInteger().String()
	case strings.Contains(n.text, ".") && !strings.ContainsAny(text, ".e"):
		return text + ".0"
	}
	return text
}

var (
	decimal     = regexp.MustCompile(`^[-+]?(\d+(_\d+)*(\.(\d+(_\d+)*)?)?|\.\d+)([eE][-+]?\d{1,3})?$`)
	leadingZero = regexp.MustCompile(`^[-+]?0[\d_]`)
	dotGrouped  = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

// digits returns n's text if it is a decimal number with only one reading.
func (n *node) digits(want string) string {
	text := strings.TrimSpace(n.text)
	switch {
	case n.shape == scalar && strings.Contains(text, ","):
		fail(n.mismatch(want).advise("write numbers without commas, as in 0.001 or 40_000"))
	case n.shape != scalar || !decimal.MatchString(text):
		fail(n.mismatch(want))
	case leadingZero.MatchString(text):
		// Besides octal, this catches [0,001], which YAML reads as two items.
		fail(n.errorf("the number %s has a leading zero", text).advise("write it without, and with a point for decimals"))
	}
	return strings.ReplaceAll(text, "_", "")
}

func (n *node) asFloat() float64 {
	text := n.digits("a finite number")
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		fail(n.errorf("%s is too large", text))
	}
	return cmp.Or(x, 0) // -0 must not make a cache key of its own
}

// asInteger is exact: a seed needs more digits than a float64 holds.
func (n *node) asInteger() *big.Int {
	const want = "a whole number"
	text := n.digits(want)
	if dotGrouped.MatchString(text) {
		fail(n.mismatch(want).advise("group thousands with _, as in 40_000"))
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok || !r.IsInt() {
		fail(n.mismatch(want))
	}
	return r.Num()
}

func (n *node) asBool() bool {
	text := strings.ToLower(n.text)
	yes := slices.Contains([]string{"true", "yes", "on"}, text)
	if !yes && !slices.Contains([]string{"false", "no", "off"}, text) {
		fail(n.mismatch("true or false"))
	}
	return yes
}

// asName returns a scalar as it was written, even if that is `null`.
func (n *node) asName() string {
	switch n.shape {
	case edit:
		fail(n.mismatch("text"))
	case list, mapping:
		fail(n.mismatch("text").advise("quote text that holds `: ` or starts with a bracket"))
	}
	return n.text
}

func (n *node) asText() string {
	if n.empty() {
		return ""
	}
	return n.asName()
}

func (n *node) asPath() string {
	path := filepath.FromSlash(n.asName())
	if path == "" || n.shape == null && path != "~" {
		return ""
	}
	if first, rest, _ := strings.Cut(path, string(filepath.Separator)); first == "~" {
		home, err := os.UserHomeDir()
		if err != nil {
			fail(n.errorf("cannot expand ~: %v", err).advise("give the full path"))
		}
		path = filepath.Join(home, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(n.source.Dir, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		fail(n.errorf("cannot resolve the path: %v", err).advise("give the full path"))
	}
	return path
}
