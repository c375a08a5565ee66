package dense

// MulBanded is Mul for a square a whose elements are 0 more than reach from its diagonal.
// It passes over most of those, and gives the same values.
func MulBanded(c, a Matrix, reach int, b Matrix) {
	checkLengths(a.Rows, a.Cols, b.Rows, c.Rows)
	const height = 3 * TileRows
	av, bv, cv, depth := viewOf(a, N), viewOf(b, N), viewOf(c, N), chainLength(a.Cols)
	for top := 0; top < a.Rows; top += height {
		beta, end := float32(0), min(top+height+reach, a.Cols)
		for k := max(top-reach, 0); k < end; beta = 1 {
			terms := min(end-k, depth-k%depth) // a chain ends where that of Mul does
			product{active, av.block(top, k, height, terms), bv.block(k, 0, terms, b.Cols), cv.block(top, 0, height, c.Cols), 1, beta}.run()
			k += terms
		}
	}
}
