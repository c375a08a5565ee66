package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// header holds the plain top-level keys.
type header struct {
	Name       string   `yaml:"name"`
	Title      string   `yaml:"title"`
	Task       Task     `yaml:"task"`
	Seed       uint64   `yaml:"seed"`
	Runs       int      `yaml:"runs" check:"min=1,max=10000"`
	Deviations []string `yaml:"deviations"`
}

// resolved records, in a result folder's config, the overrides that are already in it.
type resolved struct {
	Quick   bool     `yaml:"quick"`
	Changed []string `yaml:"changed"`
}

// builder decodes a tree whose layers are merged.
type builder struct {
	catalog Catalog
	known   ids
	task    TaskInfo
	source  *Source
}

func (b builder) experiment(root *node) (*Experiment, error) {
	h, err := b.header(root)
	if err != nil {
		return nil, err
	}
	var r resolved
	if err := decodeInto(root.get("resolved"), &r); err != nil {
		return nil, err
	}
	b.task = b.catalog.Tasks[slices.Index(b.catalog.tasks(), string(h.Task))]
	e := &Experiment{
		Name: h.Name, Title: cmp.Or(h.Title, h.Name), Task: b.task, Seed: h.Seed, Runs: h.Runs,
		Deviations: h.Deviations, Quick: r.Quick, Changed: r.Changed,
	}
	if e.Datasets, err = each(root, "datasets", b.dataset); err != nil {
		return nil, err
	}
	if e.Methods, err = each(root, "methods", b.method); err != nil {
		return nil, err
	}
	if err := checkCells(root, e); err != nil {
		return nil, err
	}
	if err := b.checkFeatures(root.get("methods"), e); err != nil {
		return nil, err
	}
	b.completeFeatures(root.get("methods"), e)
	if err := checkCycles(root.get("methods"), e); err != nil {
		return nil, err
	}
	if e.Published, err = b.published(root.get("published"), e); err != nil {
		return nil, err
	}
	if e.Plots, err = b.plots(root, e); err != nil {
		return nil, err
	}
	return e, nil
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

func (b builder) header(root *node) (header, error) {
	file := filepath.Base(root.source.Name)
	h := header{Name: strings.TrimSuffix(file, filepath.Ext(file)), Task: Verification, Seed: 1, Runs: 5}
	if err := decodeInto(root, &h, slices.Concat(sections, []string{"quick", "resolved"})...); err != nil {
		return h, err
	}
	if name := root.get("name"); name != nil {
		h.Name = name.text // even `null`
		if err := checkID(name, h.Name); err != nil {
			return h, err
		}
	} else if checkID(root, h.Name) != nil {
		return h, root.errorf("the file's name cannot name a result folder").advise("add a line such as `name: shoes`")
	}
	task, err := choose(root.get("task"), "task", string(h.Task), b.catalog.tasks())
	h.Task = Task(task)
	return h, err
}

func (b builder) dataset(n *node) (Dataset, error) {
	if err := n.wantMapping(); err != nil {
		return Dataset{}, err
	}
	at := n.get("format")
	if at == nil {
		return Dataset{}, b.noFormat(n)
	}
	name, err := at.asName()
	if err != nil {
		return Dataset{}, err
	}
	create, err := b.lookup(at, "format", name, b.catalog.Formats)
	if err != nil {
		return Dataset{}, err
	}
	format := create()
	if err := decodeStruct(n, structOf(format), "format", "title"); err != nil {
		return Dataset{}, err
	}
	title, err := n.get("title").asText()
	if err != nil {
		return Dataset{}, err
	}
	return Dataset{ID: n.name, Title: cmp.Or(title, n.name), Format: format}, complete(n, format)
}

// noFormat reports a data set without `format`, or that key's misspelling.
func (b builder) noFormat(n *node) error {
	for _, c := range n.entries() {
		if _, ok := Nearest(c.name, []string{"format"}); ok {
			return c.errorf("unknown key %q", c.name).advise(`did you mean "format"?`)
		}
	}
	return n.errorf(`the key "format" is missing`).advise("use one of: " + strings.Join(kinds(b.catalog.Formats), ", "))
}
