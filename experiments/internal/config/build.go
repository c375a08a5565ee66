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

func (b builder) experiment(root *node) *Experiment {
	h := readHeader(root)
	tasks := mapped(b.catalog.Tasks, func(t TaskInfo) string { return string(t.Name) })
	b.task = b.catalog.Tasks[slices.Index(tasks, choose(root.get("task"), "task", string(h.Task), tasks))]
	var r resolved
	decodeInto(root.get("resolved"), &r)

	methods := root.get("methods")
	e := &Experiment{
		Name: h.Name, Title: cmp.Or(h.Title, h.Name), Task: b.task, Seed: h.Seed, Runs: h.Runs,
		Deviations: h.Deviations, Quick: r.Quick, Changed: r.Changed,
		Datasets: mapped(root.get("datasets").asMapping(), b.dataset),
		Methods:  mapped(methods.asMapping(), b.method),
		Metrics:  b.metrics(root.get("metrics")),
	}
	checkCells(root, e)
	b.fitFeatures(methods, e)
	checkCycles(methods, e)

	e.Published = b.published(root.get("published"), e)
	distinct(root.get("plots"))
	e.Plots = mapped(root.get("plots").asMapping(), func(n *node) Plot { return b.plot(n, e) })
	return e
}

func readHeader(root *node) header {
	file := filepath.Base(root.source.Name)
	h := header{Name: strings.TrimSuffix(file, filepath.Ext(file)), Task: Verification, Seed: 1, Runs: 5}
	decodeInto(root, &h, slices.Concat(sections, []string{"metrics", "quick", "resolved"})...)
	if name := root.get("name"); name != nil {
		h.Name = name.text // even `null`
		checkID(name, h.Name)
	} else if attempt(func() { checkID(root, h.Name) }) != nil {
		fail(root.errorf("the file's name cannot name a result folder").advise("add a line such as `name: shoes`"))
	}
	return h
}

func (b builder) dataset(n *node) Dataset {
	at := n.get("format")
	if at == nil {
		fail(b.noFormat(n))
	}
	format := b.lookup(at, "format", at.asName(), b.catalog.Formats)()
	decodeStruct(n, structOf(format), "format", "title")
	title := n.get("title").asText()
	complete(n, format)
	return Dataset{ID: n.name, Title: cmp.Or(title, n.name), Format: format}
}

// noFormat reports a data set without `format`, or that key's misspelling.
func (b builder) noFormat(n *node) *Error {
	for _, c := range n.asMapping() {
		if _, ok := Nearest(c.name, []string{"format"}); ok {
			return c.errorf("unknown key %q", c.name).advise(`did you mean "format"?`)
		}
	}
	return n.errorf(`the key "format" is missing`).advise("use one of: " + strings.Join(kinds(b.catalog.Formats), ", "))
}

// tasked is a Settings that serves one task only.
type tasked interface{ Task() Task }

func kinds(creators []func() Settings) []string {
	return mapped(creators, func(create func() Settings) string { return create().Kind() })
}

// lookup finds the format, step or model of the given name. Two of them may
// share a name if their tasks differ.
func (b builder) lookup(at *node, what, name string, creators []func() Settings) func() Settings {
	var usable []func() Settings
	var misplaced *Error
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
	if _, ok := find(name, names); !ok && misplaced != nil {
		fail(misplaced)
	}
	return usable[slices.Index(names, choose(at, what, name, names))]
}

// foreign stands for a model that this program lacks. It cannot be run.
type foreign struct {
	kind   string
	params Free
}

func (f *foreign) Kind() string { return f.kind }

func (f *foreign) Wrapped() reflect.Value { return reflect.ValueOf(&f.params).Elem() }

// model finds a model, or makes do with its name if the catalog allows that.
func (b builder) model(at *node, name string) func() Settings {
	var create func() Settings
	if fault := attempt(func() { create = b.lookup(at, "model", name, b.catalog.Models) }); fault != nil {
		if !b.catalog.AnyModel {
			fail(fault)
		}
		return func() Settings { return &foreign{kind: name} }
	}
	if _, ok := create().(Housed); !ok {
		return create
	}
	dir := (&node{text: ".", source: b.source}).asPath()
	return func() Settings {
		s := create()
		s.(Housed).SetFolder(Path(dir))
		return s
	}
}

// methodHeader holds the plain keys of a method.
type methodHeader struct {
	Model string `yaml:"model"`
	Label string `yaml:"label"`
	Group string `yaml:"group"`
}

func (b builder) method(n *node) Method {
	h := methodHeader{Model: n.name}
	decodeInto(n, &h, "datasets", "features", "params", trainPairsKey, otherPairsKey, "per_dataset", "search")
	create := b.model(cmp.Or(n.get("model"), n), h.Model)
	m := Method{ID: n.name, Model: create().Kind(), Label: cmp.Or(h.Label, n.name), Group: h.Group, Setups: map[string]Setup{}}

	// The shared settings are checked even if every data set overrides them.
	shared := b.setup(n.get("features"), n.get("params"), create)
	for _, id := range b.methodDatasets(n) {
		entry := n.get("per_dataset").get(id)
		m.Setups[id] = b.setupFor(n, entry, create)
		checkFreeKeys(entry, shared.Params, m.Setups[id].Params)
	}
	m.Search = mapped(n.get("search").asMapping(), func(n *node) Axis { return axis(n, shared.Params) })
	return m
}

// setupFor merges a per_dataset entry, which may be absent, into its method.
func (b builder) setupFor(method, entry *node, create func() Settings) Setup {
	entry.wantKeys("features", "params", trainPairsKey, otherPairsKey)
	features := merge(method.get("features"), entry.get("features"))
	params := merge(method.get("params"), entry.get("params"))
	s := b.setup(features, params, create)

	at := cmp.Or(entry.get("params"), params, method)
	complete(at, s.Params)
	s.Members = b.members(at, s)
	if n := cmp.Or(entry.get(trainPairsKey), method.get(trainPairsKey)); n != nil {
		s.TrainPairs = b.trainPairs(n, s)
	}
	if n := cmp.Or(entry.get(otherPairsKey), method.get(otherPairsKey)); n != nil {
		s.OtherPairs = otherPairs(n, s)
	}
	return s
}

func (b builder) setup(features, params *node, create func() Settings) Setup {
	steps := features.asList()
	if len(steps) > 0 && !b.task.Pairs {
		fail(features.errorf("the task %s reads pixels, and takes no feature steps", b.task.Name).advise("remove `features`"))
	}
	s := Setup{Features: mapped(steps, b.step), Params: create()}
	decodeStruct(params, structOf(s.Params))
	return s
}

// setting returns the node that gives a method's key on a data set, or else the method.
func setting(method *node, dataset, key string) *node {
	return cmp.Or(method.get("per_dataset").get(dataset).get(key), method.get(key), method)
}

// methodDatasets reads the data sets that a method runs on.
func (b builder) methodDatasets(method *node) []string {
	at, own := method.get("datasets"), method.get("per_dataset").asMapping()
	if at == nil {
		return b.known.datasets
	}
	ids := references(at, "data set", b.known.datasets, nil)
	for _, entry := range own {
		if !slices.Contains(ids, entry.name) {
			fail(notOn(entry, method.name, entry.name))
		}
	}
	return ids
}

func (b builder) step(n *node) Settings {
	entries := longStep(n).entries()
	if len(entries) != 1 {
		fail(n.errorf("a feature step must have exactly one name").advise("write it as `sqrt` or `{pca: {dims: 60}}`"))
	}
	body := entries[0]
	s := b.lookup(body, "feature step", body.name, b.catalog.Steps)()
	decodeStruct(body, structOf(s))
	complete(body, s)
	return s
}

// fitFeatures has the catalog add the steps that a config leaves out, and check
// that each method's steps suit each data set.
func (b builder) fitFeatures(methods *node, e *Experiment) {
	for _, m := range e.Methods {
		method := methods.get(m.ID)
		for _, d := range e.Datasets {
			s, covered := m.Setups[d.ID]
			if !covered {
				continue
			}
			at := setting(method, d.ID, "features")
			if b.catalog.CompleteFeatures != nil {
				params := setting(method, d.ID, "params")
				omitted := Omitted{Features: at == method || at.shape == null, Params: params == method || len(params.children) == 0}
				s.Features = b.catalog.CompleteFeatures(d.Format, s, omitted)
				m.Setups[d.ID] = s
			}
			if b.catalog.CheckFeatures != nil && len(s.Members) == 0 {
				if err := b.catalog.CheckFeatures(d.Format, s.Features); err != nil {
					fail(at.errorf("on the data set %s: %v", d.ID, err))
				}
			}
		}
	}
}

// members checks the ids that a composite names at the node at, and returns
// them in their declared spelling.
func (b builder) members(at *node, s Setup) (ids []string) {
	model, ok := s.Params.(Composite)
	switch {
	case !ok:
		return nil
	case len(s.Features) > 0:
		fail(at.errorf("%s reads the scores of other methods, and takes no features", model.Kind()).
			advise("give the features to those methods"))
	case len(model.Members()) < 2:
		fail(at.errorf("%s needs two methods or more", model.Kind()).advise("list their ids, as in `params: {of: [lbp, sift]}`"))
	}
	for _, name := range model.Members() {
		ids = appendOnce(at, ids, choose(at, "method", name, b.known.methods))
	}
	return ids
}

const (
	trainPairsKey = "train_pairs"
	otherPairsKey = "other_pairs"
	droppedPairs  = "dropped"
)

func otherPairs(n *node, s Setup) OtherPairs {
	use := choose(n, "use of the other pairs", n.asName(), []string{droppedPairs, string(KeepSamples), string(Unlabelled)})
	if use == droppedPairs {
		return ""
	}
	if s.TrainPairs == 0 {
		fail(n.errorf("without %s there are no other pairs", trainPairsKey).advise("say how many pairs keep their labels, or remove this"))
	}
	return OtherPairs(use)
}

// trainPairs reads the key train_pairs for a method's setup.
func (b builder) trainPairs(n *node, s Setup) (count int) {
	decode(n, reflect.ValueOf(&count).Elem(), parseRules("min=0"))
	switch {
	case count == 0:
	case count == 1:
		fail(n.errorf("it takes two pairs to have one of each kind").advise("write 2 or more, or 0 for all"))
	case !b.task.Pairs:
		fail(n.errorf("%s is for the task %s, not %s", trainPairsKey, Verification, b.task.Name).advise("remove it"))
	case len(s.Members) > 0:
		fail(n.errorf("%s reads the scores of other methods, and no training pairs", s.Params.Kind()).
			advise("give " + trainPairsKey + " to those methods"))
	}
	return count
}

// checkFreeKeys refuses a per_dataset entry whose free keys are not those of the
// method. Nothing else could tell a slip from a new key.
func checkFreeKeys(entry *node, shared, own Settings) {
	known, given := keysOf(searchable(structOf(shared), "")), keysOf(searchable(structOf(own), ""))
	for _, key := range given {
		if !slices.Contains(known, key) {
			fail(entry.errorf("%s is not among the method's own params", key).advise("check its spelling, or give it a value there too"))
		}
	}
}

func notOn(at *node, method, dataset string) *Error {
	return at.errorf("the method %s does not run on the data set %s", method, dataset).
		advise("remove this, or add " + dataset + " to its `datasets`")
}

// checkCells refuses a data set without methods, and what is said of a cell
// that does not exist.
func checkCells(root *node, e *Experiment) {
	for _, d := range e.Datasets {
		methods := On(d.ID, e.Methods)
		if len(methods) == 0 {
			fail(root.get("datasets").get(d.ID).errorf("no method runs on this data set").
				advise("remove it, or add it to the `datasets` of a method"))
		}
		for _, m := range methods {
			if id := e.Absent(d.ID, m.Setups[d.ID].Members...); id != "" {
				fail(notOn(setting(root.get("methods").get(m.ID), d.ID, "params"), id, d.ID))
			}
		}
		for _, cell := range root.get("published").get("values").get(d.ID).entries() {
			if e.Absent(d.ID, cell.name) != "" {
				fail(notOn(cell, cell.name, d.ID))
			}
		}
	}
}

// checkCycles refuses a method that is built on itself.
func checkCycles(methods *node, e *Experiment) {
	var follow func(m Method, dataset string, path []string)
	follow = func(m Method, dataset string, path []string) {
		if i := slices.Index(path, m.ID); i >= 0 {
			fail(setting(methods.get(m.ID), dataset, "params").
				errorf("%s is built on itself: %s -> %[1]s", m.ID, strings.Join(path[i:], " -> ")).advise("remove one of these members"))
		}
		for _, member := range e.Members(m, dataset) {
			follow(member, dataset, append(path, m.ID))
		}
	}
	for _, d := range e.Datasets {
		for _, m := range e.Methods {
			follow(m, d.ID, nil)
		}
	}
}

// Covers tells whether the method runs on a data set.
func (m Method) Covers(dataset string) bool {
	_, ok := m.Setups[dataset]
	return ok
}

// On returns those of the methods that run on a data set.
func On(dataset string, methods []Method) []Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return !m.Covers(dataset) })
}

// Absent returns the first of the ids that is a method which does not run on
// the data set, or "".
func (e *Experiment) Absent(dataset string, ids ...string) string {
	for _, m := range e.Methods {
		if !m.Covers(dataset) && slices.Contains(ids, m.ID) {
			return m.ID
		}
	}
	return ""
}

// shared returns the data sets on which all the ids that are methods run.
func (e *Experiment) shared(ids []string) (datasets []string) {
	for _, d := range e.Datasets {
		if e.Absent(d.ID, ids...) == "" {
			datasets = append(datasets, d.ID)
		}
	}
	return datasets
}

// Members returns the methods that m is built on for a data set, in m's order.
func (e *Experiment) Members(m Method, dataset string) []Method {
	return mapped(m.Setups[dataset].Members, e.method)
}

func (e *Experiment) method(id string) Method {
	return e.Methods[slices.IndexFunc(e.Methods, func(m Method) bool { return m.ID == id })]
}
