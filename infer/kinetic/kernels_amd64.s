//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Twins of the loops in kernels.go. AX is the offset in bytes, and CX its end.

#define WIDE 32
#define SLICE 24

#define ADD_ROW(n, sum, spare) \
	VMULPS (n*WIDE)(R10)(AX*1), Y8, spare; \
	VADDPS spare, sum, sum

// func(dst []float32, rows [][]float32, factors []float32)
TEXT ·combineAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ factors_base+48(FP), DX
	MOVQ factors_len+56(FP), R8
	SHLQ $2, CX

	// Rows of a megabyte or more in all are read ahead: the processor cannot follow so many.
	MOVQ  CX, R9
	IMULQ R8, R9
	SHRQ  $20, R9
	XORQ  AX, AX

columns:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	MOVQ   rows_base+24(FP), SI
	XORQ   BX, BX
	JMP    more

row:
	MOVQ       (SI), R10
	TESTQ      R9, R9
	JZ         near
	PREFETCHT0 (8*WIDE)(R10)(AX*1)
	PREFETCHT0 (10*WIDE)(R10)(AX*1)

near:
	VBROADCASTSS (DX)(BX*4), Y8
	ADD_ROW(0, Y0, Y4)
	ADD_ROW(1, Y1, Y5)
	ADD_ROW(2, Y2, Y6)
	ADD_ROW(3, Y3, Y7)
	ADDQ         $SLICE, SI
	INCQ         BX

more:
	CMPQ    BX, R8
	JLT     row
	VMOVUPS Y0, (0*WIDE)(DI)(AX*1)
	VMOVUPS Y1, (1*WIDE)(DI)(AX*1)
	VMOVUPS Y2, (2*WIDE)(DI)(AX*1)
	VMOVUPS Y3, (3*WIDE)(DI)(AX*1)
	ADDQ    $(4*WIDE), AX
	CMPQ    AX, CX
	JLT     columns
	VZEROUPPER
	RET

// func(dst, src, factors []float32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ factors_base+48(FP), DX
	MOVQ factors_len+56(FP), CX
	SHLQ $2, CX
	XORQ AX, AX

columns:
	VMOVUPS (SI)(AX*1), Y0
	VMULPS  (DX)(AX*1), Y0, Y0
	VMOVUPS Y0, (DI)(AX*1)
	ADDQ    $WIDE, AX
	CMPQ    AX, CX
	JLT     columns
	VZEROUPPER
	RET

// func(dst, src *residuals, q []float32, sign, v float32)
TEXT ·shiftAVX2(SB), NOSPLIT, $0-48
	MOVQ         dst+0(FP), DI
	MOVQ         residuals_spread(DI), R8
	MOVQ         residuals_overlap(DI), R9
	MOVQ         src+8(FP), SI
	MOVQ         residuals_spread(SI), R10
	MOVQ         residuals_overlap(SI), R11
	MOVQ         q_base+16(FP), DX
	MOVQ         q_len+24(FP), CX
	VBROADCASTSS sign+40(FP), Y8
	VBROADCASTSS v+44(FP), Y9
	SHLQ         $2, CX
	XORQ         AX, AX

columns:
	VMOVUPS (DX)(AX*1), Y0
	VMULPS  Y0, Y8, Y1
	VMULPS  Y0, Y9, Y2
	VMULPS  Y0, Y1, Y1
	VADDPS  (R10)(AX*1), Y1, Y1
	VADDPS  (R11)(AX*1), Y2, Y2
	VMOVUPS Y1, (R8)(AX*1)
	VMOVUPS Y2, (R9)(AX*1)
	ADDQ    $WIDE, AX
	CMPQ    AX, CX
	JLT     columns
	VZEROUPPER
	RET

#define GAIN(n, gain, product) \
	VMOVUPS (n*WIDE)(R9)(AX*1), product; \
	VMOVUPS (n*WIDE)(R8)(AX*1), gain;    \
	VMULPS  product, product, product;   \
	VMULPS  Y9, product, product;        \
	VSUBPS  product, gain, product;      \
	VMAXPS  Y13, product, product;       \
	VDIVPS  product, Y10, product;       \
	VMULPS  product, gain, gain;         \
	VMAXPS  gain, Y14, Y14;              \
	VMAXPS  Y11, gain, gain;             \
	VMINPS  Y12, gain, gain

#define WEIGHT(n, product, sum) \
	VSQRTPS product, product;            \
	VMOVUPS (n*WIDE)(R9)(AX*1), Y0;      \
	VPSRAD  $31, Y0, Y0;                 \
	VANDNPS (n*WIDE)(R10)(AX*1), Y0, Y1; \
	VANDPS  (n*WIDE)(R11)(AX*1), Y0, Y0; \
	VORPS   Y0, Y1, Y0;                  \
	VMULPS  Y0, product, product;        \
	VMOVUPS product, (n*WIDE)(DI)(AX*1); \
	VADDPS  product, sum, sum

// func(weights []float32, left *residuals, odds *signed, w *weighing)
//
// Y8 and Y15 hold the sums of the 16 lanes.
TEXT ·weighAVX2(SB), NOSPLIT, $0-48
	MOVQ         weights_base+0(FP), DI
	MOVQ         weights_len+8(FP), CX
	MOVQ         left+24(FP), SI
	MOVQ         residuals_spread(SI), R8
	MOVQ         residuals_overlap(SI), R9
	MOVQ         odds+32(FP), SI
	MOVQ         (SI), R10
	MOVQ         SLICE(SI), R11
	MOVQ         w+40(FP), SI
	VBROADCASTSS weighing_perRSS(SI), Y9
	VBROADCASTSS weighing_scale(SI), Y10
	VBROADCASTSS weighing_low(SI), Y11
	VBROADCASTSS weighing_high(SI), Y12
	VBROADCASTSS weighing_floor(SI), Y13
	MOVL         weighing_power(SI), DX
	VXORPS       Y8, Y8, Y8
	VXORPS       Y14, Y14, Y14
	VXORPS       Y15, Y15, Y15
	SHLQ         $2, CX
	XORQ         AX, AX

columns:
	GAIN(0, Y0, Y4)
	GAIN(1, Y1, Y5)
	GAIN(2, Y2, Y6)
	GAIN(3, Y3, Y7)
	MOVL DX, BX

bit:
	TESTL  $1, BX
	JZ     square
	VMULPS Y0, Y4, Y4
	VMULPS Y1, Y5, Y5
	VMULPS Y2, Y6, Y6
	VMULPS Y3, Y7, Y7

square:
	SHRL   $1, BX
	JZ     raised
	VMULPS Y0, Y0, Y0
	VMULPS Y1, Y1, Y1
	VMULPS Y2, Y2, Y2
	VMULPS Y3, Y3, Y3
	JMP    bit

raised:
	WEIGHT(0, Y4, Y8)
	WEIGHT(1, Y5, Y15)
	WEIGHT(2, Y6, Y8)
	WEIGHT(3, Y7, Y15)
	ADDQ    $(4*WIDE), AX
	CMPQ    AX, CX
	JLT     columns
	VMOVUPS Y8, weighing_sums(SI)
	VMOVUPS Y15, (weighing_sums+WIDE)(SI)
	VMOVUPS Y14, weighing_peaks(SI)
	VZEROUPPER
	RET

// func(sums *signed, weights, overlap []float32, factor float32)
TEXT ·tallyAVX2(SB), NOSPLIT, $0-60
	MOVQ         sums+0(FP), DI
	MOVQ         (DI), R8
	MOVQ         SLICE(DI), R9
	MOVQ         weights_base+8(FP), SI
	MOVQ         weights_len+16(FP), CX
	MOVQ         overlap_base+32(FP), DX
	VBROADCASTSS factor+56(FP), Y8
	SHLQ         $2, CX
	XORQ         AX, AX

columns:
	VMULPS  (SI)(AX*1), Y8, Y0
	VMOVUPS (DX)(AX*1), Y1
	VPSRAD  $31, Y1, Y1
	VANDNPS Y0, Y1, Y2
	VANDPS  Y0, Y1, Y3
	VADDPS  (R8)(AX*1), Y2, Y2
	VADDPS  (R9)(AX*1), Y3, Y3
	VMOVUPS Y2, (R8)(AX*1)
	VMOVUPS Y3, (R9)(AX*1)
	ADDQ    $WIDE, AX
	CMPQ    AX, CX
	JLT     columns
	VZEROUPPER
	RET
