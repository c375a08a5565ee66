package face

import (
	"fmt"
	"image"

	pigo "github.com/esimov/pigo/core"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Locator finds the landmarks of the face nearest the middle of a picture. It
// is safe to use from many goroutines.
type Locator struct {
	detector *pigo.Pigo
	points   [halfPoints]*regressor
}

// NewLocator reads the cascades of github.com/esimov/pigo. It asks read for
// each by its path within that module's cascade folder.
func NewLocator(read func(name string) ([]byte, error)) (*Locator, error) {
	l := new(Locator)
	data, err := read("facefinder")
	if err != nil {
		return nil, err
	}
	if l.detector, err = pigo.NewPigo().Unpack(data); err != nil {
		return nil, fmt.Errorf("facefinder: %w", err)
	}
	for i, name := range [halfPoints]string{
		pupil: "puploc", browOuter: "lps/lp46", browMiddle: "lps/lp44", browInner: "lps/lp42", eyeInner: "lps/lp38",
		eyeOuter: "lps/lp312", mouthCorner: "lps/lp84", noseTip: "lps/lp93", upperLip: "lps/lp81", lowerLip: "lps/lp82",
	} {
		if data, err = read(name); err != nil {
			return nil, err
		}
		if l.points[i], err = parseRegressor(data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return l, nil
}

// The regressors see the face upright in a square crop, with the pupils
// cropUnit pixels apart. A margin that repeats its edges makes it the size that they read fastest.
const (
	cropSize   = 192
	cropUnit   = 48
	cropMargin = (quickSide - cropSize) / 2
)

// Locate returns the landmarks, and whether a face was detected. If none was,
// as in a profile, they are those of an average face in the middle of the
// picture. The picture must be at least 2 × 2.
func (l *Locator) Locate(img *image.Gray) (Shape, bool) {
	centre, size, found := l.detect(img)
	f := upright(centre.plus(Point{0, -0.075}.times(size)), Point{0.36 * size, 0})
	if !found {
		return meanShape(f), false
	}
	source := smoothed(plane(img), f.right.length()/cropUnit)
	// The second pass starts from the pose of the first, so it sees a tilted head upright.
	return l.regress(source, l.regress(source, f).frame()), true
}

// detect returns the face's box: the weighted mean of the detections around the
// best one, where being near the middle counts.
func (l *Locator) detect(img *image.Gray) (centre Point, size float64, found bool) {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	side, middle := float64(min(width, height)), Point{float64(width - 1), float64(height - 1)}.times(0.5)
	hits := l.detector.RunCascade(pigo.CascadeParams{
		MinSize: max(int(0.28*side), 8), MaxSize: int(side), ShiftFactor: 0.07, ScaleFactor: 1.1,
		ImageParams: pigo.ImageParams{Pixels: img.Pix, Rows: height, Cols: width, Dim: img.Stride},
	}, 0)
	centre, size = middle, 0.47*side
	best := 0.0
	for _, seed := range hits {
		c, s, weight := cluster(hits, seed)
		offset := c.minus(middle).length() / side
		if weight *= portable.Exp(-offset * offset / (2 * 0.1 * 0.1)); weight > best && offset < 0.25 {
			centre, size, best = c, s, weight
		}
	}
	return centre, size, best > 0
}

func cluster(hits []pigo.Detection, seed pigo.Detection) (centre Point, size, weight float64) {
	position := func(d pigo.Detection) Point { return Point{float64(d.Col), float64(d.Row)} }
	for _, d := range hits {
		near := position(d).minus(position(seed)).length() < 0.2*float64(seed.Scale)
		if near && 2*max(d.Scale, seed.Scale) < 3*min(d.Scale, seed.Scale) {
			q := float64(d.Q)
			centre, size, weight = centre.plus(position(d).times(q)), size+float64(q*float64(d.Scale)), weight+q
		}
	}
	return centre.times(1 / weight), size / weight, weight
}

// regress finds the left half's points in a crop of f, and the right half's in
// its mirror image. The two estimates of each midline point are averaged.
func (l *Locator) regress(source models.Matrix, f frame) (s Shape) {
	focus := Point{0, 0.25}
	inCrop := func(p Point) Point { return p.minus(focus).times(cropUnit).plus(Point{cropSize / 2, cropSize / 2}) }
	levels, crop := models.NewMatrix(cropSize, cropSize), image.NewGray(image.Rect(-cropMargin, -cropMargin, cropSize+cropMargin, cropSize+cropMargin))
	for i := range s {
		w := f.side(i).window(f.at(focus), 1.0/cropUnit, cropSize)
		resample(levels, source, w)
		fillCrop(crop, levels)
		// The windows are those that the cascades were trained to start from.
		s[i][pupil] = w.at(l.points[pupil].locate(crop, inCrop(meanHalf[pupil]), 0.7*cropUnit))
		for j := pupil + 1; j < halfPoints; j++ {
			s[i][j] = w.at(l.points[j].locate(crop, inCrop(Point{0.15, 0.25}), 3*cropUnit))
		}
	}
	for j := firstOnMidline; j < halfPoints; j++ {
		s[0][j] = mix(s[0][j], s[1][j], 0.5)
		s[1][j] = s[0][j]
	}
	return s
}

// fillCrop takes levels as resample turns them.
func fillCrop(crop *image.Gray, levels models.Matrix) {
	row := func(y int) *[quickSide]uint8 { return (*[quickSide]uint8)(crop.Pix[y*quickSide:]) }
	all := (*[cropSize * cropSize]float32)(levels.Data)
	for y := range cropSize {
		pixels := row(cropMargin + y)
		for x := range cropSize {
			pixels[cropMargin+x] = uint8(all[x*cropSize+y] + 0.5)
		}
		for x := range cropMargin {
			pixels[x], pixels[quickSide-1-x] = pixels[cropMargin], pixels[cropMargin+cropSize-1]
		}
	}
	for y := range cropMargin {
		*row(y), *row(quickSide - 1 - y) = *row(cropMargin), *row(cropMargin + cropSize - 1)
	}
}
