package config

import (
	"cmp"
	"path/filepath"
	"reflect"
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

// tasked is a Settings that serves one task only.
type tasked interface{ Task() Task }

func (c Catalog) tasks() (names []string) {
	for _, t := range c.Tasks {
		names = append(names, string(t.Name))
	}
	return names
}

func kinds(creators []func() Settings) []string {
	names := make([]string, len(creators))
	for i, create := range creators {
		names[i] = create().Kind()
	}
	return names
}

// lookup finds the format, step or model of the given name. Two of them may
// share a name if their tasks differ.
func (b builder) lookup(at *node, what, name string, creators []func() Settings) (func() Settings, error) {
	var usable []func() Settings
	var misplaced error
	for _, create := range creators {
		s := create()
		if t, ok := s.(tasked); !ok || t.Task() == b.task.Name {
			usable = append(usable, create)
		} else if fold(s.Kind()) == fold(name) {
			misplaced = at.errorf("the %s %s is for the task %s, not %s", what, s.Kind(), t.Task(), b.task.Name).
				advise("change `task`, or choose another " + what)
		}
	}
	names := kinds(usable)
	if kind, ok := find(name, names); ok {
		return usable[slices.Index(names, kind)], nil
	}
	if misplaced != nil {
		return nil, misplaced
	}
	return nil, unknown(at, what, name, names)
}

// foreign stands for a model that this program lacks. It cannot be run.
type foreign struct {
	kind   string
	params Free
}

func (f *foreign) Kind() string { return f.kind }

func (f *foreign) Wrapped() reflect.Value { return reflect.ValueOf(&f.params).Elem() }

// model finds a model, or makes do with its name if the catalog allows that.
func (b builder) model(at *node, name string) (func() Settings, error) {
	create, err := b.lookup(at, "model", name, b.catalog.Models)
	if err != nil && b.catalog.AnyModel {
		return func() Settings { return &foreign{kind: name} }, nil
	}
	if err != nil {
		return nil, err
	}
	if _, ok := create().(Housed); !ok {
		return create, nil
	}
	dir, err := (&node{text: ".", source: b.source}).asPath()
	return func() Settings {
		s := create()
		s.(Housed).SetFolder(Path(dir))
		return s
	}, err
}

// methodHeader holds the plain keys of a method.
type methodHeader struct {
	Model string `yaml:"model"`
	Label string `yaml:"label"`
	Group string `yaml:"group"`
}

func (b builder) method(n *node) (Method, error) {
	h := methodHeader{Model: n.name}
	if err := decodeInto(n, &h, "datasets", "features", "params", trainPairsKey, "per_dataset", "search"); err != nil {
		return Method{}, err
	}
	create, err := b.model(cmp.Or(n.get("model"), n), h.Model)
	if err != nil {
		return Method{}, err
	}
	m := Method{ID: n.name, Model: create().Kind(), Label: cmp.Or(h.Label, n.name), Group: h.Group, Setups: map[string]Setup{}}
	// The shared settings are checked even if every data set overrides them.
	shared, err := b.setup(n.get("features"), n.get("params"), create)
	if err != nil {
		return Method{}, err
	}
	if err := n.get("per_dataset").wantMapping(); err != nil {
		return Method{}, err
	}
	datasets, err := b.methodDatasets(n)
	if err != nil {
		return Method{}, err
	}
	for _, id := range datasets {
		if m.Setups[id], err = b.setupFor(n, n.get("per_dataset").get(id), create); err != nil {
			return Method{}, err
		}
		if err := checkFreeKeys(n.get("per_dataset").get(id), shared.Params, m.Setups[id].Params); err != nil {
			return Method{}, err
		}
	}
	m.Search, err = each(n, "search", func(n *node) (Axis, error) { return axis(n, shared.Params) })
	return m, err
}

// setupFor merges a per_dataset entry, which may be absent, into its method.
func (b builder) setupFor(method, entry *node, create func() Settings) (Setup, error) {
	if err := entry.wantKeys("features", "params", trainPairsKey); err != nil {
		return Setup{}, err
	}
	features, err := merge(method.get("features"), entry.get("features"))
	if err != nil {
		return Setup{}, err
	}
	params, err := merge(method.get("params"), entry.get("params"))
	if err != nil {
		return Setup{}, err
	}
	s, err := b.setup(features, params, create)
	if err != nil {
		return Setup{}, err
	}
	at := cmp.Or(entry.get("params"), params, method)
	if err := complete(at, s.Params); err != nil {
		return Setup{}, err
	}
	if s.Members, err = b.members(at, s); err != nil {
		return Setup{}, err
	}
	s.TrainPairs, err = b.trainPairs(cmp.Or(entry.get(trainPairsKey), method.get(trainPairsKey)), s)
	return s, err
}

func (b builder) setup(features, params *node, create func() Settings) (Setup, error) {
	steps, err := features.items()
	if err != nil {
		return Setup{}, err
	}
	if len(steps) > 0 && !b.task.Pairs {
		return Setup{}, features.errorf("the task %s reads pixels, and takes no feature steps", b.task.Name).advise("remove `features`")
	}
	s := Setup{Params: create()}
	if s.Features, err = buildAll(steps, b.step); err != nil {
		return Setup{}, err
	}
	return s, decodeStruct(params, structOf(s.Params))
}

// setting returns the node that gives a method's key on a data set, or else the method.
func setting(method *node, dataset, key string) *node {
	return cmp.Or(method.get("per_dataset").get(dataset).get(key), method.get(key), method)
}

// methodDatasets reads the data sets that a method runs on.
func (b builder) methodDatasets(method *node) ([]string, error) {
	at := method.get("datasets")
	if at == nil {
		return b.known.datasets, nil
	}
	ids, err := references(at, "data set", b.known.datasets, nil)
	if err != nil {
		return nil, err
	}
	for _, entry := range method.get("per_dataset").entries() {
		if !slices.Contains(ids, entry.name) {
			return nil, notOn(entry, method.name, entry.name)
		}
	}
	return ids, nil
}

func (b builder) step(n *node) (Settings, error) {
	entries := longStep(n).entries()
	if len(entries) != 1 {
		return nil, n.errorf("a feature step must have exactly one name").advise("write it as `sqrt` or `{pca: {dims: 60}}`")
	}
	body := entries[0]
	create, err := b.lookup(body, "feature step", body.name, b.catalog.Steps)
	if err != nil {
		return nil, err
	}
	s := create()
	if err := decodeStruct(body, structOf(s)); err != nil {
		return nil, err
	}
	return s, complete(body, s)
}

// checkFeatures asks the catalog whether each method's steps suit each data set.
func (b builder) checkFeatures(methods *node, e *Experiment) error {
	if b.catalog.CheckFeatures == nil {
		return nil
	}
	for _, m := range e.Methods {
		for _, d := range e.Datasets {
			if !m.Covers(d.ID) || len(m.Setups[d.ID].Members) > 0 {
				continue
			}
			if err := b.catalog.CheckFeatures(d.Format, m.Setups[d.ID].Features); err != nil {
				return setting(methods.get(m.ID), d.ID, "features").errorf("on the data set %s: %v", d.ID, err)
			}
		}
	}
	return nil
}

// completeFeatures lets the catalog add the steps that a config leaves out.
func (b builder) completeFeatures(methods *node, e *Experiment) {
	if b.catalog.CompleteFeatures == nil {
		return
	}
	for _, d := range e.Datasets {
		for _, m := range On(d.ID, e.Methods) {
			method, s := methods.get(m.ID), m.Setups[d.ID]
			at := setting(method, d.ID, "features")
			s.Features = b.catalog.CompleteFeatures(d.Format, s, at == method || at.shape == null)
			m.Setups[d.ID] = s
		}
	}
}

// members checks the ids that a composite names at the node at, and returns
// them in their declared spelling.
func (b builder) members(at *node, s Setup) ([]string, error) {
	model, ok := s.Params.(Composite)
	switch {
	case !ok:
		return nil, nil
	case len(s.Features) > 0:
		return nil, at.errorf("%s reads the scores of other methods, and takes no features", model.Kind()).advise("give the features to those methods")
	case len(model.Members()) < 2:
		return nil, at.errorf("%s needs two methods or more", model.Kind()).advise("list their ids, as in `params: {of: [lbp, sift]}`")
	}
	var ids []string
	for _, name := range model.Members() {
		id, err := choose(at, "method", name, b.known.methods)
		if err != nil {
			return nil, err
		}
		if slices.Contains(ids, id) {
			return nil, at.errorf("%s is listed twice", id).advise("keep one")
		}
		ids = append(ids, id)
	}
	return ids, nil
}

const trainPairsKey = "train_pairs"

// trainPairs reads the key train_pairs, which may be absent, for a method's setup.
func (b builder) trainPairs(n *node, s Setup) (count int, err error) {
	if n == nil {
		return 0, nil
	}
	switch err := decode(n, reflect.ValueOf(&count).Elem(), parseRules("min=0")); {
	case err != nil || count == 0:
		return 0, err
	case count == 1:
		return 0, n.errorf("it takes two pairs to have one of each kind").advise("write 2 or more, or 0 for all")
	case !b.task.Pairs:
		return 0, n.errorf("%s is for the task %s, not %s", trainPairsKey, Verification, b.task.Name).advise("remove it")
	case len(s.Members) > 0:
		return 0, n.errorf("%s reads the scores of other methods, and no training pairs", s.Params.Kind()).advise("give " + trainPairsKey + " to those methods")
	}
	return count, nil
}

// checkFreeKeys refuses a per_dataset entry whose free keys are not those of the
// method. Nothing else could tell a slip from a new key.
func checkFreeKeys(entry *node, shared, own Settings) error {
	known, given := keysOf(searchable(structOf(shared), "")), keysOf(searchable(structOf(own), ""))
	for _, key := range given {
		if !slices.Contains(known, key) {
			return entry.errorf("%s is not among the method's own params", key).advise("check its spelling, or give it a value there too")
		}
	}
	return nil
}

func notOn(at *node, method, dataset string) *Error {
	return at.errorf("the method %s does not run on the data set %s", method, dataset).advise("remove this, or add " + dataset + " to its `datasets`")
}

func nothingShared(at *node, ids []string) *Error {
	return at.errorf("no data set has all of %s", strings.Join(ids, ", ")).advise("check the `datasets` of these methods")
}

// checkCells refuses a data set without methods, and what is said of a cell
// that does not exist.
func checkCells(root *node, e *Experiment) error {
	for _, d := range e.Datasets {
		methods := On(d.ID, e.Methods)
		if len(methods) == 0 {
			return root.get("datasets").get(d.ID).errorf("no method runs on this data set").advise("remove it, or add it to the `datasets` of a method")
		}
		for _, m := range methods {
			if id := e.Absent(d.ID, m.Setups[d.ID].Members...); id != "" {
				return notOn(setting(root.get("methods").get(m.ID), d.ID, "params"), id, d.ID)
			}
		}
		for _, cell := range root.get("published").get("values").get(d.ID).entries() {
			if e.Absent(d.ID, cell.name) != "" {
				return notOn(cell, cell.name, d.ID)
			}
		}
	}
	return nil
}

func checkCycles(methods *node, e *Experiment) error {
	for _, d := range e.Datasets {
		for _, m := range e.Methods {
			if ids := e.cycle(m, d.ID, nil); ids != nil {
				return setting(methods.get(ids[0]), d.ID, "params").
					errorf("%s is built on itself: %s", ids[0], strings.Join(ids, " -> ")).advise("remove one of these members")
			}
		}
	}
	return nil
}

// cycle returns a loop that m leads to, if there is one. path leads to m.
func (e *Experiment) cycle(m Method, dataset string, path []string) []string {
	if i := slices.Index(path, m.ID); i >= 0 {
		return append(path[i:], m.ID)
	}
	for _, member := range e.Members(m, dataset) {
		if ids := e.cycle(member, dataset, append(path, m.ID)); ids != nil {
			return ids
		}
	}
	return nil
}
