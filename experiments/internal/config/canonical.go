package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Canonical returns the kinds and values of settings as text that is equal
// exactly when they are, whatever the order of their structs' fields.
func Canonical(s ...Settings) string {
	parts := make([]string, len(s))
	for i, one := range s {
		parts[i] = one.Kind() + flowText(structOf(one))
	}
	return strings.Join(parts, "; ")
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
		return free.flowText()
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
