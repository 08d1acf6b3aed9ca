package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
	bolt "go.etcd.io/bbolt"
)

// Snapshot is what a store held at one moment. It holds no lock, needs no
// closing, and is safe for concurrent use. Its reads stop when the context that
// it was taken with ends.
type Snapshot struct {
	contents
	catalog     *grnq.Catalog
	curations   []grnq.Curation
	runs        []*Run
	fresh       []*Run // those that are not stale
	recent      recentGenes
	experiments func() map[grnq.Checksum]string
}

// contents reads the objects of one manifest.
type contents struct {
	ctx      context.Context
	store    *Store
	source   source
	manifest *manifest
}

// Snapshot reads the store's list of contents. Without a file it fails with
// [ErrNoStore].
func (s *Store) Snapshot(ctx context.Context) (*Snapshot, error) {
	var snap *Snapshot
	err := untilSettled(func() error {
		c, err := s.contents(ctx)
		if err == nil {
			snap, err = c.snapshot()
		}
		return err
	})
	return snap, err
}

// SnapshotOrEmpty is Snapshot for a command that is about to write: a store
// that does not exist yet reads as an empty one.
func (s *Store) SnapshotOrEmpty(ctx context.Context) (*Snapshot, error) {
	snap, err := s.Snapshot(ctx)
	if errors.Is(err, ErrNoStore) {
		return contents{ctx, s, s, &manifest{}}.snapshot()
	}
	return snap, err
}

// untilSettled repeats a read that a concurrent change cut short.
func untilSettled(read func() error) error {
	const tries = 10
	err := read()
	for try := 1; try < tries && errors.Is(err, ErrChanged); try++ {
		err = read()
	}
	return err
}

func (s *Store) contents(ctx context.Context) (contents, error) {
	c := contents{ctx: ctx, store: s, source: s}
	err := s.transaction(ctx, func(tx *bolt.Tx) (err error) {
		c.manifest, err = s.readManifest(tx)
		return err
	})
	return c, err
}

// snapshot reads at once the parts that other commands often replace.
func (c contents) snapshot() (*Snapshot, error) {
	catalog, err := c.readCatalog()
	snap := &Snapshot{contents: c, catalog: catalog}
	if err == nil {
		err = readJSON(c, c.manifest.Curations, &snap.curations)
	}
	if err != nil {
		return nil, err
	}
	for i := range c.manifest.Runs {
		run := &Run{RunListing: c.manifest.Runs[i].RunListing, entry: &c.manifest.Runs[i], snap: snap}
		run.blocks = sync.OnceValues(run.readBlocks)
		snap.runs = append(snap.runs, run)
		if run.Stale = c.manifest.stale(&run.RunInfo); !run.Stale {
			snap.fresh = append(snap.fresh, run)
		}
	}
	snap.experiments = sync.OnceValue(snap.taggedExperiments)
	return snap, nil
}

// Genes returns the identities of all the store's genes.
func (s *Snapshot) Genes() *grnq.Catalog { return s.catalog }

// read runs do on an object's records, and names the item if they are damaged.
func (c contents) read(o object, do func(records) error) error {
	return c.explain(o, c.source.view(c.ctx, do))
}

// explain turns a failure to read an object into ErrChanged, if the store no
// longer lists it, or else into damage.
func (c contents) explain(o object, err error) error {
	bad, isBad := errors.AsType[badPart](err)
	if !isBad && !errors.Is(err, wire.ErrMalformed) {
		return err
	}
	if bad.missing && c.source == source(c.store) {
		if now, err := c.store.contents(c.ctx); err == nil && now.manifest.live()[o.ID] == "" {
			return ErrChanged
		}
	}
	return c.store.damage("%s: %v", c.manifest.live()[o.ID], err)
}

// eachPart passes an object's verified parts to do, outside any lock.
func (c contents) eachPart(o object, do func(payload []byte) error) error {
	var payload []byte
	for part := range o.Parts {
		err := c.read(o, func(get records) (err error) {
			payload, err = get.appendPart(payload[:0], o, part)
			return err
		})
		if err == nil {
			err = do(payload)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// blob returns an object's parts joined together.
func (c contents) blob(o object) ([]byte, error) { return c.appendBlob(nil, o) }

func (c contents) appendBlob(blob []byte, o object) ([]byte, error) {
	if o.Parts == 0 {
		return blob, nil
	}
	if o.Parts > 1 {
		blob = slices.Grow(blob, o.Parts*partBytes+sealSize)
	}
	err := c.read(o, func(get records) (err error) {
		for part := 0; part < o.Parts && err == nil; part++ {
			blob, err = get.appendPart(blob, o, part)
		}
		return err
	})
	return blob, err
}

// decode passes a blob to read, and treats a failure as damage.
func (c contents) decode(o object, read func(*wire.Reader)) error {
	blob, err := c.blob(o)
	if err != nil || o.Parts == 0 {
		return err
	}
	r := wire.NewReader(blob)
	read(r)
	return c.explain(o, r.Err())
}

// jsonDocument is a blob that is kept as JSON.
type jsonDocument interface {
	*[]grnq.Curation | *grnq.Annotations
}

func readJSON[D jsonDocument](c contents, o object, into D) error {
	blob, err := c.blob(o)
	if err != nil || o.Parts == 0 {
		return err
	}
	if json.Unmarshal(blob, into) != nil {
		return c.explain(o, wire.ErrMalformed)
	}
	return nil
}
