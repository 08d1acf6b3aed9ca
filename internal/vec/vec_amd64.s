//go:build !purego

#include "textflag.h"

// Adds two columns of the sixteen rows in Y8 and Y9 to one query's sums.
#define DOT(offset, even, odd) \
	VPBROADCASTD offset(AX), Y10; \
	VPMADDWD     Y8, Y10, Y11;    \
	VPMADDWD     Y9, Y10, Y12;    \
	VPADDD       Y11, even, even; \
	VPADDD       Y12, odd, odd

// Keeps the upper half of each sum, and moves AX on to the next query.
#define RAISE(even, odd) \
	VPSRLD   $16, even, even;        \
	VPBLENDW $0xAA, odd, even, even; \
	VPABSW   even, even;             \
	VMOVDQU  even, (R8)(AX*1);       \
	VPMAXSW  (DI)(AX*1), even, even; \
	VMOVDQU  even, (DI)(AX*1);       \
	VPXOR    even, even, even;       \
	VPXOR    odd, odd, odd;          \
	ADDQ     CX, AX

// func dotsAVX2(sizes, best, cells, weights []int16)
TEXT ·dotsAVX2(SB), NOSPLIT, $0-96
	MOVQ sizes_base+0(FP), R8
	MOVQ best_base+24(FP), DI
	MOVQ best_len+32(FP), CX
	MOVQ cells_base+48(FP), SI
	MOVQ weights_base+72(FP), BX
	MOVQ weights_len+80(FP), DX
	LEAQ (BX)(DX*2), DX
	SHRQ $1, CX                  // bytes for each query
	XORQ R9, R9
	VZEROALL
	JMP  moreBlocks

block:
	MOVQ BX, AX
	PCALIGN $32

columns:
	VMOVDQU (SI), Y8
	VMOVDQU 32(SI), Y9
	DOT(0, Y0, Y1)
	DOT(4, Y2, Y3)
	DOT(8, Y4, Y5)
	DOT(12, Y6, Y7)
	ADDQ $64, SI
	ADDQ $16, AX
	CMPQ AX, DX
	JCS  columns
	MOVQ R9, AX
	RAISE(Y0, Y1)
	RAISE(Y2, Y3)
	RAISE(Y4, Y5)
	RAISE(Y6, Y7)
	ADDQ $32, R9

moreBlocks:
	CMPQ R9, CX
	JLT  block
	VZEROUPPER
	RET

// Sets a bit of mask for each of 32 sizes that is below Y0.
#define BELOW(offset, mask) \
	VPCMPGTW  offset(SI), Y0, Y1;      \
	VPCMPGTW  (offset+32)(SI), Y0, Y2; \
	VPACKSSWB Y2, Y1, Y1;              \
	VPERMQ    $0xD8, Y1, Y1;           \
	VPMOVMSKB Y1, mask

// func markAVX2(masks []uint64, sizes []int16, least int16) int
TEXT ·markAVX2(SB), NOSPLIT, $0-64
	MOVQ         masks_base+0(FP), DI
	MOVQ         masks_len+8(FP), CX
	MOVQ         sizes_base+24(FP), SI
	MOVWLZX      least+48(FP), AX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0
	XORQ         DX, DX
	JMP          moreMasks

mask:
	BELOW(0, AX)
	BELOW(64, BX)
	SHLQ    $32, BX
	ORQ     BX, AX
	NOTQ    AX
	MOVQ    AX, (DI)
	POPCNTQ AX, AX
	ADDQ    AX, DX
	ADDQ    $128, SI
	ADDQ    $8, DI

moreMasks:
	DECQ CX
	JGE  mask
	MOVQ DX, ret+56(FP)
	VZEROUPPER
	RET

// Sets a result to the greatest of the first eleven words of sums, whose lower half is low.
#define GREATEST(sums, low, result) \
	VEXTRACTI128 $1, sums, X1; \
	VPSLLDQ      $10, X1, X1;  \
	VPMAXUW      X1, low, X1;  \
	VPXOR        X8, X1, X1;   \
	VPHMINPOSUW  X1, X1;       \
	VMOVD        X1, AX;       \
	NOTL         AX;           \
	MOVWLZX      AX, AX;       \
	MOVQ         AX, result

// func roughRunsAVX2(x, y []int16, spans []Span) (level, shifted, opposite int)
// The sums in a span are held less 1<<15, so that saturation keeps them from falling below 0.
TEXT ·roughRunsAVX2(SB), NOSPLIT, $0-96
	MOVQ     x_base+0(FP), SI
	MOVQ     y_base+24(FP), BX
	MOVQ     spans_base+48(FP), DI
	MOVQ     spans_len+56(FP), DX
	VPCMPEQW Y8, Y8, Y8
	VPSLLW   $15, Y8, Y0
	VPXOR    Y6, Y6, Y6
	VPXOR    Y7, Y7, Y7

span:
	MOVQ    (DI), AX
	MOVQ    8(DI), CX
	VMOVDQA Y0, Y1
	VMOVDQA Y0, Y2
	VMOVDQA Y0, Y3
	VMOVDQA Y0, Y4
	JMP     morePoints

point:
	VPBROADCASTW (SI)(AX*2), Y5
	VPMULHRSW    -10(BX)(AX*2), Y5, Y5
	VPADDSW      Y5, Y1, Y1
	VPSUBSW      Y5, Y2, Y2
	VPMAXSW      Y1, Y3, Y3
	VPMAXSW      Y2, Y4, Y4
	INCQ         AX

morePoints:
	CMPQ     AX, CX
	JLT      point
	VPXOR    Y0, Y3, Y3
	VPXOR    Y0, Y4, Y4
	VPADDUSW Y3, Y6, Y6
	VPADDUSW Y4, Y7, Y7
	ADDQ     $16, DI
	DECQ     DX
	JGT      span
	VPEXTRW  $5, X6, AX
	MOVQ     AX, level+72(FP)
	VPXOR    Y0, Y0, Y0
	VPBLENDW $0x20, Y0, Y6, Y6
	GREATEST(Y6, X6, shifted+80(FP))
	GREATEST(Y7, X7, opposite+88(FP))
	VZEROUPPER
	RET

// Extends the stretches of four shifts by the point in Y12. Y14 is zero.
#define EXTEND(offset, same, opposite, bestSame, bestOpposite) \
	VMULPD offset(BX), Y12, Y13;     \
	VADDPD Y13, same, same;          \
	VSUBPD Y13, opposite, opposite;  \
	VMAXPD Y14, same, same;          \
	VMAXPD Y14, opposite, opposite;  \
	VMAXPD same, bestSame, bestSame; \
	VMAXPD opposite, bestOpposite, bestOpposite

#define TOTAL(offset, best) \
	VADDPD  offset(DI), best, best; \
	VMOVUPD best, offset(DI)

// func addRunsAVX2(r *Runs, x, y []float64)
TEXT ·addRunsAVX2(SB), NOSPLIT, $0-56
	MOVQ r+0(FP), DI
	MOVQ x_base+8(FP), SI
	MOVQ x_len+16(FP), CX
	MOVQ y_base+32(FP), BX
	VZEROALL
	JMP  morePoints

point:
	VBROADCASTSD (SI), Y12
	EXTEND(0, Y0, Y3, Y6, Y9)
	EXTEND(32, Y1, Y4, Y7, Y10)
	EXTEND(64, Y2, Y5, Y8, Y11)
	ADDQ $8, SI
	ADDQ $8, BX

morePoints:
	DECQ CX
	JGE  point
	TOTAL(0, Y6)
	TOTAL(32, Y7)
	TOTAL(64, Y8)
	TOTAL(96, Y9)
	TOTAL(128, Y10)
	TOTAL(160, Y11)
	VZEROUPPER
	RET

#define SUM(x, sums) VADDPD x, sums, sums

#define STARTS(lanes, a, b, c, d) \
	MOVQ (lanes), a;   \
	MOVQ 24(lanes), b; \
	MOVQ 48(lanes), c; \
	MOVQ 72(lanes), d

// Loads point AX of four vectors.
#define GATHER(a, b, c, d, low, all) \
	VMOVSD      (a)(AX*8), low;      \
	VMOVHPD     (b)(AX*8), low, low; \
	VMOVSD      (c)(AX*8), X9;       \
	VMOVHPD     (d)(AX*8), X9, X9;   \
	VINSERTF128 $1, X9, all, all

// func momentsAVX2(m *Moments, xs, ys *[4][]float64, from, to int)
TEXT ·momentsAVX2(SB), NOSPLIT, $0-40
	MOVQ         xs+8(FP), AX
	STARTS(AX, R8, R9, R10, R11)
	MOVQ         ys+16(FP), AX
	STARTS(AX, SI, BX, DX, R12)
	MOVQ         m+0(FP), DI
	MOVQ         to+32(FP), CX
	VXORPD       Y0, Y0, Y0
	VXORPD       Y1, Y1, Y1
	VXORPD       Y2, Y2, Y2
	VXORPD       Y3, Y3, Y3
	VXORPD       Y4, Y4, Y4
	VXORPD       Y5, Y5, Y5
	MOVQ         $0x3FF0000000000000, AX // 1
	VMOVQ        AX, X6
	VBROADCASTSD X6, Y6
	MOVQ         from+24(FP), AX
	JMP          morePoints

point:
	GATHER(R8, R9, R10, R11, X7, Y7)
	GATHER(SI, BX, DX, R12, X8, Y8)
	VCMPPD       $7, Y7, Y8, Y9      // neither is NaN
	VANDPD       Y9, Y7, Y7
	VANDPD       Y9, Y8, Y8
	VANDPD       Y9, Y6, Y9
	VMULPD       Y7, Y7, Y10
	VMULPD       Y7, Y8, Y11
	VMULPD       Y8, Y8, Y12
	SUM(Y9, Y0)
	SUM(Y7, Y1)
	SUM(Y8, Y2)
	SUM(Y10, Y3)
	SUM(Y11, Y4)
	SUM(Y12, Y5)
	INCQ         AX

morePoints:
	CMPQ    AX, CX
	JLT     point
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VMOVUPD Y4, 128(DI)
	VMOVUPD Y5, 160(DI)
	VZEROUPPER
	RET

#define TERM(offset, sums) \
	VMULPD offset(R9), Y4, Y5; \
	VADDPD Y5, sums, sums

// func addCombinationAVX2(sum, rows []float64, stride int, factors []float64)
TEXT ·addCombinationAVX2(SB), NOSPLIT, $0-80
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), CX
	MOVQ rows_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ factors_base+56(FP), BX
	MOVQ factors_len+64(FP), DX
	JMP  moreColumns

columns:
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	MOVQ    SI, R9
	XORQ    AX, AX

row:
	VBROADCASTSD (BX)(AX*8), Y4
	TERM(0, Y0)
	TERM(32, Y1)
	TERM(64, Y2)
	TERM(96, Y3)
	LEAQ         (R9)(R8*8), R9
	INCQ         AX
	CMPQ         AX, DX
	JLT          row
	VMOVUPD      Y0, (DI)
	VMOVUPD      Y1, 32(DI)
	VMOVUPD      Y2, 64(DI)
	VMOVUPD      Y3, 96(DI)
	ADDQ         $128, DI
	ADDQ         $128, SI

moreColumns:
	SUBQ $16, CX
	JGE  columns
	VZEROUPPER
	RET

// func prefetch(first unsafe.Pointer, bytes uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), SI
	MOVQ bytes+8(FP), CX

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	SUBQ       $64, CX
	JGT        line
	PREFETCHT0 -1(SI)(CX*1)
	RET
