package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/store/internal/build"
)

// RuleBuffer collects the rules of a run, in any order and in bounded memory, by
// its methods Add and AddTarget. It is not safe for concurrent use, and must be closed.
type RuleBuffer = build.Buffer

// NewRules returns an empty buffer for [Store.AddRun]. It overflows into the
// store's own folder, since the system's may be small or held in memory.
func (s *Store) NewRules() *RuleBuffer { return build.NewBuffer(filepath.Dir(s.path), 64<<20) }

// AddRun ranks the rules and stores them as a run, all at once. The run's genes
// may be in any order. If an identical run is stored, it fails with a
// [*DuplicateError].
func (s *Store) AddRun(ctx context.Context, run *grnq.Run, rules *RuleBuffer) (RunListing, error) {
	return s.storeRun(ctx, run, rules, RunWriterOptions{})
}

// ReplaceRun is AddRun for a run that takes the place of the one that has its
// name, if any does; see [RunWriterOptions.Replaces].
func (s *Store) ReplaceRun(ctx context.Context, run *grnq.Run, rules *RuleBuffer) (RunListing, error) {
	return s.storeRun(ctx, run, rules, RunWriterOptions{Replaces: run.Name})
}

func (s *Store) storeRun(ctx context.Context, run *grnq.Run, rules *RuleBuffer, options RunWriterOptions) (listing RunListing, err error) {
	err = s.update(ctx, func(c *change) (err error) {
		if err := c.manifest.checkInputs(&run.RunInfo); err != nil {
			return err
		}
		listing, err = c.addRun(run, rules, options)
		return err
	})
	return listing, err
}

func (c *change) addRun(run *grnq.Run, rules *RuleBuffer, options RunWriterOptions) (listing RunListing, err error) {
	b, err := build.New(run, rules)
	if err != nil {
		return listing, fmt.Errorf("run %s: %w", run.Name, err)
	}
	entry := runEntry{RunListing: RunListing{RunInfo: run.RunInfo, Fingerprint: b.Run.Fingerprint()}}
	if entry.Name, err = c.manifest.admit(&run.RunInfo, entry.Fingerprint, options); err != nil {
		return listing, err
	}
	entry.Rename(entry.Name)
	entry.Tags = entry.Tags.With(nil)
	if entry.Created, err = now(); err != nil {
		return listing, err
	}
	if entry.Attachments, err = c.putAttachments(run.Attachments); err != nil {
		return listing, err
	}
	if err := c.putBlob(&entry.Tested, encodeTested(&b.Run.Tested)); err != nil {
		return listing, err
	}
	entry.Rules = c.newObject(le.Uint32(entry.Fingerprint[:]))
	entry.Rules.Layout = rulesLayout
	if entry.Summary, err = b.Write(c.ctx, func(part []byte) error { return c.adoptPart(&entry.Rules, part) }); err != nil {
		return listing, err
	}
	if err := c.putBlob(&entry.Details, b.Details()); err != nil {
		return listing, err
	}
	m := c.manifest
	if i := indexOf(m.Runs, options.Replaces); i >= 0 {
		entry.Remarks = m.Runs[i].With(entry.Remarks)
		c.deleteRun(i)
	}
	m.Runs, c.genesChanged = insert(m.Runs, entry), c.genesChanged || m.ownsGenes(&entry.RunInfo)
	m.tidyUnfinished()
	return entry.RunListing, nil
}

// now is the time at which a run is stored. As is the custom for reproducible
// output, SOURCE_DATE_EPOCH overrules the clock.
func now() (time.Time, error) {
	fixed := os.Getenv("SOURCE_DATE_EPOCH")
	if fixed == "" {
		return time.Now().UTC().Truncate(time.Second), nil
	}
	seconds, err := strconv.ParseUint(fixed, 10, 37) // 37 bits keep the year to four digits
	if err != nil {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH must be a number of seconds since 1970, unlike %.40q: correct it or unset it", fixed)
	}
	return time.Unix(int64(seconds), 0).UTC(), nil
}

// admit says whether a run may be added, and under what name.
func (m *manifest) admit(run *grnq.RunInfo, fingerprint grnq.Checksum, options RunWriterOptions) (string, error) {
	replaced := indexOf(m.Runs, options.Replaces)
	for i := range m.Runs {
		if m.Runs[i].Fingerprint == fingerprint && i != replaced {
			return "", &DuplicateError{Name: m.Runs[i].Name}
		}
	}
	if replaced >= 0 {
		return m.Runs[replaced].Name, nil
	}
	name := run.Name
	if options.Rename {
		name = freeName(m.Runs, name)
	}
	return name, checkName(m.Runs, "run", name)
}
