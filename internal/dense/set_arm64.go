package dense

const neonPanelWidth = 16

// Every arm64 CPU has NEON. Sampling a picture waits on single loads, and stays plain Go.
func vectorSets() []*kernelSet {
	return []*kernelSet{{
		name: "neon", panelWidth: neonPanelWidth,
		multiply: multiplyNEON, pack: packNEON, transpose: byStrips(4, transposeStripNEON),
		exp: expNEON, sigmoid: sigmoidNEON, softplus: softplusNEON, sqrt: sqrtNEON,
		add: addNEON, sub: subNEON, product: productNEON, product3: product3NEON, addProduct: addProductNEON,
		axpy: axpyNEON, affine: affineNEON, dot: dotNEON, sum: sumNEON,
		adam: adamNEON, momentum: momentumNEON,
		uniform: uniformNEON, less: lessNEON, boxMuller: boxMullerNEON, sample: sampleGeneric,
	}}
}

func multiplyNEON(p *panel) {
	if p.cols == neonPanelWidth {
		multiplyWideNEON(p, nil, 0)
	} else {
		multiplyPadded(p)
	}
}

// multiplyPadded computes a full width into a copy of c, and drops the spare
// columns, since NEON cannot mask a load or a store. They take whatever follows
// each row of b, so only the rows too near the end of b need a copy.
func multiplyPadded(p *panel) {
	const width, height = neonPanelWidth, 24
	var end [2 * width]float32
	var c [height * width]float32
	wide := *p
	wide.c, wide.cStride = c[:], width
	if len(p.b) < width {
		copy(end[:], p.b)
		wide.b = end[:]
	} else if inPlace := (len(p.b)-width)/p.bStride + 1; inPlace < p.depth {
		copy(end[:], p.b[inPlace*p.bStride:])
		wide.depth = inPlace
	}
	for i := 0; i < p.rows; i += height {
		wide.a, wide.rows = p.a[i*p.aRowStride:], min(height, p.rows-i)
		out := p.c[i*p.cStride:]
		if p.beta != 0 {
			copyRows(c[:], width, out, p.cStride, wide.rows, p.cols)
		}
		multiplyWideNEON(&wide, &end[0], p.depth-wide.depth)
		copyRows(out, p.cStride, c[:], width, wide.rows, p.cols)
	}
}

func copyRows(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	for i := range rows {
		copy(dst[i*dstStride:][:cols], src[i*srcStride:])
	}
}
