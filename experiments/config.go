package experiments

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/highorder/highorder"
	"github.com/highorder/highorder/experiments/internal/config"
)

// Config is one or more experiments, as YAML that Run has yet to check.
type Config struct {
	entries []entry
	// headed tells that the entries are a set which has the name of the first.
	headed bool
}

type entry struct {
	source config.Source
	// flag selects the experiment on a command line.
	flag []string
	// implied experiments came with "all" or another set, so their data may be absent.
	implied bool
}

// alias is a figure that another experiment draws, or a set of experiments.
type alias struct {
	name        string
	experiments []string
}

func aliases() []alias {
	return []alias{
		{"fig3", []string{"table1"}},
		{"fig4", []string{"table5"}},
		{"all", slices.DeleteFunc(configNames(), func(name string) bool { return !inAll(name) })},
		{"beyond", family("beyond")},
		{"ablations", family("ablations")},
		{"regimes", family("regimes")},
	}
}

// family returns the experiments whose names start with prefix.
func family(prefix string) []string {
	return slices.DeleteFunc(configNames(), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// inAll tells the papers' experiments from our own, and from a stand-in with a large download.
func inAll(name string) bool {
	head, _, _ := strings.Cut(name, "-")
	return !slices.Contains([]string{"london", "beyond", "ablations", "regimes"}, head)
}

// Builtin returns the named built-in experiments, each once. A name is that of
// an experiment, an alias such as "fig3", or a set: "all" for those of the
// papers, "beyond", "ablations" or "regimes". Letter case does not matter.
func Builtin(names ...string) (Config, error) {
	var order []string
	named := map[string]bool{}
	for _, name := range names {
		resolved, err := resolve(name)
		if err != nil {
			return Config{}, err
		}
		for _, r := range resolved {
			if _, seen := named[r]; !seen {
				order = append(order, r)
			}
			named[r] = named[r] || len(resolved) == 1
		}
	}
	c := Config{headed: len(names) == 1 && len(order) > 0 && strings.EqualFold(names[0], order[0])}
	for _, name := range order {
		text, err := fs.ReadFile(highorder.Sources(), "configs/"+name+".yaml")
		if err != nil {
			return Config{}, err
		}
		source := config.Source{Name: name + ".yaml", Text: text}
		c.entries = append(c.entries, entry{source: source, flag: []string{"-exp", name}, implied: !named[name]})
	}
	return c, nil
}

func resolve(name string) ([]string, error) {
	known, lower := configNames(), strings.ToLower(name)
	for _, a := range aliases() {
		if lower == a.name {
			return a.experiments, nil
		}
		if !slices.Contains(known, a.name) {
			known = append(known, a.name)
		}
	}
	if slices.Contains(known, lower) {
		return []string{lower}, nil
	}
	return nil, unknownName("experiment", name, known)
}

// ReadConfig returns the experiment in a YAML file. Paths in the file are
// relative to its folder.
func ReadConfig(path string) (Config, error) {
	source, err := config.ReadFile(path)
	if err != nil {
		return Config{}, inputError{err}
	}
	// A page that is passed on shows this, so it starts at the working folder and not at the user's home.
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil {
		path = relative
	}
	return Config{entries: []entry{{source: source, flag: []string{"-config", filepath.ToSlash(path)}}}}, nil
}

// Text returns the YAML of a single experiment as it was written, comments
// included. Of the set "ablations" it returns the experiment of that name.
func (c Config) Text() ([]byte, error) {
	switch {
	case len(c.entries) == 0:
		return nil, inputError{errors.New("no experiment is named")}
	case len(c.entries) == 1 || c.headed:
		return slices.Clone(c.entries[0].source.Text), nil
	}
	var names []string
	for _, e := range c.entries {
		names = append(names, strings.TrimSuffix(e.source.Name, ".yaml"))
	}
	return nil, inputError{fmt.Errorf("a config holds one experiment, and %d are named; name one of %s", len(names), strings.Join(names, ", "))}
}

// configNames returns the names of the built-in experiments, sorted.
func configNames() (names []string) {
	entries, _ := fs.ReadDir(highorder.Sources(), "configs") // the compiler has checked that it exists
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	slices.Sort(names) // The files' order has "a-b.yaml" before "a.yaml".
	return names
}
