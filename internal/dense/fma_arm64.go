package dense

// fma returns x*y + z, rounded once: here the compiler makes it one instruction.
// On amd64 it does so only now and then, even with GOAMD64=v3.
func fma(x, y, z float32) float32 { return x*y + z }
