package config

import (
	"errors"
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
	root, known, err := parseWithIDs(&src)
	if err != nil {
		return nil, err
	}
	b := builder{catalog: c, known: known, source: &src}
	e, err := b.experiment(root)
	if err != nil {
		return nil, err
	}
	quickRoot, quick, err := b.quick(root)
	if err != nil {
		return nil, blame(err, "quick")
	}
	if o.Quick {
		root, e = quickRoot, quick
	}
	if e, err = b.set(root, e, o.Set); err != nil {
		return nil, blame(err, "-set")
	}
	e.Quick = e.Quick || o.Quick
	if o.Seed != nil {
		e.Seed = *o.Seed
	}
	return e, nil
}

// parseWithIDs is parseRoot with every id spelt as it was declared, and those ids.
func parseWithIDs(src *Source) (root *node, known ids, err error) {
	if root, err = parseRoot(src); err != nil {
		return nil, known, err
	}
	if known, err = declaredIDs(root); err != nil {
		return nil, known, err
	}
	return root, known, known.respell(root)
}

// parseRoot returns the top-level mapping without its `x-` keys.
func parseRoot(src *Source) (*node, error) {
	root := &node{source: src}
	if err := parse(root); err != nil {
		return nil, err
	}
	if root.empty() {
		return nil, root.errorf("the config is empty").advise("`reproduce config table1` prints one to start from")
	}
	root.children = slices.DeleteFunc(root.children, func(c *node) bool { return strings.HasPrefix(c.name, "x-") })
	return root, root.wantKeys(append(overridable(), "quick", "resolved")...)
}

// overridable lists the top-level keys that `quick` may hold.
func overridable() []string {
	return append(keysOf(fieldsOf(reflect.ValueOf(header{}))), sections...)
}

func (b builder) quick(root *node) (*node, *Experiment, error) {
	layer := root.get("quick")
	if err := layer.wantKeys(overridable()...); err != nil {
		return nil, nil, err
	}
	root, err := overlay(root, layer, b.known)
	if err != nil {
		return nil, nil, err
	}
	e, err := b.experiment(root)
	return root, e, err
}

// set applies the assignments to root, which loads as start. Only the last
// state has to be valid, since a rule may span two of the keys.
func (b builder) set(root *node, start *Experiment, assignments []string) (*Experiment, error) {
	e := start
	changed := slices.Clone(start.Changed)
	var invalid error
	for _, assignment := range assignments {
		layer, leaf, err := parseSet(assignment, b.known)
		if err != nil {
			return nil, err
		}
		if root, err = overlay(root, layer, b.known); err != nil {
			return nil, err
		}
		before := e
		e, invalid = b.experiment(root)
		if !same(before, e) && !slices.Contains(changed, leaf.path()) {
			changed = append(changed, leaf.path())
		}
	}
	if invalid != nil {
		return nil, invalid
	}
	if !same(start, e) {
		e.Changed = changed
	}
	return e, nil
}

// same compares the written forms, because a missing Spread is NaN.
func same(a, b *Experiment) bool {
	return a != nil && b != nil && reflect.DeepEqual(a.document(), b.document())
}

// blame adds the override that brought about a fault found elsewhere in the file.
func blame(err error, override string) error {
	e, ok := errors.AsType[*Error](err)
	switch {
	case !ok:
	case strings.HasPrefix(e.File, "-set "):
		e.Line = 0
	case !strings.HasPrefix(e.Key, override):
		e.Cause += " (once " + override + " is applied)"
	}
	return err
}

// parseSet turns `a.b=value` into a layer, and returns it with its leaf. The
// layer's source has no folder, so a path in it is relative to the working one.
func parseSet(assignment string, known ids) (layer, leaf *node, err error) {
	key, value, _ := strings.Cut(assignment, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	layer = &node{source: &Source{Name: "-set " + assignment, Text: []byte(value)}}
	parts := strings.Split(key, ".")
	switch {
	case key == "" || value == "" || !utf8.ValidString(assignment):
		return nil, nil, layer.errorf("expected key=value").advise(`for example runs=1; write empty text as ""`)
	case len(parts) > maxDepth:
		return nil, nil, layer.errorf(tooDeep)
	case parts[0] == "quick" || parts[0] == "resolved" || strings.HasPrefix(key, "x-"):
		return nil, nil, layer.errorf("%s cannot be set", parts[0]).advise("set the key where it takes effect, as in runs=1")
	}
	leaf = layer
	for _, name := range regroup(parts, known) {
		child := &node{name: name, parent: leaf, source: layer.source}
		leaf.shape, leaf.children = edit, []*node{child}
		leaf = child
	}
	// Other values are taken as typed, so that `: ` and ` #` need no quotes.
	if !strings.ContainsAny(value[:1], `[{"'`) {
		leaf.text = value
		return layer, leaf, nil
	}
	return layer, leaf, parse(leaf)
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
func merge(base, over *node) (*node, error) {
	switch {
	case over == nil, over.empty() && base.keyed():
		return base, nil
	case base.keyed() && over.keyed():
		return mergeMappings(base, over)
	case base != nil && over.shape == edit && (base.shape == list || base.empty() && base.name == "features"):
		return editList(base, over)
	default:
		return over, nil
	}
}

func mergeMappings(base, over *node) (*node, error) {
	merged := base.clone()
	positions := make(map[string]int, len(base.children))
	for i, c := range base.children {
		positions[c.name] = i
	}
	for _, c := range over.children {
		i, ok := positions[c.name]
		if !ok {
			merged.children = append(merged.children, c)
			continue
		}
		var err error
		if merged.children[i], err = merge(base.children[i], c); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

func editList(base, over *node) (*node, error) {
	edited := base.clone()
	for _, change := range over.children {
		i, err := change.index(base.path(), len(base.children))
		if err != nil {
			return nil, err
		}
		if change.shape != edit {
			edited.children[i] = change
			continue
		}
		item := base.children[i]
		if base.name == "features" {
			item = longStep(item)
			if kind := change.children[0]; len(item.children) == 1 {
				if _, ok := find(kind.name, item.keys()); !ok {
					return nil, kind.errorf("step %d of %s is %s, not %s", i, base.path(), item.keys()[0], kind.name).
						advise("set the whole list, or one data set's step under per_dataset")
				}
				kind.name = item.keys()[0]
			}
		}
		if edited.children[i], err = merge(item, change); err != nil {
			return nil, err
		}
	}
	return edited, nil
}

// overlay lays `quick` or one -set on a config. What the layer says of a method
// reaches all its data sets, or an older per_dataset entry would undo it.
func overlay(root, layer *node, known ids) (*node, error) {
	for _, section := range sections {
		if err := layer.get(section).wantMapping(); err != nil {
			return nil, err
		}
	}
	if err := known.respell(layer); err != nil {
		return nil, err
	}
	for _, change := range layer.get("methods").entries() {
		method, err := spread(root.get("methods").get(change.name), change)
		if err != nil {
			return nil, err
		}
		root = root.with(root.get("methods").with(method))
		if features := change.get("features"); features != nil && features.shape == edit && ownFeatures(method, known.datasets) {
			layer = layer.with(layer.get("methods").with(change.without("features")))
		}
	}
	return merge(root, layer)
}

// spread lays the features and params of change on each per_dataset entry of
// method that has its own.
func spread(method, change *node) (*node, error) {
	for _, entry := range method.get("per_dataset").entries() {
		for _, own := range entry.entries() {
			merged, err := merge(own, change.get(own.name))
			if err != nil {
				return nil, err
			}
			entry = entry.with(merged)
		}
		method = method.with(method.get("per_dataset").with(entry))
	}
	return method, nil
}

// ownFeatures tells whether no data set uses the method's shared feature list.
func ownFeatures(method *node, datasets []string) bool {
	if at := method.get("datasets"); at != nil {
		datasets, _ = references(at, "data set", datasets, nil) // Building reports a fault.
	}
	for _, id := range datasets {
		if own := method.get("per_dataset").get(id).get("features"); own == nil || own.shape == edit {
			return false
		}
	}
	return true
}

// Entries returns a `methods` section with the named methods as src gives
// them, aliases expanded, after the assignments.
func Entries(src Source, assignments, methods []string) ([]byte, error) {
	root, known, err := parseWithIDs(&src)
	if err != nil {
		return nil, err
	}
	for _, assignment := range assignments {
		layer, _, err := parseSet(assignment, known)
		if err != nil {
			return nil, err
		}
		if root, err = overlay(root, layer, known); err != nil {
			return nil, err
		}
	}
	doc, section := newMapping(), newMapping()
	for _, id := range methods {
		put(section, id, root.get("methods").get(id).yaml())
	}
	put(doc, "methods", section)
	return marshal(doc)
}
