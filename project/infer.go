package project

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/store"
)

// Infer makes a run for each group of series that the settings call for. A run
// that the store already has is reported and not repeated, and one that was
// interrupted is resumed. The store is left free while a method works. After an
// error, the runs that are reported stay in the store.
func (p *Project) Infer(ctx context.Context, settings InferSettings) ([]RunReport, error) {
	plan, err := newPlan(ctx, p.store, settings, request{})
	if err != nil {
		return nil, err
	}
	return plan.infer(ctx)
}

func (p *plan) infer(ctx context.Context) (reports []RunReport, err error) {
	jobs, err := p.prepare(ctx)
	if err != nil {
		return nil, err
	}
	for i, job := range jobs {
		report, err := p.makeRun(ctx, job)
		if errors.Is(err, infer.ErrDesign) && (reports != nil || i+1 < len(jobs)) {
			p.notify(SeriesSkipped{job.Run.SeriesNames(), &job.Run.RunInfo, err})
			continue
		}
		if err != nil {
			return reports, fmt.Errorf("%s on series %s: %w", job.Run.Method, text.Some(job.Run.SeriesNames(), 6), err)
		}
		p.notify(report)
		reports, jobs[i] = append(reports, report), nil
	}
	return reports, nil
}

// prepare returns a job for each group of series that suits the method. It does
// so for all before any runs, so that a mistake leaves the store as it was.
func (p *plan) prepare(ctx context.Context) (jobs []*infer.Job, err error) {
	for i, group := range p.groups {
		options := p.options
		options.Series = group.series
		job, err := infer.Prepare(ctx, p.data, p.settings.Method, options)
		if errors.Is(err, infer.ErrDesign) && (jobs != nil || i+1 < len(p.groups)) {
			p.notify(SeriesSkipped{Series: group.series, Why: err})
			continue
		}
		if err != nil {
			return nil, err
		}
		if err := p.record(job.Run, group); err != nil {
			return nil, err
		}
		if p.settings.Name != "" && p.replaces == nil && !p.isStored(job.Run) {
			if err := p.snap.CheckRunName(job.Run.Name); err != nil {
				return nil, err
			}
		}
		jobs = append(jobs, job)
	}
	if len(jobs) > 1 && p.settings.By == "" {
		p.notify(SplitByStep{p.data.Name, len(jobs)})
	}
	return jobs, nil
}

// isStored reports whether the store has a finished run that is identical to one.
func (p *plan) isStored(run *grnq.Run) bool {
	fingerprint := run.Fingerprint()
	return slices.ContainsFunc(p.snap.Runs(), func(r *store.Run) bool { return r.Fingerprint == fingerprint })
}

// makeRun computes and stores one run or shard, unless the store has it.
func (p *plan) makeRun(ctx context.Context, job *infer.Job) (report RunReport, err error) {
	shard, fingerprint := p.settings.Shard, job.Run.Fingerprint()
	report = RunReport{Shard: shard, Share: len(shard.Share(job.Run.Targets)), Targets: len(job.Run.Targets)}
	if slices.ContainsFunc(p.snap.Unfinished(), func(u store.Unfinished) bool {
		return u.Complete && u.Fingerprint == fingerprint && u.Shard == shard
	}) {
		report.RunInfo, report.Fingerprint, report.Existed = job.Run.RunInfo, fingerprint, true
		return report, nil
	}
	report.Replaced = p.replaces != nil
	report.RunListing, err = p.compute(ctx, job, report.Share)
	if duplicate, ok := errors.AsType[*store.DuplicateError](err); ok {
		return p.recall(ctx, duplicate.Name)
	}
	return report, err
}

// recall reports the stored run that a job would repeat, and gives it the new note and weight.
func (p *plan) recall(ctx context.Context, name string) (RunReport, error) {
	if p.replaces != nil {
		return RunReport{}, fmt.Errorf("it would be identical to run %s, so drop one of the two", name)
	}
	if said := (grnq.Remarks{Note: p.settings.Note, Weight: p.settings.Weight}); said.Note != "" || said.Weight != nil {
		if err := p.store.Remark(ctx, name, func(r *grnq.Remarks) { *r = r.With(said) }); err != nil {
			return RunReport{}, err
		}
	}
	snap, err := p.store.Snapshot(ctx)
	if err != nil {
		return RunReport{}, err
	}
	run, err := snap.Run(name)
	if err != nil {
		return RunReport{}, err
	}
	return RunReport{RunListing: run.RunListing, Share: run.Summary.Targets, Targets: run.Summary.Targets, Existed: true}, nil
}

func (p *plan) compute(ctx context.Context, job *infer.Job, all int) (listing store.RunListing, err error) {
	options := store.RunWriterOptions{Shard: p.settings.Shard, Rename: p.settings.Name == ""}
	if p.replaces != nil {
		options.Replaces = p.replaces.Name
	}
	saved, err := p.store.Begin(ctx, job.Run, options)
	if err != nil {
		return listing, err
	}
	defer func() { err = errors.Join(err, saved.Close()) }()
	if err := p.store.Close(); err != nil {
		return listing, err
	}
	targets := saved.Remaining()
	if len(targets) < all {
		p.notify(RunResumed{job.Run.Name, all - len(targets), all})
	}
	if err := p.during(SettingUp, job.Run.Name, func(progress func(float64)) error { return job.Start(ctx, progress) }); err != nil {
		return listing, err
	}
	err = p.during(Inferring, job.Run.Name, func(progress func(float64)) error {
		err := job.Execute(ctx, targets, func(share float64) error {
			progress(share)
			return saved.SaveIfDue(ctx) // no target arrives during the null copies
		}, func(found grnq.TargetRules) error {
			defer job.Recycle(found)
			return saved.Add(ctx, &found)
		})
		if err == nil {
			listing, err = saved.Finish(ctx)
		}
		return err
	})
	switch {
	case err == nil:
	case ctx.Err() != nil:
		p.keepProgress(ctx, saved, all)
	case errors.Is(err, grnq.ErrLimit) || errors.Is(err, infer.ErrDesign):
		err = errors.Join(err, saved.Discard(ctx))
	}
	return listing, err
}

// keepProgress saves an interrupted job, if that can be done without a long wait.
func (p *plan) keepProgress(ctx context.Context, saved *store.RunWriter, targets int) {
	const patience = 2 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if done := targets - len(saved.Remaining()); done > 0 && saved.Save(ctx) == nil {
		p.notify(RunSuspended{done, targets})
	}
}
