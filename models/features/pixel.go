package features

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Pixels describes each pixel of an image by its colour, its contrast with its
// surroundings and its texture. No feature depends on where the pixel lies:
// the image is mirrored at its edges, so that they do not show either.
type Pixels struct {
	// Scales are the standard deviations, in pixels, of the Gaussian windows
	// over which colour and contrast are measured. All are positive.
	Scales []float64
	// Wavelengths are those of the Gabor filters, in pixels. None is below 2.
	Wavelengths []float64
	// Orientations is the number of Gabor filters for each wavelength.
	Orientations int
}

// The number of features in each group.
const (
	colourFeatures   = 10
	contrastFeatures = 7
	windowFeatures   = contrastFeatures + 4
	gaborFeatures    = 3
)

// Dims returns the number of features of a pixel.
func (p Pixels) Dims() int {
	return colourFeatures + contrastFeatures + windowFeatures*len(p.Scales) + gaborFeatures*len(p.Wavelengths)*p.Orientations
}

// Describer computes Pixels on images of one size. It is safe to use from many
// goroutines.
type Describer struct {
	width, height, dims int
	windows             []separable
	textures            []texture
}

// texture holds the filters of one wavelength.
type texture struct {
	orientations []gabor
	narrow, wide separable
}

// Describer builds the filters for images of the given size.
func (p Pixels) Describer(width, height int) *Describer {
	d := &Describer{width: width, height: height, dims: p.Dims()}
	for _, scale := range p.Scales {
		d.windows = append(d.windows, gaussianFilter(width, height, scale))
	}
	for _, wavelength := range p.Wavelengths {
		t := texture{narrow: gaussianFilter(width, height, wavelength/2), wide: gaussianFilter(width, height, wavelength*3/2)}
		for k := range p.Orientations {
			t.orientations = append(t.orientations, newGabor(width, height, wavelength, math.Pi*float64(k)/float64(p.Orientations)))
		}
		d.textures = append(d.textures, t)
	}
	return d
}

// Describe returns one row of features for each pixel. The columns are the
// colour, the contrast with the whole image, a group for each scale, and a
// group for each wavelength and orientation. It panics on an image of another size.
func (d *Describer) Describe(image models.Image) models.Matrix {
	if image.Width != d.width || image.Height != d.height {
		panic("features: the image is not of the Describer's size")
	}
	c := opponent(image)
	out := planes{all: models.NewMatrix(d.dims, d.width*d.height)}
	out.addColour(c)
	out.addContrast(c, c.each(flatMean))
	for _, window := range d.windows {
		out.addWindow(c, window)
	}
	for _, t := range d.textures {
		out.addTexture(c[0], t)
	}
	rows := models.NewMatrix(out.all.Cols, out.all.Rows)
	dense.Transpose(rows, out.all)
	return rows
}

// channels are lightness, red against green, and yellow against blue.
type channels [3]models.Matrix

func opponent(image models.Image) channels {
	var c channels
	for k := range c {
		c[k] = models.NewMatrix(image.Height, image.Width)
	}
	for i := range c[0].Data {
		r, g, b := image.RGB[3*i], image.RGB[3*i+1], image.RGB[3*i+2]
		c[0].Data[i], c[1].Data[i], c[2].Data[i] = (r+g+b)/3-0.5, r-g, float32((r+g)/2)-b
	}
	return c
}

func (c channels) each(f func(models.Matrix) models.Matrix) channels {
	return channels{f(c[0]), f(c[1]), f(c[2])}
}

// flatMean returns a plane that has the mean of x everywhere.
func flatMean(x models.Matrix) models.Matrix {
	mean := models.NewMatrix(x.Rows, x.Cols)
	dense.Affine(mean.Data, 0, mean.Data, dense.Sum(x.Data)/float32(len(x.Data)))
	return mean
}

// planes collects features, one image-sized plane in each row of all.
type planes struct {
	all  models.Matrix
	used int
}

// next returns a plane of zeros.
func (p *planes) next() []float32 {
	p.used++
	return p.all.Row(p.used - 1)
}

// addColour adds the channels, their products and the saturation.
func (p *planes) addColour(c channels) {
	for k := range c {
		copy(p.next(), c[k].Data)
		for _, other := range c[k:] {
			dense.Product(p.next(), c[k].Data, other.Data)
		}
	}
	length(p.next(), c[1].Data, c[2].Data)
}

// addContrast adds each channel's difference from a surround, the size of each
// difference, and the distance between the two colours.
func (p *planes) addContrast(c, surround channels) {
	var differences [3][]float32
	for k := range c {
		differences[k] = p.next()
		dense.Sub(differences[k], c[k].Data, surround[k].Data)
		length(p.next(), differences[k])
	}
	length(p.next(), differences[:]...)
}

// addWindow adds the contrast with the mean of a window, each channel's standard
// deviation in it, and how far that mean is from the mean of the image.
func (p *planes) addWindow(c channels, window separable) {
	mean := c.each(window.apply)
	p.addContrast(c, mean)
	for k := range c {
		squares := c[k].Clone()
		dense.Product(squares.Data, squares.Data, squares.Data)
		deviation := p.next()
		for i, square := range window.apply(squares).Data {
			deviation[i] = max(0, square-float32(mean[k].Data[i]*mean[k].Data[i]))
		}
		dense.Sqrt(deviation, deviation)
		dense.Sub(mean[k].Data, mean[k].Data, flatMean(c[k]).Data)
	}
	length(p.next(), mean[0].Data, mean[1].Data, mean[2].Data)
}

// addTexture adds, for each orientation, the root of the Gabor amplitude, and
// its means over a narrow window and a wide one.
func (p *planes) addTexture(lightness models.Matrix, t texture) {
	for _, filter := range t.orientations {
		amplitude := filter.amplitude(lightness)
		dense.Sqrt(amplitude.Data, amplitude.Data)
		copy(p.next(), amplitude.Data)
		copy(p.next(), t.narrow.apply(amplitude).Data)
		copy(p.next(), t.wide.apply(amplitude).Data)
	}
}

// length sets dst, which holds zeros, to the Euclidean length of the parts.
func length(dst []float32, parts ...[]float32) {
	for _, x := range parts {
		dense.AddProduct(dst, x, x)
	}
	dense.Sqrt(dst, dst)
}
