package config

import "slices"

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
