#include "textflag.h"
#include "neon_arm64.h"

// func addNEON(dst, x, y []float32)
TEXT ·addNEON(SB), NOSPLIT, $0-72
	MOVD x_base+24(FP), R0
	MOVD y_base+48(FP), R1
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN2, FADD(0, 1, 0), OUT1)

// func subNEON(dst, x, y []float32)
TEXT ·subNEON(SB), NOSPLIT, $0-72
	MOVD x_base+24(FP), R0
	MOVD y_base+48(FP), R1
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN2, FSUB(0, 1, 0), OUT1)

// func productNEON(dst, x, y []float32)
TEXT ·productNEON(SB), NOSPLIT, $0-72
	MOVD x_base+24(FP), R0
	MOVD y_base+48(FP), R1
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN2, FMUL(0, 1, 0), OUT1)

// func product3NEON(dst, x, y, z []float32)
TEXT ·product3NEON(SB), NOSPLIT, $0-96
	MOVD x_base+24(FP), R0
	MOVD y_base+48(FP), R1
	MOVD z_base+72(FP), R2
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN3, FMUL(0, 1, 0); FMUL(0, 2, 0), OUT1)

// func addProductNEON(dst, x, y []float32)
TEXT ·addProductNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD y_base+48(FP), R2
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN3, FMLA(1, 2, 0), OUT1)

// func axpyNEON(dst, x []float32, alpha float32)
TEXT ·axpyNEON(SB), NOSPLIT, $0-52
	MOVD  dst_base+0(FP), R0
	MOVD  x_base+24(FP), R1
	MOVD  dst_base+0(FP), R4
	MOVD  dst_len+8(FP), R7
	FMOVS alpha+48(FP), F16
	SPLAT(16)
	ELEMENTWISE(IN2, FMLA(16, 1, 0), OUT1)

// func affineNEON(dst, x []float32, alpha, shift float32)
TEXT ·affineNEON(SB), NOSPLIT, $0-56
	MOVD  x_base+24(FP), R0
	MOVD  dst_base+0(FP), R4
	MOVD  dst_len+8(FP), R7
	FMOVS alpha+48(FP), F16
	FMOVS shift+52(FP), F17
	SPLAT(16); SPLAT(17)
	ELEMENTWISE(IN1, FMA(16, 0, 17, 1); COPY(1, 0), OUT1)

// func sqrtNEON(dst, x []float32)
TEXT ·sqrtNEON(SB), NOSPLIT, $0-48
	MOVD x_base+24(FP), R0
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	ELEMENTWISE(IN1, FSQRT(0, 0), OUT1)

// func lessNEON(dst, x, y []float32)
TEXT ·lessNEON(SB), NOSPLIT, $0-72
	MOVD x_base+24(FP), R0
	MOVD y_base+48(FP), R1
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	SETONE(16)
	ELEMENTWISE(IN2, LESS(0, 1, 0); BITAND(0, 16, 0), OUT1)

#define CLEAR16(s) SETZERO(s); SETZERO(s+1); SETZERO(s+2); SETZERO(s+3)
#define ADD16(n, s) FADD(s, n, s); FADD(s+1, n+1, s+1); FADD(s+2, n+2, s+2); FADD(s+3, n+3, s+3)

// REDUCE adds R7 terms in the order of type lanes, whose sums are in V16-V31, and
// leaves the total in F0. add16 adds 16 terms to the four registers from a given one,
// and add1 adds one to F16. The last terms find their lanes in 64 bytes at R2.
#define REDUCE(add16, add1) \
	CLEAR16(16); CLEAR16(20); CLEAR16(24); CLEAR16(28); \
	SUBS    $64, R7; \
	BLT     rest; \
by64: \
	add16(16); add16(20); add16(24); add16(28); \
	SUBS    $64, R7; \
	BGE     by64; \
rest: \
	ADD     $64, R7; \
by16: \
	CMP     $16, R7; \
	BLT     last; \
	add16(16); \
	SUB     $16, R7; \
	JMP     by16; \
last: \
	CBZ     R7, total; \
	VST1    [V16.S4, V17.S4, V18.S4, V19.S4], (R2); \
	MOVD    R2, R3; \
single: \
	FMOVS   (R3), F16; \
	add1; \
	FMOVS.P F16, 4(R3); \
	SUBS    $1, R7; \
	BNE     single; \
	VLD1    (R2), [V16.S4, V17.S4, V18.S4, V19.S4]; \
total: \
	ADD16(20, 16); ADD16(28, 24); ADD16(24, 16); \
	FADD(16, 18, 16); FADD(17, 19, 17); FADD(16, 17, 0); \
	FADDP(0, 0, 0); FADDP(0, 0, 0)

#define DOT1 FMOVS.P 4(R0), F0; FMOVS.P 4(R1), F4; FMLA(0, 4, 16)
#define DOT16(s) \
	VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	VLD1.P 64(R1), [V4.S4, V5.S4, V6.S4, V7.S4]; \
	FMLA(0, 4, s); FMLA(1, 5, s+1); FMLA(2, 6, s+2); FMLA(3, 7, s+3)

// func dotNEON(x, y []float32) float32
TEXT ·dotNEON(SB), NOSPLIT, $64-52
	MOVD  x_base+0(FP), R0
	MOVD  y_base+24(FP), R1
	MOVD  $sums-64(SP), R2
	MOVD  x_len+8(FP), R7
	REDUCE(DOT16, DOT1)
	FMOVS F0, ret+48(FP)
	RET

#define SUM1 FMOVS.P 4(R0), F0; FADD(16, 0, 16)
#define SUM16(s) VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]; ADD16(0, s)

// func sumNEON(x []float32) float32
TEXT ·sumNEON(SB), NOSPLIT, $64-28
	MOVD  x_base+0(FP), R0
	MOVD  $sums-64(SP), R2
	MOVD  x_len+8(FP), R7
	REDUCE(SUM16, SUM1)
	FMOVS F0, ret+24(FP)
	RET
