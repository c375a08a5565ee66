#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// These repeat generic_functions.go step by step. V0-V6 are for working.
#define ONE 7

// CONSTANTS gives each element of a neonTable a register: V8-V15 to those that all
// kernels share, and V16-V31 to the 16 from field first. AT finds a field among these.
#define CONSTANTS(first) \
	SETONE(ONE); \
	MOVD    $·neonConstants(SB), R9; \
	ADD     $first, R9, R10; \
	VLD4R.P 16(R9), [V8.S4, V9.S4, V10.S4, V11.S4]; \
	VLD4R.P 16(R9), [V12.S4, V13.S4, V14.S4, V15.S4]; \
	VLD4R.P 16(R10), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD4R.P 16(R10), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VLD4R.P 16(R10), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	VLD4R.P 16(R10), [V28.S4, V29.S4, V30.S4, V31.S4]
#define AT(first, field) (16 + (field-first)/4)

#define LOG_SERIES (8 + neonTable_logRatio/4)
#define NEGLIGIBLE (8 + neonTable_negligible/4)

#define EXP_SERIES   AT(neonTable_twiceExp, neonTable_twiceExp)
#define MIN_EXPONENT AT(neonTable_twiceExp, neonTable_minExponent)
#define MAX_EXPONENT AT(neonTable_twiceExp, neonTable_maxExponent)
#define LOG2E        AT(neonTable_twiceExp, neonTable_log2E)
#define ROUNDER      AT(neonTable_twiceExp, neonTable_rounder)
#define MINUS_LN2_HI AT(neonTable_twiceExp, neonTable_minusLn2High)
#define MINUS_LN2_LO AT(neonTable_twiceExp, neonTable_minusLn2Low)
#define ZERO         AT(neonTable_twiceExp, neonTable_zero)
#define TWO          AT(neonTable_twiceExp, neonTable_two)

#define SIN_SERIES AT(neonTable_sin, neonTable_sin)
#define COS_SERIES AT(neonTable_sin, neonTable_cos)
#define PI         AT(neonTable_sin, neonTable_pi)
#define LN2        AT(neonTable_sin, neonTable_ln2)
#define ROOT_HALF  AT(neonTable_sin, neonTable_rootHalf)
#define MINUS_HALF (COS_SERIES+1) // there is no register to spare for it

// HORNER sets d = (p*x + c[1])*x + c[0]. POLYNOMIALn takes n coefficients from c. They use V6.
#define HORNER(p, x, c, d) FMA(p, x, c+1, 6); FMA(6, x, c, d)
#define POLYNOMIAL6(x, c, d) FMA(c+5, x, c+4, d); HORNER(d, x, c+2, d); HORNER(d, x, c, d)
#define POLYNOMIAL7(x, c, d) HORNER(c+6, x, c+4, d); HORNER(d, x, c+2, d); HORNER(d, x, c, d)
#define POLYNOMIAL8(x, c, d) POLYNOMIAL6(x, c+2, d); HORNER(d, x, c, d)

// EXP sets x = e^x, for x <= 89. It uses V3-V6.
#define EXP(x) \
	LESS(x, MIN_EXPONENT, 3); \
	FMAX(x, MIN_EXPONENT, x); \
	FMA(x, LOG2E, ROUNDER, 4); FSUB(4, ROUNDER, 5); \
	FMLA(5, MINUS_LN2_HI, x); FMLA(5, MINUS_LN2_LO, x); \
	POLYNOMIAL8(x, EXP_SERIES, 5); \
	SHL(4, 23, 4); FMUL(5, 4, x); \
	BITCLEAR(x, 3, x)

// LOGISTIC sets d = sigmoid(V0) and V2 = e^-|V0|. It uses V3-V6.
#define LOGISTIC(d) \
	FABS(0, 2); FNEG(2, 2); EXP(2); \
	NEGATIVE(0, 3); CHOOSE(2, ONE, 3); \
	FADD(2, ONE, 4); FDIV(3, 4, d)

// LOG_RATIO sets s = log((1+s)/(1-s)). It uses V4-V6.
#define LOG_RATIO(s) FMA(s, s, NEGLIGIBLE, 4); POLYNOMIAL7(4, LOG_SERIES, 5); FMUL(s, 5, s)

// LOG sets x = log(x), for a positive normal x. It uses V3-V6.
#define LOG(x) \
	ISUB(x, ROOT_HALF, 3); SSHR(3, 23, 3); \
	SHL(3, 23, 4); ISUB(x, 4, x); \
	FADD(x, ONE, 4); FSUB(x, ONE, x); FDIV(x, 4, x); LOG_RATIO(x); \
	SCVTF(3, 3); FMLA(3, LN2, x)

// func expNEON(dst, x []float32)
TEXT ·expNEON(SB), NOSPLIT, $0-48
	MOVD x_base+24(FP), R0
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	CONSTANTS(neonTable_twiceExp)
	ELEMENTWISE(IN1, FMIN(0, MAX_EXPONENT, 0); EXP(0), OUT1)

// func sigmoidNEON(dst, x []float32)
TEXT ·sigmoidNEON(SB), NOSPLIT, $0-48
	MOVD x_base+24(FP), R0
	MOVD dst_base+0(FP), R4
	MOVD dst_len+8(FP), R7
	CONSTANTS(neonTable_twiceExp)
	ELEMENTWISE(IN1, LOGISTIC(0), OUT1)

#define SOFTPLUS \
	LOGISTIC(1); \
	FADD(2, TWO, 3); FDIV(2, 3, 2); LOG_RATIO(2); \
	FMAX(0, ZERO, 0); FADD(0, 2, 0)

// func softplusNEON(dst, slope, x []float32)
TEXT ·softplusNEON(SB), NOSPLIT, $0-72
	MOVD x_base+48(FP), R0
	MOVD dst_base+0(FP), R4
	MOVD slope_base+24(FP), R5
	MOVD dst_len+8(FP), R7
	CONSTANTS(neonTable_twiceExp)
	ELEMENTWISE(IN1, SOFTPLUS, OUT2)

// BOX_MULLER puts the radius in V2, and the sine and cosine of half the angle in V3 and V4.
#define BOX_MULLER \
	FSUB(ONE, 0, 2); LOG(2); FADD(2, 2, 2); FNEG(2, 2); FSQRT(2, 2); \
	FADD(1, MINUS_HALF, 1); FMUL(1, PI, 1); FMUL(1, 1, 0); \
	POLYNOMIAL6(0, SIN_SERIES, 3); FMUL(1, 3, 3); \
	POLYNOMIAL7(0, COS_SERIES, 4); \
	FSUB(4, 3, 0); FADD(4, 3, 5); FMUL(0, 5, 0); FMUL(2, 0, 0); \
	FADD(3, 3, 1); FMUL(1, 4, 1); FMUL(2, 1, 1)

// func boxMullerNEON(u, v []float32)
TEXT ·boxMullerNEON(SB), NOSPLIT, $0-48
	MOVD u_base+0(FP), R0
	MOVD v_base+24(FP), R1
	MOVD u_base+0(FP), R4
	MOVD v_base+24(FP), R5
	MOVD u_len+8(FP), R7
	CONSTANTS(neonTable_sin)
	ELEMENTWISE(IN2, BOX_MULLER, OUT2)
