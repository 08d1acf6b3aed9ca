package regulon

import (
	"context"
	"runtime"

	"github.com/grnq/grnq/internal/parallel"
)

// Parts is a list of series that is read a few at a time, so that memory need not hold all their values.
type Parts struct {
	Ends    []int // where in the list each part ends
	Largest int   // the most values in a part
	// Read returns the series of one part. It may be called on several goroutines at once.
	Read func(first, end int) ([]Series, error)
}

// EachSeries calls work for each series, on several goroutines, and passes on
// what it returns to emit: one at a time, in order, and with the series' position.
func EachSeries[T any](ctx context.Context, parts Parts, work func(context.Context, Series) (T, error), emit func(int, T) error) error {
	const mostValues = 16 << 20 // in the parts that are held at once, unless one has more
	threads, starts := runtime.GOMAXPROCS(0), append([]int{0}, parts.Ends...)
	return parallel.InOrder(ctx, len(parts.Ends), min(threads, mostValues/max(1, parts.Largest)), func(ctx context.Context, part int) ([]T, error) {
		series, err := parts.Read(starts[part], starts[part+1])
		if err != nil {
			return nil, err
		}
		results := make([]T, len(series))
		return results, parallel.Each(ctx, len(series), threads, func(ctx context.Context, i int) (err error) {
			results[i], err = work(ctx, series[i])
			return err
		})
	}, func(part int, results []T) error {
		for i, result := range results {
			if err := emit(starts[part]+i, result); err != nil {
				return err
			}
		}
		return nil
	})
}
