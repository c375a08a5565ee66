package main

import (
	"github.com/mmcloughlin/avo/operand"
)

func (g *generator) unary(name string, f func(x vector) vector) {
	g.function(name, "func(dst, x []float32)")
	g.elementwise(func(c cursor) { c.store("dst", f(c.load("x"))) }, "dst", "x")
}

func (g *generator) binary(name string, f func(x, y vector) vector) {
	g.function(name, "func(dst, x, y []float32)")
	g.elementwise(func(c cursor) { c.store("dst", f(c.load("x"), c.load("y"))) }, "dst", "x", "y")
}

func (g *generator) arithmetic() {
	g.unary("sqrt", g.sqrt)
	g.binary("add", g.add)
	g.binary("sub", g.sub)
	g.binary("product", g.mul)

	g.function("product3", "func(dst, x, y, z []float32)")
	g.elementwise(func(c cursor) {
		c.store("dst", g.mul(g.mul(c.load("x"), c.load("y")), c.load("z")))
	}, "dst", "x", "y", "z")

	g.function("addProduct", "func(dst, x, y []float32)")
	g.elementwise(func(c cursor) {
		c.store("dst", g.accumulate(c.load("dst"), c.load("x"), c.load("y")))
	}, "dst", "x", "y")

	g.function("axpy", "func(dst, x []float32, alpha float32)")
	alpha := g.scalar("alpha")
	g.elementwise(func(c cursor) { c.store("dst", g.accumulate(c.load("dst"), alpha, c.load("x"))) }, "dst", "x")

	g.function("affine", "func(dst, x []float32, alpha, shift float32)")
	alpha, shift := g.scalar("alpha"), g.scalar("shift")
	g.elementwise(func(c cursor) {
		x := c.load("x")
		g.VFMADD213PS(shift, alpha, x)
		c.store("dst", x)
	}, "dst", "x")
}

func (g *generator) reductions() {
	g.function("dot", "func(x, y []float32) float32")
	g.reduce(func(c cursor, sum vector) { g.accumulate(sum, c.load("x"), c.load("y")) }, "x", "y")

	g.function("sum", "func(x []float32) float32")
	g.reduce(func(c cursor, sum vector) { g.VADDPS(c.load("x"), sum, sum) }, "x")
}

// reduce keeps four sums of 16 lanes, which hides the latency of an addition.
// AVX2 holds each in two registers, and so adds in the order of AVX-512.
func (g *generator) reduce(addTo func(c cursor, sum vector), slices ...string) {
	parts := 16 / g.lanes
	sums := make([]vector, 4*parts)
	for i := range sums {
		sums[i] = g.zero()
	}
	c := g.newCursor(slices...)
	c.groups("unrolled", len(sums), func(c cursor, i int) { addTo(c, sums[i]) })
	c.groups("whole", parts, func(c cursor, i int) { addTo(c, sums[i]) })
	for i := range parts {
		g.CMPQ(c.left, operand.U8(0))
		g.JLE(operand.LabelRef("done"))
		c.offset, c.mask = i*g.bytes(), g.firstLanes(c.left)
		addTo(c, sums[i])
		g.SUBQ(operand.U8(g.lanes), c.left)
	}
	g.Label("done")
	halves := make([]vector, parts)
	for i := range halves {
		halves[i] = g.add(g.add(sums[i], sums[parts+i]), g.add(sums[2*parts+i], sums[3*parts+i]))
	}
	if g.avx512() {
		whole := halves[0]
		halves = []vector{g.YMM(), g.YMM()}
		g.VEXTRACTF64X4(operand.U8(0), whole, halves[0])
		g.VEXTRACTF64X4(operand.U8(1), whole, halves[1])
	}
	total := g.YMM()
	g.VADDPS(halves[1], halves[0], total)
	low, high := g.XMM(), g.XMM()
	g.VEXTRACTF128(operand.U8(0), total, low)
	g.VEXTRACTF128(operand.U8(1), total, high)
	g.VADDPS(high, low, low)
	g.VHADDPS(low, low, low)
	g.VHADDPS(low, low, low)
	g.VZEROUPPER()
	g.Store(low, g.ReturnIndex(0))
	g.RET()
}
