//go:build !purego

#include "textflag.h"

// func rootBinsAVX2(bins []int32, x []float64, centre, reach, half float64)
// The length of x is a multiple of 4, and not 0.
TEXT ·rootBinsAVX2(SB), NOSPLIT, $0-72
	MOVQ         bins_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSD centre+48(FP), Y2
	VBROADCASTSD reach+56(FP), Y3
	VBROADCASTSD half+64(FP), Y4
	VPCMPEQQ     Y5, Y5, Y5
	VPSRLQ       $54, Y5, Y6
	VPSLLQ       $52, Y6, Y6       // 1.0
	VPSLLQ       $63, Y5, Y5       // the sign bit

four:
	VMOVUPD     (SI), Y0
	VSUBPD      Y2, Y0, Y0
	VANDPD      Y5, Y0, Y1
	VXORPD      Y1, Y0, Y0
	VDIVPD      Y3, Y0, Y0
	VSQRTPD     Y0, Y0
	VORPD       Y1, Y0, Y0
	VADDPD      Y6, Y0, Y0
	VMULPD      Y4, Y0, Y0
	VCVTTPD2DQY Y0, X0
	VMOVDQU     X0, (DI)
	ADDQ        $32, SI
	ADDQ        $16, DI
	SUBQ        $4, CX
	JNZ         four
	VZEROUPPER
	RET
