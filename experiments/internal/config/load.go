package config

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Overrides are the command line's changes to a config.
type Overrides struct {
	Quick bool
	Set   []string // key=value, applied in order after Quick
	Seed  *uint64  // applied last, and not listed in Changed
}

var sections = []string{"datasets", "methods", "published", "plots"}

// Load checks a config and applies the overrides. The config must be valid
// both with and without its `quick` section. Every error is an *Error.
func Load(src Source, o Overrides, c Catalog) (*Experiment, error) {
	var e *Experiment
	if fault := attempt(func() { e = loadLayers(&src, o, c) }); fault != nil {
		return nil, fault
	}
	e.Quick = e.Quick || o.Quick
	if o.Seed != nil {
		e.Seed = *o.Seed
	}
	return e, nil
}

func loadLayers(src *Source, o Overrides, c Catalog) *Experiment {
	root, known := parseRoot(src)
	b := builder{catalog: c, known: known, source: src}
	e := b.experiment(root)

	blame("quick", func() {
		root.get("quick").wantKeys(overridable()...)
		quickRoot := overlay(root, root.get("quick"), known)
		if quick := b.experiment(quickRoot); o.Quick {
			root, e = quickRoot, quick
		}
	})
	blame("-set", func() { e = b.set(root, e, o.Set) })
	return e
}

// parseRoot returns the top-level mapping, without its `x-` keys and with every
// id spelt as it was declared, and those ids.
func parseRoot(src *Source) (*node, ids) {
	root := &node{source: src}
	parse(root)
	if root.empty() {
		fail(root.errorf("the config is empty").advise("`reproduce config table1` prints one to start from"))
	}
	root.children = slices.DeleteFunc(root.children, func(c *node) bool { return strings.HasPrefix(c.name, "x-") })
	root.wantKeys(append(overridable(), "quick", "resolved")...)

	known := declaredIDs(root)
	known.respell(root)
	return root, known
}

// overridable lists the top-level keys that `quick` may hold.
func overridable() []string {
	return append(keysOf(fieldsOf(reflect.ValueOf(header{}))), sections...)
}

// set applies the assignments to root, which loads as start. Only the last
// state has to be valid, since a rule may span two of the keys.
func (b builder) set(root *node, start *Experiment, assignments []string) *Experiment {
	e := start
	changed := slices.Clone(start.Changed)
	var invalid *Error
	for _, assignment := range assignments {
		layer, key := parseSet(assignment, b.known)
		root = overlay(root, layer, b.known)
		var next *Experiment
		invalid = attempt(func() { next = b.experiment(root) })
		if !same(e, next) && !slices.Contains(changed, key.path()) {
			changed = append(changed, key.path())
		}
		e = next
	}
	if invalid != nil {
		fail(invalid)
	}
	if !same(start, e) {
		e.Changed = changed
	}
	return e
}

// same compares the written forms, because a missing Spread is NaN.
func same(a, b *Experiment) bool {
	return a != nil && b != nil && reflect.DeepEqual(a.document(), b.document())
}

// blame applies an override, and names it in a fault found elsewhere in the file.
func blame(override string, apply func()) {
	fault := attempt(apply)
	switch {
	case fault == nil:
		return
	case strings.HasPrefix(fault.File, "-set "):
		fault.Line = 0
	case !strings.HasPrefix(fault.Key, override):
		fault.Cause += " (once " + override + " is applied)"
	}
	fail(fault)
}

// parseSet turns `a.b=value` into a layer, and returns it with its leaf. The
// layer's source has no folder, so a path in it is relative to the working one.
func parseSet(assignment string, known ids) (layer, leaf *node) {
	key, value, _ := strings.Cut(assignment, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	layer = &node{source: &Source{Name: "-set " + assignment, Text: []byte(value)}}
	parts := strings.Split(key, ".")
	switch {
	case key == "" || value == "" || !utf8.ValidString(assignment):
		fail(layer.errorf("expected key=value").advise(`for example runs=1; write empty text as ""`))
	case len(parts) > maxDepth:
		fail(layer.errorf(tooDeep))
	case parts[0] == "quick" || parts[0] == "resolved" || strings.HasPrefix(key, "x-"):
		fail(layer.errorf("%s cannot be set", parts[0]).advise("set the key where it takes effect, as in runs=1"))
	}

	leaf = layer
	for _, name := range regroup(parts, known) {
		child := &node{name: name, parent: leaf, source: layer.source}
		leaf.shape, leaf.children = edit, []*node{child}
		leaf = child
	}
	if strings.ContainsAny(value[:1], `[{"'`) {
		parse(leaf)
	} else {
		leaf.text = value // It is taken as typed, so that `: ` and ` #` need no quotes.
	}
	return layer, leaf
}

// regroup joins the parts of a dotted path that belong to one id or search key.
func regroup(parts []string, known ids) []string {
	var path []string
	for len(parts) > 0 {
		length := 1
		switch {
		case matches(path, "datasets"), matches(path, "methods", "*", "per_dataset"), matches(path, "published", "values"):
			length = longestID(parts, known.datasets)
		case matches(path, "methods"):
			length = longestID(parts, known.methods)
		case matches(path, "published", "values", "*"), matches(path, "published", "cited"):
			length = len(parts)
		case matches(path, "methods", "*", "search"):
			length = len(parts)
			if _, err := strconv.Atoi(parts[length-1]); err == nil && length > 1 {
				length--
			}
		}
		path, parts = append(path, strings.Join(parts[:length], ".")), parts[length:]
	}
	return path
}

func matches(path []string, pattern ...string) bool {
	return slices.EqualFunc(path, pattern, func(name, want string) bool { return want == "*" || name == want })
}

// longestID returns how many of the leading parts make up an id, or 1 if none do.
func longestID(parts, names []string) int {
	for length := len(parts); length > 1; length-- {
		if _, ok := find(strings.Join(parts[:length], "."), names); ok {
			return length
		}
	}
	return 1
}

// merge returns base with over laid on it, and changes neither. Mappings merge
// key by key, an edit changes single items of a list, and all else replaces.
func merge(base, over *node) *node {
	switch {
	case over == nil, over.empty() && base.keyed():
		return base
	case base.keyed() && over.keyed():
		return mergeMappings(base, over)
	case base != nil && over.shape == edit && (base.shape == list || base.empty() && base.name == "features"):
		return editList(base, over)
	default:
		return over
	}
}

func mergeMappings(base, over *node) *node {
	merged := base.clone()
	positions := make(map[string]int, len(base.children))
	for i, c := range base.children {
		positions[c.name] = i
	}
	for _, c := range over.children {
		if i, ok := positions[c.name]; ok {
			merged.children[i] = merge(base.children[i], c)
		} else {
			merged.children = append(merged.children, c)
		}
	}
	return merged
}

func editList(base, over *node) *node {
	edited := base.clone()
	for _, change := range over.children {
		i := change.index(base.path(), len(base.children))
		if change.shape != edit {
			edited.children[i] = change
			continue
		}
		item := base.children[i]
		if base.name == "features" {
			item = longStep(item)
			if kind := change.children[0]; len(item.children) == 1 {
				if _, ok := find(kind.name, item.keys()); !ok {
					fail(kind.errorf("step %d of %s is %s, not %s", i, base.path(), item.keys()[0], kind.name).
						advise("set the whole list, or one data set's step under per_dataset"))
				}
				kind.name = item.keys()[0]
			}
		}
		edited.children[i] = merge(item, change)
	}
	return edited
}

// overlay lays `quick` or one -set on a config. What the layer says of a method
// reaches all its data sets, or an older per_dataset entry would undo it.
func overlay(root, layer *node, known ids) *node {
	for _, section := range sections {
		layer.get(section).asMapping()
	}
	known.respell(layer)
	for _, change := range layer.get("methods").entries() {
		method := spread(root.get("methods").get(change.name), change)
		root = root.with(root.get("methods").with(method))
		if features := change.get("features"); features != nil && features.shape == edit && ownFeatures(method, known.datasets) {
			layer = layer.with(layer.get("methods").with(change.without("features")))
		}
	}
	return merge(root, layer)
}

// spread lays the features and params of change on each per_dataset entry of
// method that has its own.
func spread(method, change *node) *node {
	for _, entry := range method.get("per_dataset").entries() {
		for _, own := range entry.entries() {
			entry = entry.with(merge(own, change.get(own.name)))
		}
		method = method.with(method.get("per_dataset").with(entry))
	}
	return method
}

// ownFeatures tells whether no data set uses the method's shared feature list.
func ownFeatures(method *node, datasets []string) bool {
	if at := method.get("datasets"); at != nil && attempt(func() { datasets = references(at, "data set", datasets, nil) }) != nil {
		return true // Building reports the fault.
	}
	return !slices.ContainsFunc(datasets, func(id string) bool {
		own := method.get("per_dataset").get(id).get("features")
		return own == nil || own.shape == edit
	})
}

// Entries returns a `methods` section with the named methods as src gives
// them, aliases expanded, after the assignments.
func Entries(src Source, assignments, methods []string) ([]byte, error) {
	doc, section := newMapping(), newMapping()
	fault := attempt(func() {
		root, known := parseRoot(&src)
		for _, assignment := range assignments {
			layer, _ := parseSet(assignment, known)
			root = overlay(root, layer, known)
		}
		for _, id := range methods {
			put(section, id, root.get("methods").get(id).yaml())
		}
	})
	if fault != nil {
		return nil, fault
	}
	put(doc, "methods", section)
	return marshal(doc)
}
