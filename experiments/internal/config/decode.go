package config

import (
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// decodeInto is decodeStruct for a struct of this package.
func decodeInto[T any](n *node, target *T, others ...string) error {
	return decodeStruct(n, reflect.ValueOf(target).Elem(), others...)
}

// decode stores n in v, which holds the default, and checks it against r.
func decode(n *node, v reflect.Value, r rules) error {
	switch v.Kind() {
	case reflect.Struct:
		return decodeStruct(n, v)
	case reflect.Slice:
		return decodeSlice(n, v, r)
	case reflect.String:
		return decodeString(n, v, r)
	case reflect.Bool:
		b, err := n.asBool()
		v.SetBool(b)
		return err
	default:
		return decodeNumber(n, v, r)
	}
}

// decodeStruct leaves the keys named in others to its caller.
func decodeStruct(n *node, v reflect.Value, others ...string) error {
	if free, ok := freeOf(v); ok {
		return free.decode(n, v)
	}
	fields := fieldsOf(v)
	if err := n.wantKeys(append(keysOf(fields), others...)...); err != nil {
		return err
	}
	for _, f := range fields {
		if c := n.get(f.key); c != nil {
			if err := decode(c, f.value, f.rules); err != nil {
				return err
			}
		}
	}
	return nil
}

func decodeSlice(n *node, v reflect.Value, r rules) error {
	if n.shape == edit {
		return editSlice(n, v, r)
	}
	items, err := n.items()
	if err != nil {
		return err
	}
	v.SetZero()
	for i, item := range items {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		if err := decode(item, v.Index(i), r); err != nil {
			return err
		}
	}
	return nil
}

// editSlice applies a -set to items of a list that the config leaves at its default.
func editSlice(n *node, v reflect.Value, r rules) error {
	v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v)) // defaults may share their array
	for _, change := range n.children {
		i, err := change.index(n.path(), v.Len())
		if err != nil {
			return err
		}
		if err := decode(change, v.Index(i), r); err != nil {
			return err
		}
	}
	return nil
}

func decodeString(n *node, v reflect.Value, r rules) error {
	read := n.asText
	if v.Type() == reflect.TypeFor[Path]() {
		read = n.asPath
	}
	text, err := read()
	if err == nil && r.oneOf != nil {
		text, err = choose(n, "value", text, r.oneOf)
	}
	v.SetString(text)
	return err
}

func decodeNumber(n *node, v reflect.Value, r rules) error {
	if v.CanFloat() {
		x, err := n.asFloat()
		if err != nil {
			return err
		}
		v.SetFloat(x)
	} else if err := decodeInteger(n, v); err != nil {
		return err
	}
	if want := r.breach(v); want != "" {
		return n.errorf("must be %s, not %s", want, n.text)
	}
	return nil
}

func decodeInteger(n *node, v reflect.Value) error {
	i, err := n.asInteger()
	switch {
	case err != nil:
		return err
	case v.CanInt() && i.IsInt64() && !v.OverflowInt(i.Int64()):
		v.SetInt(i.Int64())
	case v.CanUint() && i.IsUint64() && !v.OverflowUint(i.Uint64()):
		v.SetUint(i.Uint64())
	case v.CanUint() && i.Sign() < 0:
		return n.errorf("must be at least 0, not %s", n.text)
	default:
		return n.errorf("%s is out of range", n.text)
	}
	return nil
}

// complete checks what only the finished settings can show. Faults are
// reported at the given node.
func complete(at *node, s Settings) error {
	if key := missingKey(structOf(s)); key != "" {
		return at.errorf("%s needs a value for %q", s.Kind(), key)
	}
	if v, ok := s.(interface{ Validate() error }); ok {
		if err := v.Validate(); err != nil {
			return at.errorf("%v", err)
		}
	}
	return nil
}

// missingKey returns the first key of the struct v that has no valid default
// and was not given, or "".
func missingKey(v reflect.Value) string {
	for _, f := range fieldsOf(v) {
		unlisted := f.rules.oneOf != nil && f.value.Kind() == reflect.String && !slices.Contains(f.rules.oneOf, f.value.String())
		if f.rules.required && f.value.IsZero() || unlisted || f.rules.breach(f.value) != "" {
			return f.key
		}
		for _, inner := range structsIn(f.value) {
			if key := missingKey(inner); key != "" {
				return f.key + "." + key
			}
		}
	}
	return ""
}

func structsIn(v reflect.Value) []reflect.Value {
	var structs []reflect.Value
	switch v.Kind() {
	case reflect.Struct:
		structs = append(structs, v)
	case reflect.Slice:
		for i := range v.Len() {
			structs = append(structs, structsIn(v.Index(i))...)
		}
	}
	return structs
}

// decode stores n in v, which holds f.
func (f Free) decode(n *node, v reflect.Value) (err error) {
	switch {
	case f.single && (n.keyed() || n.shape == list):
		return n.mismatch("a single value")
	case !f.single && !n.keyed():
		return n.wantMapping()
	case !f.single && len(n.children) == 0:
		return nil
	}
	f.root, err = normalise(n)
	v.Set(reflect.ValueOf(f))
	return err
}

func normalise(n *node) (*node, error) {
	out := &node{name: n.name, shape: n.shape}
	for _, c := range n.children {
		child, err := normalise(c)
		if err != nil {
			return nil, err
		}
		out.children = append(out.children, child)
	}
	var err error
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
		out.text, err = n.freeNumber()
	default:
		out.text, out.quoted = n.text, true
	}
	return out, err
}

// freeNumber keeps 2.0 apart from 2, as the program that reads it may.
func (n *node) freeNumber() (string, error) {
	x, err := n.asFloat()
	if err != nil {
		return "", err
	}
	if !strings.ContainsAny(n.text, ".eE") {
		whole, err := n.asInteger()
		return whole.String(), err
	}
	text := formatFloat(x)
	if strings.Contains(n.text, ".") && !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text, nil
}

var (
	decimal     = regexp.MustCompile(`^[-+]?(\d+(_\d+)*(\.(\d+(_\d+)*)?)?|\.\d+)([eE][-+]?\d{1,3})?$`)
	leadingZero = regexp.MustCompile(`^[-+]?0[\d_]`)
	dotGrouped  = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

// digits returns n's text if it is a decimal number with only one reading.
func (n *node) digits(want string) (string, error) {
	text := strings.TrimSpace(n.text)
	switch {
	case n.shape == scalar && strings.Contains(text, ","):
		return "", n.mismatch(want).advise("write numbers without commas, as in 0.001 or 40_000")
	case n.shape != scalar || !decimal.MatchString(text):
		return "", n.mismatch(want)
	case leadingZero.MatchString(text):
		// Besides octal, this catches [0,001], which YAML reads as two items.
		return "", n.errorf("the number %s has a leading zero", text).advise("write it without, and with a point for decimals")
	}
	return strings.ReplaceAll(text, "_", ""), nil
}

func (n *node) asFloat() (float64, error) {
	text, err := n.digits("a finite number")
	if err != nil {
		return 0, err
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, n.errorf("%s is too large", text)
	}
	if x == 0 {
		return 0, nil // -0 must not make a cache key of its own
	}
	return x, nil
}

// asInteger is exact: a seed needs more digits than a float64 holds.
func (n *node) asInteger() (*big.Int, error) {
	const want = "a whole number"
	text, err := n.digits(want)
	if err != nil {
		return nil, err
	}
	if dotGrouped.MatchString(text) {
		return nil, n.mismatch(want).advise("group thousands with _, as in 40_000")
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok || !r.IsInt() {
		return nil, n.mismatch(want)
	}
	return r.Num(), nil
}

func (n *node) asBool() (bool, error) {
	switch strings.ToLower(n.text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, n.mismatch("true or false")
}

// asName returns a scalar as it was written, even if that is `null`.
func (n *node) asName() (string, error) {
	switch n.shape {
	case scalar, null:
		return n.text, nil
	case edit:
		return "", n.mismatch("text")
	default:
		return "", n.mismatch("text").advise("quote text that holds `: ` or starts with a bracket")
	}
}

func (n *node) asText() (string, error) {
	if n.empty() {
		return "", nil
	}
	return n.asName()
}

func (n *node) asPath() (string, error) {
	path, err := n.asName()
	if err != nil || path == "" || n.shape == null && path != "~" {
		return "", err
	}
	path = filepath.FromSlash(path)
	if first, rest, _ := strings.Cut(path, string(filepath.Separator)); first == "~" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", n.errorf("cannot expand ~: %v", err).advise("give the full path")
		}
		path = filepath.Join(home, rest)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(n.source.Dir, path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", n.errorf("cannot resolve the path: %v", err).advise("give the full path")
	}
	return path, nil
}
