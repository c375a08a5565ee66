package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sample emits bilinear sampling. Loads limit it, so AVX-512 has no version of its own.
// It uses no gather, which is slow on AMD's CPUs and on many of Intel's.
func (g *generator) sample() {
	g.function("sample", "func(dst, x, y, src []float32, width int32, lastX, lastY, dx, dy float32)")
	above, below, places := g.Load(g.Param("src").Base(), g.GP64()), g.GP64(), g.AllocLocal(g.bytes())
	g.Load(g.Param("width"), below.As32())
	g.LEAQ(operand.Mem{Base: above, Index: below, Scale: 4}, below)
	g.elementwise(func(c cursor) {
		// split moves a coordinate on, and returns its whole part and its fraction.
		split := func(name, last, step string) (whole, fraction vector) {
			v := c.load(name)
			c.store(name, g.add(v, g.scalar(step)))
			v, whole = g.apply(g.VMINPS, g.apply(g.VMAXPS, v, g.zero()), g.scalar(last)), g.vector()
			g.VCVTTPS2DQ(v, whole)
			return whole, g.sub(v, g.toFloat(whole))
		}
		col, u := split("x", "lastX", "dx")
		line, v := split("y", "lastY", "dy")
		g.VMOVDQU(g.apply(g.VPADDD, g.apply(g.VPMULLD, line, g.scalar("width")), col), places)
		between := func(a, b, share vector) vector { return g.add(a, g.mul(share, g.sub(b, a))) }
		across := func(row reg.Register) vector {
			left, right := g.neighbours(row, places)
			return between(left, right, u)
		}
		c.store("dst", between(across(above), across(below), v))
	}, "dst", "x", "y")
}

// neighbours loads the elements of row at eight places, and those after them.
func (g *generator) neighbours(row reg.Register, places operand.Mem) (left, right vector) {
	twoPairs := func(lane int) reg.VecVirtual {
		first, second, v := g.GP64(), g.GP64(), g.YMM()
		g.MOVL(places.Offset(4*lane), first.As32())
		g.MOVL(places.Offset(4*lane+4), second.As32())
		g.VMOVSD(operand.Mem{Base: row, Index: first, Scale: 4}, v.AsX())
		g.VMOVHPS(operand.Mem{Base: row, Index: second, Scale: 4}, v.AsX(), v.AsX())
		return v
	}
	var halves [2]vector
	for i := range halves {
		low, high := twoPairs(2*i), twoPairs(2*i+4)
		halves[i] = g.YMM()
		g.VINSERTF128(operand.U8(1), high.AsX(), low, halves[i])
	}
	left, right = g.YMM(), g.YMM()
	g.VSHUFPS(operand.U8(0x88), halves[1], halves[0], left)
	g.VSHUFPS(operand.U8(0xdd), halves[1], halves[0], right)
	return left, right
}
