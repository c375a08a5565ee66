// Package chbm implements the two models of Huang, Wang and Wang, "Conditional
// High-order Boltzmann Machine: A Supervised Learning Model for Relation
// Learning" (ICCV 2015). Equation numbers are the paper's.
//
// [Model] is the CHBM, a bilinear classifier of pairs. [Gated] is the Gated
// CHBM, in which hidden units choose among many such classifiers. Both take
// any number of relational classes.
//
// A model may score from several goroutines at once, but not while it is being
// fitted. Scoring panics on samples of another width than the model's inputs.
//
// # From the paper to the code
//
// Names that start with "factor." are in models/internal/factor.
//
//	Eq 1        energy of the CHBM                  tensor; factored, factor.Machine without h
//	Eq 2        p(x, y, z)                          never formed: Z cancels in Eq 3, Model.Posterior
//	Eq 3        p(z | x, y)                         Model.Posterior, tensor.logits
//	Eq 4, 5     its loss and gradient               Model.Fit, tensor.objective
//	Eq 6        energy of the Gated CHBM            factor.Machine, with W as in Eq 13
//	Eq 7, 8, 9  p(x | ·), p(y | ·), p(h | ·)        factor.chain.meanX, factor.chain.meanY, factor.chain.meanH
//	Eq 10       p(z | x, y, h)                      factor.chain.logitsZ
//	Eq 11       p(z, h | x, y)                      factor.head.forward, which sums h out of it
//	Eq 12       p(z | x, y)                         Gated.Posterior, factor.head.forward
//	Eq 13       W as a sum of F factors             factor.Machine (Wx, Wy, Wh, Wz), factor.chain.product
//	Eq 14       the factored energy                 factor.Machine
//	Eq 15       the generative loss                 Gated.FitGenerative
//	Eq 16       its gradient                        factor.Machine.generative, factor.Machine.energyGradient
//	Eq 17       the discriminative loss             Gated.FitDiscriminative
//	Eq 18, 19   its gradient                        factor.head.backward, factor.Machine.discriminative
//	Alg. 1      four-way contrastive divergence     factor.sampler.sweep
package chbm
