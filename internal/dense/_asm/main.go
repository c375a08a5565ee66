// Command _asm writes the amd64 kernels of package dense. One description
// serves AVX2 and AVX-512, which differ in vector width and in how lanes are
// masked. Run it with `go generate` in the parent folder.
package main

import (
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// A generator writes the kernels of one instruction set.
type generator struct {
	*build.Context
	suffix string
	lanes  int
	// tileHeights descend to 1. The first is as many rows as the registers hold.
	tileHeights []int
	constants   map[uint32]operand.Mem
	laneNumbers operand.Mem
	skips       int // numbers the labels of ifBit
}

func main() {
	for _, g := range []*generator{
		{suffix: "AVX2", lanes: 8, tileHeights: []int{6, 4, 2, 1}},
		{suffix: "AVX512", lanes: 16, tileHeights: []int{12, 8, 4, 2, 1}},
	} {
		g.Context, g.constants = build.NewContext(), map[uint32]operand.Mem{}
		g.declareLaneNumbers()
		g.gemm()
		g.arithmetic()
		g.reductions()
		g.transcendentals()
		g.optimisers()
		g.noise()
		if !g.avx512() {
			g.transposeStrip()
			g.sample()
		}
		g.write()
	}
}

func (g *generator) avx512() bool { return g.lanes == 16 }

// bytes is the size of a vector.
func (g *generator) bytes() int { return 4 * g.lanes }

// function starts a kernel, whose signature may point to two types of dense.
func (g *generator) function(name, signature string) {
	pkg := types.NewPackage("dense", "dense")
	for _, name := range []string{"panel", "noiseState"} {
		object := types.NewTypeName(token.NoPos, pkg, name, nil)
		types.NewNamed(object, types.NewStruct(nil, nil), nil)
		pkg.Scope().Insert(object)
	}
	s, err := gotypes.ParseSignatureInPackage(pkg, signature)
	check(err)
	g.Function(name + g.suffix)
	g.Attributes(attr.NOSPLIT)
	g.Pragma("noescape")
	g.Signature(s)
}

func (g *generator) finish() {
	g.VZEROUPPER()
	g.RET()
}

func (g *generator) write() {
	file, err := g.Result()
	check(err)
	check(pass.Compile.Execute(file))
	file.Includes = append(file.Includes, "go_asm.h")
	config := printer.Config{Name: "_asm", Pkg: "dense"}
	assembly, err := printer.NewGoAsm(config).Print(file)
	check(err)
	stubs, err := printer.NewStubs(config).Print(file)
	check(err)
	// Short of registers, avo silently takes those that only AVX-512 has.
	if r := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(assembly); r != nil {
		log.Fatalf("a kernel for %s uses register %s; keep fewer values alive", g.suffix, r)
	}
	base := filepath.Join("..", strings.ToLower(g.suffix)+"_amd64")
	check(os.WriteFile(base+".s", assembly, 0o644))
	check(os.WriteFile(base+".go", stubs, 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
