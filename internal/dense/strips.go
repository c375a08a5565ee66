//go:build amd64 || arm64

package dense

// byStrips makes a transposer from a kernel that takes so many rows, and their
// columns four at a time. Ragged edges get blocks that overlap the ones before.
func byStrips(height int, strip func(dst []float32, dstStride int, src []float32, srcStride, cols int)) transposer {
	const width = 4
	return func(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
		if rows < height || cols < width {
			transposeGeneric(dst, dstStride, src, srcStride, rows, cols)
			return
		}
		for next := 0; next < rows; next += height {
			i := min(next, rows-height)
			strip(dst[i:], dstStride, src[i*srcStride:], srcStride, cols)
			if j := cols - width; cols%width != 0 {
				strip(dst[j*dstStride+i:], dstStride, src[i*srcStride+j:], srcStride, width)
			}
		}
	}
}
