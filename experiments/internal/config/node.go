package config

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Error is a fault in a config or in an override of it.
type Error struct {
	File   string // the Source's name, or the -set flag at fault
	Line   int    // from 1; 0 where no line is at fault
	Key    string // dotted path; may be empty
	Cause  string
	Remedy string // may be empty
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	if e.Key != "" {
		text += ": " + e.Key
	}
	text += ": " + e.Cause
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text
}

func (e *Error) advise(remedy string) *Error {
	e.Remedy = remedy
	return e
}

// fail abandons the reading of a config. Only its first fault is reported, so,
// as in text/template, the readers unwind to attempt and return no errors.
func fail(fault *Error) { panic(fault) }

// attempt returns the fault at which read fails, if it does. Any other panic goes on.
func attempt(read func()) (fault *Error) {
	defer func() {
		p := recover()
		if fault, _ = p.(*Error); fault == nil && p != nil {
			panic(p)
		}
	}()
	read()
	return nil
}

type shape int

const (
	scalar shape = iota
	null         // nothing, `~` or `null`; text tells which
	list
	mapping
	// edit is one step of a -set path: a mapping whose keys may also be list indices.
	edit
)

// node is a YAML value that knows where it was written. A nil *node is an
// absent key.
type node struct {
	shape    shape
	text     string
	quoted   bool // the scalar is marked as text
	children []*node

	name   string // key or index within parent
	parent *node
	source *Source
	line   int
}

func (n *node) errorf(format string, args ...any) *Error {
	return &Error{File: n.source.Name, Line: n.line, Key: n.path(), Cause: fmt.Sprintf(format, args...)}
}

func (n *node) path() string {
	var names []string
	for ; n.parent != nil; n = n.parent {
		names = append(names, n.name)
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

func (n *node) empty() bool { return n == nil || n.shape == null }

func (n *node) keyed() bool { return n != nil && (n.shape == mapping || n.shape == edit) }

// entries returns a mapping's values, and nothing for any other node.
func (n *node) entries() []*node {
	if !n.keyed() {
		return nil
	}
	return n.children
}

func (n *node) get(key string) *node {
	for _, c := range n.entries() {
		if c.name == key {
			return c
		}
	}
	return nil
}

func (n *node) keys() []string {
	return mapped(n.entries(), func(c *node) string { return c.name })
}

// mapped returns what f makes of each item, and nil for none.
func mapped[T, U any](items []T, f func(T) U) (all []U) {
	for _, item := range items {
		all = append(all, f(item))
	}
	return all
}

// clone copies n and its list of children, but not the children themselves.
func (n *node) clone() *node {
	c := *n
	c.children = slices.Clone(n.children)
	return &c
}

// with returns a copy of the mapping n in which child replaces its namesake.
func (n *node) with(child *node) *node {
	c := n.clone()
	c.children[slices.Index(n.children, n.get(child.name))] = child
	return c
}

// without returns a copy of the mapping n that lacks the given keys.
func (n *node) without(keys ...string) *node {
	c := n.clone()
	c.children = slices.DeleteFunc(c.children, func(e *node) bool { return slices.Contains(keys, e.name) })
	return c
}

// mismatch reports that n is not the kind of value that its key takes.
func (n *node) mismatch(want string) *Error {
	switch n.shape {
	case null:
		return n.errorf("expected %s, found no value", want)
	case list:
		return n.errorf("expected %s, found a list", want)
	case mapping:
		return n.errorf("expected %s, found a mapping", want)
	case edit:
		return n.errorf("expected %s, which has no key %q", want, n.children[0].name)
	default:
		return n.errorf("expected %s, found %q", want, n.text)
	}
}

// wantKeys accepts a mapping that has no keys but the given ones.
func (n *node) wantKeys(valid ...string) {
	for _, c := range n.asMapping() {
		if !slices.Contains(valid, c.name) {
			fail(unknown(c, "key", c.name, valid))
		}
	}
}

// asMapping returns a mapping's values; nothing is an empty mapping.
func (n *node) asMapping() []*node {
	if !n.empty() && !n.keyed() {
		fail(n.mismatch("a mapping of `key: value` lines"))
	}
	return n.entries()
}

// asList returns a list's values; nothing is an empty list.
func (n *node) asList() []*node {
	switch {
	case n.empty():
		return nil
	case n.shape == edit:
		n.children[0].index(n.path(), 0) // There is no list to edit, so this fails.
	case n.shape != list:
		fail(n.mismatch("a list").advise("write it as [a, b]"))
	}
	return n.children
}

// index reads n's key as a position in the named list.
func (n *node) index(name string, length int) int {
	i, err := strconv.Atoi(n.name)
	if err != nil || i < 0 || i >= length {
		fail(n.errorf("no item %q in %s, a list of %d", n.name, name, length).advise("count from 0, or set the whole list as [a, b]"))
	}
	return i
}

// longStep rewrites the step `sqrt` as `{sqrt: }`.
func longStep(n *node) *node {
	if n.shape != scalar {
		return n
	}
	long := n.clone()
	long.shape, long.text = mapping, ""
	long.children = []*node{{shape: null, name: n.text, parent: long, source: n.source, line: n.line}}
	return long
}

var (
	portableID    = regexp.MustCompile(`^[\pL\pN_]([\pL\pM\pN_+. -]*[\pL\pM\pN_+-])?$`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)`)
)

// fold maps names that Windows or macOS take for one folder to the same text.
func fold(name string) string {
	return norm.NFC.String(cases.Fold().String(name))
}

// checkID refuses an id that is not a plain folder name on every system.
func checkID(at *node, id string) {
	switch {
	case len(id) > maxIDBytes:
		fail(at.errorf("the id is longer than %d bytes", maxIDBytes).advise("shorten it"))
	case !portableID.MatchString(id):
		fail(at.errorf("the id %q cannot name a folder", id).
			advise("use letters, digits and _ - + . or spaces; start with a letter or digit, and end with no dot or space"))
	case windowsDevice.MatchString(id):
		fail(at.errorf("the id %q is a device name on Windows", id).advise("choose another"))
	}
}

// find returns the spelling that name has among names.
func find(name string, names []string) (string, bool) {
	name = fold(strings.TrimSpace(name))
	for _, candidate := range names {
		if fold(candidate) == name {
			return candidate, true
		}
	}
	return "", false
}

// choose is find for a name that must exist.
func choose(at *node, what, name string, names []string) string {
	found, ok := find(name, names)
	if !ok {
		fail(unknown(at, what, name, names))
	}
	return found
}

// appendOnce refuses an item that the list has already.
func appendOnce(at *node, list []string, item string) []string {
	if slices.Contains(list, item) {
		fail(at.errorf("%s is listed twice", item).advise("keep one"))
	}
	return append(list, item)
}

// unknown reports that name, found at n, is not among the valid ones.
func unknown(n *node, what, name string, valid []string) *Error {
	err := n.errorf("unknown %s %q", what, name)
	if len(valid) == 0 {
		return err.advise("there is none to choose from here")
	}
	choices := strings.Join(valid, ", ")
	if near, ok := Nearest(name, valid); ok {
		return err.advise(fmt.Sprintf("did you mean %q? (valid: %s)", near, choices))
	}
	return err.advise("use one of: " + choices)
}

// Nearest returns the candidate closest to name, if a slip could explain the gap.
func Nearest(name string, candidates []string) (best string, ok bool) {
	if len(name) > maxIDBytes {
		return "", false
	}
	letters := func(s string) string {
		all := []rune(s)
		slices.Sort(all)
		return string(all)
	}
	name = fold(name)
	least := 0
	for _, c := range candidates {
		folded := fold(c)
		d := levenshtein.ComputeDistance(name, folded)
		if letters(name) == letters(folded) {
			d = min(d, 1) // Swapped letters are one slip.
		}
		related := len(name) > 2 && (strings.Contains(folded, name) || strings.Contains(name, folded))
		if (related || 2*d <= len(name)) && (!ok || d < least) {
			best, least, ok = c, d, true
		}
	}
	return best, ok
}

func distinct(section *node) {
	seen := map[string]*node{}
	for _, entry := range section.entries() {
		key := fold(strings.TrimSpace(entry.name))
		if first := seen[key]; first != nil {
			fail(entry.errorf("the ids %q and %q (line %d) differ only in case", entry.name, first.name, first.line).advise("rename or remove one"))
		}
		seen[key] = entry
	}
}

// references reads one id or a list of them. None may be repeated, or be in taken.
func references(n *node, what string, known, taken []string) []string {
	items := []*node{n}
	if n.shape != scalar && n.shape != null { // an id may be `null`
		items = n.asList()
	}
	if len(items) == 0 {
		fail(n.errorf("the list is empty").advise("name a " + what + ", or remove the list"))
	}
	ids := slices.Clone(taken)
	for _, item := range items {
		ids = appendOnce(item, ids, choose(item, what, item.asName(), known))
	}
	return ids[len(taken):]
}

// ids holds the data sets, methods and cited rows that a config declares.
type ids struct {
	datasets, methods, cited []string
}

func declaredIDs(root *node) ids {
	known := ids{datasets: declared(root, "datasets", maxDatasets), methods: declared(root, "methods", maxMethods)}
	cited := root.get("published").get("cited")
	for _, entry := range cited.entries() {
		checkID(entry, entry.name)
		if id, ok := find(entry.name, known.methods); ok {
			fail(entry.errorf("%s is also the id of a method", id).advise("a cited row is not run here, so give it an id of its own"))
		}
	}
	distinct(cited)
	known.cited = cited.keys()
	return known
}

func declared(root *node, key string, limit int) []string {
	section := root.get(key)
	if section == nil {
		fail(root.errorf("the key %q is missing", key).advise("`reproduce config table1` prints an example"))
	}
	if count := len(section.asMapping()); count == 0 || count > limit {
		fail(section.errorf("has %d entries", count).advise("give from 1 to " + strconv.Itoa(limit)))
	}
	for _, entry := range section.children {
		checkID(entry, entry.name)
	}
	distinct(section)
	return section.keys()
}

// respell gives every key in a layer that refers to an id the declared
// spelling, so that later steps can compare keys exactly.
func (known ids) respell(layer *node) {
	methods, values := layer.get("methods"), layer.get("published").get("values")
	respellKeys(methods, "method", known.methods)
	respellKeys(layer.get("datasets"), "data set", known.datasets)
	respellKeys(values, "data set", known.datasets)
	for _, method := range methods.entries() {
		respellKeys(method.get("per_dataset"), "data set", known.datasets)
	}
	respellKeys(layer.get("published").get("cited"), "cited row", known.cited)

	rows := slices.Concat(known.methods, known.cited)
	for _, column := range values.entries() {
		for _, cell := range column.entries() {
			if _, ok := find(cell.name, rows); !ok {
				fault := unknown(cell, "method", cell.name, rows)
				fail(fault.advise(fault.Remedy + "; if it is a row that is not run here, declare it under `published.cited`"))
			}
		}
		respellKeys(column, "method", rows)
	}
}

func respellKeys(section *node, what string, names []string) {
	distinct(section)
	for _, entry := range section.entries() {
		entry.name = choose(entry, what, entry.name, names)
	}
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
