package dense

const neonPanelWidth = 16

// Every arm64 CPU has NEON.
func vectorSets() []*kernelSet {
	return []*kernelSet{{
		name: "neon", panelWidth: neonPanelWidth,
		multiply: multiplyNEON, pack: packNEON, transpose: byStrips(4, transposeStripNEON),
		exp: expNEON, sigmoid: sigmoidNEON, softplus: softplusNEON, sqrt: sqrtNEON,
		add: addNEON, sub: subNEON, product: productNEON, product3: product3NEON, addProduct: addProductNEON,
		axpy: axpyNEON, affine: affineNEON, dot: dotNEON, sum: sumNEON,
		adam: adamNEON, momentum: momentumNEON,
		uniform: uniformNEON, less: lessNEON, boxMuller: boxMullerNEON,
	}}
}

func multiplyNEON(p *panel) {
	if p.cols == neonPanelWidth {
		multiplyWideNEON(p)
	} else {
		multiplyPadded(p)
	}
}

// multiplyPadded works on full-width copies of b and c, since NEON cannot mask
// a load or a store.
func multiplyPadded(p *panel) {
	const width, height = neonPanelWidth, 24
	var b [blockDepth * width]float32
	var c [height * width]float32
	copyRows(b[:], width, p.b, p.bStride, p.depth, p.cols)
	wide := *p
	wide.b, wide.bStride, wide.c, wide.cStride = b[:], width, c[:], width
	for i := 0; i < p.rows; i += height {
		wide.a, wide.rows = p.a[i*p.aRowStride:], min(height, p.rows-i)
		out := p.c[i*p.cStride:]
		if p.beta != 0 {
			copyRows(c[:], width, out, p.cStride, wide.rows, p.cols)
		}
		multiplyWideNEON(&wide)
		copyRows(out, p.cStride, c[:], width, wide.rows, p.cols)
	}
}

func copyRows(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	for i := range rows {
		copy(dst[i*dstStride:][:cols], src[i*srcStride:])
	}
}
