package config

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

// axis checks one key under `search` against scratch, the model's parameters.
func axis(n *node, scratch Settings) Axis {
	fields := searchable(structOf(scratch), "")
	i := slices.Index(keysOf(fields), n.name)
	if i < 0 {
		fail(unknown(n, "parameter", n.name, keysOf(fields)))
	}
	a, f := Axis{Key: n.name}, fields[i]
	seen := map[string]bool{}
	for _, item := range n.asList() {
		decode(item, f.value, f.rules)
		value := flowText(f.value)
		if seen[value] {
			fail(item.errorf("%s is listed twice", value).advise("keep one"))
		}
		a.Values, seen[value] = append(a.Values, value), true
	}
	if len(a.Values) == 0 {
		fail(n.errorf("there are no values to search").advise("list them as [a, b]"))
	}
	return a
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

// Values returns what the setup has for each axis, spelt as Axis.Values are.
func (s Setup) Values(axes []Axis) []string {
	fields := searchable(structOf(s.Params), "")
	values := make([]string, len(axes))
	for i, a := range axes {
		if at := slices.Index(keysOf(fields), a.Key); at >= 0 {
			values[i] = flowText(fields[at].value)
		}
	}
	return values
}

// MaxTrials is the largest budget.
const MaxTrials = 1000

// Search is the trials of one method on one data set. The first has the present settings.
type Search struct {
	Dataset string
	Method  Method
	Trials  []Trial
	// Refusals are the reasons why points of the grid were passed over.
	Refusals []error
}

// Trial is one setting, and how it did.
type Trial struct {
	// Values has one entry for each axis of the search.
	Values []string
	Method Method
	// Runs is empty until the trial has been run.
	Runs []TrialRun
}

// TrialRun is a validation score, or the cause of a failure.
type TrialRun struct {
	Score   float64
	Failure string
}

// Loader returns the experiment after further -set assignments.
type Loader func(assignments []string) (*Experiment, error)

// LaySearch chooses up to budget trials: the present settings, and then points of the
// grid in a seeded order. A larger budget only adds trials.
func LaySearch(m Method, dataset string, budget int, seed uint64, load Loader) Search {
	s := Search{Dataset: dataset, Method: m, Trials: []Trial{{Values: m.Setups[dataset].Values(m.Search), Method: m}}}
	rng := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "tune %d %s", seed, m.ID))))
	for _, values := range shuffledGrid(m.Search, rng) {
		if len(s.Trials) == budget {
			break
		}
		if slices.ContainsFunc(s.Trials, func(t Trial) bool { return slices.Equal(t.Values, values) }) {
			continue
		}
		e, err := load(s.Assignments(values, true))
		if err != nil {
			s.Refusals = append(s.Refusals, err)
			continue
		}
		s.Trials = append(s.Trials, Trial{Values: values, Method: e.method(m.ID)})
	}
	return s
}

// shuffledGrid returns every point, or draws from a grid that no budget could cover.
func shuffledGrid(axes []Axis, rng *rand.Rand) [][]string {
	const most = 4 * MaxTrials
	size := 1
	for _, a := range axes {
		size = min(size*len(a.Values), most+1)
	}
	points := make([][]string, min(size, most))
	for i, number := range rng.Perm(len(points)) {
		for _, a := range axes {
			at := number % len(a.Values)
			if size > most {
				at = rng.IntN(len(a.Values))
			}
			points[i], number = append(points[i], a.Values[at]), number/len(a.Values)
		}
	}
	return points
}

// Assignments spells values as -set does, for this data set alone or for all.
func (s Search) Assignments(values []string, alone bool) []string {
	prefix := "methods." + s.Method.ID
	if alone {
		prefix += ".per_dataset." + s.Dataset
	}
	assignments := make([]string, len(values))
	for i, a := range s.Method.Search {
		assignments[i] = prefix + ".params." + a.Key + "=" + values[i]
	}
	return assignments
}

// Mean returns the mean score, unless the trial was not run or a run failed.
func (t Trial) Mean() (float64, bool) {
	sum := 0.0
	for _, run := range t.Runs {
		if run.Failure != "" {
			return 0, false
		}
		sum += run.Score
	}
	return sum / float64(len(t.Runs)), len(t.Runs) > 0
}

// Winner returns the place of the trial with the best mean, or -1 if none has
// one. The earlier wins a tie, so the present settings must be beaten.
func (s Search) Winner() int {
	winner, best := -1, 0.0
	for i, t := range s.Trials {
		if mean, ok := t.Mean(); ok && (winner < 0 || mean > best) {
			winner, best = i, mean
		}
	}
	return winner
}
