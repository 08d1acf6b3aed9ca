//go:build !purego

#include "textflag.h"

// Adds one position of a query, times the sixteen cells in Y8 and Y9, to its sums.
#define STEP(query, low, high) \
	VBROADCASTSS (query)(AX*4), Y10; \
	VMULPS       Y10, Y8, Y11;       \
	VMULPS       Y10, Y9, Y12;       \
	VADDPS       Y11, low, low;      \
	VADDPS       Y12, high, high

#define STORE(low, high) \
	VMOVUPS low, (DI);    \
	VMOVUPS high, 32(DI); \
	LEAQ    (DI)(DX*4), DI

// func tileDotsAVX2(out []float32, stride int, tile, a, b, c, d []float32)
TEXT ·tileDotsAVX2(SB), NOSPLIT, $0-152
	MOVQ out_base+0(FP), DI
	MOVQ stride+24(FP), DX
	MOVQ tile_base+32(FP), SI
	MOVQ a_base+56(FP), R8
	MOVQ a_len+64(FP), CX
	MOVQ b_base+80(FP), R9
	MOVQ c_base+104(FP), R10
	MOVQ d_base+128(FP), R11
	VZEROALL
	XORQ AX, AX
	JMP  more

position:
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	STEP(R8, Y0, Y1)
	STEP(R9, Y2, Y3)
	STEP(R10, Y4, Y5)
	STEP(R11, Y6, Y7)
	ADDQ $64, SI
	INCQ AX

more:
	CMPQ AX, CX
	JLT  position
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET

#define STEP512(query, sums) \
	VMULPS.BCST (query)(AX*4), Z8, Z9; \
	VADDPS      Z9, sums, sums

#define STORE512(sums) \
	VMOVUPS sums, (DI); \
	LEAQ    (DI)(DX*4), DI

// func tileDotsAVX512(out []float32, stride int, tile, a, b, c, d []float32)
TEXT ·tileDotsAVX512(SB), NOSPLIT, $0-152
	MOVQ out_base+0(FP), DI
	MOVQ stride+24(FP), DX
	MOVQ tile_base+32(FP), SI
	MOVQ a_base+56(FP), R8
	MOVQ a_len+64(FP), CX
	MOVQ b_base+80(FP), R9
	MOVQ c_base+104(FP), R10
	MOVQ d_base+128(FP), R11
	VZEROALL
	XORQ AX, AX
	JMP  more

position:
	VMOVUPS (SI), Z8
	STEP512(R8, Z0)
	STEP512(R9, Z1)
	STEP512(R10, Z2)
	STEP512(R11, Z3)
	ADDQ $64, SI
	INCQ AX

more:
	CMPQ AX, CX
	JLT  position
	STORE512(Z0)
	STORE512(Z1)
	STORE512(Z2)
	STORE512(Z3)
	VZEROUPPER
	RET

// Loads four values of vector i into the lower half of a register, and of vector i+4 into the upper.
#define FOUR(i, low, all) \
	MOVQ        (24*i)(SI), R8;    \
	MOVQ        (24*i+96)(SI), R9; \
	VMOVUPS     (R8)(AX*4), low;   \
	VINSERTF128 $1, (R9)(AX*4), all, all

// func interleaveAVX2(cells []float32, vectors *[8][]float32, n int)
TEXT ·interleaveAVX2(SB), NOSPLIT, $0-40
	MOVQ cells_base+0(FP), DI
	MOVQ vectors+24(FP), SI
	MOVQ n+32(FP), CX
	XORQ AX, AX
	JMP  more

positions:
	FOUR(0, X0, Y0)
	FOUR(1, X1, Y1)
	FOUR(2, X2, Y2)
	FOUR(3, X3, Y3)
	VUNPCKLPS Y1, Y0, Y4
	VUNPCKHPS Y1, Y0, Y5
	VUNPCKLPS Y3, Y2, Y6
	VUNPCKHPS Y3, Y2, Y7
	VUNPCKLPD Y6, Y4, Y0
	VUNPCKHPD Y6, Y4, Y1
	VUNPCKLPD Y7, Y5, Y2
	VUNPCKHPD Y7, Y5, Y3
	VMOVUPS   Y0, (DI)
	VMOVUPS   Y1, 64(DI)
	VMOVUPS   Y2, 128(DI)
	VMOVUPS   Y3, 192(DI)
	ADDQ      $256, DI
	ADDQ      $4, AX

more:
	CMPQ AX, CX
	JLT  positions
	VZEROUPPER
	RET
