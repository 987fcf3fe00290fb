// The tiles of a matrix product, 8 × 8. Each keeps its part of c in V0 to V15,
// two to a row: enough separate sums to fill four pipelines of four stages.
//
// R0 steps left     R8 to R15 the rows of a     R1, R2 a row and a step of a
// R3 b     R4, R5 base and its stride     R6, R7 c and its stride
// V16 to V23 values from the rows of a     V24 to V31 rows of b

#include "textflag.h"
#include "neon_arm64.h"

// START_ROW clears a row's sums and asks for the row of c, which STORE_ROW will need.
#define START_ROW(left, right) \
	VMOVI $0, left.B16;     \
	VMOVI $0, right.B16;    \
	PRFM  (R19), PSTL1KEEP; \
	ADD   R7, R19

// START turns the strides into bytes, finds the rows of a and starts those of c.
#define START \
	LSL  $2, R1;         \
	LSL  $2, R5;         \
	LSL  $2, R7;         \
	ADD  R1, R8, R9;     \
	ADD  R1, R9, R10;    \
	ADD  R1, R10, R11;   \
	ADD  R1, R11, R12;   \
	ADD  R1, R12, R13;   \
	ADD  R1, R13, R14;   \
	ADD  R1, R14, R15;   \
	MOVD R6, R19;        \
	START_ROW(V0, V1);   \
	START_ROW(V2, V3);   \
	START_ROW(V4, V5);   \
	START_ROW(V6, V7);   \
	START_ROW(V8, V9);   \
	START_ROW(V10, V11); \
	START_ROW(V12, V13); \
	START_ROW(V14, V15)

// LOAD_A loads the next bytes of every row of a.
#define LOAD_A(load, bytes) \
	load bytes(R8), F16;  \
	load bytes(R9), F17;  \
	load bytes(R10), F18; \
	load bytes(R11), F19; \
	load bytes(R12), F20; \
	load bytes(R13), F21; \
	load bytes(R14), F22; \
	load bytes(R15), F23

// ROW adds one lane of a times the row in b and b+1 to the row in sums and sums+1.
#define ROW(op, a, lane, b, sums) \
	op(a, lane, b, sums); \
	op(a, lane, b+1, sums+1)

#define STEP(op, lane, b) \
	ROW(op, 16, lane, b, 0);  \
	ROW(op, 17, lane, b, 2);  \
	ROW(op, 18, lane, b, 4);  \
	ROW(op, 19, lane, b, 6);  \
	ROW(op, 20, lane, b, 8);  \
	ROW(op, 21, lane, b, 10); \
	ROW(op, 22, lane, b, 12); \
	ROW(op, 23, lane, b, 14)

// ALONG_ROWS takes every step of an a whose aCol is 1, four at once while it can.
#define ALONG_ROWS(op) \
	SUBS    $4, R0;             \
	BLT     rest;               \
	PCALIGN $16;                \
four:                           \
	FLDPQ   (R3), (F24, F25);   \
	LOAD_A(FMOVQ.P, 16);        \
	FLDPQ   32(R3), (F26, F27); \
	STEP(op, 0, 24);            \
	FLDPQ   64(R3), (F28, F29); \
	STEP(op, 1, 26);            \
	FLDPQ   96(R3), (F30, F31); \
	STEP(op, 2, 28);            \
	ADD     $128, R3;           \
	STEP(op, 3, 30);            \
	SUBS    $4, R0;             \
	BGE     four;               \
rest:                           \
	ADDS    $4, R0;             \
	BEQ     done;               \
one:                            \
	FLDPQ.P 32(R3), (F24, F25); \
	LOAD_A(FMOVS.P, 4);         \
	STEP(op, 0, 24);            \
	SUBS    $1, R0;             \
	BGT     one;                \
done:

#define STORE_ROW(left, right) \
	VLD1.P (R4)(R5), [V16.S4, V17.S4]; \
	FADD4(16, left, 16);               \
	FADD4(17, right, 17);              \
	VST1.P [V16.S4, V17.S4], (R6)(R7)

#define STORE \
	STORE_ROW(0, 1);   \
	STORE_ROW(2, 3);   \
	STORE_ROW(4, 5);   \
	STORE_ROW(6, 7);   \
	STORE_ROW(8, 9);   \
	STORE_ROW(10, 11); \
	STORE_ROW(12, 13); \
	STORE_ROW(14, 15)

// SCALE_ROW turns a row's integer sums into values. Register a holds the row's
// trailer, and V24 to V27 that of b.
#define SCALE_ROW(a, left, right) \
	SCVTF8(left, left);            \
	FMUL_LANE(a, 0, left, left);   \
	FMUL_LANE(a, 0, right, right); \
	FMUL4(24, left, left);         \
	FMUL4(25, right, right);       \
	ROW(FMLA_LANE, a, 1, 26, left)

// SCALE reads the trailers that a and b point to after the last step.
#define SCALE \
	LOAD_A(FMOVD, 0);         \
	FLDPQ (R3), (F24, F25);   \
	FLDPQ 32(R3), (F26, F27); \
	SCALE_ROW(16, 0, 1);      \
	SCALE_ROW(17, 2, 3);      \
	SCALE_ROW(18, 4, 5);      \
	SCALE_ROW(19, 6, 7);      \
	SCALE_ROW(20, 8, 9);      \
	SCALE_ROW(21, 10, 11);    \
	SCALE_ROW(22, 12, 13);    \
	SCALE_ROW(23, 14, 15)

// INT8_ROWS does a step without SDOT, for two rows in turn so that an in-order
// processor need not wait. Every word is split: its first two bytes go to V16,
// V18 or V24, and its last two to the next register. Two products fit in 16 bits.
#define INT8_ROWS(upper, lower, sums) \
	VLD2R.P 4(upper), [V16.H8, V17.H8]; \
	VLD2R.P 4(lower), [V18.H8, V19.H8]; \
	SMULL_BYTES(16, 24, 20);            \
	SMULL2_BYTES(16, 24, 21);           \
	SMULL_BYTES(18, 24, 22);            \
	SMULL2_BYTES(18, 24, 23);           \
	SMLAL_BYTES(17, 25, 20);            \
	SMLAL2_BYTES(17, 25, 21);           \
	SMLAL_BYTES(19, 25, 22);            \
	SMLAL2_BYTES(19, 25, 23);           \
	SADALP(20, sums);                   \
	SADALP(21, sums+1);                 \
	SADALP(22, sums+2);                 \
	SADALP(23, sums+3)

// func tileNEON(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileNEON(SB), NOSPLIT, $0-136
	MOVD k+0(FP), R0
	MOVD a_base+8(FP), R8
	MOVD aRow+32(FP), R1
	MOVD aCol+40(FP), R2
	MOVD b_base+48(FP), R3
	MOVD base_base+72(FP), R4
	MOVD baseRow+96(FP), R5
	MOVD c_base+104(FP), R6
	MOVD cRow+128(FP), R7
	START
	CMP  $1, R2
	BNE  downColumns
	ALONG_ROWS(FMLA_LANE)
	B    store

	// Here aRow is 1, so two registers hold a column of a.
downColumns:
	LSL $2, R2

	PCALIGN $16
column:
	FLDPQ   (R8), (F16, F17)
	FLDPQ.P 32(R3), (F24, F25)
	ADD     R2, R8
	ROW(FMLA_LANE, 16, 0, 24, 0)
	ROW(FMLA_LANE, 16, 1, 24, 2)
	ROW(FMLA_LANE, 16, 2, 24, 4)
	ROW(FMLA_LANE, 16, 3, 24, 6)
	ROW(FMLA_LANE, 17, 0, 24, 8)
	ROW(FMLA_LANE, 17, 1, 24, 10)
	ROW(FMLA_LANE, 17, 2, 24, 12)
	ROW(FMLA_LANE, 17, 3, 24, 14)
	SUBS    $1, R0
	BGT     column

store:
	STORE
	RET

// func tileSDOT(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileSDOT(SB), NOSPLIT, $0-136
	MOVD k+0(FP), R0
	MOVD a_base+8(FP), R8
	MOVD aRow+32(FP), R1
	MOVD b_base+48(FP), R3
	MOVD base_base+72(FP), R4
	MOVD baseRow+96(FP), R5
	MOVD c_base+104(FP), R6
	MOVD cRow+128(FP), R7
	START
	ALONG_ROWS(SDOT_LANE)
	SCALE
	STORE
	RET

// func tileInt8NEON(k int, a []float32, aRow, aCol int, b, base []float32, baseRow int, c []float32, cRow int)
TEXT ·tileInt8NEON(SB), NOSPLIT, $0-136
	MOVD k+0(FP), R0
	MOVD a_base+8(FP), R8
	MOVD aRow+32(FP), R1
	MOVD b_base+48(FP), R3
	MOVD base_base+72(FP), R4
	MOVD baseRow+96(FP), R5
	MOVD c_base+104(FP), R6
	MOVD cRow+128(FP), R7
	START

	PCALIGN $16
step:
	VLD2.P 32(R3), [V24.H8, V25.H8]
	INT8_ROWS(R8, R9, 0)
	INT8_ROWS(R10, R11, 4)
	INT8_ROWS(R12, R13, 8)
	INT8_ROWS(R14, R15, 12)
	SUBS   $1, R0
	BGT    step

	SCALE
	STORE
	RET
