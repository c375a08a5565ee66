#include "textflag.h"
#include "neon_arm64.h"

// DRAW advances the four streams of xoshiro128+ whose words are in s0-s3, and
// turns the top 24 bits of their outputs into fractions in d.
#define DRAW(s0, s1, s2, s3, d) \
	IADD(s0, s3, d); USHR(d, 8, d); UCVTF(d, 24, d); \
	SHL(s1, 9, 4); BITXOR(s2, s0, s2); BITXOR(s3, s1, 5); \
	BITXOR(s0, 5, s0); BITXOR(s1, s2, s1); BITXOR(s2, 4, s2); \
	SHL(5, 11, s3); SRI(5, 21, s3)

// func uniformNEON(dst []float32, state *noiseState)
TEXT ·uniformNEON(SB), NOSPLIT, $0-32
	MOVD   dst_base+0(FP), R0
	MOVD   dst_len+8(FP), R7
	MOVD   state+24(FP), R1
	MOVD   R1, R2
	CBZ    R7, done
	VLD1.P 64(R1), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1.P 64(R1), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1.P 64(R1), [V24.S4, V25.S4, V26.S4, V27.S4]
	VLD1.P 64(R1), [V28.S4, V29.S4, V30.S4, V31.S4]

draw:
	DRAW(16, 20, 24, 28, 0)
	DRAW(17, 21, 25, 29, 1)
	DRAW(18, 22, 26, 30, 2)
	DRAW(19, 23, 27, 31, 3)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	SUBS   $16, R7
	BGT    draw
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(R2)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(R2)
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], 64(R2)
	VST1.P [V28.S4, V29.S4, V30.S4, V31.S4], 64(R2)

done:
	RET
