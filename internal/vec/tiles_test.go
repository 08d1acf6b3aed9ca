package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomVectors(random *rand.Rand, n, length int) (vectors [][]float32) {
	for range n {
		vector := make([]float32, length)
		for k := range vector {
			vector[k] = float32(random.NormFloat64())
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func TestTilesGiveTheBitsOfAPlainSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tiles Tiles
	var out []float32
	for range 200 {
		length := random.IntN(40)
		vectors, queries := randomVectors(random, random.IntN(40), length), randomVectors(random, random.IntN(40), length)
		tiles.Set(vectors)
		out = tiles.Dots(out, queries)
		lower := tiles.LowerDots(nil, queries)
		for i, query := range queries {
			for j, vector := range vectors {
				var want float32
				for k := range query {
					want += float32(query[k] * vector[k])
				}
				if got := out[i*tiles.Stride()+j]; got != want || j <= i && lower[i*tiles.Stride()+j] != want {
					t.Fatalf("query %d with vector %d of length %d: got %v, want %v", i, j, length, got, want)
				}
			}
		}
	}
}

func TestPortableTileIsTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tile, q := randomVectors(random, 1, 37*tileWidth)[0], randomVectors(random, tileQueries, 37)
	got, want := make([]float32, tileQueries*tileWidth), make([]float32, tileQueries*tileWidth)
	tileDotsPortable(got, tileWidth, tile, q[0], q[1], q[2], q[3])
	tileDots(want, tileWidth, tile, q[0], q[1], q[2], q[3])
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInterleaveIsPortable(t *testing.T) {
	const n = 12
	var vectors [halfTile][]float32
	for i := range halfTile * n {
		vectors[i/n] = append(vectors[i/n], float32(i+1))
	}
	var got, portable [n * tileWidth]float32
	interleave(got[halfTile:], &vectors, n)
	if interleavePortable(portable[halfTile:], &vectors, n); got != portable {
		t.Errorf("got %v, portable %v", got, portable)
	}
}
