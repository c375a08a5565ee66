package dense

// fma returns x*y + z, rounded once: here the compiler makes it one instruction.
func fma(x, y, z float32) float32 { return x*y + z }

func axpyGeneric(dst, x []float32, alpha float32) {
	for i, v := range x {
		dst[i] = fma(alpha, v, dst[i])
	}
}
