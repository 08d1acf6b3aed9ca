//go:build !amd64 || purego

package vec

func tileDots(out []float32, stride int, tile, a, b, c, d []float32) {
	tileDotsPortable(out, stride, tile, a, b, c, d)
}

func interleave(cells []float32, vectors *[halfTile][]float32, n int) {
	interleavePortable(cells, vectors, n)
}
