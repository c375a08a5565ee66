package compare

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/result"
)

// Reason is something that differed in the making of an experiment's two sides.
type Reason struct {
	Experiment string `json:"experiment"`
	// Kind is seed, config, data, code, go, cpu, kernels, or unknown for a file that a side lacks.
	Kind string `json:"kind"`
	Key  string `json:"key"`
	A    string `json:"a"`
	B    string `json:"b"`

	scope cell // an empty part stands for all
}

func (r Reason) label() string { return strings.TrimSpace(r.Kind + " " + r.Key) }

func (r Reason) String() string { return fmt.Sprintf("%s: %s -> %s", r.label(), r.A, r.B) }

// The values of A and B in a Reason of the kind unknown.
const (
	present = "present"
	absent  = "absent"
)

// bearsOn leaves methods aside, as a fusion depends on the settings of others.
func (r Reason) bearsOn(row Row) bool {
	return r.Experiment == row.Experiment && isShared(row) && (r.scope.dataset == "" || strings.EqualFold(r.scope.dataset, row.Dataset))
}

func (m matched) reasons(rows []Row) []Reason {
	if m.a.manifest == nil || m.b.manifest == nil {
		return []Reason{m.unknown("manifest.json", m.a.manifest != nil, m.b.manifest != nil)}
	}
	all := m.settingReasons()
	for _, d := range m.a.manifest.Data {
		if other := m.b.data(d.ID); d.Checksum != other.Checksum && d.Checksum != "" && other.Checksum != "" {
			all = append(all, Reason{m.name(), "data", d.ID, describe(d), describe(other), newCell(d.ID, "")})
		}
	}
	a, b := m.a.manifest.Provenance, m.b.manifest.Provenance
	for _, p := range [][3]string{{"code", a.Code, b.Code}, {"go", a.Go, b.Go}, {"cpu", a.CPU, b.CPU}, {"kernels", a.Kernels, b.Kernels}} {
		if p[1] != p[2] {
			all = append(all, Reason{Experiment: m.name(), Kind: p[0], A: p[1], B: p[2]})
		}
	}
	return slices.DeleteFunc(all, func(r Reason) bool { return !slices.ContainsFunc(rows, r.bearsOn) })
}

func (m matched) unknown(file string, inA, inB bool) Reason {
	state := map[bool]string{true: present, false: absent}
	return Reason{Experiment: m.name(), Kind: "unknown", Key: file, A: state[inA], B: state[inB]}
}

func describe(d result.Data) string {
	return fmt.Sprintf("%.12s (%s)", d.Checksum, strings.TrimSuffix(string(d.Origin)+": "+d.Note, ": "))
}

func (m matched) settingReasons() []Reason {
	a, b := m.a.settings, m.b.settings
	if a == nil || b == nil {
		return []Reason{m.unknown("config.yaml", a != nil, b != nil)}
	}
	var all []Reason
	if a["seed"] != b["seed"] {
		all = append(all, Reason{Experiment: m.name(), Kind: "seed", A: a["seed"], B: b["seed"]})
	}
	for _, key := range union(a, b, strings.Compare) {
		if a[key] == b[key] {
			continue
		}
		if scope, matters := m.scope(key); matters {
			all = append(all, Reason{m.name(), "config", key, cmp.Or(a[key], "unset"), cmp.Or(b[key], "unset"), scope})
		}
	}
	return all
}

// scope tells which cells a key belongs to, and whether it can change a number
// that both sides have. Where data lies cannot: its checksum speaks for it.
func (m matched) scope(key string) (c cell, matters bool) {
	a, b := m.a.settings, m.b.settings
	section, rest, _ := strings.Cut(key, ".")
	switch section {
	case "name", "title", "seed", "deviations", "published", "plots":
		return c, false
	case "resolved":
		return c, rest == "quick" && (a[key] == "true" || b[key] == "true")
	case "datasets":
		c.dataset, rest = m.cutID("datasets.", rest, ".format")
		return c, c.dataset != "" && rest != "title" && (!isPath(a[key]) || !isPath(b[key]))
	case "methods":
		c.method, rest = m.cutID("methods.", rest, ".model")
		if own, ok := strings.CutPrefix(rest, "per_dataset."); ok {
			c.dataset, _ = m.cutID("datasets.", own, ".format")
			return c, c.method != "" && c.dataset != ""
		}
		return c, c.method != "" && rest != "label" && rest != "group" && rest != "datasets" && !strings.HasPrefix(rest, "search.")
	}
	return c, true
}

// cutID splits path after an id, which may hold dots. It returns none unless
// both sides have the id, as the key prefix+id+mark shows.
func (m matched) cutID(prefix, path, mark string) (id, rest string) {
	for i := len(path) - 1; i > 0; i-- {
		if key := prefix + path[:i] + mark; path[i] == '.' && m.a.settings[key] != "" && m.b.settings[key] != "" {
			return path[:i], path[i+1:]
		}
	}
	return "", ""
}

// sameSplits reports whether run k of one side tests on what run k of the other does.
func (m matched) sameSplits(dataset string) bool {
	a, b, prefix := m.a.settings, m.b.settings, "datasets."+dataset+"."
	if a[prefix+"format"] == "" || a[prefix+"format"] != b[prefix+"format"] {
		return false
	}
	if a[prefix+"format"] == "lfw" { // run k tests on fold k, whatever the seed or the alignment
		return a[prefix+"limit"] == b[prefix+"limit"]
	}
	checksum := m.a.data(dataset).Checksum
	if a["seed"] != b["seed"] || checksum == "" || checksum != m.b.data(dataset).Checksum {
		return false
	}
	return !slices.ContainsFunc(m.settingReasons(), func(r Reason) bool { return r.scope == cell{dataset: dataset} })
}

// settings maps a config's dotted keys, in lower case, to their values as text.
// The config may name models and keys that this program lacks.
type settings map[string]string

// readSettings returns nil if there is no such file.
func readSettings(path string) (settings, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	src, err := config.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := config.Flatten(src)
	if fault, ok := errors.AsType[*config.Error](err); ok {
		fault.Remedy = "restore the file, or delete it to compare without it"
	}
	return s, err
}

// isPath knows the absolute paths of every platform, as the other side may be from any.
func isPath(value string) bool {
	return strings.HasPrefix(value, "/") || strings.HasPrefix(value, `\\`) || strings.Index(value, `:\`) == 1
}
