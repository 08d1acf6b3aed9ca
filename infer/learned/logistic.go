package learned

import (
	"math"
	"slices"
)

// examples is the pairs of one gene that a regression is fitted to.
type examples struct {
	terms   []float32 // pair by pair
	known   []bool
	standIn []float64 // how many pairs each stands for
	weight  float64   // of the gene
}

// regression is a logistic regression with a normal prior on each coefficient.
type regression struct {
	genes                  []examples
	coefficients           []float64
	priorMeans, precisions []float64
}

// slope is the logarithm of a likelihood, with its gradient and its negative Hessian.
type slope struct {
	value    float64
	gradient []float64
	hessian  cholesky
	terms    []float64 // of the pairs that are being added, in the rows of a matrix like it
}

func newSlope(n int) *slope {
	return &slope{gradient: make([]float64, n), hessian: newCholesky(n)}
}

func (s *slope) addSlope(other *slope) {
	s.value += other.value
	addScaled(s.gradient, 1, other.gradient)
	addScaled(s.hessian.cells, 1, other.hessian.cells)
}

// addGene adds a gene's pairs, times a factor.
func (s *slope) addGene(e *examples, coefficients []float64, factor float64) {
	const together = 32 // pairs
	n, stride := len(coefficients), s.hessian.stride
	if s.terms == nil {
		s.terms = make([]float64, together*stride)
	}
	var chances, curvatures, factors [together]float64
	for first := 0; first < len(e.known); first += together {
		some := e.known[first:min(first+together, len(e.known))]
		// In loops of their own, the slow steps of several pairs overlap.
		for i := range some {
			x := s.terms[i*stride:][:n]
			for j, term := range e.terms[(first+i)*n:][:n] {
				x[j] = float64(term)
			}
			chances[i] = dot(x, coefficients)
		}
		for i := range some {
			chances[i] = logistic(chances[i])
		}
		for i, known := range some {
			x, weight, p := s.terms[i*stride:][:n], factor*e.weight*e.standIn[first+i], chances[i]
			residual, likelihood := -p, 1-p
			if known {
				residual, likelihood = 1-p, p
			}
			s.value += weight * math.Log(max(likelihood, 1e-300))
			addScaled(s.gradient, weight*residual, x)
			curvatures[i] = weight * p * (1 - p)
		}
		for j := range n {
			for i := range some {
				factors[i] = curvatures[i] * s.terms[i*stride+j]
			}
			s.hessian.addRows(j, s.terms, factors[:len(some)])
		}
	}
}

// step uses up the slope, and returns Newton's step.
func (s *slope) step() []float64 {
	s.hessian.factor()
	s.hessian.solve(s.gradient)
	return s.gradient
}

func logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }

// likelihood sums over genes in fixed spans, so that threads do not change the rounding.
func (r *regression) likelihood(w *workers, coefficients []float64) (*slope, error) {
	const span = 128
	parts := make([]*slope, (len(r.genes)+span-1)/span)
	err := w.spans(len(r.genes), span, func(first, end int) {
		parts[first/span] = newSlope(len(coefficients))
		for gene := first; gene < end; gene++ {
			parts[first/span].addGene(&r.genes[gene], coefficients, 1)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		parts[0].addSlope(part)
	}
	return parts[0], nil
}

// posterior returns a likelihood with the prior added.
func (r *regression) posterior(likelihood *slope, coefficients []float64) *slope {
	s := newSlope(len(coefficients))
	s.addSlope(likelihood)
	for i, precision := range r.precisions {
		off := coefficients[i] - r.priorMeans[i]
		s.value -= precision * off * off / 2
		s.gradient[i] -= precision * off
		s.hessian.row(i)[i] += precision
	}
	return s
}

// fit finds the likeliest coefficients by Newton's method, and returns the
// likelihood there. Before each step, revise may change the prior.
func (r *regression) fit(w *workers, revise func(likelihood *slope)) (*slope, error) {
	const mostTries, enough = 60, 0.01
	here, err := r.likelihood(w, r.coefficients)
	for tries := 0; err == nil && tries < mostTries; {
		revise(here)
		before := r.posterior(here, r.coefficients)
		gradient, step := slices.Clone(before.gradient), before.step()
		if dot(gradient, step) < enough {
			break
		}
		for length := 1.0; tries < mostTries; length, tries = length/3, tries+1 {
			next := slices.Clone(r.coefficients)
			addScaled(next, length, step)
			there, err := r.likelihood(w, next)
			if err != nil {
				return nil, err
			}
			if r.posterior(there, next).value >= before.value {
				r.coefficients, here, tries = next, there, tries+1
				break
			}
		}
	}
	return here, err
}

// shrink gives the coefficients from first up to end the prior precision that the
// evidence favours (MacKay 1992), so that terms which say nothing count for nothing.
func (r *regression) shrink(likelihood *slope, first, end int) {
	const least, most = 0.5, 1e4
	for range 20 {
		s := r.posterior(likelihood, r.coefficients)
		step := s.step()
		determined, squares := 0.0, 1e-12
		for i := first; i < end; i++ {
			determined += 1 - r.precisions[i]*s.hessian.inverseRow(i)[i]
			squares += (r.coefficients[i] + step[i]) * (r.coefficients[i] + step[i])
		}
		for i := first; i < end; i++ {
			r.precisions[i] = max(least, min(determined/squares, most))
		}
	}
}

// leaveOut returns, for each gene, the coefficients after one step of a fit without it.
func (r *regression) leaveOut(w *workers, likelihood *slope) ([][]float64, error) {
	all, whole := make([][]float64, len(r.genes)), r.posterior(likelihood, r.coefficients)
	return all, w.each(len(r.genes), batch, func() func(first, end int) {
		s := newSlope(len(r.coefficients))
		return func(first, end int) {
			for gene := first; gene < end; gene++ {
				s.gradient = slices.Clone(whole.gradient)
				copy(s.hessian.cells, whole.hessian.cells)
				s.addGene(&r.genes[gene], r.coefficients, -1)
				all[gene] = s.step()
				addScaled(all[gene], 1, r.coefficients)
			}
		}
	})
}
