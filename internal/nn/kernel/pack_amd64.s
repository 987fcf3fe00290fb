// Loops that lay operands out for the tiles.

#include "textflag.h"

// LOAD_HALVES puts four values of rows r and r+4 in the halves of one register.
#define LOAD_HALVES(upper, lower, x, y) \
	VMOVUPS     upper, x; \
	VINSERTF128 $1, lower, y, y

// func transpose8AVX2(dst []float32, dstRow int, src []float32, srcRow, n int)
TEXT ·transpose8AVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dstRow+24(FP), R9
	MOVQ src_base+32(FP), SI
	MOVQ srcRow+56(FP), R8
	MOVQ n+64(FP), CX
	SHLQ $2, R8
	SHLQ $2, R9
	LEAQ (SI)(R8*4), R10
	LEAQ (R8)(R8*2), R11
	LEAQ (R9)(R9*2), R12

fourColumns:
	LOAD_HALVES((SI), (R10), X0, Y0)
	LOAD_HALVES((SI)(R8*1), (R10)(R8*1), X1, Y1)
	LOAD_HALVES((SI)(R8*2), (R10)(R8*2), X2, Y2)
	LOAD_HALVES((SI)(R11*1), (R10)(R11*1), X3, Y3)
	VUNPCKLPS Y1, Y0, Y4
	VUNPCKHPS Y1, Y0, Y5
	VUNPCKLPS Y3, Y2, Y6
	VUNPCKHPS Y3, Y2, Y7
	VUNPCKLPD Y6, Y4, Y0
	VUNPCKHPD Y6, Y4, Y1
	VUNPCKLPD Y7, Y5, Y2
	VUNPCKHPD Y7, Y5, Y3
	VMOVUPS   Y0, (DI)
	VMOVUPS   Y1, (DI)(R9*1)
	VMOVUPS   Y2, (DI)(R9*2)
	VMOVUPS   Y3, (DI)(R12*1)
	ADDQ      $16, SI
	ADDQ      $16, R10
	LEAQ      (DI)(R9*4), DI
	SUBQ      $4, CX
	JG        fourColumns
	VZEROUPPER
	RET

// A bfloat16 is the upper half of a float32. Adding 0x8000 first rounds it.

// func narrowAVX512(dst, src []float32)
TEXT ·narrowAVX512(SB), NOSPLIT, $0-48
	MOVQ         dst_base+0(FP), DI
	MOVQ         src_base+24(FP), SI
	MOVQ         src_len+32(FP), CX
	MOVL         $0x8000, AX
	VPBROADCASTD AX, Z1
	JMP          test

loop:
	VPADDD  (SI), Z1, Z0
	VPSRLD  $16, Z0, Z0
	VPMOVDW Z0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $64, SI
	ADDQ    $32, DI

test:
	SUBQ $16, CX
	JGE  loop
	VZEROUPPER
	RET

// func interleaveAVX2(dst []float32, src []float32, srcRow, width, n int)
TEXT ·interleaveAVX2(SB), NOSPLIT, $0-72
	MOVQ         dst_base+0(FP), DI
	MOVQ         src_base+24(FP), SI
	MOVQ         srcRow+48(FP), R8
	MOVQ         width+56(FP), DX
	MOVQ         n+64(FP), CX
	MOVL         $0x8000, AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2

pairOfRows:
	LEAQ (SI)(R8*4), BX
	XORQ AX, AX

eightColumns:
	VPADDD   (SI)(AX*4), Y2, Y0
	VPADDD   (BX)(AX*4), Y2, Y1
	VPSRLD   $16, Y0, Y0
	VPBLENDW $0xaa, Y1, Y0, Y0
	VMOVDQU  Y0, (DI)
	ADDQ     $32, DI
	ADDQ     $8, AX
	CMPQ     AX, DX
	JL       eightColumns
	LEAQ     (SI)(R8*8), SI
	DECQ     CX
	JNZ      pairOfRows
	VZEROUPPER
	RET
