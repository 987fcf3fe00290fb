// NEON instructions as macros over register numbers, since Go's assembler lacks
// most of them. Operands are in Go's order: FSUB8(m, n, d) sets d = n - m.
// Lanes are 32 bits wide unless a comment says otherwise.

#define ENCODE(op, m, n, d) WORD $((op) | (m)<<16 | (n)<<5 | (d))

#define FADD4(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define FMUL4(m, n, d) ENCODE(0x6e20dc00, m, n, d)

// These take one lane of m for all four of n. SDOT's lanes are four signed bytes.
#define BY_LANE(op, m, lane, n, d) ENCODE((op) | ((lane)&1)<<21 | ((lane)>>1)<<11, m, n, d)
#define FMUL_LANE(m, lane, n, d)   BY_LANE(0x4f809000, m, lane, n, d)
#define FMLA_LANE(m, lane, n, d)   BY_LANE(0x4f801000, m, lane, n, d)
#define SDOT_LANE(m, lane, n, d)   BY_LANE(0x4f80e000, m, lane, n, d)

// These widen signed bytes to 16 bits: the lower eight, or with 2 the upper.
#define SMULL_BYTES(m, n, d)  ENCODE(0x0e20c000, m, n, d)
#define SMULL2_BYTES(m, n, d) ENCODE(0x4e20c000, m, n, d)
#define SMLAL_BYTES(m, n, d)  ENCODE(0x0e208000, m, n, d)
#define SMLAL2_BYTES(m, n, d) ENCODE(0x4e208000, m, n, d)

// SADALP adds each two 16-bit neighbours of n to a lane of d.
#define SADALP(n, d) ENCODE(0x4e606800, 0, n, d)

// These combine neighbouring lanes: those of n, then those of m.
#define FADDP(m, n, d) ENCODE(0x6e20d400, m, n, d)
#define FMAXP(m, n, d) ENCODE(0x6e20f400, m, n, d)
#define FMINP(m, n, d) ENCODE(0x6ea0f400, m, n, d)

// The rest work on eight lanes, as two instructions that can run side by side.
// An even number under 16 means that register and the next. V16 to V31 stand
// for both halves, and so suit values that are the same in every lane.
#define UPPER(r) ((r) + 1 - (r)/16)

#define BINARY8(op, m, n, d) ENCODE(op, m, n, d); ENCODE(op, UPPER(m), UPPER(n), UPPER(d))
#define UNARY8(op, n, d)     ENCODE(op, 0, n, d); ENCODE(op, 0, UPPER(n), UPPER(d))

#define FADD8(m, n, d)  BINARY8(0x4e20d400, m, n, d)
#define FSUB8(m, n, d)  BINARY8(0x4ea0d400, m, n, d)
#define FMUL8(m, n, d)  BINARY8(0x6e20dc00, m, n, d)
#define FDIV8(m, n, d)  BINARY8(0x6e20fc00, m, n, d)
#define FMLA8(m, n, d)  BINARY8(0x4e20cc00, m, n, d)
#define FMLS8(m, n, d)  BINARY8(0x4ea0cc00, m, n, d)
#define FMAX8(m, n, d)  BINARY8(0x4e20f400, m, n, d)
#define FMIN8(m, n, d)  BINARY8(0x4ea0f400, m, n, d)
#define FCMGE8(m, n, d) BINARY8(0x6e20e400, m, n, d)
#define FABS8(n, d)     UNARY8(0x4ea0f800, n, d)
#define FSQRT8(n, d)    UNARY8(0x6ea1f800, n, d)
#define FCVTNS8(n, d)   UNARY8(0x4e21a800, n, d)
#define SCVTF8(n, d)    UNARY8(0x4e21d800, n, d)

#define ADD8(m, n, d)     BINARY8(0x4ea08400, m, n, d)
#define MUL8(m, n, d)     BINARY8(0x4ea09c00, m, n, d)
#define AND8(m, n, d)     BINARY8(0x4e201c00, m, n, d)
#define EOR8(m, n, d)     BINARY8(0x6e201c00, m, n, d)
#define BIT8(m, n, d)     BINARY8(0x6ea01c00, m, n, d)
#define CMHS8(m, n, d)    BINARY8(0x6ea03c00, m, n, d)
#define MOV8(n, d)        BINARY8(0x4ea01c00, n, n, d)
#define CMLT_ZERO8(n, d)  UNARY8(0x4ea0a800, n, d)
#define SHL8(bits, n, d)  UNARY8(0x4f005400 | (32+(bits))<<16, n, d)
#define USHR8(bits, n, d) UNARY8(0x6f000400 | (64-(bits))<<16, n, d)
