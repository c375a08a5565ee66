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
	var keys []string
	for _, c := range n.entries() {
		keys = append(keys, c.name)
	}
	return keys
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

// wantMapping accepts a mapping, or nothing as an empty one.
func (n *node) wantMapping() error {
	if n.empty() || n.keyed() {
		return nil
	}
	return n.mismatch("a mapping of `key: value` lines")
}

// wantKeys accepts a mapping that has no keys but the given ones.
func (n *node) wantKeys(valid ...string) error {
	for _, c := range n.entries() {
		if !slices.Contains(valid, c.name) {
			return unknown(c, "key", c.name, valid)
		}
	}
	return n.wantMapping()
}

// items returns a list's values; nothing is an empty list.
func (n *node) items() ([]*node, error) {
	switch {
	case n.empty():
		return nil, nil
	case n.shape == list:
		return n.children, nil
	case n.shape == edit:
		_, err := n.children[0].index(n.path(), 0)
		return nil, err
	default:
		return nil, n.mismatch("a list").advise("write it as [a, b]")
	}
}

// index reads n's key as a position in the named list.
func (n *node) index(name string, length int) (int, error) {
	i, err := strconv.Atoi(n.name)
	if err != nil || i < 0 || i >= length {
		return 0, n.errorf("no item %q in %s, a list of %d", n.name, name, length).advise("count from 0, or set the whole list as [a, b]")
	}
	return i, nil
}

// each builds one T from every entry of the mapping under key.
func each[T any](parent *node, key string, build func(*node) (T, error)) ([]T, error) {
	section := parent.get(key)
	if err := section.wantMapping(); err != nil {
		return nil, err
	}
	return buildAll(section.entries(), build)
}

func buildAll[T any](nodes []*node, build func(*node) (T, error)) ([]T, error) {
	var all []T
	for _, n := range nodes {
		one, err := build(n)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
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
func checkID(at *node, id string) error {
	switch {
	case len(id) > maxIDBytes:
		return at.errorf("the id is longer than %d bytes", maxIDBytes).advise("shorten it")
	case !portableID.MatchString(id):
		return at.errorf("the id %q cannot name a folder", id).
			advise("use letters, digits and _ - + . or spaces; start with a letter or digit, and end with no dot or space")
	case windowsDevice.MatchString(id):
		return at.errorf("the id %q is a device name on Windows", id).advise("choose another")
	}
	return nil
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
func choose(at *node, what, name string, names []string) (string, error) {
	if found, ok := find(name, names); ok {
		return found, nil
	}
	return "", unknown(at, what, name, names)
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
	name = fold(name)
	least := 0
	for _, c := range candidates {
		folded := fold(c)
		d := levenshtein.ComputeDistance(name, folded)
		if slices.Equal(slices.Sorted(slices.Values([]rune(name))), slices.Sorted(slices.Values([]rune(folded)))) {
			d = min(d, 1) // Swapped letters are one slip.
		}
		related := len(name) > 2 && (strings.Contains(folded, name) || strings.Contains(name, folded))
		if (related || 2*d <= len(name)) && (!ok || d < least) {
			best, least, ok = c, d, true
		}
	}
	return best, ok
}

func distinct(section *node) error {
	seen := map[string]*node{}
	for _, entry := range section.entries() {
		key := fold(strings.TrimSpace(entry.name))
		if first := seen[key]; first != nil {
			return entry.errorf("the ids %q and %q (line %d) differ only in case", entry.name, first.name, first.line).advise("rename or remove one")
		}
		seen[key] = entry
	}
	return nil
}

// references reads one id or a list of them. None may be repeated, or be in taken.
func references(n *node, what string, known, taken []string) (ids []string, err error) {
	items := []*node{n}
	if n.shape != scalar && n.shape != null { // an id may be `null`
		if items, err = n.items(); err != nil {
			return nil, err
		}
	}
	if len(items) == 0 {
		return nil, n.errorf("the list is empty").advise("name a " + what + ", or remove the list")
	}
	for _, item := range items {
		id, err := item.asName()
		if err != nil {
			return nil, err
		}
		if id, err = choose(item, what, id, known); err != nil {
			return nil, err
		}
		if slices.Contains(ids, id) || slices.Contains(taken, id) {
			return nil, item.errorf("%s is listed twice", id).advise("keep one")
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// ids holds the data sets, methods and cited rows that a config declares.
type ids struct {
	datasets, methods, cited []string
}

func declaredIDs(root *node) (known ids, err error) {
	if known.datasets, err = declared(root, "datasets", maxDatasets); err != nil {
		return known, err
	}
	if known.methods, err = declared(root, "methods", maxMethods); err != nil {
		return known, err
	}
	known.cited, err = declaredCited(root.get("published").get("cited"), known.methods)
	return known, err
}

func declaredCited(section *node, methods []string) ([]string, error) {
	for _, entry := range section.entries() {
		if err := checkID(entry, entry.name); err != nil {
			return nil, err
		}
		if id, ok := find(entry.name, methods); ok {
			return nil, entry.errorf("%s is also the id of a method", id).advise("a cited row is not run here, so give it an id of its own")
		}
	}
	return section.keys(), distinct(section)
}

func declared(root *node, key string, limit int) ([]string, error) {
	section := root.get(key)
	if section == nil {
		return nil, root.errorf("the key %q is missing", key).advise("`reproduce config table1` prints an example")
	}
	if err := section.wantMapping(); err != nil {
		return nil, err
	}
	if count := len(section.children); count == 0 || count > limit {
		return nil, section.errorf("has %d entries", count).advise("give from 1 to " + strconv.Itoa(limit))
	}
	for _, entry := range section.children {
		if err := checkID(entry, entry.name); err != nil {
			return nil, err
		}
	}
	return section.keys(), distinct(section)
}

// respell gives every key in a layer that refers to an id the declared
// spelling, so that later steps can compare keys exactly.
func (known ids) respell(layer *node) error {
	values := layer.get("published").get("values")
	byDataset := []*node{layer.get("datasets"), values}
	for _, method := range layer.get("methods").entries() {
		byDataset = append(byDataset, method.get("per_dataset"))
	}
	if err := respellKeys(layer.get("methods"), "method", known.methods); err != nil {
		return err
	}
	for _, section := range byDataset {
		if err := respellKeys(section, "data set", known.datasets); err != nil {
			return err
		}
	}
	if err := respellKeys(layer.get("published").get("cited"), "cited row", known.cited); err != nil {
		return err
	}
	for _, column := range values.entries() {
		if err := known.respellRows(column); err != nil {
			return err
		}
	}
	return nil
}

// respellRows takes one data set's published values.
func (known ids) respellRows(column *node) error {
	rows := slices.Concat(known.methods, known.cited)
	for _, cell := range column.entries() {
		if _, ok := find(cell.name, rows); !ok {
			err := unknown(cell, "method", cell.name, rows)
			return err.advise(err.Remedy + "; if it is a row that is not run here, declare it under `published.cited`")
		}
	}
	return respellKeys(column, "method", rows)
}

func respellKeys(section *node, what string, names []string) error {
	if err := distinct(section); err != nil {
		return err
	}
	for _, entry := range section.entries() {
		id, err := choose(entry, what, entry.name, names)
		if err != nil {
			return err
		}
		entry.name = id
	}
	return nil
}
