// Package portable is float64 arithmetic that gives the same bits on every
// machine. Package math and gonum do not: they have assembly for some CPUs, and
// on others the compiler fuses their multiplications with their additions.
//
// A conversion, as in float64(x*y) + z, forbids that. All the code that decides a
// result is written so, and TestArithmeticIsPortable finds what is not.
//
// The functions behave as their namesakes in package math, to within a few
// units in the last place, on the arguments that their comments allow.
package portable

import "math"

// polynomial takes an even number of coefficients, from the constant term up.
// Its even and odd terms are two chains, which a CPU runs side by side.
func polynomial(x float64, c []float64) float64 {
	var even, odd float64
	for i, square := len(c)-1, x*x; i > 0; i -= 2 {
		even, odd = float64(even*square)+c[i-1], float64(odd*square)+c[i]
	}
	return even + float64(odd*x)
}

func series(count int, coefficient func(k int) float64) []float64 {
	c := make([]float64, count)
	for k := range c {
		c[k] = coefficient(k)
	}
	return c
}

func factorial(k int) float64 {
	if k < 2 {
		return 1
	}
	return float64(k) * factorial(k-1)
}

var (
	// (e^x - 1 - x) / x²
	expSeries = series(12, func(k int) float64 { return 1 / factorial(k+2) })
	// (atanh(x) - x) / x³ in x², which is (x - atan(x)) / x³ in -x²
	oddSeries = series(20, func(k int) float64 { return 1 / float64(2*k+3) })
	// (x - sin x) / x³ and (1 - cos x) / x², in -x²
	sinSeries = series(8, func(k int) float64 { return 1 / factorial(2*k+3) })
	cosSeries = series(8, func(k int) float64 { return 1 / factorial(2*k+2) })
)

// The high parts are so short that their products with whole numbers are exact.
const (
	ln2High    = 0x1.62e42fep-1
	halfPiHigh = 0x1.921fb54p0
)

// Exp returns e^x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -750), 750)
	n := math.RoundToEven(x * math.Log2E)
	r := x - float64(n*ln2High) - float64(n*(math.Ln2-ln2High))
	return math.Ldexp(1+(r+float64(r*r*polynomial(r, expSeries))), int(n))
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if x == 0 {
		return math.Inf(-1)
	}
	if x < 0 || math.IsInf(x, 1) {
		return math.Sqrt(x) // NaN, or infinity
	}
	m, n := math.Frexp(x)
	if m < 1/math.Sqrt2 {
		m, n = m+m, n-1
	}
	s := (m - 1) / (m + 1)
	atanh := s + float64(s*s*s*polynomial(s*s, oddSeries[:10]))
	return float64(float64(n)*ln2High) + (float64(float64(n)*(math.Ln2-ln2High)) + (atanh + atanh))
}

// Log1p returns log(1+x), for a finite x.
func Log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 {
		return x
	}
	return Log(sum) * (x / (sum - 1)) // The ratio undoes the rounding of sum.
}

// Pow returns x^y for an x that is not negative. Its error grows with |y log x|.
func Pow(x, y float64) float64 {
	if y == 0 {
		return 1
	}
	return Exp(y * Log(x))
}

// Sincos returns the sine and the cosine, for |x| below a million.
func Sincos(x float64) (sin, cos float64) {
	quarters := math.RoundToEven(x * (2 / math.Pi))
	r := x - float64(quarters*halfPiHigh) - float64(quarters*(math.Pi/2-halfPiHigh))
	sin = r - float64(r*r*r*polynomial(-r*r, sinSeries))
	cos = 1 - float64(r*r*polynomial(-r*r, cosSeries))
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// Atan2 returns the angle of the finite point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	across, up := math.Abs(x), math.Abs(y)
	var angle float64
	if across != 0 || up != 0 {
		t := min(across, up) / max(across, up)
		if t > math.Sqrt2-1 {
			t, angle = (t-1)/(t+1), math.Pi/4
		}
		angle += t - float64(t*t*t*polynomial(-t*t, oddSeries))
	}
	if up > across {
		angle = math.Pi/2 - angle
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Hypot returns the length of the finite point (x, y).
func Hypot(x, y float64) float64 {
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	if long == 0 {
		return 0
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}
