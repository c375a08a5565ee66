package saved

import "github.com/highorder/highorder/experiments/internal/dataset"

// Input says how files become samples.
type Input struct {
	// Faces tells that samples are photographs of faces, which have no Layout.
	Faces  bool
	Layout dataset.Layout
}

type inputPart struct {
	Faces    bool         `json:"faces,omitempty"`
	Length   int          `json:"length,omitempty"`
	Columns  []string     `json:"columns,omitempty"`
	ID       string       `json:"id,omitempty"`
	Side     int          `json:"side,omitempty"`
	Colour   bool         `json:"colour,omitempty"`
	Rebased  []rebasePart `json:"rebased,omitempty"`
	Width    int          `json:"table_width,omitempty"`
	Smallest float64      `json:"smallest,omitempty"`
	Largest  float64      `json:"largest,omitempty"`
}

type rebasePart struct {
	Input  int     `json:"input"`
	Origin float64 `json:"origin"`
	Unit   float64 `json:"unit"`
}

const maxLength = 1 << 26

func inputPartOf(in Input) inputPart {
	l := in.Layout
	p := inputPart{Faces: in.Faces, Length: l.Inputs, Columns: l.Columns, ID: l.ID, Side: l.Side, Colour: l.Colour, Width: l.Width, Smallest: l.Smallest, Largest: l.Largest}
	for _, r := range l.Rebased {
		p.Rebased = append(p.Rebased, rebasePart{r.Input, r.Origin, r.Unit})
	}
	return p
}

func (r *reader) input(p inputPart) Input {
	if p.Faces {
		return Input{Faces: true}
	}
	channels := 1
	if p.Colour {
		channels = 3
	}
	r.require(p.Length >= 1 && p.Length <= maxLength, "its samples have %d values", p.Length)
	r.require(p.Columns == nil || len(p.Columns) == p.Length, "its columns do not fit its samples")
	r.require(p.Side == 0 || p.Side > 0 && p.Side <= p.Length && p.Side*p.Side*channels == p.Length, "its images do not fit its samples")
	l := dataset.Layout{Inputs: p.Length, Columns: p.Columns, ID: p.ID, Side: p.Side, Colour: p.Colour, Width: p.Width, Smallest: p.Smallest, Largest: p.Largest}
	for _, b := range p.Rebased {
		r.require(b.Input >= 0 && b.Input < p.Length && b.Unit > 0, "a rebased input is out of range")
		l.Rebased = append(l.Rebased, dataset.Rebase{Input: b.Input, Origin: b.Origin, Unit: b.Unit})
	}
	return Input{Layout: l}
}
