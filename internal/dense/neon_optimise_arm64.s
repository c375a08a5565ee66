#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

#define NEGLIGIBLE 31
#define LOAD_NEGLIGIBLE FMOVS ·neonConstants+neonTable_negligible(SB), F31; SPLAT(NEGLIGIBLE)

// FLUSH sets d to n, or to 0 where n is negligible. It keeps NaN.
#define FLUSH(n, d) ABSLESS(n, NEGLIGIBLE, 7); BITCLEAR(n, 7, d)

#define BETA1 16
#define BETA2 17
#define RATE 18
#define EPSILON 19
#define KEEP 20
#define REST1 21 // 1 - beta1
#define REST2 22 // 1 - beta2

// ADAM updates w, m and v in V0-V2 by the gradient in V3.
#define ADAM \
	FMUL(REST1, 3, 4); FMLA(BETA1, 1, 4); FLUSH(4, 1); \
	FMUL(REST2, 3, 5); FMUL(5, 3, 5); FMLA(BETA2, 2, 5); FLUSH(5, 2); \
	FSQRT(2, 5); FADD(5, EPSILON, 5); \
	FMUL(RATE, 1, 4); FDIV(4, 5, 4); \
	FMUL(KEEP, 0, 0); FSUB(0, 4, 0); FLUSH(0, 0)

// func adamNEON(w, grad, m, v []float32, beta1, beta2, rate, epsilon, keep float32)
TEXT ·adamNEON(SB), NOSPLIT, $0-116
	MOVD  w_base+0(FP), R0
	MOVD  m_base+48(FP), R1
	MOVD  v_base+72(FP), R2
	MOVD  grad_base+24(FP), R3
	MOVD  w_base+0(FP), R4
	MOVD  m_base+48(FP), R5
	MOVD  v_base+72(FP), R6
	MOVD  w_len+8(FP), R7
	FMOVS beta1+96(FP), F16
	FMOVS beta2+100(FP), F17
	FMOVS rate+104(FP), F18
	FMOVS epsilon+108(FP), F19
	FMOVS keep+112(FP), F20
	SPLAT(16); SPLAT(17); SPLAT(18); SPLAT(19); SPLAT(20)
	SETONE(0); FSUB(0, BETA1, REST1); FSUB(0, BETA2, REST2)
	LOAD_NEGLIGIBLE
	ELEMENTWISE(IN4, ADAM, OUT3)

#define INERTIA 16
#define DECAY 17

// MOMENTUM updates w and its velocity in V0 and V1 by the gradient in V2.
#define MOMENTUM \
	FMLA(DECAY, 0, 2); FMUL(RATE, 2, 2); \
	FMUL(INERTIA, 1, 1); FSUB(1, 2, 1); FLUSH(1, 1); \
	FADD(0, 1, 0); FLUSH(0, 0)

// func momentumNEON(w, grad, velocity []float32, rate, momentum, decay float32)
TEXT ·momentumNEON(SB), NOSPLIT, $0-84
	MOVD  w_base+0(FP), R0
	MOVD  velocity_base+48(FP), R1
	MOVD  grad_base+24(FP), R2
	MOVD  w_base+0(FP), R4
	MOVD  velocity_base+48(FP), R5
	MOVD  w_len+8(FP), R7
	FMOVS rate+72(FP), F18
	FMOVS momentum+76(FP), F16
	FMOVS decay+80(FP), F17
	SPLAT(18); SPLAT(16); SPLAT(17)
	LOAD_NEGLIGIBLE
	ELEMENTWISE(IN3, MOMENTUM, OUT2)
