// The tiles of a matrix product. Each keeps its part of c in registers, two to
// a row, and for every step loads a row of b and broadcasts a column of a.
//
// CX steps left     SI, R10 rows 0 and 4 of a     R8, R13 one and three rows of a
// R9 a step of a    BX b     DX, R11 base and its stride     DI, R12 c and its stride

#include "textflag.h"

#define STRIDES_TO_BYTES \
	SHLQ $2, R8;          \
	SHLQ $2, R9;          \
	SHLQ $2, R11;         \
	SHLQ $2, R12;         \
	LEAQ (SI)(R8*4), R10; \
	LEAQ (R8)(R8*2), R13; \
	MOVQ DI, AX

// START_ROW clears a row's sums and asks for the row of c, which STORE_ROW will need.
#define START_ROW(left, right) \
	VXORPS     left, left, left;    \
	VXORPS     right, right, right; \
	PREFETCHT0 (AX);                \
	PREFETCHT0 64(AX);              \
	ADDQ       R12, AX

#define FMA_ROW(a, spare, b0, b1, left, right) \
	VBROADCASTSS a, spare;        \
	VFMADD231PS  b0, spare, left; \
	VFMADD231PS  b1, spare, right

#define NEXT_STEP(bBytes) \
	ADDQ R9, SI;      \
	ADDQ R9, R10;     \
	ADDQ $bBytes, BX; \
	DECQ CX

#define STORE_ROW(left, right, half) \
	VADDPS  (DX), left, left;       \
	VADDPS  half(DX), right, right; \
	VMOVUPS left, (DI);             \
	VMOVUPS right, half(DI);        \
	ADDQ    R11, DX;                \
	ADDQ    R12, DI

// Go's assembler lacks VDPBF16PS. This is it for Z(16+b), Z(16+a) and Z(sum), with a, b < 8 and sum < 16.
#define VDPBF16PS(b, a, sum) \
	BYTE $0x62; BYTE $(0xb2-(sum>>3)*0x80); BYTE $(0x7e-a*8); BYTE $0x40; BYTE $0x52; BYTE $(0xc0+(sum&7)*8+b)

#define BF16_ROW(a, left, right) \
	VBROADCASTSS a, Z18;   \
	VDPBF16PS(0, 2, left); \
	VDPBF16PS(1, 2, right)

// func tileAVX2(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-136
	MOVQ k+0(FP), CX
	MOVQ a_base+8(FP), SI
	MOVQ aRow+32(FP), R8
	MOVQ aCol+40(FP), R9
	MOVQ b_base+48(FP), BX
	MOVQ base_base+72(FP), DX
	MOVQ baseRow+96(FP), R11
	MOVQ c_base+104(FP), DI
	MOVQ cRow+128(FP), R12
	STRIDES_TO_BYTES
	START_ROW(Y0, Y1)
	START_ROW(Y2, Y3)
	START_ROW(Y4, Y5)
	START_ROW(Y6, Y7)
	START_ROW(Y8, Y9)
	START_ROW(Y10, Y11)

	PCALIGN $32
step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	FMA_ROW((SI), Y14, Y12, Y13, Y0, Y1)
	FMA_ROW((SI)(R8*1), Y14, Y12, Y13, Y2, Y3)
	FMA_ROW((SI)(R8*2), Y14, Y12, Y13, Y4, Y5)
	FMA_ROW((SI)(R13*1), Y14, Y12, Y13, Y6, Y7)
	FMA_ROW((R10), Y14, Y12, Y13, Y8, Y9)
	FMA_ROW((R10)(R8*1), Y14, Y12, Y13, Y10, Y11)
	NEXT_STEP(64)
	JNZ step

	STORE_ROW(Y0, Y1, 32)
	STORE_ROW(Y2, Y3, 32)
	STORE_ROW(Y4, Y5, 32)
	STORE_ROW(Y6, Y7, 32)
	STORE_ROW(Y8, Y9, 32)
	STORE_ROW(Y10, Y11, 32)
	VZEROUPPER
	RET

// func tileAVX512(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileAVX512(SB), NOSPLIT, $0-136
	MOVQ k+0(FP), CX
	MOVQ a_base+8(FP), SI
	MOVQ aRow+32(FP), R8
	MOVQ aCol+40(FP), R9
	MOVQ b_base+48(FP), BX
	MOVQ base_base+72(FP), DX
	MOVQ baseRow+96(FP), R11
	MOVQ c_base+104(FP), DI
	MOVQ cRow+128(FP), R12
	STRIDES_TO_BYTES
	START_ROW(Y0, Y1)
	START_ROW(Y2, Y3)
	START_ROW(Y4, Y5)
	START_ROW(Y6, Y7)
	START_ROW(Y8, Y9)
	START_ROW(Y10, Y11)
	START_ROW(Y12, Y13)
	START_ROW(Y14, Y15)

	PCALIGN $32
step:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	FMA_ROW((SI), Z18, Z16, Z17, Z0, Z1)
	FMA_ROW((SI)(R8*1), Z18, Z16, Z17, Z2, Z3)
	FMA_ROW((SI)(R8*2), Z18, Z16, Z17, Z4, Z5)
	FMA_ROW((SI)(R13*1), Z18, Z16, Z17, Z6, Z7)
	FMA_ROW((R10), Z18, Z16, Z17, Z8, Z9)
	FMA_ROW((R10)(R8*1), Z18, Z16, Z17, Z10, Z11)
	FMA_ROW((R10)(R8*2), Z18, Z16, Z17, Z12, Z13)
	FMA_ROW((R10)(R13*1), Z18, Z16, Z17, Z14, Z15)
	NEXT_STEP(128)
	JNZ step

	STORE_ROW(Z0, Z1, 64)
	STORE_ROW(Z2, Z3, 64)
	STORE_ROW(Z4, Z5, 64)
	STORE_ROW(Z6, Z7, 64)
	STORE_ROW(Z8, Z9, 64)
	STORE_ROW(Z10, Z11, 64)
	STORE_ROW(Z12, Z13, 64)
	STORE_ROW(Z14, Z15, 64)
	VZEROUPPER
	RET

// func tileBF16(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileBF16(SB), NOSPLIT, $0-136
	MOVQ k+0(FP), CX
	MOVQ a_base+8(FP), SI
	MOVQ aRow+32(FP), R8
	MOVQ aCol+40(FP), R9
	MOVQ b_base+48(FP), BX
	MOVQ base_base+72(FP), DX
	MOVQ baseRow+96(FP), R11
	MOVQ c_base+104(FP), DI
	MOVQ cRow+128(FP), R12
	STRIDES_TO_BYTES
	START_ROW(Y0, Y1)
	START_ROW(Y2, Y3)
	START_ROW(Y4, Y5)
	START_ROW(Y6, Y7)
	START_ROW(Y8, Y9)
	START_ROW(Y10, Y11)
	START_ROW(Y12, Y13)
	START_ROW(Y14, Y15)

	PCALIGN $32
step:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	BF16_ROW((SI), 0, 1)
	BF16_ROW((SI)(R8*1), 2, 3)
	BF16_ROW((SI)(R8*2), 4, 5)
	BF16_ROW((SI)(R13*1), 6, 7)
	BF16_ROW((R10), 8, 9)
	BF16_ROW((R10)(R8*1), 10, 11)
	BF16_ROW((R10)(R8*2), 12, 13)
	BF16_ROW((R10)(R13*1), 14, 15)
	NEXT_STEP(128)
	JNZ step

	STORE_ROW(Z0, Z1, 64)
	STORE_ROW(Z2, Z3, 64)
	STORE_ROW(Z4, Z5, 64)
	STORE_ROW(Z6, Z7, 64)
	STORE_ROW(Z8, Z9, 64)
	STORE_ROW(Z10, Z11, 64)
	STORE_ROW(Z12, Z13, 64)
	STORE_ROW(Z14, Z15, 64)
	VZEROUPPER
	RET

// Y15 holds 16-bit ones, which widen the 16-bit sums in Y10 and Y11 into a row's.
#define WIDEN(left, right) \
	VPMADDWD Y15, Y10, Y10;   \
	VPMADDWD Y15, Y11, Y11;   \
	VPADDD   Y10, left, left; \
	VPADDD   Y11, right, right

#define ONE_STEP(a) \
	VPBROADCASTD (a)(CX*1), Y11; \
	VPMADDUBSW   Y6, Y11, Y10;   \
	VPMADDUBSW   Y7, Y11, Y11

#define TWO_STEPS(a) \
	ONE_STEP(a);                  \
	VPBROADCASTD 4(a)(CX*1), Y13; \
	VPMADDUBSW   Y8, Y13, Y12;    \
	VPMADDUBSW   Y9, Y13, Y13;    \
	VPADDW       Y12, Y10, Y10;   \
	VPADDW       Y13, Y11, Y11

// NEXT_IN_PLAN sets CX to a step's offset in a, and the sign flag if a list has ended.
#define NEXT_IN_PLAN \
	MOVLQSX (R9), CX; \
	ADDQ    $4, R9;   \
	TESTQ   CX, CX

#define VNNI_ROW(a, left, right) \
	VPBROADCASTD a, Z18;         \
	VPDPBUSD     Z16, Z18, left; \
	VPDPBUSD     Z17, Z18, right

// SCALE_ROW turns a row's integer sums into values, by the trailers that a and
// b now point to, stores it, and moves a on to the next row.
#define SCALE_ROW(left, right, scale, offset, half) \
	VBROADCASTSS (SI), scale;                 \
	VBROADCASTSS 4(SI), offset;               \
	ADDQ         R8, SI;                      \
	VCVTDQ2PS    left, left;                  \
	VCVTDQ2PS    right, right;                \
	VMULPS       scale, left, left;           \
	VMULPS       scale, right, right;         \
	VMULPS       (BX), left, left;            \
	VMULPS       half(BX), right, right;      \
	VFMADD231PS  (2*half)(BX), offset, left;  \
	VFMADD231PS  (3*half)(BX), offset, right; \
	STORE_ROW(left, right, half)

// This tile follows the plan that planAVX2 has put after b, three rows at a time.
//
// CX a step's offset in a     SI, R10, R13 rows of a     R14 b     BX its trailer     R9 the plan
//
// func tileInt8AVX2(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileInt8AVX2(SB), NOSPLIT, $0-136
	MOVQ     a_base+8(FP), SI
	MOVQ     aRow+32(FP), R8
	MOVQ     b_base+48(FP), R14
	MOVQ     base_base+72(FP), DX
	MOVQ     baseRow+96(FP), R11
	MOVQ     c_base+104(FP), DI
	MOVQ     cRow+128(FP), R12
	SHLQ     $2, R8
	SHLQ     $2, R11
	SHLQ     $2, R12
	MOVQ     k+0(FP), BX
	SHLQ     $6, BX
	ADDQ     R14, BX
	MOVQ     $2, R15
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15

half:
	MOVQ DI, AX
	START_ROW(Y0, Y1)
	START_ROW(Y2, Y3)
	START_ROW(Y4, Y5)
	LEAQ (SI)(R8*1), R10
	LEAQ (SI)(R8*2), R13
	LEAQ 128(BX), R9
	NEXT_IN_PLAN
	JS   singles

	PCALIGN $32
pair:
	LEAQ    (R14)(CX*8), AX
	VMOVDQU (AX)(CX*8), Y6
	VMOVDQU 32(AX)(CX*8), Y7
	VMOVDQU 64(AX)(CX*8), Y8
	VMOVDQU 96(AX)(CX*8), Y9
	TWO_STEPS(SI)
	WIDEN(Y0, Y1)
	TWO_STEPS(R10)
	WIDEN(Y2, Y3)
	TWO_STEPS(R13)
	WIDEN(Y4, Y5)
	NEXT_IN_PLAN
	JNS     pair

singles:
	NEXT_IN_PLAN
	JS store

single:
	LEAQ    (R14)(CX*8), AX
	VMOVDQU (AX)(CX*8), Y6
	VMOVDQU 32(AX)(CX*8), Y7
	ONE_STEP(SI)
	WIDEN(Y0, Y1)
	ONE_STEP(R10)
	WIDEN(Y2, Y3)
	ONE_STEP(R13)
	WIDEN(Y4, Y5)
	NEXT_IN_PLAN
	JNS     single

store:
	MOVQ k+0(FP), CX
	LEAQ (SI)(CX*4), SI
	SCALE_ROW(Y0, Y1, Y12, Y13, 32)
	SCALE_ROW(Y2, Y3, Y12, Y13, 32)
	SCALE_ROW(Y4, Y5, Y12, Y13, 32)
	SHLQ $2, CX
	SUBQ CX, SI
	DECQ R15
	JNZ  half
	VZEROUPPER
	RET

// EXTREMES marks in Y0 the sums of two steps that could pass 16 bits: those in
// which the positive weights, or the negative ones, overflow against codes of 255.
#define EXTREMES(offset) \
	VPMAXSB    offset(SI), Y14, Y1;      \
	VPMAXSB    (64+offset)(SI), Y14, Y2; \
	VPSUBB     offset(SI), Y1, Y3;       \
	VPSUBB     (64+offset)(SI), Y2, Y4;  \
	VPMADDUBSW Y1, Y15, Y1;              \
	VPMADDUBSW Y2, Y15, Y2;              \
	VPMADDUBSW Y3, Y15, Y3;              \
	VPMADDUBSW Y4, Y15, Y4;              \
	VPADDW     Y2, Y1, Y1;               \
	VPADDW     Y4, Y3, Y3;               \
	VPOR       Y1, Y0, Y0;               \
	VPOR       Y3, Y0, Y0

// func canPairAVX2(steps *[32]float32) bool
TEXT ·canPairAVX2(SB), NOSPLIT, $0-9
	MOVQ      steps+0(FP), SI
	VPXOR     Y0, Y0, Y0
	VPXOR     Y14, Y14, Y14
	VPCMPEQB  Y15, Y15, Y15
	EXTREMES(0)
	EXTREMES(32)
	VPMOVMSKB Y0, AX
	TESTL     $0xaaaaaaaa, AX
	SETEQ     ret+8(FP)
	VZEROUPPER
	RET

// func tileVNNI(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileVNNI(SB), NOSPLIT, $0-136
	MOVQ k+0(FP), CX
	MOVQ a_base+8(FP), SI
	MOVQ aRow+32(FP), R8
	MOVQ aCol+40(FP), R9
	MOVQ b_base+48(FP), BX
	MOVQ base_base+72(FP), DX
	MOVQ baseRow+96(FP), R11
	MOVQ c_base+104(FP), DI
	MOVQ cRow+128(FP), R12
	STRIDES_TO_BYTES
	START_ROW(Y0, Y1)
	START_ROW(Y2, Y3)
	START_ROW(Y4, Y5)
	START_ROW(Y6, Y7)
	START_ROW(Y8, Y9)
	START_ROW(Y10, Y11)
	START_ROW(Y12, Y13)
	START_ROW(Y14, Y15)

	PCALIGN $32
step:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	VNNI_ROW((SI), Z0, Z1)
	VNNI_ROW((SI)(R8*1), Z2, Z3)
	VNNI_ROW((SI)(R8*2), Z4, Z5)
	VNNI_ROW((SI)(R13*1), Z6, Z7)
	VNNI_ROW((R10), Z8, Z9)
	VNNI_ROW((R10)(R8*1), Z10, Z11)
	VNNI_ROW((R10)(R8*2), Z12, Z13)
	VNNI_ROW((R10)(R13*1), Z14, Z15)
	NEXT_STEP(128)
	JNZ step

	SCALE_ROW(Z0, Z1, Z16, Z17, 64)
	SCALE_ROW(Z2, Z3, Z16, Z17, 64)
	SCALE_ROW(Z4, Z5, Z16, Z17, 64)
	SCALE_ROW(Z6, Z7, Z16, Z17, 64)
	SCALE_ROW(Z8, Z9, Z16, Z17, 64)
	SCALE_ROW(Z10, Z11, Z16, Z17, 64)
	SCALE_ROW(Z12, Z13, Z16, Z17, 64)
	SCALE_ROW(Z14, Z15, Z16, Z17, 64)
	VZEROUPPER
	RET
