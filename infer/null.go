package infer

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
)

// NullKind is a way of making a copy of the data in which no gene regulates
// another. Each moves every gene and series on its own.
type NullKind uint8

// The kinds of copy.
const (
	Residual NullKind = iota // a Shift of each gene's own part, which keeps what genes share: see Shared
	Shift                    // a random circular shift in time, which keeps a profile's smoothness
	Permute                  // a random order of the time points, which keeps only its values
)

func (k NullKind) String() string { return [...]string{"residual", "shift", "permute"}[k] }

// ParseNullKind is the inverse of [NullKind.String].
func ParseNullKind(text string) (NullKind, error) {
	for _, kind := range []NullKind{Residual, Shift, Permute} {
		if strings.EqualFold(text, kind.String()) {
			return kind, nil
		}
	}
	return 0, fmt.Errorf("unknown null %q: use residual, shift or permute", text)
}

// Scrambled returns one numbered copy of the input with no regulation in it.
// Missing values move with the rest. It depends on the seed and on the genes'
// names, and not on their order.
func (in *Input) Scrambled(kind NullKind, number int) *Input {
	return in.copier(kind)(number)
}

// copier does the work that all copies share, and returns a function that makes one.
func (in *Input) copier(kind NullKind) func(number int) *Input {
	seeds, calm := in.nullSeeds(), *in
	calm.Series, calm.Test = slices.Clone(in.Series), slices.Clone(in.Test)
	calm.forgetResponses(seeds) // first, or they would be kept as something that genes share
	restore := func(*Input) {}
	if kind == Residual {
		restore = calm.setSharedAside()
	}
	return func(number int) *Input {
		out := calm.scrambled(kind, number, seeds)
		restore(out)
		return out
	}
}

// nullSeeds gives each gene a number from which all its copies are drawn.
func (in *Input) nullSeeds() []uint64 {
	seeds := make([]uint64, len(in.Genes))
	for gene, name := range in.Genes {
		seeds[gene] = in.Stream("null copy of " + name).Uint64()
	}
	return seeds
}

func (in *Input) scrambled(kind NullKind, number int, seeds []uint64) *Input {
	out := *in
	out.Series, out.Test, out.Progress = slices.Clone(in.Series), slices.Clone(in.Test), nil
	var source rand.PCG
	random := rand.New(&source)
	for i, s := range out.allSeries() {
		salt := in.Stream("null copy", number, i).Uint64()
		values, imputed, n := s.Values, s.Imputed, len(s.Times)
		s.Values = table[float64](len(values), n)
		if imputed != nil {
			s.Imputed = table[bool](len(values), n)
		}
		order := make([]int, n)
		for gene := range values {
			source.Seed(seeds[gene]^salt, bits.RotateLeft64(seeds[gene], 32)+salt)
			kind.draw(order, random)
			for to, from := range order {
				s.Values[gene][to] = values[gene][from]
				if imputed != nil {
					s.Imputed[gene][to] = imputed[gene][from]
				}
			}
		}
	}
	return &out
}

// draw fills order with the point from which each point takes its value.
func (k NullKind) draw(order []int, random *rand.Rand) {
	from := random.IntN(len(order))
	for to := range order {
		order[to] = from
		if from++; from == len(order) {
			from = 0
		}
	}
	if k == Permute {
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
	}
}

// table returns rows that share one allocation.
func table[T any](rows, columns int) [][]T {
	all, t := make([]T, rows*columns), make([][]T, rows)
	for i := range t {
		t[i] = all[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return t
}

// splitBySample divides targets into those in the null test's sample and the
// others. The sample is drawn from all of the run's targets by name, so every
// shard agrees on it.
func (j *Job) splitBySample(targets []grnq.GeneIndex) (sampled, others []grnq.GeneIndex) {
	in, size := j.Input, j.Method.Info().NullTargets
	if j.Run.Null.Copies == 0 {
		return nil, targets
	}
	if size == 0 || size >= len(in.Targets) {
		return targets, nil
	}
	lots := make([]uint64, len(in.Genes))
	for _, target := range in.Targets {
		lots[target] = in.Stream("null sample of " + in.Genes[target]).Uint64()
	}
	drawn := slices.SortedFunc(slices.Values(in.Targets), func(a, b grnq.GeneIndex) int { return cmp.Compare(lots[a], lots[b]) })
	inSample := j.Run.Members(drawn[:size])
	for _, target := range targets {
		if inSample[target] {
			sampled = append(sampled, target)
		} else {
			others = append(others, target)
		}
	}
	return sampled, others
}

// checkNullSize refuses a null test whose counts would not fit in memory.
func checkNullSize(run *grnq.Run, info Info) error {
	const mostCounts = 1 << 26
	targets, lags := min(len(run.Targets), cmp.Or(info.NullTargets, grnq.MaxGenes)), int(run.MaxLag-run.MinLag)+1
	if int64(targets)*int64(run.Null.Copies)*int64(lags) > mostCounts {
		return grnq.Advise("%w: %d shuffles of %d targets at %d lags: lower %s or %s", grnq.ErrLimit, run.Null.Copies, targets, lags, SettingShuffles, SettingMaxLag)
	}
	return nil
}

// nullResult is what the copies gave for one target.
type nullResult struct {
	counts  [][]int32 // of confident and putative rules, by copy and then lag
	ratings []float64 // by copy, if the model is a Rater
}

// countNull repeats the run on each copy, and returns each target's result.
func (j *Job) countNull(ctx context.Context, targets []grnq.GeneIndex, advance func(targets int) error) (map[grnq.GeneIndex]*nullResult, error) {
	in, copies := j.Input, j.Run.Null.Copies
	lags := int(in.MaxLag-in.MinLag) + 1
	results := make(map[grnq.GeneIndex]*nullResult, len(targets))
	_, rated := j.model.(Rater)
	for _, target := range targets {
		results[target] = &nullResult{counts: table[int32](copies, lags)}
		if rated {
			results[target].ratings = make([]float64, copies)
		}
	}
	// Models that can count are light, so each thread takes whole copies. Of any
	// other kind, one is held at a time and the threads share its targets.
	across, within := 1, in.Threads
	if _, ok := j.model.(Counter); ok && copies >= in.Threads {
		across, within = in.Threads, 1
	}
	copyOf := in.copier(j.null)
	err := parallel.InOrder(ctx, copies, across, func(ctx context.Context, number int) (unreported int, err error) {
		scrambled := copyOf(number)
		scrambled.Threads, scrambled.OnlyCounted = within, true
		model, err := j.Method.Start(ctx, scrambled)
		if err != nil {
			return 0, grnq.Advise("on a copy of the data with no regulation (%s 0 skips these): %w", SettingShuffles, err)
		}
		done := func() error {
			if across == 1 {
				return advance(1)
			}
			unreported++ // copies run side by side, so only the end of one may report
			return nil
		}
		if counter, ok := model.(Counter); ok && !rated {
			var one sync.Mutex
			err = parallel.Each(ctx, len(targets), within, func(ctx context.Context, i int) error {
				if err := counter.Count(ctx, targets[i], results[targets[i]].counts[number]); err != nil {
					return err
				}
				one.Lock()
				defer one.Unlock()
				return done()
			})
			return unreported, err
		}
		err = Each(ctx, model, targets, within, func(found grnq.TargetRules) error {
			results[found.Target].add(number, model, &found, in.MinLag)
			recycle(model, found)
			return done()
		})
		return unreported, err
	}, func(_, unreported int) error { return advance(unreported) })
	return results, err
}

// add fills in one copy's part of the result, from the answer of that copy's model.
func (r *nullResult) add(number int, model Model, found *grnq.TargetRules, minLag grnq.Lag) {
	perLag := r.counts[number]
	for i := range found.Rules {
		if rule := &found.Rules[i]; rule.Tier.Found() {
			perLag[min(max(int(rule.Lag()-minLag), 0), len(perLag)-1)]++
		}
	}
	if rater, ok := model.(Rater); ok {
		r.ratings[number] = rater.Rate(found)
	}
}
