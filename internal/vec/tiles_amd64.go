//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func tileDots(out []float32, stride int, tile, a, b, c, d []float32) {
	switch {
	case cpu.X86.HasAVX512F:
		tileDotsAVX512(out, stride, tile, a, b, c, d)
	case cpu.X86.HasAVX2:
		tileDotsAVX2(out, stride, tile, a, b, c, d)
	default:
		tileDotsPortable(out, stride, tile, a, b, c, d)
	}
}

//go:noescape
func tileDotsAVX2(out []float32, stride int, tile, a, b, c, d []float32)

//go:noescape
func tileDotsAVX512(out []float32, stride int, tile, a, b, c, d []float32)

func interleave(cells []float32, vectors *[halfTile][]float32, n int) {
	if cpu.X86.HasAVX2 {
		interleaveAVX2(cells, vectors, n)
		return
	}
	interleavePortable(cells, vectors, n)
}

//go:noescape
func interleaveAVX2(cells []float32, vectors *[halfTile][]float32, n int)
