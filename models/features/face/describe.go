package face

import (
	"image"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Texture is what a descriptor counts, and where.
type Texture int

// The textures.
const (
	// LBP counts uniform local binary patterns of 8 neighbours, in 59 bins.
	LBP Texture = iota
	// SIFT sums the gradient's magnitude in 8 directions.
	SIFT
	// Curvature sums the strength of dark and of bright lines, each in 8 directions.
	Curvature
	// DenseSIFT is SIFT on a grid that reaches the hair and the outline of the
	// face. The others count around the landmarks.
	DenseSIFT
)

// String returns the texture's name in configs and in saved models.
func (t Texture) String() string {
	return [...]string{LBP: "lbp", SIFT: "sift", Curvature: "curvature", DenseSIFT: "dense_sift"}[t]
}

// Descriptor says how to describe a face.
type Descriptor struct {
	Texture Texture
	// Scales are the sizes in pixels to which the face is brought.
	Scales []int
	// The patch at each site has Cells × Cells histograms, each of
	// CellSize × CellSize pixels.
	Cells, CellSize int
}

const (
	// span is the width of the face at each scale, in distances between the pupils.
	span = 3
	// unturn is how far a half's patches follow its own affine frame rather
	// than the whole face's pose. Noisy landmarks make less than 1 better.
	unturn = 0.7
)

// sites returns the centres of the patches on one half.
func (t Texture) sites(h half) []Point {
	if t == DenseSIFT {
		return gridSites(h.frame)
	}
	return landmarkSites(h.points)
}

// gridSites run from the hairline to the chin, and from the ear to the nose.
func gridSites(f frame) (s []Point) {
	for row := range 7 {
		for column := range 3 {
			s = append(s, f.at(Point{-1.1 + float64(0.45*float64(column)), -1.2 + float64(0.5*float64(row))}))
		}
	}
	return s
}

// landmarkSites returns a half's landmarks, and then points on the cheek, beside
// the nose and on the chin.
func landmarkSites(h [halfPoints]Point) []Point {
	return append(h[:], mix(h[eyeOuter], h[mouthCorner], 0.5), mix(h[eyeInner], h[noseTip], 0.6), mix(h[noseTip], h[lowerLip], 1.6))
}

// counter returns the texture's number of bins, the margin that it needs around
// a patch, and its histograms.
func (t Texture) counter() (bins, margin int, count func(*pool, models.Matrix, int) []float32) {
	switch t {
	case SIFT, DenseSIFT:
		return siftBins, 1, (*pool).gradients
	case Curvature:
		return curvatureBins, 3, (*pool).curvatures
	}
	return lbpBins, 2, (*pool).patterns
}

// Len returns the length of a description.
func (d Descriptor) Len() int {
	bins, _, _ := d.Texture.counter()
	return len(d.Scales) * len(d.Texture.sites(half{})) * d.Cells * d.Cells * bins
}

// half is one side of a face, seen as a left side.
type half struct {
	frame  frame
	points [halfPoints]Point
	weight float64
}

// halves weighs each side by the cube of its width, so that the side of a
// turned head that faces the camera counts most.
func halves(s Shape) (h [2]half) {
	for i := range h {
		whole, own := s.frame().side(i), s.halfFrame(i)
		h[i] = half{
			frame:  frame{mix(whole.origin, own.origin, unturn), mix(whole.right, own.right, unturn), mix(whole.down, own.down, unturn)},
			points: s[i],
			weight: portable.Pow(own.right.length(), 3) + 1e-9,
		}
	}
	total := h[0].weight + h[1].weight
	h[0].weight, h[1].weight = h[0].weight/total, h[1].weight/total
	return h
}

// Describe writes the description of a face into dst, which has length Len. For
// each scale and site, it is the square root of the patch's histograms after
// they are scaled to sum to 1. The picture must be at least 2 × 2.
//
// The right half of the face is mirrored and averaged with the left, so a
// picture and its mirror image have the same description.
func (d Descriptor) Describe(dst []float32, img *image.Gray, s Shape) {
	bins, margin, count := d.Texture.counter()
	size := d.Cells*d.CellSize + 2*margin
	patch, pool := models.NewMatrix(size, size), newPool(d.Cells, d.CellSize, bins)
	source, unit, sides := plane(img), s.frame().right.length(), halves(s)
	clear(dst)
	sites := [2][]Point{d.Texture.sites(sides[0]), d.Texture.sites(sides[1])}
	out := models.Matrix{Rows: len(d.Scales) * len(sites[0]), Cols: d.Cells * d.Cells * bins, Data: dst}
	for i, scale := range d.Scales {
		step := span / float64(scale)
		level := smoothed(source, step*unit)
		for k, side := range sides {
			for j, site := range sites[k] {
				resample(patch, level, side.frame.window(site, step, size))
				counts := count(pool, patch, margin)
				// The small term keeps a flat patch, which has no gradients, at 0.
				dense.Scale(counts, 1/(dense.Sum(counts)+1e-3), counts)
				dense.Sqrt(counts, counts)
				dense.Axpy(out.Row(i*len(sites[k])+j), float32(side.weight), counts)
			}
		}
	}
}
