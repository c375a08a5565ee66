package dense

import "golang.org/x/sys/cpu"

//go:generate go run -C _asm .

func vectorSets() []*kernelSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return []*kernelSet{avx2Set()}
	}
	return []*kernelSet{avx2Set(), avx512Set()}
}

func avx2Set() *kernelSet {
	const lanes = 8
	return &kernelSet{
		name: "avx2", panelWidth: 2 * lanes,
		multiply: byWidth(lanes, multiplyWideAVX2, multiplyRaggedAVX2, multiplyNarrowAVX2), pack: packAVX2, transpose: byStrips(8, transposeStripAVX2),
		exp: expAVX2, sigmoid: sigmoidAVX2, softplus: softplusAVX2, sqrt: sqrtAVX2,
		add: addAVX2, sub: subAVX2, product: productAVX2, product3: product3AVX2, addProduct: addProductAVX2,
		axpy: axpyAVX2, affine: affineAVX2, dot: dotAVX2, sum: sumAVX2,
		adam: adamAVX2, momentum: momentumAVX2,
		uniform: uniformAVX2, less: lessAVX2, boxMuller: boxMullerAVX2, sample: sampleAVX2,
	}
}

func avx512Set() *kernelSet {
	const lanes = 16
	return &kernelSet{
		name: "avx512", panelWidth: 2 * lanes,
		multiply: byWidth(lanes, multiplyWideAVX512, multiplyRaggedAVX512, multiplyNarrowAVX512), pack: packAVX512, transpose: byStrips(8, transposeStripAVX2),
		exp: expAVX512, sigmoid: sigmoidAVX512, softplus: softplusAVX512, sqrt: sqrtAVX512,
		add: addAVX512, sub: subAVX512, product: productAVX512, product3: product3AVX512, addProduct: addProductAVX512,
		axpy: axpyAVX512, affine: affineAVX512, dot: dotAVX512, sum: sumAVX512,
		adam: adamAVX512, momentum: momentumAVX512,
		uniform: uniformAVX512, less: lessAVX512, boxMuller: boxMullerAVX512, sample: sampleAVX2,
	}
}

// byWidth joins kernels for two vectors of columns, for fewer, and for at most one.
func byWidth(lanes int, wide, ragged, narrow func(*panel)) func(*panel) {
	return func(p *panel) {
		switch {
		case p.cols == 2*lanes:
			wide(p)
		case p.cols > lanes:
			ragged(p)
		default:
			narrow(p)
		}
	}
}

// A narrow tile of AVX-512 is tall enough to keep the multipliers busy.
func multiplyRaggedAVX512(p *panel) {
	const lanes = 16
	multiplyNarrowAVX512(p)
	p.b, p.c, p.cols = p.b[lanes:], p.c[lanes:], p.cols-lanes
	multiplyNarrowAVX512(p)
}
