package xcorr

import (
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// evidence is a correlation to be tested. The zero value is none.
type evidence struct {
	size, df float64
	floor    float64 // a chance that Student's curve does not know of
}

func (e evidence) p() float64 {
	if e.df < 1 || e.size == 0 {
		return 1
	}
	return min(1, stats.CorrelationP(e.size, e.df)+e.floor)
}

// correlateNews weighs a correlation r of x and y at this lag, as if no other lag had
// been tried. Slow genes correlate by chance far more than their number of
// points suggests, so the evidence is the correlation of their news. Only
// measured points have any.
func (p *pairing) correlateNews(g *genes, x, y grnq.GeneIndex, r float64) evidence {
	var products, xSquares, ySquares, freedom float64
	orders := 1.0 // of the points, within their series
	ofX, ofY := g.of(x), g.of(y)
	for i := range p.segments {
		seg := &p.segments[i]
		xs, ys := ofX.news()[seg.start:], ofY.news()[seg.start:]
		var n, sumX, sumY, sumXY, sumXX, sumYY float64
		for _, l := range seg.exact {
			a, b := xs[l.from], ys[l.to]
			if product := float64(a * b); !grnq.IsUnknown(product) {
				n++
				orders *= n
				sumX, sumY, sumXY = sumX+a, sumY+b, sumXY+product
				sumXX, sumYY = sumXX+float64(a*a), sumYY+float64(b*b)
			}
		}
		if n > 1 {
			products += sumXY - sumX*sumY/n
			xSquares += sumXX - sumX*sumX/n
			ySquares += sumYY - sumY*sumY/n
			freedom += n - 1
		}
	}
	if g.freedom != nil {
		freedom *= max(g.freedom[x], g.freedom[y])
	}
	// Bartlett's formula: echoes that both genes share make points count for less.
	shared := 0.0
	for i, echo := range ofX.echo() {
		shared += float64(echo * ofY.echo()[i])
	}
	if products*r <= 0 {
		return evidence{}
	}
	return evidence{
		size:  min(math.Abs(products)/math.Sqrt(xSquares*ySquares), math.Abs(r)),
		df:    freedom/(1+2*max(shared, 0)) - 1,
		floor: 2 / orders, // ranks agree perfectly, one way or the other, in two of their orders
	}
}

// bestOf is Šidák's correction for having tried several tests: 1 - (1-p)^tests,
// in a form that keeps the digits of a small p.
func bestOf(p float64, tests int) (corrected float64) {
	for range tests {
		corrected += float64(p * (1 - corrected))
	}
	return corrected
}
