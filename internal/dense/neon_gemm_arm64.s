#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// Registers of multiplyWideNEON. V0-V3 hold a row of b, V4-V7 elements of a, and
// V8-V31 the sums of a tile, four to a row.
#define PANEL R0
#define APTR R1
#define CPTR R2
#define ROWS R3
#define AROW R4
#define ACOL R5
#define BSTRIDE R6
#define CSTRIDE R7
#define BPTR R8
#define DEPTH R9
#define BETA R10
#define ALPHA R11
#define MORE R21
#define MOREDEPTH R22
#define PENDING R23

// START points r at the next row of a, and clears its sums.
#define START(r, s0, s1, s2, s3) \
	MOVD APTR, r; \
	ADD AROW, APTR; \
	VEOR s0.B16, s0.B16, s0.B16; \
	VEOR s1.B16, s1.B16, s1.B16; \
	VEOR s2.B16, s2.B16, s2.B16; \
	VEOR s3.B16, s3.B16, s3.B16

#define START1 START(R12, V8, V9, V10, V11); MOVD panel_b(PANEL), BPTR; MOVD panel_depth(PANEL), DEPTH
#define START2 START1; START(R13, V12, V13, V14, V15)
#define START4 START2; START(R14, V16, V17, V18, V19); START(R15, V20, V21, V22, V23)
#define START6 START4; START(R19, V24, V25, V26, V27); START(R20, V28, V29, V30, V31)

// SUM adds the next element of row r, held in x, times the row of b.
#define SUM(r, x, s0, s1, s2, s3) \
	VLD1R.P (r)(ACOL), [x.S4]; \
	VFMLA V0.S4, x.S4, s0.S4; \
	VFMLA V1.S4, x.S4, s1.S4; \
	VFMLA V2.S4, x.S4, s2.S4; \
	VFMLA V3.S4, x.S4, s3.S4

#define SUM1 VLD1.P (BPTR)(BSTRIDE), [V0.S4, V1.S4, V2.S4, V3.S4]; SUM(R12, V4, V8, V9, V10, V11)
#define SUM2 SUM1; SUM(R13, V5, V12, V13, V14, V15)
#define SUM4 SUM2; SUM(R14, V6, V16, V17, V18, V19); SUM(R15, V7, V20, V21, V22, V23)
#define SUM6 SUM4; SUM(R19, V4, V24, V25, V26, V27); SUM(R20, V5, V28, V29, V30, V31)

// STORE writes alpha*sums + beta*c to the next row of c, which it does not
// read if beta is 0. n is the number of register s0.
#define STORE(n, s0, s1, s2, s3) \
	FMUL(n, 4, n); \
	FMUL(n+1, 4, n+1); \
	FMUL(n+2, 4, n+2); \
	FMUL(n+3, 4, n+3); \
	CBZW BETA, 6(PC); \
	VLD1 (CPTR), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	VFMLA V0.S4, V5.S4, s0.S4; \
	VFMLA V1.S4, V5.S4, s1.S4; \
	VFMLA V2.S4, V5.S4, s2.S4; \
	VFMLA V3.S4, V5.S4, s3.S4; \
	VST1.P [s0.S4, s1.S4, s2.S4, s3.S4], (CPTR)(CSTRIDE)

#define STORE1 VDUP ALPHA, V4.S4; VDUP BETA, V5.S4; STORE(8, V8, V9, V10, V11)
#define STORE2 STORE1; STORE(12, V12, V13, V14, V15)
#define STORE4 STORE2; STORE(16, V16, V17, V18, V19); STORE(20, V20, V21, V22, V23)
#define STORE6 STORE4; STORE(24, V24, V25, V26, V27); STORE(28, V28, V29, V30, V31)

// TILE sums over the rows of b, and then over those at MORE if there are any.
#define TILE(start, loop, sum, store) \
	start; \
	MOVD MOREDEPTH, PENDING; \
loop: \
	sum; \
	SUBS $1, DEPTH; \
	BNE  loop; \
	MOVD MORE, BPTR; \
	MOVD PENDING, DEPTH; \
	MOVD ZR, PENDING; \
	CBNZ DEPTH, loop; \
	store

// func multiplyWideNEON(p *panel, more *float32, moreDepth int)
//
// After its p.depth rows, b goes on for moreDepth rows at more, with the same stride.
// Each element has one chain of fused multiply-adds, so the height of a tile
// does not change the result.
TEXT ·multiplyWideNEON(SB), NOSPLIT, $0-24
	MOVD  p+0(FP), PANEL
	MOVD  more+8(FP), MORE
	MOVD  moreDepth+16(FP), MOREDEPTH
	MOVD  panel_a(PANEL), APTR
	MOVD  panel_c(PANEL), CPTR
	MOVD  panel_rows(PANEL), ROWS
	MOVD  panel_aRowStride(PANEL), AROW
	MOVD  panel_aColStride(PANEL), ACOL
	MOVD  panel_bStride(PANEL), BSTRIDE
	MOVD  panel_cStride(PANEL), CSTRIDE
	LSL   $2, AROW
	LSL   $2, ACOL
	LSL   $2, BSTRIDE
	LSL   $2, CSTRIDE
	MOVWU panel_alpha(PANEL), ALPHA
	MOVWU panel_beta(PANEL), BETA
	TSTW  $0x7fffffff, BETA         // -0 counts as 0
	CSELW EQ, ZR, BETA, BETA

rows6:
	CMP $6, ROWS
	BLT rows4
	TILE(START6, sum6, SUM6, STORE6)
	SUB $6, ROWS
	JMP rows6

rows4:
	TBZ $2, ROWS, rows2
	TILE(START4, sum4, SUM4, STORE4)

rows2:
	TBZ $1, ROWS, rows1
	TILE(START2, sum2, SUM2, STORE2)

rows1:
	TBZ $0, ROWS, done
	TILE(START1, sum1, SUM1, STORE1)

done:
	RET

// func packNEON(dst, src []float32, srcStride, rows int)
TEXT ·packNEON(SB), NOSPLIT, $0-64
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD srcStride+48(FP), R2
	MOVD rows+56(FP), R3
	LSL  $2, R2

row:
	VLD1.P (R1)(R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	SUBS   $1, R3
	BNE    row
	RET

// func transposeStripNEON(dst []float32, dstStride int, src []float32, srcStride, cols int)
//
// It transposes 4 rows, 4 columns at a time, of which there must be at least 4.
TEXT ·transposeStripNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dstStride+24(FP), R1
	MOVD src_base+32(FP), R2
	MOVD srcStride+56(FP), R6
	MOVD cols+64(FP), R7
	LSL  $2, R1
	ADD  R6<<2, R2, R3
	ADD  R6<<2, R3, R4
	ADD  R6<<2, R4, R5
	LSR  $2, R7

block:
	VLD1.P 16(R2), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	VLD1.P 16(R4), [V2.S4]
	VLD1.P 16(R5), [V3.S4]
	VZIP1  V2.S4, V0.S4, V4.S4
	VZIP1  V3.S4, V1.S4, V5.S4
	VZIP2  V2.S4, V0.S4, V6.S4
	VZIP2  V3.S4, V1.S4, V7.S4
	VZIP1  V5.S4, V4.S4, V0.S4
	VZIP2  V5.S4, V4.S4, V1.S4
	VZIP1  V7.S4, V6.S4, V2.S4
	VZIP2  V7.S4, V6.S4, V3.S4
	VST1.P [V0.S4], (R0)(R1)
	VST1.P [V1.S4], (R0)(R1)
	VST1.P [V2.S4], (R0)(R1)
	VST1.P [V3.S4], (R0)(R1)
	SUBS   $1, R7
	BNE    block
	RET
