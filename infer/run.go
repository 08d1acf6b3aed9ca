package infer

import (
	"context"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

// Infer starts a method and returns the rules of each target of the input, all
// in memory and with no null test.
func Infer(ctx context.Context, method Method, in *Input) ([]grnq.TargetRules, error) {
	model, err := method.Start(ctx, in)
	if err != nil {
		return nil, err
	}
	all := make([]grnq.TargetRules, 0, len(in.Targets))
	err = Each(ctx, model, in.Targets, in.Threads, func(rules grnq.TargetRules) error {
		all = append(all, rules)
		return nil
	})
	return all, err
}

// Each asks a model for the given targets on several threads, and calls emit
// with the answers one at a time, in the order of the targets. Only some
// tens of answers for each thread are held at once. It stops at the first error.
func Each(ctx context.Context, model Model, targets []grnq.GeneIndex, threads int, emit func(grnq.TargetRules) error) error {
	size, ask := 1, func(ctx context.Context, batch []grnq.GeneIndex) ([]grnq.TargetRules, error) {
		rules, err := model.Target(ctx, batch[0])
		return []grnq.TargetRules{rules}, err
	}
	if batcher, ok := model.(Batcher); ok {
		size, ask = batcher.BatchSize(), batcher.Batch
	}
	return parallel.InOrder(ctx, (len(targets)+size-1)/size, threads, func(ctx context.Context, i int) ([]grnq.TargetRules, error) {
		return ask(ctx, targets[i*size:min((i+1)*size, len(targets))])
	}, func(i int, batch []grnq.TargetRules) error {
		for k, rules := range batch {
			rules.Target = targets[i*size+k]
			if err := emit(rules); err != nil {
				return err
			}
		}
		return nil
	})
}

// Start does the work that all targets share, and adds the model's notes to the
// run. It is where a bad setting or an unsuitable design is refused. progress,
// which may be nil, is told the share that is done.
func (j *Job) Start(ctx context.Context, progress func(share float64)) error {
	in := *j.Input
	in.Progress = progress
	model, err := j.Method.Start(ctx, &in)
	if err != nil {
		return err
	}
	if sizer, ok := model.(Sizer); ok {
		if err := sizer.CheckSize(ctx, j.maxRules); err != nil {
			return err
		}
	}
	if noter, ok := model.(Noter); ok {
		for _, note := range noter.Notes() {
			j.Run.Notes = append(j.Run.Notes, note.Recorded())
		}
	}
	j.model = model
	return nil
}

// Execute calls emit with the rules of each given target, one at a time, after
// calling [Job.Start] if that has not been done. The targets in the null test's
// sample come last, with their counts, so that the others can be saved meanwhile.
// progress, which may be nil, is told the share that is done, never at the same time as
// another call of it or of emit. An error from either stops the job.
func (j *Job) Execute(ctx context.Context, targets []grnq.GeneIndex, progress func(share float64) error, emit func(grnq.TargetRules) error) error {
	if j.model == nil {
		if err := j.Start(ctx, nil); err != nil {
			return err
		}
	}
	sampled, others := j.splitBySample(targets)
	done, total := 0, len(targets)+len(sampled)*j.Run.Null.Copies
	advance := func(n int) error {
		if done += n; progress == nil {
			return nil
		}
		return progress(float64(done) / float64(total))
	}
	var rules int64
	var null map[grnq.GeneIndex]*nullResult
	deliver := func(found grnq.TargetRules) error {
		if rules += int64(len(found.Rules)); rules > j.maxRules {
			return grnq.Advise("%w: these settings give more than %d rules: make them stricter, use fewer genes, or raise %s",
				grnq.ErrLimit, j.maxRules, SettingMaxRules)
		}
		if result := null[found.Target]; result != nil {
			found.Null = result.counts
			if rater, ok := j.model.(Rater); ok {
				rater.Compare(&found, stats.KnownMean(result.ratings))
			}
		}
		if err := emit(found); err != nil {
			return err
		}
		return advance(1)
	}
	if err := Each(ctx, j.model, others, j.Input.Threads, deliver); err != nil || len(sampled) == 0 {
		return err
	}
	null, err := j.countNull(ctx, sampled, advance)
	if err != nil {
		return err
	}
	return Each(ctx, j.model, sampled, j.Input.Threads, deliver)
}

// Recycle may be called with an answer that [Job.Execute] emitted, once nothing refers
// to its rules any more. That makes a run with many rules quicker.
func (j *Job) Recycle(found grnq.TargetRules) { recycle(j.model, found) }

func recycle(model Model, found grnq.TargetRules) {
	if recycler, ok := model.(Recycler); ok {
		recycler.Recycle(found.Rules)
	}
}
