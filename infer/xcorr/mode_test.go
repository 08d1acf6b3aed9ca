package xcorr

import (
	"math"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer/internal/papers"
)

// The expected values come from a separate implementation in Python.
func TestYeastProfiles(t *testing.T) {
	for _, c := range []struct {
		x, y string
		want alignment
		mode mode
	}{
		{"CLB1", "CLB2", alignment{16.7839, 0, false}, inStep},
		{"SIC1", "CLN2", alignment{13.5915, 2, false}, timeShifted},
		{"CLB1", "CLN2", alignment{16.2844, 1, true}, inverted},
	} {
		p := newProfiles(input(papers.Yeast(t, []string{c.x, c.y}, papers.Cdc15)))
		got := p.align(p.exact(0), p.exact(1))
		if got.score = math.Round(got.score*1e4) / 1e4; got != c.want || p.mode(0, 1) != c.mode {
			t.Errorf("%s and %s: got %+v, want %+v", c.x, c.y, got, c.want)
		}
	}
}

func TestRoughScoresGiveTheExactMode(t *testing.T) {
	for _, d := range []design{{series: 1, points: 6}, {series: 3, points: 12}, {series: 1, points: 300}} {
		in := d.draw(60, autoregressive(0.9))
		for _, values := range in.Series[0].Values[:30] { // steps, whose alignments often tie
			for point, x := range values {
				values[point] = math.Copysign(1, x)
			}
		}
		p := newProfiles(in)
		for x := range grnq.GeneIndex(60) {
			for y := range x {
				if got, want := p.mode(x, y), p.align(p.exact(x), p.exact(y)).mode(); got != want {
					t.Fatalf("%+v, genes %d and %d: got mode %d, want %d", d, x, y, got, want)
				}
			}
		}
	}
}
