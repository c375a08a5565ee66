// Package models holds the data types that every model shares. The models
// themselves are in its subpackages, which contain mathematics only: they read
// no files, print nothing, and take their randomness as an argument.
//
// Packages chbm, gbm, metric and siamese score [Pairs], and a higher score means
// a likelier match. Packages crf and chopp give an [Image] its [Mask]. Package
// features prepares the inputs of both.
//
// Training runs on the calling goroutine, and returns an error for data or
// settings that do not fit. Applying a trained model to inputs of another size
// is a mistake in the program, and panics.
//
// Equal seeds give equal bits on one kind of CPU. At start-up the fastest
// arithmetic kernels that the CPU has are chosen, and only "avx512" and "avx2"
// round alike. The environment variable REPRODUCE_KERNELS forces one of these,
// "neon" or "generic"; any that the CPU cannot run stands for "generic".
package models
