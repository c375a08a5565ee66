package portable

import "math"

// StudentTail returns the chance that Student's t with df degrees of freedom
// exceeds t, which must not be negative.
func StudentTail(t, df float64) float64 {
	square := float64(t * t)
	a, x, rest := float64(df/2), df/(df+square), 1/(1+df/square)
	if x < (a+1)/(a+2.5) {
		return float64(incompleteBeta(a, 0.5, x, rest) / 2)
	}
	return float64((1 - incompleteBeta(0.5, a, rest, x)) / 2)
}

// StudentCritical returns the t whose StudentTail is tail, by bisection.
func StudentCritical(tail, df float64) float64 {
	low, high := 0.0, 1.0
	for StudentTail(high, df) > tail {
		low, high = high, high+high
	}
	for range 52 {
		if middle := float64((low + high) / 2); StudentTail(middle, df) > tail {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// incompleteBeta is the regularised function at x = 1-rest, by its continued
// fraction (DLMF 8.17.22), which converges quickly for x below (a+1)/(a+b+2).
func incompleteBeta(a, b, x, rest float64) float64 {
	fraction, above, below := 1.0, 1.0, 0.0
	settled := func(term float64) bool { // Lentz's step
		above, below = 1+term/above, 1/(1+float64(term*below))
		change := float64(above * below)
		fraction *= change
		return !(math.Abs(change-1) > 1e-15)
	}
	for m := 0.0; m < 10_000; m++ {
		at := a + m + m
		if settled(-(a+m)*(a+b+m)*x/(at*(at+1))) || settled((m+1)*(b-m-1)*x/((at+1)*(at+2))) {
			break
		}
	}
	logBeta := logGamma(a) + logGamma(b) - logGamma(a+b)
	return Exp(float64(a*Log(x))+float64(b*Log(rest))-logBeta) / (a * fraction)
}

// logGamma takes a positive x up to where Stirling's series is exact.
func logGamma(x float64) float64 {
	const logRootTwoPi = 0.91893853320467274178
	product := 1.0
	for ; x < 15; x++ {
		product *= x
	}
	tail := polynomial(1/(x*x), []float64{1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188, -691. / 360360}) / x
	return float64((x-0.5)*Log(x)) - x + logRootTwoPi + tail - Log(product)
}
