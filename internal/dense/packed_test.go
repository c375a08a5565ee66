package dense

import (
	"slices"
	"testing"
)

func TestPackedFactorGivesTheSameBitsAndFollowsItsSource(t *testing.T) {
	defer Lend(2)()
	eachSet(t, func(t *testing.T) {
		rng := newRand()
		for _, s := range []shape{{1, 1, 1}, {7, 3, 130}, {20, 169, 100}, {13, 513, 401}, {50, 40, 256}} {
			for _, op := range []Op{N, T} {
				a, b, want := operands(rng, s)
				b = guardedMatrix(t, stored(b, op), 1)
				packed, got := Pack(op, b), want.Clone()
				for _, rows := range [][2]int{{0, 0}, {b.Rows / 3, b.Rows/2 + 1}, {b.Rows - 1, b.Rows}} {
					copy(b.Slice(rows[0], rows[1]).Data, normals(rng, len(b.Data)))
					packed.Renew(rows[0], rows[1])
					Gemm(N, op, 1, a, b, 0, want)
					if MulPacked(got, a, packed); !slices.Equal(got.Data, want.Data) {
						t.Errorf("%v, transposed %v: differs after rows %v changed", s, op, rows)
					}
				}
			}
		}
	})
}
