package tile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

const testGenes = 64

type testRow struct {
	Rule      *grnq.Rule
	Regulator grnq.GeneIndex
	ID        uint32
}

// testRows gives each row the id and score that value makes for it. Every fifth
// rule has two conditions.
func testRows(n int, value func() (id uint32, score float64)) []testRow {
	rows := make([]testRow, n)
	for i := range rows {
		regulator := grnq.GeneIndex(i * testGenes / n)
		rule := grnq.NewRule(grnq.Drives(regulator, grnq.Lag(i%4), grnq.Positive))
		if i%5 == 0 {
			rule.Conditions = append(rule.Conditions, grnq.Drives(grnq.GeneIndex(i%testGenes), 1, grnq.Negative))
		}
		rule.Support, rule.Confidence, rule.P, rule.Extra = int32(i), float64(i%3), 1/float64(i+3), []float64{float64(i)}
		rows[i] = testRow{Rule: &rule, Regulator: regulator}
		rows[i].ID, rule.Score = value()
	}
	return rows
}

func encode(rows []testRow, tileRows int) [][]byte {
	var w Writer
	for tile := range slices.Chunk(rows, tileRows) {
		d := w.Next(len(tile), 1)
		for i, row := range tile {
			rule, n := row.Rule, uint32(row.Rule.Support)
			d.Target[i], d.Regulator[i], d.ID[i], d.Rank[i], d.Flags[i] = n%7, uint32(row.Regulator), row.ID, n, n
			d.Lag[i], d.Size[i], d.Support[i] = uint32(rule.Conditions[0].Lag+1), uint32(len(rule.Conditions)), n+1
			d.Score[i], d.Confidence[i], d.P[i], d.Q[i] = rule.Score, rule.Confidence, rule.P, rule.Q
			d.Cut[i], d.Extra[0][i] = rule.Conditions[0].Cut, rule.Extra[0]
			for _, c := range rule.Conditions {
				if len(rule.Conditions) > 1 {
					d.AddTerm(c.Regulator, c.Lag, c.State)
				}
			}
		}
		w.Add(Span{First: tile[0].Regulator, Last: tile[len(tile)-1].Regulator, Rows: len(tile)})
	}
	return w.Finish()
}

func read(parts [][]byte, columns Columns, regulator grnq.GeneIndex) (*Rows, error) {
	r := NewReader(Selection{Columns: columns}, nil, make([]grnq.GeneID, testGenes), 1)
	for i := range r.ids {
		r.ids[i] = grnq.GeneID(i)
	}
	if regulator >= 0 {
		r.regulators = &geneFilter{[]grnq.GeneIndex{regulator}, newBitSet(testGenes)}
		r.regulators.set.add(uint(regulator))
	}
	part := func(buffer []byte, n int) ([]byte, error) { return append(buffer, parts[n]...), nil }
	raw := func(n int) (io.ReaderAt, error) { return bytes.NewReader(parts[n]), nil }
	var rows Rows
	return &rows, r.Read(Block{Layout, part, raw}, Part{Columns: columns, Least: math.Inf(-1)}, &rows)
}

func TestEveryWidthKeepsEveryBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	awkward := []float64{0, math.Copysign(0, -1), grnq.Unknown(), math.Inf(1), math.MaxFloat64, math.SmallestNonzeroFloat64, 0.1}
	scores := []func() float64{
		random.NormFloat64, grnq.Unknown,
		func() float64 { return float64(random.Float32()) },
		func() float64 { return awkward[random.IntN(len(awkward))] },
		func() float64 { return float64(random.IntN(maxTable+2)) / 3 },
	}
	for width := range 33 {
		for _, score := range scores {
			want := testRows(1+random.IntN(700), func() (uint32, float64) { return uint32(random.Uint64N(1 << width)), score() })
			parts := encode(want, 601)
			for _, regulator := range []grnq.GeneIndex{-1, want[len(want)-1].Regulator} {
				want = slices.DeleteFunc(want, func(r testRow) bool { return regulator >= 0 && r.Regulator != regulator })
				got, err := read(parts, AllColumns, regulator)
				if err != nil || got.Len != len(want) {
					t.Fatalf("read %d of %d rows: %v", got.Len, len(want), err)
				}
				for i, row := range want {
					if got.ID[i] != row.ID+1 || math.Float64bits(got.Score[i]) != math.Float64bits(row.Rule.Score) {
						t.Fatalf("%d bits, row %d: got %d and %v, want %d and %v", width, i, got.ID[i], got.Score[i], row.ID+1, row.Rule.Score)
					}
				}
			}
		}
	}
}

// With each byte of a body damaged in turn, a read gives the right rows or an
// error, and one that wants little is stopped by little.
func TestAReadVerifiesJustWhatItDecodes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	parts := encode(testRows(testGenes, func() (uint32, float64) { return random.Uint32(), float64(random.Float32()) }), 16)
	body := parts[1]
	check := func(columns Columns, regulator grnq.GeneIndex) (refused int) {
		show := func() (string, error) {
			r, err := read(parts, columns, regulator)
			var blank Rows
			r.tile, r.body, r.chosen, r.genes, r.codes = blank.tile, blank.body, nil, nil, nil
			return fmt.Sprint(*r), err
		}
		want, _ := show()
		for i := range body {
			body[i] ^= 1 << (i % 8)
			if got, err := show(); errors.Is(err, ErrChecksum) {
				refused++
			} else if err != nil || got != want {
				t.Fatalf("columns %b, byte %d: a wrong answer, or %v", columns, i, err)
			}
			body[i] ^= 1 << (i % 8)
		}
		return refused
	}
	if n := check(AllColumns, -1); n != len(body) {
		t.Errorf("a whole read noticed %d of %d damaged bytes", n, len(body))
	}
	if n := check(AllColumns, 20); n == 0 || n > len(body)/3 {
		t.Errorf("one regulator verified %d of %d bytes", n, len(body))
	}
	check(0, 20)
	for column := TargetColumn; column <= TextColumn; column <<= 1 {
		if n := check(column, -1); n > len(body)/3 {
			t.Errorf("column %b verified %d of %d bytes", column, n, len(body))
		}
	}
	parts[1] = slices.Clip(body[:len(body)-1])
	if _, err := read(parts, AllColumns, -1); !errors.Is(err, wire.ErrMalformed) {
		t.Errorf("a body cut short gave %v", err)
	}
}
