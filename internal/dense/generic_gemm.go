package dense

const genericPanelWidth = 32

// multiplyGeneric gives each element one chain of fused multiply-adds.
func multiplyGeneric(p *panel) {
	for i := range p.rows {
		var buffer [genericPanelWidth]float32
		sums, c := buffer[:p.cols], p.c[i*p.cStride:]
		for k := range p.depth {
			axpyGeneric(sums, p.b[k*p.bStride:][:p.cols], p.a[i*p.aRowStride+k*p.aColStride])
		}
		for j, sum := range sums {
			if p.beta == 0 {
				c[j] = p.alpha * sum
			} else {
				c[j] = fma(p.beta, c[j], float32(p.alpha*sum))
			}
		}
	}
}

func packGeneric(dst, src []float32, srcStride, rows int) {
	type row = [genericPanelWidth]float32
	for i := range rows {
		*(*row)(dst[i*genericPanelWidth:]) = row(src[i*srcStride:])
	}
}

func transposeGeneric(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	for i := range rows {
		for j, x := range src[i*srcStride:][:cols] {
			dst[j*dstStride+i] = x
		}
	}
}
