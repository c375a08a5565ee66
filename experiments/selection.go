package experiments

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/runner"
)

// selected is the part of one experiment that the options ask for.
type selected struct {
	entry
	runner.Variant
}

// inputs are the files that the experiment reads.
func (s selected) inputs() []string { return append(s.Experiment.Paths(), s.source.Name) }

// selectAll checks every config before any is run. With several experiments an
// id need only be known to one, and those left with nothing are skipped.
func selectAll(c Config, o Options) ([]selected, error) {
	if len(c.entries) == 0 {
		return nil, errors.New("no experiment is named")
	}
	catalog, err := o.catalog()
	if err != nil {
		return nil, err
	}
	var all []selected
	var datasets, methods []string
	for _, entry := range c.entries {
		overrides := config.Overrides{Quick: o.Quick, Set: o.Set, Seed: o.Seed}
		e, err := config.Load(entry.source, overrides, catalog)
		if err != nil {
			return nil, err
		}
		datasets, methods = appendIDs(datasets, e.Datasets, datasetID), appendIDs(methods, e.Methods, methodID)
		if s := selection(e, o); len(s.Datasets) > 0 {
			s.Source, s.Overrides = entry.source, overrides
			all = append(all, selected{entry, s})
		}
	}
	if err := checkNames("data set", o.Datasets, datasets); err != nil {
		return nil, err
	}
	if err := checkNames("method", o.Methods, methods); err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("no experiment runs one of these -methods on one of these -datasets")
	}
	for _, s := range all {
		if err := s.admit(o); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// selection leaves out the data sets and methods that have no selected cell.
func selection(e *config.Experiment, o Options) runner.Variant {
	methods := subset(e.Methods, methodID, o.Methods)
	datasets := slices.DeleteFunc(subset(e.Datasets, datasetID, o.Datasets), func(d config.Dataset) bool { return len(config.On(d.ID, methods)) == 0 })
	methods = slices.DeleteFunc(methods, func(m config.Method) bool {
		return !slices.ContainsFunc(datasets, func(d config.Dataset) bool { return m.Covers(d.ID) })
	})
	return runner.Variant{Experiment: e, Datasets: datasets, Methods: methods}
}

func datasetID(d config.Dataset) string { return d.ID }

func methodID(m config.Method) string { return m.ID }

func appendIDs[T any](ids []string, items []T, id func(T) string) []string {
	for _, item := range items {
		if !slices.Contains(ids, id(item)) {
			ids = append(ids, id(item))
		}
	}
	return ids
}

func subset[T any](items []T, id func(T) string, wanted []string) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return len(wanted) > 0 && !containsFold(wanted, id(item))
	})
}

func checkNames(what string, wanted, known []string) error {
	for _, name := range wanted {
		if !containsFold(known, name) {
			return unknownName(what, name, known)
		}
	}
	return nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// admit checks that every selected method may run, and reads the code of those
// that are not built in.
func (s selected) admit(o Options) error {
	for _, d := range s.Experiment.Datasets {
		for _, m := range s.Experiment.Methods {
			// A row that is not selected stays only if its program is as it was, which
			// one that cannot be read is not.
			if external, ok := m.Setups[d.ID].Params.(method.External); ok {
				_ = external.Seal()
			}
		}
	}
	for _, d := range s.Datasets {
		for _, m := range config.On(d.ID, s.Methods) {
			if err := admitMethod(s.Experiment, m, d.ID, o); err != nil {
				return err
			}
		}
	}
	return nil
}

// admitMethod covers the members of a fusion too.
func admitMethod(e *config.Experiment, m config.Method, dataset string, o Options) error {
	model := m.Setups[dataset].Params
	if words, ok := method.CommandOf(model); ok && !o.AllowExec {
		return fmt.Errorf("%s: the method %s runs the program %q; if you trust this config, give -allow-exec", e.Name, m.ID, words)
	}
	if external, ok := model.(method.External); ok {
		if err := external.Seal(); err != nil {
			return fmt.Errorf("%s: the method %s: %w", e.Name, m.ID, err)
		}
	}
	for _, member := range e.Members(m, dataset) {
		if err := admitMethod(e, member, dataset, o); err != nil {
			return err
		}
	}
	return nil
}

// catalog lists what a config may name, the caller's models included.
func (o Options) catalog() (config.Catalog, error) {
	c := runner.Catalog(tasks...)
	if len(o.Models) == 0 {
		return c, nil
	}
	executable, err := executableChecksum()
	if err != nil {
		return c, fmt.Errorf("reading this program, to tell its models from older ones in the cache: %w", err)
	}
	for i, m := range o.Models {
		if err := m.check(o.Models[:i]); err != nil {
			return c, fmt.Errorf("Options.Models[%d] (%q): %w", i, m.name, err)
		}
		c.Models = append(c.Models, func() config.Settings { return m.create(executable) })
	}
	return c, nil
}
