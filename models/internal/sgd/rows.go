package sgd

import "github.com/highorder/highorder/internal/dense"

// A Block is the pairs From, ..., To-1 of a batch. For what it need not keep, it may use
// as many rows of a batch-sized matrix, from Scratch on. Blocks that follow each
// other on a thread get the same ones, which therefore stay in its cache.
type Block struct{ From, To, Scratch int }

// Len returns the number of pairs.
func (b Block) Len() int { return b.To - b.From }

// Blocks runs the work that each pair of a batch needs for itself.
type Blocks struct {
	// Size is the most pairs in a block, and Work the multiply-adds of a pair.
	Size, Work int
	Do         func(Block)

	pairs int
}

// fewestRows keep the multipliers of a core busy.
const fewestRows = 8

// Run calls Do for so many pairs, on as many threads as are free.
func (b *Blocks) Run(pairs int) {
	b.pairs = pairs
	dense.Share(b, dense.MostParts(pairs, fewestRows, b.Work))
}

// Part implements dense.Task.
func (b *Blocks) Part(i, of int) {
	first, end := dense.Cut(b.pairs, dense.TileRows/2, i, of)
	blocks := (end - first + b.Size - 1) / b.Size
	for k := range blocks {
		from, to := dense.Cut(end-first, dense.TileRows/2, k, blocks)
		b.Do(Block{first + from, first + to, first})
	}
}
