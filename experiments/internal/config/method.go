package config

import (
	"cmp"
)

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
