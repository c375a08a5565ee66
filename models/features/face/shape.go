// Package face describes a photograph of a face by histograms around its
// landmarks, at several scales, after Chen, Cao, Wen and Sun, "Blessing of
// Dimensionality" (CVPR 2013). Nothing here is fitted to the photographs that
// it describes, and nothing is random.
package face

import "github.com/highorder/highorder/internal/portable"

// Point is a position in pixels. The centre of the top left pixel is (0, 0).
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(s float64) Point { return Point{float64(s * p.X), float64(s * p.Y)} }
func (p Point) length() float64       { return portable.Hypot(p.X, p.Y) }
func mix(p, q Point, t float64) Point { return p.plus(q.minus(p).times(t)) }

// The landmarks of one half of a face. The last three lie on its midline.
const (
	pupil = iota
	browOuter
	browMiddle
	browInner
	eyeInner
	eyeOuter
	mouthCorner
	noseTip
	upperLip
	lowerLip
	halfPoints

	firstOnMidline = noseTip
)

// Shape is 17 landmarks, as the left and the right half of the picture. Each
// half has the pupil; the outer, middle and inner brow; the inner and outer
// corner of the eye; the corner of the mouth; and three points that both
// share: the tip of the nose, the upper lip and the lower lip.
type Shape [2][halfPoints]Point

// meanHalf is the left half of an average frontal face, in units of the
// distance between the pupils and measured from their midpoint.
var meanHalf = [halfPoints]Point{
	pupil:       {-0.5, 0},
	browOuter:   {-0.85, -0.19},
	browMiddle:  {-0.58, -0.32},
	browInner:   {-0.24, -0.23},
	eyeInner:    {-0.27, -0.01},
	eyeOuter:    {-0.72, 0},
	mouthCorner: {-0.42, 1.09},
	noseTip:     {0, 0.6},
	upperLip:    {0, 0.97},
	lowerLip:    {0, 1.32},
}

// frame is an affine map from face units to pixels.
type frame struct{ origin, right, down Point }

func (f frame) at(p Point) Point {
	return f.origin.plus(f.right.times(p.X)).plus(f.down.times(p.Y))
}

// side returns the frame in which half i of a face is the left half.
func (f frame) side(i int) frame {
	if i == 1 {
		f.right = f.right.times(-1)
	}
	return f
}

// window returns the frame of a size × size grid of samples, a step apart in
// face units and centred on a pixel.
func (f frame) window(centre Point, step float64, size int) frame {
	w := frame{centre, f.right.times(step), f.down.times(step)}
	w.origin = w.at(Point{-1, -1}.times(float64(size-1) / 2))
	return w
}

// upright returns the frame without shear in which right is one unit across.
func upright(origin, right Point) frame { return frame{origin, right, Point{-right.Y, right.X}} }

// meanShape places the average face in a frame.
func meanShape(f frame) (s Shape) {
	for i := range s {
		for j, p := range meanHalf {
			s[i][j] = f.side(i).at(p)
		}
	}
	return s
}

// frame returns the shift, rotation and scale that bring the average face
// closest to s, by least squares.
func (s Shape) frame() frame {
	mean := meanShape(upright(Point{}, Point{1, 0}))
	from, to := mean.centroid(), s.centroid()
	var right Point
	spread := 0.0
	for i := range s {
		for j := range s[i] {
			p, q := mean[i][j].minus(from), s[i][j].minus(to)
			right = right.plus(Point{float64(p.X*q.X) + float64(p.Y*q.Y), float64(p.X*q.Y) - float64(p.Y*q.X)})
			spread += float64(p.X*p.X) + float64(p.Y*p.Y)
		}
	}
	f := upright(to, right.times(1/spread))
	f.origin = f.at(from.times(-1))
	return f
}

func (s Shape) centroid() (c Point) {
	for i := range s {
		for _, p := range s[i] {
			c = c.plus(p)
		}
	}
	return c.times(0.5 / halfPoints)
}

// halfFrame returns the affine map that brings the average left half closest
// to half i of s. It undoes the foreshortening of a turned head.
func (s Shape) halfFrame(i int) frame {
	var from, to Point
	for j, p := range meanHalf {
		from, to = from.plus(p.times(1.0/halfPoints)), to.plus(s[i][j].times(1.0/halfPoints))
	}
	var xx, xy, yy float64
	var withX, withY Point
	for j, p := range meanHalf {
		p, q := p.minus(from), s[i][j].minus(to)
		xx, xy, yy = xx+float64(p.X*p.X), xy+float64(p.X*p.Y), yy+float64(p.Y*p.Y)
		withX, withY = withX.plus(q.times(p.X)), withY.plus(q.times(p.Y))
	}
	det := float64(xx*yy) - float64(xy*xy)
	f := frame{to, withX.times(yy / det).minus(withY.times(xy / det)), withY.times(xx / det).minus(withX.times(xy / det))}
	f.origin = f.at(from.times(-1))
	return f
}
