package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxPoints bounds the product, which one more key can multiply unnoticed.
const MaxPoints = 1000

// SweptKey is one swept key. Its values are as typed: in ascending order if all
// are numbers, and otherwise in the order given.
type SweptKey struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// Grid is the product of its axes. Its points count from 0, and the last axis
// changes fastest.
type Grid []SweptKey

// ParseSweep reads each "key=a,b,c".
func ParseSweep(specs []string) (Grid, error) {
	var g Grid
	size := 1.0
	for _, spec := range specs {
		a, err := parseSweptKey(spec)
		if err != nil {
			return nil, fmt.Errorf("-sweep %s: %w", spec, err)
		}
		if g.Has(a.Key) {
			return nil, fmt.Errorf("-sweep %s: the key is swept twice; give all its values in one list", spec)
		}
		g, size = append(g, a), size*float64(len(a.Values))
	}
	if size > MaxPoints {
		return nil, fmt.Errorf("the sweep has %.0f points, and the most is %d; give fewer values, or let `reproduce tune` sample them", size, MaxPoints)
	}
	return g, nil
}

func parseSweptKey(spec string) (SweptKey, error) {
	key, list, _ := strings.Cut(spec, "=")
	a := SweptKey{Key: strings.TrimSpace(key)}
	if a.Key == "" || strings.TrimSpace(list) == "" {
		return a, errors.New("expected key=a,b,c; for example methods.chbm.params.factors=16,32,64")
	}
	seen := map[string]bool{}
	for more := true; more; {
		list = strings.TrimSpace(list)
		end, err := valueEnd(list)
		if err != nil {
			return a, err
		}
		value := strings.TrimSpace(list[:end])
		switch {
		case value == "":
			return a, errors.New(`a value is empty; remove the spare comma, or write empty text as ""`)
		case seen[value]:
			return a, fmt.Errorf("%s is listed twice; remove one", value)
		}
		a.Values, seen[value] = append(a.Values, value), true
		list, more = strings.CutPrefix(list[end:], ",")
	}
	if !slices.ContainsFunc(a.Values, func(v string) bool { return math.IsNaN(NumberOf(v)) }) {
		slices.SortStableFunc(a.Values, func(v, w string) int { return cmp.Compare(NumberOf(v), NumberOf(w)) })
	}
	return a, nil
}

// NumberOf returns NaN for a value that is no number.
func NumberOf(value string) float64 {
	x, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// valueEnd finds the comma that ends the first value, or else the list's end.
// As for -set, only a value that starts with a bracket or a quote is YAML.
func valueEnd(list string) (int, error) {
	if strings.IndexAny(list, `[{"'`) != 0 {
		value, _, _ := strings.Cut(list, ",")
		return len(value), nil
	}
	var quote byte
	depth := 0
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(list[i:], "''"):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (i == 0 || strings.IndexByte("[{,: ", list[i-1]) >= 0):
			quote = c
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth--
		case c == ',' && depth <= 0:
			return i, nil
		}
	}
	if quote != 0 || depth > 0 {
		return 0, fmt.Errorf("a bracket or quote in %s is never closed", list)
	}
	return len(list), nil
}

// Has tells whether the key is swept. Ids in a key match in any letter case.
func (g Grid) Has(key string) bool {
	return slices.ContainsFunc(g, func(a SweptKey) bool { return strings.EqualFold(a.Key, strings.TrimSpace(key)) })
}

// Size is the number of points.
func (g Grid) Size() int {
	size := 1
	for _, a := range g {
		size *= len(a.Values)
	}
	return size
}

// Stride is how far apart two points are that differ by one step on the axis.
func (g Grid) Stride(axis int) int { return g[axis+1:].Size() }

// Step is the position of a point's value on the axis.
func (g Grid) Step(point, axis int) int { return point / g.Stride(axis) % len(g[axis].Values) }

// Value is that of a point on the axis.
func (g Grid) Value(point, axis int) string { return g[axis].Values[g.Step(point, axis)] }

// Assignments returns a point as arguments of -set.
func (g Grid) Assignments(point int) []string {
	all := make([]string, len(g))
	for axis, a := range g {
		all[axis] = a.Key + "=" + g.Value(point, axis)
	}
	return all
}

// Label names a point briefly.
func (g Grid) Label(point int) string { return g.LabelOf(point, func(int) bool { return true }) }

// LabelOf names a point by some of the axes.
func (g Grid) LabelOf(point int, shown func(axis int) bool) string {
	var parts []string
	for axis := range g {
		if shown(axis) {
			parts = append(parts, g.Short(axis)+"="+g.Value(point, axis))
		}
	}
	return strings.Join(parts, ", ")
}

// Short is the least of a key's end that starts with a word and tells it from the others.
func (g Grid) Short(axis int) string {
	parts := strings.Split(g[axis].Key, ".")
	for from := len(parts) - 1; from > 0; from-- {
		end := strings.Join(parts[from:], ".")
		shared := slices.ContainsFunc(g, func(a SweptKey) bool { return a.Key != g[axis].Key && strings.HasSuffix("."+a.Key, "."+end) })
		if !shared && math.IsNaN(NumberOf(parts[from])) {
			return end
		}
	}
	return g[axis].Key
}

// CheckDistinct refuses an axis with two values that ask for the same work
// everywhere. The texts in work, one for each point, are equal if their jobs are.
func (g Grid) CheckDistinct(work []string) error {
	for axis, a := range g {
		planes := make([][]string, len(a.Values))
		for point, w := range work {
			planes[g.Step(point, axis)] = append(planes[g.Step(point, axis)], w)
		}
		for i, plane := range planes {
			equal := func(other []string) bool { return slices.Equal(plane, other) }
			if first := slices.IndexFunc(planes, equal); first < i {
				return fmt.Errorf("-sweep %s: the values %s and %s give the same jobs; "+
					"remove one if they are equal, or else sweep a key that the selected methods and data sets use", a.Key, a.Values[first], a.Values[i])
			}
		}
	}
	return nil
}
