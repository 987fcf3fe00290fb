// Vector loops, eight values at a time. AX counts up to the length in CX.

#include "textflag.h"

#define BEGIN \
	XORQ AX, AX; \
	JMP  test;   \
loop:

#define END \
	ADDQ $8, AX; \
test:            \
	CMPQ AX, CX; \
	JL   loop

// FOLD combines the eight values of Y0 into the lowest one.
#define FOLD(op) \
	VEXTRACTF128 $1, Y0, X1; \
	op           X1, X0, X0; \
	VMOVHLPS     X0, X0, X1; \
	op           X1, X0, X0; \
	VMOVSHDUP    X0, X1;     \
	op           X1, X0, X0

// CONSTANT defines eight copies of a value, to be used as an operand.
#define CONSTANT(name, value) \
	DATA name+0(SB)/4, value;  \
	DATA name+4(SB)/4, value;  \
	DATA name+8(SB)/4, value;  \
	DATA name+12(SB)/4, value; \
	DATA name+16(SB)/4, value; \
	DATA name+20(SB)/4, value; \
	DATA name+24(SB)/4, value; \
	DATA name+28(SB)/4, value; \
	GLOBL name(SB), RODATA|NOPTR, $32

CONSTANT(one<>, $1.0)
CONSTANT(minusHalf<>, $-0.5)
CONSTANT(plusInf<>, $0x7f800000)
CONSTANT(minusInf<>, $0xff800000)
CONSTANT(signBit<>, $0x80000000)
CONSTANT(expFloor<>, $-50.0)
CONSTANT(log2e<>, $1.44269504089)
CONSTANT(ln2<>, $0.69314718056)
CONSTANT(exp2<>, $0.49999231789)
CONSTANT(exp3<>, $0.16667114452)
CONSTANT(exp4<>, $0.04189011625)
CONSTANT(exp5<>, $0.00831252497)
CONSTANT(tailP<>, $0.2316419)
CONSTANT(tail1<>, $0.319381530)
CONSTANT(tail2<>, $-0.356563782)
CONSTANT(tail3<>, $1.781477937)
CONSTANT(tail4<>, $-1.821255978)
CONSTANT(tail5<>, $1.330274429)
CONSTANT(invSqrt2Pi<>, $0.3989422804)

// EXP sets Y2 = exp(Y1) as 2ⁿ times a polynomial in the rest. It spoils Y1, Y3 and Y4.
#define EXP \
	VCMPPS       $13, expFloor<>(SB), Y1, Y4; \
	VMULPS       log2e<>(SB), Y1, Y3;         \
	VCVTPS2DQ    Y3, Y3;                      \
	VCVTDQ2PS    Y3, Y2;                      \
	VFNMADD231PS ln2<>(SB), Y2, Y1;           \
	VMOVUPS      exp5<>(SB), Y2;              \
	VFMADD213PS  exp4<>(SB), Y1, Y2;          \
	VFMADD213PS  exp3<>(SB), Y1, Y2;          \
	VFMADD213PS  exp2<>(SB), Y1, Y2;          \
	VFMADD213PS  one<>(SB), Y1, Y2;           \
	VFMADD213PS  one<>(SB), Y1, Y2;           \
	VPSLLD       $23, Y3, Y3;                 \
	VPADDD       Y3, Y2, Y2;                  \
	VANDPS       Y4, Y2, Y2

// NORMAL sets Y2 to the normal density at Y0 and Y3 to the distribution
// function, by formula 26.2.17 of Abramowitz and Stegun (error under 1e-7).
// Y8 holds the sign bit and Y9 ones.
#define NORMAL \
	VMULPS      Y0, Y0, Y1;               \
	VMULPS      minusHalf<>(SB), Y1, Y1;  \
	EXP;                                  \
	VMULPS      invSqrt2Pi<>(SB), Y2, Y2; \
	VANDNPS     Y0, Y8, Y5;               \
	VFMADD132PS tailP<>(SB), Y9, Y5;      \
	VDIVPS      Y5, Y9, Y5;               \
	VMOVUPS     tail5<>(SB), Y6;          \
	VFMADD213PS tail4<>(SB), Y5, Y6;      \
	VFMADD213PS tail3<>(SB), Y5, Y6;      \
	VFMADD213PS tail2<>(SB), Y5, Y6;      \
	VFMADD213PS tail1<>(SB), Y5, Y6;      \
	VMULPS      Y5, Y6, Y6;               \
	VMULPS      Y2, Y6, Y6;               \
	VSUBPS      Y6, Y9, Y3;               \
	VBLENDVPS   Y0, Y6, Y3, Y3

// func addAVX2(dst, a, b []float32)
TEXT ·addAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), BX
	BEGIN
	VMOVUPS (SI)(AX*4), Y0
	VADDPS  (BX)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func mulAVX2(dst, a, b []float32)
TEXT ·mulAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), BX
	BEGIN
	VMOVUPS (SI)(AX*4), Y0
	VMULPS  (BX)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func mulAddAVX2(dst, a, b, c []float32)
TEXT ·mulAddAVX2(SB), NOSPLIT, $0-96
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), BX
	MOVQ c_base+72(FP), DX
	BEGIN
	VMOVUPS     (SI)(AX*4), Y1
	VMOVUPS     (DX)(AX*4), Y0
	VFMADD231PS (BX)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func axpyAVX2(y, x []float32, a float32)
TEXT ·axpyAVX2(SB), NOSPLIT, $0-52
	MOVQ         y_base+0(FP), DI
	MOVQ         y_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	VBROADCASTSS a+48(FP), Y1
	BEGIN
	VMOVUPS     (DI)(AX*4), Y0
	VFMADD231PS (SI)(AX*4), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func affineAVX2(dst, x []float32, a, b float32)
TEXT ·affineAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	VBROADCASTSS a+48(FP), Y1
	VBROADCASTSS b+52(FP), Y2
	BEGIN
	VMOVUPS     (SI)(AX*4), Y0
	VFMADD213PS Y2, Y1, Y0
	VMOVUPS     Y0, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func sumAVX2(x []float32) float32
TEXT ·sumAVX2(SB), NOSPLIT, $0-28
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), CX
	VXORPS Y0, Y0, Y0
	BEGIN
	VADDPS (SI)(AX*4), Y0, Y0
	END
	FOLD(VADDPS)
	VMOVSS X0, ret+24(FP)
	VZEROUPPER
	RET

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), BX
	VXORPS Y0, Y0, Y0
	BEGIN
	VMOVUPS     (SI)(AX*4), Y1
	VFMADD231PS (BX)(AX*4), Y1, Y0
	END
	FOLD(VADDPS)
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

// func maxAVX2(x []float32) float32
TEXT ·maxAVX2(SB), NOSPLIT, $0-28
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS minusInf<>(SB), Y0
	BEGIN
	VMAXPS (SI)(AX*4), Y0, Y0
	END
	FOLD(VMAXPS)
	VMOVSS X0, ret+24(FP)
	VZEROUPPER
	RET

// func expAVX2(x []float32, a, b float32) float32
TEXT ·expAVX2(SB), NOSPLIT, $0-36
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS a+24(FP), Y8
	VBROADCASTSS b+28(FP), Y9
	VXORPS       Y0, Y0, Y0
	BEGIN
	VMOVUPS     (DI)(AX*4), Y1
	VFMADD213PS Y9, Y8, Y1
	EXP
	VMOVUPS     Y2, (DI)(AX*4)
	VADDPS      Y2, Y0, Y0
	END
	FOLD(VADDPS)
	VMOVSS X0, ret+32(FP)
	VZEROUPPER
	RET

// func geluAVX2(dst, x []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-48
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), CX
	MOVQ    x_base+24(FP), SI
	VMOVUPS signBit<>(SB), Y8
	VMOVUPS one<>(SB), Y9
	BEGIN
	VMOVUPS (SI)(AX*4), Y0
	NORMAL
	VMULPS  Y0, Y3, Y3
	VMOVUPS Y3, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func geluGradAVX2(dx, dy, x []float32)
TEXT ·geluGradAVX2(SB), NOSPLIT, $0-72
	MOVQ    dx_base+0(FP), DI
	MOVQ    dx_len+8(FP), CX
	MOVQ    dy_base+24(FP), BX
	MOVQ    x_base+48(FP), SI
	VMOVUPS signBit<>(SB), Y8
	VMOVUPS one<>(SB), Y9
	BEGIN
	VMOVUPS     (SI)(AX*4), Y0
	NORMAL
	VFMADD231PS Y0, Y2, Y3
	VMULPS      (BX)(AX*4), Y3, Y3
	VMOVUPS     Y3, (DI)(AX*4)
	END
	VZEROUPPER
	RET

// func adamWAVX2(w, g, m, v []float32, s *AdamWStep)
TEXT ·adamWAVX2(SB), NOSPLIT, $0-104
	MOVQ         w_base+0(FP), DI
	MOVQ         w_len+8(FP), CX
	MOVQ         g_base+24(FP), SI
	MOVQ         m_base+48(FP), R8
	MOVQ         v_base+72(FP), R9
	MOVQ         s+96(FP), BX
	VBROADCASTSS 0(BX), Y6      // GradScale
	VBROADCASTSS 4(BX), Y7      // Beta1
	VBROADCASTSS 8(BX), Y8      // Rest1
	VBROADCASTSS 12(BX), Y9     // Beta2
	VBROADCASTSS 16(BX), Y10    // Rest2
	VBROADCASTSS 20(BX), Y11    // Unbias2
	VBROADCASTSS 24(BX), Y12    // Epsilon
	VBROADCASTSS 28(BX), Y13    // Rate
	VBROADCASTSS 32(BX), Y14    // Keep
	BEGIN
	VMULPS       (SI)(AX*4), Y6, Y0
	VMULPS       (R8)(AX*4), Y7, Y1
	VFMADD231PS  Y0, Y8, Y1
	VMOVUPS      Y1, (R8)(AX*4)
	VMULPS       Y0, Y0, Y0
	VMULPS       (R9)(AX*4), Y9, Y2
	VFMADD231PS  Y0, Y10, Y2
	VMOVUPS      Y2, (R9)(AX*4)
	VMULPS       Y2, Y11, Y2
	VSQRTPS      Y2, Y2
	VADDPS       Y12, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMULPS       (DI)(AX*4), Y14, Y3
	VFNMADD231PS Y1, Y13, Y3
	VMOVUPS      Y3, (DI)(AX*4)
	END
	VZEROUPPER
	RET

DATA laneNumbers<>+0(SB)/8, $0x0706050403020100
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $8
CONSTANT(eight<>, $8)
CONSTANT(hash1<>, $0x85ebca6b)
CONSTANT(hash2<>, $0xc2b2ae35)

#define BROADCAST_AX(x, y) \
	VMOVD        AX, x; \
	VPBROADCASTD x, y

// func dropoutAVX2(dst, x []float32, first, key, threshold uint32, scale float32)
TEXT ·dropoutAVX2(SB), NOSPLIT, $0-64
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	MOVL         first+48(FP), AX
	BROADCAST_AX(X8, Y8)
	MOVL         key+52(FP), AX
	BROADCAST_AX(X9, Y9)
	MOVL         threshold+56(FP), AX
	BROADCAST_AX(X10, Y10)
	VBROADCASTSS scale+60(FP), Y11
	VPMOVZXBD    laneNumbers<>(SB), Y0
	VPADDD       Y0, Y8, Y8
	BEGIN
	VPMULLD  hash1<>(SB), Y8, Y0
	VPSRLD   $13, Y0, Y1
	VPXOR    Y1, Y0, Y0
	VPXOR    Y9, Y0, Y0
	VPMULLD  hash2<>(SB), Y0, Y0
	VPSRLD   $16, Y0, Y1
	VPXOR    Y1, Y0, Y0
	VPMULLD  hash1<>(SB), Y0, Y0
	VPSRLD   $1, Y0, Y0
	VPCMPGTD Y0, Y10, Y0
	VMULPS   (SI)(AX*4), Y11, Y1
	VANDNPS  Y1, Y0, Y1
	VMOVUPS  Y1, (DI)(AX*4)
	VPADDD   eight<>(SB), Y8, Y8
	END
	VZEROUPPER
	RET

// func minMaxAVX2(x []float32) (lo, hi float32)
TEXT ·minMaxAVX2(SB), NOSPLIT, $0-32
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS plusInf<>(SB), Y0
	VMOVUPS minusInf<>(SB), Y2
	BEGIN
	VMINPS (SI)(AX*4), Y0, Y0
	VMAXPS (SI)(AX*4), Y2, Y2
	END
	FOLD(VMINPS)
	VMOVSS  X0, lo+24(FP)
	VMOVAPS Y2, Y0
	FOLD(VMAXPS)
	VMOVSS  X0, hi+28(FP)
	VZEROUPPER
	RET

// func roundAVX2(codes []byte, x []float32, a, b float32)
TEXT ·roundAVX2(SB), NOSPLIT, $0-56
	MOVQ         codes_base+0(FP), DI
	MOVQ         codes_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	VBROADCASTSS a+48(FP), Y2
	VBROADCASTSS b+52(FP), Y3
	BEGIN
	VMOVUPS      (SI)(AX*4), Y0
	VFMADD213PS  Y3, Y2, Y0
	VCVTPS2DQ    Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW    X1, X0, X0
	VPACKUSWB    X0, X0, X0
	VMOVQ        X0, (DI)(AX*1)
	END
	VZEROUPPER
	RET
