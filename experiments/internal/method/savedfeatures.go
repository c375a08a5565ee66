package method

import (
	"maps"

	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

type descriptorPart struct {
	Kind     string `json:"kind"`
	Scales   []int  `json:"scales"`
	Cells    int    `json:"cells"`
	CellSize int    `json:"cell_size"`
}

type stepPart struct {
	Kind string `json:"kind"`
	// Value is the one number that some steps have.
	Value  float64    `json:"value,omitempty"`
	Image  *imagePart `json:"image,omitempty"`
	Arrays arrays     `json:"arrays,omitempty"`
}

const maxSteps = 256

func descriptorPartOf(d *face.Descriptor) *descriptorPart {
	if d == nil {
		return nil
	}
	return &descriptorPart{Kind: d.Texture.String(), Scales: d.Scales, Cells: d.Cells, CellSize: d.CellSize}
}

func (r *reader) texture(kind string) face.Texture {
	for _, t := range []face.Texture{face.LBP, face.SIFT, face.Curvature, face.DenseSIFT} {
		if t.String() == kind {
			return t
		}
	}
	r.unknown("descriptor", kind)
	return face.LBP
}

func (r *reader) descriptor(p *descriptorPart) *face.Descriptor {
	d := &face.Descriptor{Texture: r.texture(p.Kind), Scales: p.Scales, Cells: p.Cells, CellSize: p.CellSize}
	r.require(len(d.Scales) > 0 && within(d.Scales, 16, 1000) && d.Cells >= 1 && d.Cells <= 16 && d.CellSize >= 2 && d.CellSize <= 64,
		"a size of its descriptor is out of range")
	return d
}

// features also returns the length of their output.
func (r *reader) features(p rulePart, input Input) (f SavedFeatures, width int) {
	r.require(input.Faces == (p.Descriptor != nil), "faces, and nothing else, must have a descriptor")
	r.require(len(p.Features) <= maxSteps, "it has over %d feature steps", maxSteps)
	width = input.Inputs
	if p.Descriptor != nil {
		// The array of the pca bounds the length of a description.
		r.require(len(p.Features) > 0 && p.Features[0].Kind == "pca", "no pca follows its descriptor")
		f.Descriptor = r.descriptor(p.Descriptor)
		width = f.Descriptor.Len()
	}
	for _, part := range p.Features {
		var step features.Step
		step, width = r.step(part, width)
		f.Steps = append(f.Steps, step)
	}
	return f, width
}

func (w *writer) step(step features.Step) stepPart {
	switch s := step.(type) {
	case features.Sqrt:
		return stepPart{Kind: "sqrt"}
	case features.Normalize:
		return stepPart{Kind: "normalize", Value: s.Length}
	case features.Scale:
		return stepPart{Kind: "scale", Value: s.Factor}
	case features.Constant:
		return stepPart{Kind: "constant", Value: s.Value}
	case *features.Standardize:
		return stepPart{Kind: "standardize", Value: s.Clip, Arrays: arrays{"mean": putVector(w, s.Mean), "gain": putVector(w, s.Gain)}}
	case *features.PCA:
		return stepPart{Kind: "pca", Arrays: arrays{"mean": putVector(w, s.Mean), "components": w.matrix(s.Components)}}
	case *features.IntraPCA:
		return stepPart{Kind: "intra_pca", Arrays: arrays{"whitener": w.matrix(s.Whitener)}}
	case *features.RBF:
		return stepPart{Kind: "rbf", Value: s.Sharpness, Arrays: arrays{"centres": w.matrix(s.Centres)}}
	case features.Gradients:
		return gradientsPart(s)
	case *features.TurnedRBF:
		return w.turnedRBF(s)
	}
	w.fail("the format has no place for the feature step %T", step)
	return stepPart{}
}

// step takes the length of the step's input, and returns that of its output.
func (r *reader) step(p stepPart, width int) (features.Step, int) {
	a := p.Arrays
	switch p.Kind {
	case "sqrt":
		return features.Sqrt{}, width
	case "normalize":
		return features.Normalize{Length: p.Value}, width
	case "scale":
		return features.Scale{Factor: p.Value}, width
	case "constant":
		return features.Constant{Value: p.Value}, width + 1
	case "standardize":
		r.require(p.Value >= 0, "its clip is negative")
		return &features.Standardize{Mean: r.doubles(a, "mean", width), Gain: r.doubles(a, "gain", width), Clip: p.Value}, width
	case "pca":
		s := r.pca(p, width)
		return s, s.Components.Rows
	case "intra_pca":
		return &features.IntraPCA{Whitener: r.matrix(a, "whitener", width, width)}, width
	case "rbf":
		s := r.rbf(p, width)
		return s, s.Centres.Rows
	case "gradients":
		return r.gradients(p, width)
	case "turned_rbf":
		return r.turnedRBF(p, width)
	}
	r.unknown("feature step", p.Kind)
	return nil, width
}

func (r *reader) pca(p stepPart, width int) *features.PCA {
	return &features.PCA{Mean: r.vector(p.Arrays, "mean", width), Components: r.matrix(p.Arrays, "components", anySize, width)}
}

func (r *reader) rbf(p stepPart, width int) *features.RBF {
	return &features.RBF{Centres: r.matrix(p.Arrays, "centres", anySize, width), Sharpness: p.Value}
}

// imagePart holds the sizes of a step that reads an image.
type imagePart struct {
	Width      int `json:"width"`
	Directions int `json:"directions"`
	Cells      int `json:"cells,omitempty"`
	Turns      int `json:"turns,omitempty"`
	Rings      int `json:"rings,omitempty"`
}

func gradientsPart(g features.Gradients) stepPart {
	return stepPart{Kind: "gradients", Image: &imagePart{Width: g.Frame.Width, Directions: g.Directions, Cells: g.Cells}}
}

func (w *writer) turnedRBF(t *features.TurnedRBF) stepPart {
	pca, p := w.step(t.PCA), w.step(t.RBF)
	maps.Copy(p.Arrays, pca.Arrays)
	p.Kind = "turned_rbf"
	p.Image = &imagePart{Width: t.Polar.Frame.Width, Directions: t.Polar.Directions, Turns: t.Polar.Sectors, Rings: t.Polar.Rings}
	return p
}

func (r *reader) image(p stepPart, pixels int) (imagePart, features.Frame) {
	r.require(p.Image != nil, "its step %s has no image", p.Kind)
	if r.err != nil {
		return imagePart{}, features.Frame{}
	}
	i := *p.Image
	r.require(within([]int{i.Directions, i.Cells, i.Turns, i.Rings}, 0, mostImageSize), "a size of its step %s is out of range", p.Kind)
	frame, err := frameOf(pixels, i.Width)
	r.require(err == nil, "the width of its step %s does not fit the rest", p.Kind)
	return i, frame
}

func (r *reader) gradients(p stepPart, pixels int) (features.Step, int) {
	i, frame := r.image(p, pixels)
	g := features.Gradients{Frame: frame, Cells: i.Cells, Directions: i.Directions}
	r.require(g.Check() == nil, "a size of its step gradients is out of range")
	return g, g.Cells * g.Cells * g.Directions
}

func (r *reader) turnedRBF(p stepPart, pixels int) (features.Step, int) {
	i, frame := r.image(p, pixels)
	polar := features.Polar{Frame: frame, Sectors: i.Turns, Rings: i.Rings, Directions: i.Directions}
	r.require(polar.Check() == nil, "a size of its step turned_rbf is out of range")
	pca := r.pca(p, i.Turns*i.Rings*i.Directions)
	rbf := r.rbf(p, pca.Components.Rows)
	return &features.TurnedRBF{Polar: polar, PCA: pca, RBF: rbf}, rbf.Centres.Rows
}
