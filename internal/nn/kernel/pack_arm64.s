// Loops that lay operands out for the tiles.

#include "textflag.h"

// TRANSPOSE4 loads four values from each of the next four rows at R5, and
// leaves their columns in c0 to c3.
#define TRANSPOSE4(c0, c1, c2, c3) \
	VLD1.P (R5)(R3), [V16.S4];     \
	VLD1.P (R5)(R3), [V17.S4];     \
	VLD1.P (R5)(R3), [V18.S4];     \
	VLD1.P (R5)(R3), [V19.S4];     \
	VTRN1  V17.S4, V16.S4, V20.S4; \
	VTRN2  V17.S4, V16.S4, V21.S4; \
	VTRN1  V19.S4, V18.S4, V22.S4; \
	VTRN2  V19.S4, V18.S4, V23.S4; \
	VTRN1  V22.D2, V20.D2, c0.D2;  \
	VTRN1  V23.D2, V21.D2, c1.D2;  \
	VTRN2  V22.D2, V20.D2, c2.D2;  \
	VTRN2  V23.D2, V21.D2, c3.D2

// func transpose8NEON(dst []float32, dstRow int, src []float32, srcRow, n int)
TEXT ·transpose8NEON(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dstRow+24(FP), R1
	MOVD src_base+32(FP), R2
	MOVD srcRow+56(FP), R3
	MOVD n+64(FP), R4
	LSL  $2, R1
	LSL  $2, R3

fourColumns:
	MOVD   R2, R5
	TRANSPOSE4(V0, V2, V4, V6)
	TRANSPOSE4(V1, V3, V5, V7)
	VST1.P [V0.S4, V1.S4], (R0)(R1)
	VST1.P [V2.S4, V3.S4], (R0)(R1)
	VST1.P [V4.S4, V5.S4], (R0)(R1)
	VST1.P [V6.S4, V7.S4], (R0)(R1)
	ADD    $16, R2
	SUBS   $4, R4
	BGT    fourColumns
	RET

// spreadNEON reads along rows, as the prefetcher likes.
//
// R0, R7 the row in the first panel and the place in this one     R1, R8 the same in src
// R6 values from a row's end to its start in the next panel
// R3 rows left     R9 panels left     R10 columns left in the panel

// func spreadNEON(dst, src []float32, srcRow, rows, width, panels int)
TEXT ·spreadNEON(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD srcRow+48(FP), R2
	MOVD rows+56(FP), R3
	MOVD width+64(FP), R4
	MOVD panels+72(FP), R5
	MUL  R3, R4, R6
	SUB  R4, R6

row:
	MOVD R0, R7
	MOVD R1, R8
	MOVD R5, R9

panel:
	SUBS $8, R4, R10
	BLT  rest

eight:
	FLDPQ.P 32(R8), (F0, F1)
	FSTPQ.P (F0, F1), 32(R7)
	SUBS    $8, R10
	BGE     eight

rest:
	ADDS $8, R10
	BEQ  nextPanel

two:
	FMOVD.P 8(R8), F0
	FMOVD.P F0, 8(R7)
	SUBS    $2, R10
	BGT     two

nextPanel:
	ADD  R6<<2, R7
	SUBS $1, R9
	BGT  panel
	ADD  R4<<2, R0
	ADD  R2<<2, R1
	SUBS $1, R3
	BGT  row
	RET
