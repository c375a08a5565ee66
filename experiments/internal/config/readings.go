package config

import (
	"cmp"
	"slices"

	"gopkg.in/yaml.v3"
)

// Reading is a second look at a paper's table, with other methods in the places
// of the printed ones. They are held to the same values and claims, and counted apart.
type Reading struct {
	ID    string
	Title string // ends the question "Does it hold"
	Rows  []Substitute
}

// Substitute puts a method in the place of the one that the paper prints.
type Substitute struct{ Printed, Method string }

// Place returns the printed row that a method takes the place of, and the id of
// the reading in which it does. For any other row it is that row, and no id.
func (p Published) Place(method string) (printed, reading string) {
	for _, r := range p.Readings {
		if i := slices.IndexFunc(r.Rows, func(s Substitute) bool { return s.Method == method }); i >= 0 {
			return r.Rows[i].Printed, r.ID
		}
	}
	return method, ""
}

// EveryClaim returns the claims, and then those of the paper as each reading makes them.
func (p Published) EveryClaim() []Claim {
	all := slices.Clone(p.Claims)
	for _, r := range p.Readings {
		for _, c := range p.Claims {
			if read := r.claim(c); !c.Control && !slices.EqualFunc(read.Order, c.Order, slices.Equal) {
				all = append(all, read)
			}
		}
	}
	return all
}

func (r Reading) claim(c Claim) Claim {
	c.ID, c.Reading = c.ID+"-"+r.ID, r.ID
	c.Order = mapped(c.Order, func(group []string) []string {
		return mapped(group, func(id string) string {
			if i := slices.IndexFunc(r.Rows, func(s Substitute) bool { return s.Printed == id }); i >= 0 {
				return r.Rows[i].Method
			}
			return id
		})
	})
	return c
}

// addReading comes after the values and claims.
func (b builder) addReading(p *Published, n *node, e *Experiment) {
	checkID(n, n.name)
	if fold(n.name) == Controls {
		fail(n.errorf("%q names the claims that are marked `control`", n.name).advise("choose another id"))
	}
	n.wantKeys("title", "rows")
	p.Readings = append(p.Readings, Reading{ID: n.name, Title: cmp.Or(n.get("title").asText(), "with "+n.name)})
	r := &p.Readings[len(p.Readings)-1]
	for _, row := range n.get("rows").asMapping() {
		s := Substitute{choose(row, "method", row.name, b.known.methods), choose(row, "method", row.asName(), b.known.methods)}
		_, taken := p.Place(s.Method)
		switch {
		case taken != "":
			fail(row.errorf("%s has a place in the reading %s already", s.Method, taken).advise("keep one"))
		case s.Method == s.Printed, p.prints(s.Method):
			fail(row.errorf("%s is a printed row itself", s.Method).advise("remove this, or its entries under `values` and `claims`"))
		}
		for _, dataset := range e.shared([]string{s.Printed}) {
			if e.Absent(dataset, s.Method) != "" {
				fail(notOn(row, s.Method, dataset))
			}
		}
		r.Rows = append(r.Rows, s)
	}
	if len(r.Rows) == 0 {
		fail(n.errorf(`a reading needs "rows"`).advise("write it as `rows: {itml: itml-tuned}`"))
	}
	seen := map[string]bool{}
	for _, c := range p.EveryClaim() {
		if seen[fold(c.ID)] {
			fail(n.errorf("this reading makes a claim with the id %q, which another has", c.ID).advise("rename one"))
		}
		seen[fold(c.ID)] = true
	}
}

// prints tells whether the paper has a value or a claim for a method.
func (p Published) prints(method string) bool {
	return slices.ContainsFunc(p.Values, func(v Value) bool { return v.Method == method }) ||
		slices.ContainsFunc(p.Claims, func(c Claim) bool { return !c.Control && slices.Contains(slices.Concat(c.Order...), method) })
}

func encodeReadings(readings []Reading) *yaml.Node {
	all := newMapping()
	for _, r := range readings {
		y, rows := newMapping(), newMapping()
		for _, s := range r.Rows {
			put(rows, s.Printed, encodeText(s.Method))
		}
		put(y, "title", encodeText(r.Title))
		put(y, "rows", rows)
		put(all, r.ID, y)
	}
	return all
}
