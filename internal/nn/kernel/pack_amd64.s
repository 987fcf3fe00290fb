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

// The spreading loops read along rows, as the prefetcher likes.
//
// R9, DI the row in the first panel and in this one     R10, SI the same in src
// R11 bytes in a panel     CX rows left     R13 panels left     AX column in the panel

#define PANEL_BYTES \
	MOVQ  CX, R11; \
	IMULQ DX, R11; \
	SHLQ  $2, R11

#define START_ROW \
	MOVQ R9, DI;  \
	MOVQ R10, SI; \
	MOVQ R12, R13

#define NEXT_PANEL \
	LEAQ (SI)(DX*4), SI; \
	ADDQ R11, DI;        \
	DECQ R13

// func spreadAVX2(dst, src []float32, srcRow, rows, width, panels int)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), R9
	MOVQ src_base+24(FP), R10
	MOVQ srcRow+48(FP), R8
	MOVQ rows+56(FP), CX
	MOVQ width+64(FP), DX
	MOVQ panels+72(FP), R12
	PANEL_BYTES
	MOVQ DX, BX
	ANDQ $-8, BX

row:
	START_ROW

panel:
	XORQ AX, AX
	JMP  moreEights

eight:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX

moreEights:
	CMPQ AX, BX
	JL   eight
	JMP  moreTwos

two:
	VMOVQ (SI)(AX*4), X0
	VMOVQ X0, (DI)(AX*4)
	ADDQ  $2, AX

moreTwos:
	CMPQ AX, DX
	JL   two
	NEXT_PANEL
	JNZ  panel
	LEAQ (R9)(DX*4), R9
	LEAQ (R10)(R8*4), R10
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET

// func spreadPairsAVX2(dst, src []float32, srcRow, rows, width, panels int)
TEXT ·spreadPairsAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), R9
	MOVQ src_base+24(FP), R10
	MOVQ srcRow+48(FP), R8
	MOVQ rows+56(FP), CX
	MOVQ width+64(FP), DX
	MOVQ panels+72(FP), R12
	PANEL_BYTES
	MOVL         $0x8000, AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2

row:
	START_ROW

panel:
	LEAQ (SI)(R8*4), BX
	XORQ AX, AX

eight:
	VPADDD   (SI)(AX*4), Y2, Y0
	VPADDD   (BX)(AX*4), Y2, Y1
	VPSRLD   $16, Y0, Y0
	VPBLENDW $0xaa, Y1, Y0, Y0
	VMOVDQU  Y0, (DI)(AX*4)
	ADDQ     $8, AX
	CMPQ     AX, DX
	JL       eight
	NEXT_PANEL
	JNZ      panel
	LEAQ     (R9)(DX*4), R9
	LEAQ     (R10)(R8*8), R10
	DECQ     CX
	JNZ      row
	VZEROUPPER
	RET
