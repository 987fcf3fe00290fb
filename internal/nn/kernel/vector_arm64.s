// Vector loops, eight values at a time. R0 counts the length down.

#include "textflag.h"
#include "neon_arm64.h"

#define BEGIN \
	CBZ R0, done; \
loop:

#define END \
	SUBS $8, R0; \
	BGT  loop;   \
done:

// LOAD and STORE move on to the next eight values; PEEK does not.
#define LOAD(from, lower, upper) FLDPQ.P 32(from), (lower, upper)
#define PEEK(from, lower, upper) FLDPQ (from), (lower, upper)
#define STORE(lower, upper, to)  FSTPQ.P (lower, upper), 32(to)

// FOLD combines the eight values of r and r+1 into the lowest one.
#define FOLD(op, r) \
	op(r+1, r, r); \
	op(r, r, r);   \
	op(r, r, r)

// FILL puts the bits of a value in all eight lanes.
#define FILL(bits, lower, upper) \
	MOVW bits, R9;     \
	VDUP R9, lower.S4; \
	VDUP R9, upper.S4

#define PLUS_INF  $0x7f800000
#define MINUS_INF $0xff800000

// The constants of EXP and NORMAL, by the register that holds each.
#define ONE          16
#define EXP_FLOOR    17
#define LOG2E        18
#define LN2          19
#define EXP2         20
#define EXP3         21
#define EXP4         22
#define EXP5         23
#define MINUS_HALF   24
#define INV_SQRT_2PI 25
#define TAIL_P       26
#define TAIL1        27
#define TAIL2        28
#define TAIL3        29
#define TAIL4        30
#define TAIL5        31

#define CONSTANT(register, value) DATA constants<>+((register-16)*4)(SB)/4, value

CONSTANT(ONE, $1.0)
CONSTANT(EXP_FLOOR, $-50.0)
CONSTANT(LOG2E, $1.44269504089)
CONSTANT(LN2, $0.69314718056)
CONSTANT(EXP2, $0.49999231789)
CONSTANT(EXP3, $0.16667114452)
CONSTANT(EXP4, $0.04189011625)
CONSTANT(EXP5, $0.00831252497)
CONSTANT(MINUS_HALF, $-0.5)
CONSTANT(INV_SQRT_2PI, $0.3989422804)
CONSTANT(TAIL_P, $0.2316419)
CONSTANT(TAIL1, $0.319381530)
CONSTANT(TAIL2, $-0.356563782)
CONSTANT(TAIL3, $1.781477937)
CONSTANT(TAIL4, $-1.821255978)
CONSTANT(TAIL5, $1.330274429)
GLOBL constants<>(SB), RODATA|NOPTR, $64

#define LOAD_EXP_CONSTANTS \
	MOVD    $constants<>(SB), R9;                     \
	VLD4R.P 16(R9), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD4R.P 16(R9), [V20.S4, V21.S4, V22.S4, V23.S4]

#define LOAD_NORMAL_CONSTANTS \
	LOAD_EXP_CONSTANTS;                               \
	VLD4R.P 16(R9), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	VLD4R   (R9), [V28.S4, V29.S4, V30.S4, V31.S4]

// MUL_ADD sets d = a*b + c, where d is neither a nor b.
#define MUL_ADD(a, b, c, d) \
	MOV8(c, d); \
	FMLA8(a, b, d)

// EXP sets 4 = exp(2) as 2ⁿ times a polynomial in the rest. It spoils 2 and 6 to 10.
#define EXP \
	FCMGE8(EXP_FLOOR, 2, 8);   \
	FMUL8(LOG2E, 2, 6);        \
	FCVTNS8(6, 6);             \
	SCVTF8(6, 4);              \
	FMLS8(LN2, 4, 2);          \
	MUL_ADD(EXP5, 2, EXP4, 4); \
	MUL_ADD(4, 2, EXP3, 10);   \
	MUL_ADD(10, 2, EXP2, 4);   \
	MUL_ADD(4, 2, ONE, 10);    \
	MUL_ADD(10, 2, ONE, 4);    \
	SHL8(23, 6, 6);            \
	ADD8(6, 4, 4);             \
	AND8(8, 4, 4)

// NORMAL sets 4 to the normal density at 0 and 6 to the distribution function,
// by formula 26.2.17 of Abramowitz and Stegun (error under 1e-7).
#define NORMAL \
	FABS8(0, 2);                   \
	MUL_ADD(TAIL_P, 2, ONE, 12);   \
	FDIV8(12, ONE, 12);            \
	FMUL8(0, 0, 2);                \
	FMUL8(MINUS_HALF, 2, 2);       \
	EXP;                           \
	FMUL8(INV_SQRT_2PI, 4, 4);     \
	MUL_ADD(TAIL5, 12, TAIL4, 10); \
	MUL_ADD(10, 12, TAIL3, 8);     \
	MUL_ADD(8, 12, TAIL2, 10);     \
	MUL_ADD(10, 12, TAIL1, 8);     \
	FMUL8(12, 8, 8);               \
	FMUL8(4, 8, 8);                \
	FSUB8(8, ONE, 6);              \
	CMLT_ZERO8(0, 10);             \
	BIT8(10, 8, 6)

// func addNEON(dst, a, b []float32)
TEXT ·addNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R1
	MOVD dst_len+8(FP), R0
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3
	BEGIN
	LOAD(R2, F0, F1)
	LOAD(R3, F2, F3)
	FADD8(2, 0, 0)
	STORE(F0, F1, R1)
	END
	RET

// func mulNEON(dst, a, b []float32)
TEXT ·mulNEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R1
	MOVD dst_len+8(FP), R0
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3
	BEGIN
	LOAD(R2, F0, F1)
	LOAD(R3, F2, F3)
	FMUL8(2, 0, 0)
	STORE(F0, F1, R1)
	END
	RET

// func mulAddNEON(dst, a, b, c []float32)
TEXT ·mulAddNEON(SB), NOSPLIT, $0-96
	MOVD dst_base+0(FP), R1
	MOVD dst_len+8(FP), R0
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3
	MOVD c_base+72(FP), R4
	BEGIN
	LOAD(R2, F2, F3)
	LOAD(R3, F4, F5)
	LOAD(R4, F0, F1)
	FMLA8(4, 2, 0)
	STORE(F0, F1, R1)
	END
	RET

// func axpyNEON(y, x []float32, a float32)
TEXT ·axpyNEON(SB), NOSPLIT, $0-52
	MOVD  y_base+0(FP), R1
	MOVD  y_len+8(FP), R0
	MOVD  x_base+24(FP), R2
	FMOVS a+48(FP), F16
	VDUP  V16.S[0], V16.S4
	BEGIN
	PEEK(R1, F0, F1)
	LOAD(R2, F2, F3)
	FMLA8(16, 2, 0)
	STORE(F0, F1, R1)
	END
	RET

// func affineNEON(dst, x []float32, a, b float32)
TEXT ·affineNEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R1
	MOVD  dst_len+8(FP), R0
	MOVD  x_base+24(FP), R2
	FMOVS a+48(FP), F16
	FMOVS b+52(FP), F17
	VDUP  V16.S[0], V16.S4
	VDUP  V17.S[0], V17.S4
	BEGIN
	LOAD(R2, F2, F3)
	MUL_ADD(16, 2, 17, 0)
	STORE(F0, F1, R1)
	END
	RET

// func sumNEON(x []float32) float32
TEXT ·sumNEON(SB), NOSPLIT, $0-28
	MOVD  x_base+0(FP), R1
	MOVD  x_len+8(FP), R0
	FILL($0, V0, V1)
	BEGIN
	LOAD(R1, F2, F3)
	FADD8(2, 0, 0)
	END
	FOLD(FADDP, 0)
	FMOVS F0, ret+24(FP)
	RET

// func dotNEON(a, b []float32) float32
TEXT ·dotNEON(SB), NOSPLIT, $0-52
	MOVD  a_base+0(FP), R1
	MOVD  a_len+8(FP), R0
	MOVD  b_base+24(FP), R2
	FILL($0, V0, V1)
	BEGIN
	LOAD(R1, F2, F3)
	LOAD(R2, F4, F5)
	FMLA8(4, 2, 0)
	END
	FOLD(FADDP, 0)
	FMOVS F0, ret+48(FP)
	RET

// func maxNEON(x []float32) float32
TEXT ·maxNEON(SB), NOSPLIT, $0-28
	MOVD  x_base+0(FP), R1
	MOVD  x_len+8(FP), R0
	FILL(MINUS_INF, V0, V1)
	BEGIN
	LOAD(R1, F2, F3)
	FMAX8(2, 0, 0)
	END
	FOLD(FMAXP, 0)
	FMOVS F0, ret+24(FP)
	RET

// func expNEON(x []float32, a, b float32) float32
TEXT ·expNEON(SB), NOSPLIT, $0-36
	MOVD  x_base+0(FP), R1
	MOVD  x_len+8(FP), R0
	FMOVS a+24(FP), F24
	FMOVS b+28(FP), F25
	VDUP  V24.S[0], V24.S4
	VDUP  V25.S[0], V25.S4
	LOAD_EXP_CONSTANTS
	FILL($0, V0, V1)
	BEGIN
	PEEK(R1, F4, F5)
	MUL_ADD(24, 4, 25, 2)
	EXP
	STORE(F4, F5, R1)
	FADD8(4, 0, 0)
	END
	FOLD(FADDP, 0)
	FMOVS F0, ret+32(FP)
	RET

// func geluNEON(dst, x []float32)
TEXT ·geluNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R1
	MOVD dst_len+8(FP), R0
	MOVD x_base+24(FP), R2
	LOAD_NORMAL_CONSTANTS
	BEGIN
	LOAD(R2, F0, F1)
	NORMAL
	FMUL8(0, 6, 6)
	STORE(F6, F7, R1)
	END
	RET

// func geluGradNEON(dx, dy, x []float32)
TEXT ·geluGradNEON(SB), NOSPLIT, $0-72
	MOVD dx_base+0(FP), R1
	MOVD dx_len+8(FP), R0
	MOVD dy_base+24(FP), R3
	MOVD x_base+48(FP), R2
	LOAD_NORMAL_CONSTANTS
	BEGIN
	LOAD(R2, F0, F1)
	LOAD(R3, F14, F15)
	NORMAL
	FMLA8(0, 4, 6)
	FMUL8(14, 6, 6)
	STORE(F6, F7, R1)
	END
	RET

// func adamWNEON(w, g, m, v []float32, s *AdamWStep)
TEXT ·adamWNEON(SB), NOSPLIT, $0-104
	MOVD    w_base+0(FP), R1
	MOVD    w_len+8(FP), R0
	MOVD    g_base+24(FP), R2
	MOVD    m_base+48(FP), R3
	MOVD    v_base+72(FP), R4
	MOVD    s+96(FP), R5
	VLD3R.P 12(R5), [V16.S4, V17.S4, V18.S4] // GradScale, Beta1, Rest1
	VLD3R.P 12(R5), [V19.S4, V20.S4, V21.S4] // Beta2, Rest2, Unbias2
	VLD3R   (R5), [V22.S4, V23.S4, V24.S4]   // Epsilon, Rate, Keep
	BEGIN
	LOAD(R2, F0, F1)
	PEEK(R3, F2, F3)
	PEEK(R4, F4, F5)
	PEEK(R1, F6, F7)
	FMUL8(16, 0, 0)
	FMUL8(17, 2, 2)
	FMLA8(18, 0, 2)
	STORE(F2, F3, R3)
	FMUL8(0, 0, 0)
	FMUL8(19, 4, 4)
	FMLA8(20, 0, 4)
	STORE(F4, F5, R4)
	FMUL8(21, 4, 4)
	FSQRT8(4, 4)
	FADD8(22, 4, 4)
	FDIV8(4, 2, 2)
	FMUL8(24, 6, 6)
	FMLS8(23, 2, 6)
	STORE(F6, F7, R1)
	END
	RET

// func dropoutNEON(dst, x []float32, first, key, threshold uint32, scale float32)
TEXT ·dropoutNEON(SB), NOSPLIT, $0-64
	MOVD  dst_base+0(FP), R1
	MOVD  dst_len+8(FP), R0
	MOVD  x_base+24(FP), R2
	MOVWU first+48(FP), R3
	MOVWU key+52(FP), R4
	MOVWU threshold+56(FP), R5
	FMOVS scale+60(FP), F19
	MOVW  $0x85ebca6b, R6
	MOVW  $0xc2b2ae35, R7
	MOVW  $8, R8
	VDUP  R3, V16.S4
	VDUP  R4, V17.S4
	VDUP  R5, V18.S4
	VDUP  V19.S[0], V19.S4
	VDUP  R6, V20.S4
	VDUP  R7, V21.S4
	VDUP  R8, V22.S4
	VMOVQ $0x100000000, $0x300000002, V8 // the lanes' numbers
	VMOVQ $0x500000004, $0x700000006, V9
	ADD8(16, 8, 8)
	BEGIN
	LOAD(R2, F4, F5)
	MUL8(20, 8, 0)
	USHR8(13, 0, 2)
	EOR8(2, 0, 0)
	EOR8(17, 0, 0)
	MUL8(21, 0, 0)
	USHR8(16, 0, 2)
	EOR8(2, 0, 0)
	MUL8(20, 0, 0)
	USHR8(1, 0, 0)
	CMHS8(18, 0, 0)
	FMUL8(19, 4, 4)
	AND8(0, 4, 4)
	STORE(F4, F5, R1)
	ADD8(22, 8, 8)
	END
	RET

// func minMaxNEON(x []float32) (lo, hi float32)
TEXT ·minMaxNEON(SB), NOSPLIT, $0-32
	MOVD  x_base+0(FP), R1
	MOVD  x_len+8(FP), R0
	FILL(PLUS_INF, V0, V1)
	FILL(MINUS_INF, V2, V3)
	BEGIN
	LOAD(R1, F4, F5)
	FMIN8(4, 0, 0)
	FMAX8(4, 2, 2)
	END
	FOLD(FMINP, 0)
	FOLD(FMAXP, 2)
	FMOVS F0, lo+24(FP)
	FMOVS F2, hi+28(FP)
	RET

// func roundNEON(codes []byte, x []float32, a, b float32)
TEXT ·roundNEON(SB), NOSPLIT, $0-56
	MOVD    codes_base+0(FP), R1
	MOVD    codes_len+8(FP), R0
	MOVD    x_base+24(FP), R2
	FMOVS   a+48(FP), F16
	FMOVS   b+52(FP), F17
	VDUP    V16.S[0], V16.S4
	VDUP    V17.S[0], V17.S4
	BEGIN
	LOAD(R2, F2, F3)
	MUL_ADD(16, 2, 17, 0)
	FCVTNS8(0, 0)
	VUZP1   V1.H8, V0.H8, V0.H8
	VUZP1   V0.B16, V0.B16, V0.B16
	FMOVD.P F0, 8(R1)
	END
	RET
