package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/build"
)

// Unfinished describes a run that was interrupted or is still going, or one
// shard of a run. No query sees its rules.
type Unfinished struct {
	grnq.RunInfo
	Fingerprint grnq.Checksum `json:"fingerprint"`
	Shard       grnq.Shard    `json:"shard,omitzero"`
	Done        int           `json:"done"`    // targets saved
	Targets     int           `json:"targets"` // in all, or in the shard
	// Complete marks a shard that waits only to be merged.
	Complete bool `json:"complete,omitempty"`
}

type unfinishedEntry struct {
	optional
	Unfinished
	Tested      object       `json:"tested"`
	Batches     []object     `json:"batches"`
	Attachments []attachment `json:"attachments,omitempty"` // of a complete shard
}

func (e unfinishedEntry) name() string { return e.Name }

func (e *unfinishedEntry) item() item {
	return newItem("unfinished run "+e.Name, &e.Tested, e.Batches).with(e.Attachments)
}

// Unfinished lists the unfinished runs and the shards.
func (s *Snapshot) Unfinished() []Unfinished {
	return listOf(s.manifest.Unfinished, func(e unfinishedEntry) Unfinished { return e.Unfinished })
}

// tidyUnfinished removes the unfinished runs that are now finished, and renames
// any that has a finished run's name, so that to drop the one is never to drop
// the other.
func (m *manifest) tidyUnfinished() {
	m.Unfinished = slices.DeleteFunc(m.Unfinished, func(e unfinishedEntry) bool {
		return slices.ContainsFunc(m.Runs, func(run runEntry) bool { return run.Fingerprint == e.Fingerprint })
	})
	for i := range m.Unfinished {
		m.Unfinished[i].Name = freeName(m.Runs, m.Unfinished[i].Name)
	}
}

// RunWriterOptions adjusts a RunWriter.
type RunWriterOptions struct {
	Shard grnq.Shard
	// Rename lets the store put a number after the run's name if it is taken.
	Rename bool
	// Replaces names a run whose place this one takes when it is finished. The
	// new run has the old one's name and remarks, and may be identical to it.
	Replaces string
}

// RunWriter is a run being computed, target by target. It saves what it is given
// every few seconds, and holds no lock in between. It is not safe for
// concurrent use, and must be closed.
type RunWriter struct {
	store       *Store
	run         *grnq.Run
	fingerprint grnq.Checksum
	options     RunWriterOptions
	share       []grnq.GeneIndex
	done        []bool // by gene
	doneCount   int
	rules       *RuleBuffer
	unsaved     []grnq.GeneIndex
	nextSave    time.Time
}

const saveInterval = 2 * time.Second

// Begin starts a run, or takes up an unfinished one that is identical to it. It
// writes nothing. The run's genes, regulators and targets must be sorted; its
// Notes and Attachments may be set until Finish. If an identical run is finished, Begin fails
// with a [*DuplicateError], and so may any method of the writer.
func (s *Store) Begin(ctx context.Context, run *grnq.Run, options RunWriterOptions) (w *RunWriter, err error) {
	if !slices.IsSorted(run.Genes) || !slices.IsSorted(run.Regulators) || !slices.IsSorted(run.Targets) {
		return nil, fmt.Errorf("run %s: its genes, regulators and targets must be sorted", run.Name)
	}
	err = untilSettled(func() error {
		w = &RunWriter{
			store: s, run: run, fingerprint: run.Fingerprint(), options: options, share: options.Shard.Share(run.Targets),
			done: make([]bool, len(run.Genes)), rules: s.NewRules(), nextSave: time.Now().Add(saveInterval),
		}
		if err := w.resume(ctx); err != nil {
			return errors.Join(err, w.Close())
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *RunWriter) resume(ctx context.Context) error {
	held, err := w.store.contents(ctx)
	if errors.Is(err, ErrNoStore) {
		held.manifest, err = new(manifest), nil
	}
	if err != nil {
		return err
	}
	if _, err := w.admit(held.manifest); err != nil {
		return err
	}
	if i := w.entryIn(held.manifest); i >= 0 {
		w.doneCount, err = held.readBatches(&held.manifest.Unfinished[i], w.done, w.rules)
	}
	return err
}

func (w *RunWriter) admit(m *manifest) (name string, err error) {
	if err := m.checkInputs(&w.run.RunInfo); err != nil {
		return "", err
	}
	return m.admit(&w.run.RunInfo, w.fingerprint, w.options)
}

func (w *RunWriter) entryIn(m *manifest) int { return m.unfinished(w.fingerprint, w.options.Shard) }

// unfinished finds an unfinished run, or a shard, or gives -1.
func (m *manifest) unfinished(fingerprint grnq.Checksum, shard grnq.Shard) int {
	return slices.IndexFunc(m.Unfinished, func(e unfinishedEntry) bool { return e.Fingerprint == fingerprint && e.Shard == shard })
}

// Remaining returns the targets of the run, or of its shard, that are not done.
func (w *RunWriter) Remaining() []grnq.GeneIndex {
	return slices.DeleteFunc(slices.Clone(w.share), func(target grnq.GeneIndex) bool { return w.done[target] })
}

// Add takes the result for one target, in any order, and saves if it is time.
func (w *RunWriter) Add(ctx context.Context, result *grnq.TargetRules) error {
	if _, mine := slices.BinarySearch(w.share, result.Target); !mine || w.done[result.Target] {
		return fmt.Errorf("run %s was not waiting for target %d", w.run.Name, result.Target)
	}
	if err := w.rules.AddTarget(result); err != nil {
		return err
	}
	w.done[result.Target], w.unsaved = true, append(w.unsaved, result.Target)
	w.doneCount++
	return w.SaveIfDue(ctx)
}

// SaveIfDue calls Save if the last one was some seconds ago.
func (w *RunWriter) SaveIfDue(ctx context.Context) error {
	if time.Now().Before(w.nextSave) {
		return nil
	}
	return w.Save(ctx)
}

// Save stores the progress so far, so that Begin can take it up.
func (w *RunWriter) Save(ctx context.Context) error {
	if len(w.unsaved) == 0 {
		return nil
	}
	return w.save(ctx, false)
}

func (w *RunWriter) save(ctx context.Context, complete bool) error {
	start := time.Now()
	err := w.store.update(ctx, func(c *change) error {
		m := c.manifest
		name, err := w.admit(m)
		if err != nil {
			return err
		}
		i := w.entryIn(m)
		if i < 0 {
			// If the entry was dropped meanwhile, what it held must be saved again.
			w.unsaved = slices.DeleteFunc(slices.Clone(w.share), func(target grnq.GeneIndex) bool { return !w.done[target] })
			i, m.Unfinished = len(m.Unfinished), append(m.Unfinished, unfinishedEntry{})
			if err := c.putBlob(&m.Unfinished[i].Tested, encodeTested(&w.run.Tested)); err != nil {
				return err
			}
		}
		entry := &m.Unfinished[i]
		entry.Unfinished = Unfinished{w.run.RunInfo, w.fingerprint, w.options.Shard, w.doneCount, len(w.share), complete}
		entry.Name = freeName(m.Runs, name)
		if complete {
			if entry.Attachments, err = c.putAttachments(w.run.Attachments); err != nil {
				return err
			}
		}
		return w.putBatches(c, entry)
	})
	if err == nil {
		// Saving is kept to a twentieth of the time, however slow the disk.
		w.unsaved, w.nextSave = w.unsaved[:0], time.Now().Add(max(saveInterval, 20*time.Since(start)))
	}
	return err
}

// Finish makes the run visible and returns its listing. A shard is only marked
// as complete, to wait for [Store.Merge], and its listing has no summary.
func (w *RunWriter) Finish(ctx context.Context) (listing RunListing, err error) {
	if left := len(w.share) - w.doneCount; left > 0 {
		return listing, fmt.Errorf("run %s still lacks %d targets", w.run.Name, left)
	}
	if w.options.Shard.Of > 0 {
		return RunListing{RunInfo: w.run.RunInfo, Fingerprint: w.fingerprint}, w.save(ctx, true)
	}
	return w.store.storeRun(ctx, w.run, w.rules, w.options)
}

// Discard removes the writer's saved progress, for a run that can never finish.
func (w *RunWriter) Discard(ctx context.Context) error {
	held, err := w.store.contents(ctx)
	if errors.Is(err, ErrNoStore) || err == nil && w.entryIn(held.manifest) < 0 {
		return nil
	}
	return w.store.update(ctx, func(c *change) error {
		if i := w.entryIn(c.manifest); i >= 0 {
			c.manifest.Unfinished = slices.Delete(c.manifest.Unfinished, i, i+1)
		}
		return nil
	})
}

// Close frees the writer's memory and temporary file. It saves nothing.
func (w *RunWriter) Close() error { return w.rules.Close() }

// putBatches adds the unsaved targets to an unfinished run.
func (w *RunWriter) putBatches(c *change, entry *unfinishedEntry) error {
	var batch wire.Writer
	for i, target := range w.unsaved {
		if err := build.Save(&batch, w.rules, target); err != nil {
			return err
		}
		if len(batch) < batchBytes && i < len(w.unsaved)-1 {
			continue
		}
		entry.Batches = append(entry.Batches, object{})
		if err := c.putBlob(&entry.Batches[len(entry.Batches)-1], batch); err != nil {
			return err
		}
		batch = batch[:0]
	}
	return nil
}

// readBatches adds to rules the saved targets that are not yet done, and counts
// them. Two processes that compute one run may both have saved a target.
func (c contents) readBatches(entry *unfinishedEntry, done []bool, rules *RuleBuffer) (added int, err error) {
	for _, batch := range entry.Batches {
		n, addErr := 0, error(nil)
		err := c.decode(batch, func(r *wire.Reader) { n, addErr = build.Restore(r, rules, done) })
		if added += n; err != nil || addErr != nil {
			return added, errors.Join(err, addErr)
		}
	}
	return added, nil
}
