package main

import (
	"fmt"
	"path/filepath"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// A layer has three products: forward, back to its inputs, and to its weights.
type layer struct{ batch, inputs, outputs int }

// A product is m×k times k×n.
type product struct {
	m, k, n int
	ta, tb  dense.Op
}

func gemmRows(p peers) (rows []row) {
	blas := func(name, file string) program {
		library, b := filepath.Join(p.env, "lib", file), p.compiled(name, "blas", "it needs g++; also "+condaRemedy)
		b.command, b.needs = append(b.command, library), append(b.needs, library)
		return b
	}
	for _, set := range []struct {
		name, title string
		layers      []layer
	}{
		{"table1", "Table 1", []layer{{200, 51, 256}, {200, 256, 128}, {200, 41, 384}, {200, 384, 96}}},
		{"table2", "Table 2", []layer{{200, 400, 400}}},
		{"fig2", "Figure 2", []layer{{20, 169, 100}, {20, 100, 200}, {20, 100, 400}}},
	} {
		for threads := 1; threads <= 2; threads++ {
			rows = append(rows, row{
				name: fmt.Sprintf("gemm-%s-%dt", set.name, threads), threads: threads, rounds: 9, goal: 0.95,
				peers:   []program{blas("MKL", "libmkl_rt.so"), blas("OpenBLAS", "libopenblas.so.0")},
				prepare: func() (work, error) { return gemmWork(set.title, set.layers), nil },
			})
		}
	}
	return rows
}

func gemmWork(title string, layers []layer) work {
	var products []product
	for _, l := range layers {
		products = append(products,
			product{l.batch, l.inputs, l.outputs, dense.N, dense.N},
			product{l.batch, l.outputs, l.inputs, dense.N, dense.T},
			product{l.inputs, l.batch, l.outputs, dense.T, dense.N})
	}
	table, names := models.NewMatrix(len(products), 6), make([]string, len(products))
	flag, letter := map[dense.Op]int{dense.T: 1}, map[dense.Op]string{dense.N: "N", dense.T: "T"}
	for i, p := range products {
		for j, v := range []int{p.m, p.k, p.n, flag[p.ta], flag[p.tb], p.calls()} {
			table.Row(i)[j] = float32(v)
		}
		names[i] = fmt.Sprintf("%s%s %d×%d×%d", letter[p.ta], letter[p.tb], p.m, p.k, p.n)
	}
	return work{
		title:  fmt.Sprintf("%d products of %s", len(products), title),
		inputs: map[string]models.Matrix{"products": table}, parts: names, tolerance: 1e-6,
		ours: func() (r round, _ error) {
			for _, p := range products {
				seconds, squares := p.run()
				r.Seconds, r.Values = append(r.Seconds, seconds), append(r.Values, squares)
			}
			return r, nil
		},
	}
}

// calls is enough for a few milliseconds.
func (p product) calls() int { return 200_000_000/(p.m*p.k*p.n) + 4 }

// run returns the time of one call, and the sum of the squares of its result.
func (p product) run() (seconds, squares float64) {
	a, b, c := operand(p.m, p.k, p.ta), operand(p.k, p.n, p.tb), operand(p.m, p.n, dense.N)
	repeat := func(times int) {
		for range times {
			dense.Gemm(p.ta, p.tb, 1, a, b, 0, c)
		}
	}
	repeat(p.calls()/4 + 1)
	return timed(func() { repeat(p.calls()) }) / float64(p.calls()), sumOfSquares(c.Data)
}

// operand holds the same numbers as in blas.cpp.
func operand(rows, cols int, op dense.Op) models.Matrix {
	if op == dense.T {
		rows, cols = cols, rows
	}
	m := models.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(i*7%13-6) / 8
	}
	return m
}

func sumOfSquares(x []float32) (sum float64) {
	for _, v := range x {
		sum += float64(v) * float64(v)
	}
	return sum
}
