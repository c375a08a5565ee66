// Instructions on four lanes, most of which the assembler lacks. The arguments
// are numbers of vector registers, so that macros can count with them: d = n op m.
#define ENCODE(op, n, m, d) WORD $((op) | (m)<<16 | (n)<<5 | (d))

#define FADD(n, m, d)  ENCODE(0x4E20D400, n, m, d)
#define FSUB(n, m, d)  ENCODE(0x4EA0D400, n, m, d)
#define FMUL(n, m, d)  ENCODE(0x6E20DC00, n, m, d)
#define FDIV(n, m, d)  ENCODE(0x6E20FC00, n, m, d)
#define FMIN(n, m, d)  ENCODE(0x4EA0F400, n, m, d) // keeps NaN
#define FMAX(n, m, d)  ENCODE(0x4E20F400, n, m, d) // keeps NaN
#define FMLA(n, m, d)  ENCODE(0x4E20CC00, n, m, d) // d += n*m
#define FADDP(n, m, d) ENCODE(0x6E20D400, n, m, d) // the sums of neighbours
#define FSQRT(n, d)    ENCODE(0x6EA1F800, n, 0, d)
#define FABS(n, d)     ENCODE(0x4EA0F800, n, 0, d)
#define FNEG(n, d)     ENCODE(0x6EA0F800, n, 0, d)

// A comparison sets all bits of a lane where it holds, which for NaN it never does.
#define LESS(n, m, d)    ENCODE(0x6EA0E400, m, n, d)
#define ABSLESS(n, m, d) ENCODE(0x6EA0EC00, m, n, d) // |n| < |m|
#define NEGATIVE(n, d)   ENCODE(0x4EA0E800, n, 0, d)

#define BITAND(n, m, d)   ENCODE(0x4E201C00, n, m, d)
#define BITCLEAR(n, m, d) ENCODE(0x4E601C00, n, m, d) // n &^ m
#define BITXOR(n, m, d)   ENCODE(0x6E201C00, n, m, d)
#define CHOOSE(n, m, d)   ENCODE(0x6E601C00, n, m, d) // n where d is set, and m elsewhere

// These take the lanes as integers, and a number of bits.
#define IADD(n, m, d)      ENCODE(0x4EA08400, n, m, d)
#define ISUB(n, m, d)      ENCODE(0x6EA08400, n, m, d)
#define SHL(n, bits, d)    ENCODE(0x4F005400, n, 32+(bits), d)
#define USHR(n, bits, d)   ENCODE(0x6F000400, n, 64-(bits), d)
#define SSHR(n, bits, d)   ENCODE(0x4F000400, n, 64-(bits), d)
#define SRI(n, bits, d)    ENCODE(0x6F004400, n, 64-(bits), d) // USHR that leaves the top bits of d
#define UCVTF(n, bits, d)  ENCODE(0x6F00E400, n, 64-(bits), d) // float32(n) / 2^bits
#define SCVTF(n, d)        ENCODE(0x4E21D800, n, 0, d)

#define COPY(n, d) ENCODE(0x4EA01C00, n, n, d)
#define SPLAT(d)   ENCODE(0x4E040400, d, 0, d) // lane 0 to every lane
#define SETZERO(d) ENCODE(0x4F000400, 0, 0, d)
#define SETONE(d)  ENCODE(0x4F03F600, 0, 0, d)

// FMA sets d = n*m + a, where d is neither n nor m.
#define FMA(n, m, a, d) COPY(a, d); FMLA(n, m, d)

// LOAD and SAVE move FOUR elements or a SINGLE one, R8 bytes past general register r.
#define FOUR   0x3CA06800
#define SINGLE 0xBC206800
#define LOAD(width, r, d) ENCODE(width | 1<<22, r, 8, d)
#define SAVE(width, n, r) ENCODE(width, r, 8, n)

// Inputs go from the slices at R0-R3 to V0-V3, and results from V0-V2 to those at R4-R6.
#define IN1(width) LOAD(width, 0, 0)
#define IN2(width) IN1(width); LOAD(width, 1, 1)
#define IN3(width) IN2(width); LOAD(width, 2, 2)
#define IN4(width) IN3(width); LOAD(width, 3, 3)
#define OUT1(width) SAVE(width, 0, 4)
#define OUT2(width) SAVE(width, 1, 5); OUT1(width)
#define OUT3(width) SAVE(width, 2, 6); OUT2(width)

// ELEMENTWISE runs op on R7 elements, four at a time and then singly, and returns.
#define ELEMENTWISE(in, op, out) \
	MOVD ZR, R8; \
	SUBS $4, R7; \
	BLT  rest; \
whole: \
	in(FOUR); \
	op; \
	out(FOUR); \
	ADD  $16, R8; \
	SUBS $4, R7; \
	BGE  whole; \
rest: \
	ADDS $4, R7; \
	BEQ  done; \
single: \
	in(SINGLE); \
	op; \
	out(SINGLE); \
	ADD  $4, R8; \
	SUBS $1, R7; \
	BNE  single; \
done: \
	RET
