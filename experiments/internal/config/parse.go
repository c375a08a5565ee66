package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/highorder/highorder/experiments/internal/input"
)

// The limits that docs/configs.md states.
const (
	maxBytes    = 1 << 20
	maxDepth    = 64
	maxDatasets = 100
	maxMethods  = 1000
	maxIDBytes  = 100
)

// Source is the text of a config and where it came from.
type Source struct {
	Name string // for messages; its stem is the experiment's default name
	Dir  string // base of relative paths; empty for the working folder
	Text []byte
}

// ReadFile reads the config at path.
func ReadFile(path string) (Source, error) {
	src := Source{Name: path, Dir: filepath.Dir(path)}
	f, err := os.Open(path)
	if err != nil {
		return Source{}, src.unreadable(err)
	}
	defer f.Close() //nolint:errcheck // only read
	if src.Text, err = io.ReadAll(io.LimitReader(f, maxBytes+1)); err != nil {
		return Source{}, src.unreadable(err)
	}
	if len(src.Text) > maxBytes {
		return Source{}, src.tooLarge()
	}
	return src, nil
}

func (s *Source) unreadable(err error) *Error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{File: s.Name, Cause: "cannot read the config: " + err.Error(), Remedy: "give the path of a YAML file"}
}

func (s *Source) tooLarge() *Error {
	return &Error{File: s.Name, Cause: "the config is larger than the limit of 1 MiB", Remedy: "split it into several experiments"}
}

// plainText returns the text as UTF-8 with no byte order mark and LF line ends.
func (s *Source) plainText() []byte {
	if len(s.Text) > maxBytes {
		fail(s.tooLarge())
	}
	text, badLine := input.Text(s.Text, "")
	if badLine > 0 {
		fail(&Error{File: s.Name, Line: badLine, Cause: "this line is not UTF-8 text", Remedy: "save the file as UTF-8"})
	}
	return []byte(text)
}

// firstLine returns the number of the first line that matches, or 0.
func firstLine(text []byte, matches func(line []byte) bool) int {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; matches(line) {
			return number
		}
	}
	return 0
}

// parse fills root, which names its source, from the one YAML document there.
func parse(root *node) {
	file, text := root.source.Name, root.source.plainText()
	root.shape = null
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			fail(syntaxError(file, text, err))
		}
		content := document.Content[0]
		if content.Tag == "!!null" {
			continue
		}
		if root.shape != null {
			fail(&Error{File: file, Line: document.Line, Cause: "a second YAML document starts here", Remedy: "keep one experiment in a file"})
		}
		root.line = content.Line
		(&expander{budget: maxBytes}).fill(root, content, 0)
	}
}

var (
	syntaxMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	blockMessage  = regexp.MustCompile(`^did not find expected (key|node content|'-'|',')`)
	anchorMessage = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	noBreakSpace  = regexp.MustCompile(`^[ -]*([\w.-]+:)?\x{a0}`)
	tabIndent     = regexp.MustCompile(`^[ -]*\t`)
)

// syntaxError recovers the line and a remedy from the YAML library's message.
func syntaxError(file string, text []byte, cause error) *Error {
	parts := syntaxMessage.FindStringSubmatch(cause.Error())
	line, _ := strconv.Atoi(parts[1]) // the library omits line 1
	message := parts[2]
	err := &Error{File: file, Line: max(line, 1), Cause: "invalid YAML: " + message,
		Remedy: "check the indentation, and quote text that holds `: ` or starts with a symbol"}
	tab, noBreak := firstLine(text, tabIndent.Match), firstLine(text, noBreakSpace.Match)
	switch anchor := anchorMessage.FindStringSubmatch(message); {
	case tab > 0 && (strings.Contains(message, "tab character") || tab == err.Line):
		err.Line, err.Cause, err.Remedy = tab, "this line is indented with a tab", "indent with spaces"
	case noBreak > 0:
		err.Line, err.Cause, err.Remedy = noBreak, "this line has a no-break space, as text copied from a web page may", "type a plain space"
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		err.Cause, err.Remedy = "the config is inside a Markdown code fence", "remove the ``` lines"
	case anchor != nil:
		err.Line = firstLine(text, func(l []byte) bool { return bytes.Contains(l, []byte("*"+anchor[1])) })
		err.Remedy = "define &" + anchor[1] + " above its first use"
	case strings.Contains(message, "max depth"):
		err.Cause, err.Remedy = tooDeep, ""
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		err.Remedy = "put text with backslashes in single quotes"
	case blockMessage.MatchString(message):
		// These name the start of the enclosing block, counted from 0.
		err.Line, err.Cause = line+1, "invalid YAML at or below this line: "+message
		err.Remedy = "check the indentation, brackets and quotes"
	}
	return err
}

const tooDeep = "the config is nested deeper than the limit of 64 levels"

// expander copies YAML nodes into a tree without aliases or merge keys, so
// that every use of an anchor can be overridden by itself.
type expander struct {
	budget int // bytes that the tree may still take
}

func (x *expander) fill(n *node, y *yaml.Node, depth int) {
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if x.budget -= max(len(y.Value)+len(n.name), 1); x.budget < 0 {
		fail(n.errorf("the config is larger than the limit of 1 MiB once its aliases are expanded"))
	}
	if y.Style&yaml.TaggedStyle != 0 && !slices.Contains([]string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map"}, y.Tag) {
		fail(n.errorf("the tag %s is not supported", y.Tag).advise("remove it, or quote text that starts with !"))
	}

	switch {
	case y.Kind == yaml.ScalarNode:
		n.shape, n.text, n.quoted = scalar, y.Value, y.Style != 0 && y.Tag == "!!str"
		if y.Tag == "!!null" {
			n.shape = null
		}
	case depth == maxDepth:
		fail(&Error{File: n.source.Name, Line: n.line, Cause: tooDeep, Remedy: "check that no alias is used inside its own anchor"})
	case y.Kind == yaml.MappingNode:
		x.fillMapping(n, y, depth+1)
	default:
		n.shape = list
		for i, item := range y.Content {
			child := &node{name: strconv.Itoa(i), parent: n, source: n.source, line: item.Line}
			x.budget += len(child.name) // an index takes no room in the file
			x.fill(child, item, depth+1)
			n.children = append(n.children, child)
		}
	}
}

func (x *expander) fillMapping(n *node, y *yaml.Node, depth int) {
	n.shape = mapping
	lines := map[string]int{}
	var inherited *node
	inheritAt := 0
	for pair := range slices.Chunk(y.Content, 2) {
		key := pair[0]
		child := &node{parent: n, source: n.source, line: key.Line}
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if child.name = key.Value; key.Kind != yaml.ScalarNode {
			fail(&Error{File: n.source.Name, Line: child.line, Key: n.path(), Cause: "a key must be text, not a list or mapping"})
		}
		if first, seen := lines[child.name]; seen {
			fail(child.errorf("duplicate key %q, first given on line %d", child.name, first).advise("keep one of them"))
		}
		lines[child.name] = child.line
		x.fill(child, pair[1], depth)
		if key.Tag == "!!merge" {
			inherited, inheritAt = child, len(n.children)
		} else {
			n.children = append(n.children, child)
		}
	}
	if inherited != nil {
		inherit(n, inherited, inheritAt, lines)
	}
}

// inherit inserts the entries under a merge key into n. As YAML has it, n's own
// keys win, then those of the earlier mapping.
func inherit(n, merge *node, at int, lines map[string]int) {
	sources := []*node{merge}
	if merge.shape == list {
		sources = merge.children
	}
	var added []*node
	for _, source := range sources {
		if source.shape != mapping {
			fail(source.mismatch("an alias of a mapping, as in `<<: *name`"))
		}
		for _, c := range source.children {
			if _, taken := lines[c.name]; !taken {
				lines[c.name], c.parent = c.line, n
				added = append(added, c)
			}
		}
	}
	n.children = slices.Insert(n.children, at, added...)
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
