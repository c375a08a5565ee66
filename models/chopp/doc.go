// Package chopp implements the compositional high order pattern potentials of
// Li, Tarlow and Zemel (2013): priors on the shape of a binary mask that range
// from pattern potentials, at temperature 0, to restricted Boltzmann machines,
// at temperature 1.
//
// A [Potential] added to the [crf.Field] of an image gives the CHOPP-augmented
// CRF, with the energy
//
//	−E(y; T) = f^u(y) + f^p(y) + bᵀy − f(y; T)
//
// Sampling and learning need T > 0, and use p(y) ∝ exp(−E(y; T)/T). That is the
// poster's distribution at T = 1, and at any T it is the marginal of a Boltzmann
// machine over y and h, so block Gibbs sampling is exact.
//
// Labels are 0 or 1, row by row. A potential may be used from several
// goroutines at once, but not while it is being fitted. Methods that return no
// error panic on a potential that fails Check, or on arguments of another size.
//
// # From the poster to the code
//
// The poster does not number its equations, so they go by its headings.
//
//	Pattern potentials     d(y), and their sum and min     Patterns.Value
//	RBMs are like them     patterns to weights, and back   Patterns.Potential, Potential.Patterns
//	                       E(y, h) and F(y)                Potential.FitRBM, Potential.SampleRBM
//	CHOPP                  f(y; T)                         Potential.Value
//	                       −E(y; T) of the augmented CRF   Potential.Score
//	MAP inference          the bound, and the M-step       Potential.MAP
//	                       the E-step, q(h)                Potential.expect
//	Learning               the expected loss L             Joint.Fit
//	                       ∂L/∂θ from N samples            risk.gradient
package chopp
