package dense

import "math/rand/v2"

// streams is the same for every kernel set, so that all draw the same numbers.
const streams = 16

// noiseState holds the four words of each xoshiro128+ stream (Blackman and
// Vigna, 2021). Only the top 24 bits of an output are used; its low bits are weak.
type noiseState [4][streams]uint32

// Noise draws random numbers a vector at a time. It is for one goroutine.
type Noise struct {
	buffer [512]float32
	state  noiseState
}

// NewNoise returns a generator seeded from rng.
func NewNoise(rng *rand.Rand) *Noise {
	n := new(Noise)
	for i := range streams {
		for word := range n.state {
			n.state[word][i] = rng.Uint32()
		}
		n.state[0][i] |= 1 // a stream of all zeros would stay so
	}
	return n
}

// Uniform fills dst with numbers from [0, 1).
func (n *Noise) Uniform(dst []float32) {
	whole := len(dst) - len(dst)%streams
	active.uniform(dst[:whole], &n.state)
	copy(dst[whole:], n.draw(len(dst)-whole))
}

// Normal fills dst with numbers of mean 0 and standard deviation 1.
func (n *Noise) Normal(dst []float32) {
	for ; len(dst) >= len(n.buffer); dst = dst[len(n.buffer):] {
		active.uniform(dst[:len(n.buffer)], &n.state)
		active.boxMuller(dst[:len(n.buffer)/2], dst[len(n.buffer)/2:len(n.buffer)])
	}
	copy(dst, n.normals(len(dst)))
}

// AddNormal adds to dst what Normal would draw, times sd.
func (n *Noise) AddNormal(dst []float32, sd float32) {
	for len(dst) > 0 {
		size := min(len(dst), len(n.buffer))
		active.axpy(dst[:size], n.normals(size), sd)
		dst = dst[size:]
	}
}

func (n *Noise) normals(count int) []float32 {
	pairs := ceilDiv(count, 2)
	z := n.draw(2 * pairs)
	active.boxMuller(z[:pairs], z[pairs:])
	return z[:count]
}

// Bernoulli sets each element of dst to 1 with probability p, and otherwise to 0.
func (n *Noise) Bernoulli(dst, p []float32) {
	checkLengths(len(dst), len(p))
	for len(dst) > 0 {
		size := min(len(dst), len(n.buffer))
		active.less(dst[:size], n.draw(size), p[:size])
		dst, p = dst[size:], p[size:]
	}
}

// draw returns uniform numbers that are valid until its next call.
func (n *Noise) draw(count int) []float32 {
	active.uniform(n.buffer[:ceilDiv(count, streams)*streams], &n.state)
	return n.buffer[:count]
}
