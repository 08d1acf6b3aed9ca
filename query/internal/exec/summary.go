package exec

import (
	"math"
)

// Statistic is a way to make one number of many.
type Statistic int

// The statistics.
const (
	Mean Statistic = iota
	Median
	Min
	Max
	Sum
)

// Summary is a statistic of the known values of a column of numbers. Of none, it is unknown.
type Summary struct {
	Statistic Statistic
	Of        Column
}

// The cells that a group keeps for each summary.
const (
	knownCell = iota // how many values it has met
	valueCell        // for a median, until the end, where the values are stored
	restCell         // what rounding has left out of a sum, so that the order of the rows does not show
	summaryCells
)

// fold takes the summary of some more values into a group's cells.
func (s Statistic) fold(cells []float64, known, value float64) {
	switch so := cells[valueCell]; {
	case s == Mean || s == Sum:
		addTo(cells, value)
	case cells[knownCell] == 0:
		cells[valueCell] = value
	case s == Min:
		cells[valueCell] = min(so, value)
	case s == Max:
		cells[valueCell] = max(so, value)
	}
	cells[knownCell] += known
}

// addTo adds to a sum, and keeps exactly what its rounding loses (Knuth).
func addTo(cells []float64, x float64) {
	so := cells[valueCell]
	sum := so + x
	part := sum - so
	cells[restCell] += (so - (sum - part)) + (x - part)
	cells[valueCell] = sum
}

func isFinite(x float64) bool { return x-x == 0 }

// summarise takes rows into the summaries of the groups that Add has found for them.
func (f *CountFeed) summarise(b Batch, rows Rows) {
	for i, s := range f.counter.summaries {
		values, groups, offset := f.scratch.Read(s.Of, b, rows), f.groups.numbers, 1+i*summaryCells
		switch s.Statistic {
		case Mean, Sum:
			addEach(values, f.places, groups[offset:])
		case Median:
			f.medians[i].hold(values, f.places, groups, offset)
		default:
			for row, x := range values {
				if isFinite(x) {
					s.Statistic.fold(groups[f.places[row]+offset:], 1, x)
				}
			}
		}
	}
}

func addEach(values []float64, places []int, groups []float64) {
	for i, at := range places[:len(values)] {
		if x := values[i]; isFinite(x) {
			cells := groups[at : at+summaryCells : at+summaryCells]
			addTo(cells, x)
			cells[knownCell]++
		}
	}
}

// merge adds to a group's count and summaries those of more of its rows.
func (c *Counter) merge(all, more []float64, stretches [][]stretch) {
	all[0] += more[0]
	for i, s := range c.summaries {
		cells, more := all[1+i*summaryCells:], more[1+i*summaryCells:]
		if more[knownCell] == 0 {
			continue
		}
		s.Statistic.fold(cells, more[knownCell], more[valueCell])
		cells[restCell] += more[restCell]
		if s.Statistic == Median {
			stretches[i] = append(stretches[i], stretch{int64(more[valueCell]), int(more[knownCell])})
		}
	}
}

// finish turns the cells of a whole group, which begin at first, into its statistics.
// It leaves the medians for later, and gives them the group's stretches.
func (c *Counter) finish(all []float64, first int, stretches [][]stretch, medians []median) []median {
	for i, s := range c.summaries {
		at := first + 1 + i*summaryCells
		switch cells := all[at:]; {
		case cells[knownCell] == 0:
			cells[valueCell] = math.NaN()
		case s.Statistic == Sum:
			cells[valueCell] += cells[restCell]
		case s.Statistic == Mean:
			cells[valueCell] = (cells[valueCell] + cells[restCell]) / cells[knownCell]
		case s.Statistic == Median:
			medians, stretches[i] = append(medians, median{at + valueCell, int(cells[knownCell]), stretches[i]}), nil
		}
	}
	return medians
}
