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

// Y15 holds 16-bit ones, which widen pairs of products into the sums.
#define INT8_ROW(a, left, right) \
	VPBROADCASTD a, Y12;           \
	VPMADDUBSW   (BX), Y12, Y13;   \
	VPMADDUBSW   32(BX), Y12, Y14; \
	VPMADDWD     Y15, Y13, Y13;    \
	VPMADDWD     Y15, Y14, Y14;    \
	VPADDD       Y13, left, left;  \
	VPADDD       Y14, right, right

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

// func tileInt8AVX2(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileInt8AVX2(SB), NOSPLIT, $0-136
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
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15

	PCALIGN $32
step:
	INT8_ROW((SI), Y0, Y1)
	INT8_ROW((SI)(R8*1), Y2, Y3)
	INT8_ROW((SI)(R8*2), Y4, Y5)
	INT8_ROW((SI)(R13*1), Y6, Y7)
	INT8_ROW((R10), Y8, Y9)
	INT8_ROW((R10)(R8*1), Y10, Y11)
	NEXT_STEP(64)
	JNZ step

	SCALE_ROW(Y0, Y1, Y12, Y13, 32)
	SCALE_ROW(Y2, Y3, Y12, Y13, 32)
	SCALE_ROW(Y4, Y5, Y12, Y13, 32)
	SCALE_ROW(Y6, Y7, Y12, Y13, 32)
	SCALE_ROW(Y8, Y9, Y12, Y13, 32)
	SCALE_ROW(Y10, Y11, Y12, Y13, 32)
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
