package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPopulationMatchesResampling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values, weights, pool := make([]float64, 3000), make([]float64, 3000), []float64(nil)
	for i := range values {
		values[i], weights[i] = random.NormFloat64()+math.Exp(0.8*random.NormFloat64()), float64(1+random.IntN(3))
		for range int(weights[i]) {
			pool = append(pool, values[i])
		}
	}
	population := NewPopulation(values, weights)
	const raised, lowered, rounds = 8, 2, 400_000
	deviations := []float64{0.5, 2, 3, 4}
	centre, sd, beyond := (raised-lowered)*population.Mean, math.Sqrt((raised+lowered)*population.Variance), make([]float64, len(deviations))
	for range rounds {
		sum := 0.0
		for i := range raised + lowered {
			sum += math.Copysign(1, float64(i-lowered)) * pool[random.IntN(len(pool))]
		}
		for i, z := range deviations {
			if math.Abs(sum-centre) >= z*sd {
				beyond[i]++
			}
		}
	}
	for i, z := range deviations { // at 4 the normal curve is ten times too small
		got, want := population.TwoSided(centre+z*sd, Draws{raised, 1}, Draws{lowered, -1}), beyond[i]/rounds
		if !(got > want/1.4 && got < want*1.4) {
			t.Errorf("at %g deviations: p is %g, and resampling gives %g", z, got, want)
		}
	}
}

func TestPopulationAtItsEdges(t *testing.T) {
	if NewPopulation([]float64{3, 3}, []float64{1, 2}) != nil || NewPopulation(nil, nil) != nil {
		t.Error("values that do not vary made a population")
	}
	// All ten draws hit the one value in four that is 1.
	if got, want := NewPopulation([]float64{0, 0, 1}, []float64{2, 1, 1}).TwoSided(10, Draws{10, 1}), math.Pow(0.25, 10); !(got > want/2 && got < want*2) {
		t.Errorf("p is %g, want about %g", got, want)
	}
}
