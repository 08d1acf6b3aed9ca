package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/grnq/grnq/internal/text"
)

const (
	// A transaction writes a quarter as much as its change has so far, within these
	// bounds: small ones keep the disk at work meanwhile, and large ones spare syncs.
	leastBatchBytes, batchBytes = 4 << 20, 16 << 20

	partBytes = 128 << 10 // of a blob in one record
)

// change is one alteration of a store. Its new objects are written in batches
// under ids that no manifest lists yet; the last transaction writes the new
// manifest. So a crash at any moment leaves the old contents or the new, and at
// worst some garbage for the next change to sweep.
type change struct {
	contents // as they will be

	before       *manifest
	pending      map[partKey][]byte
	pendingBytes int
	flushedBytes int
	started      bool // a transaction has been begun
	// written waits for the last transaction, which is written while the change goes on.
	written func() error
	// genesChanged asks for the catalog to be made again.
	genesChanged bool
	namesLoaded  bool // the name table has changed
}

// update makes one change, and creates the store if need be.
func (s *Store) update(ctx context.Context, do func(*change) error) error {
	// Look first, so as not to put lock files beside something that is no store.
	if _, err := s.contents(ctx); err != nil && !errors.Is(err, ErrNoStore) {
		return err
	}
	if err := s.checkWritable(); err != nil {
		return err
	}
	return s.holding(ctx, writerLock, func() error {
		if !s.Exists() {
			return s.create(ctx, nil, do)
		}
		if err := s.removeDraft(); err != nil {
			return err
		}
		current, err := s.latest(ctx)
		if err != nil {
			return err
		}
		return s.apply(ctx, current.manifest, do)
	})
}

// checkWritable refuses a read-only file before any long work is done for it.
func (s *Store) checkWritable() error {
	file, err := os.OpenFile(s.path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot change %s: %w", s.name, text.WithoutPath(err))
	}
	return file.Close()
}

// latest reads the manifest afresh, since the file that is open may have been
// replaced by a compaction. The caller holds the writer lock.
func (s *Store) latest(ctx context.Context) (contents, error) {
	if err := s.Close(); err != nil {
		return contents{}, err
	}
	return s.contents(ctx)
}

// updateExisting is update for a change that makes no sense without a store.
func (s *Store) updateExisting(ctx context.Context, do func(*change) error) error {
	if err := s.recognise(); err != nil {
		return err
	}
	return s.update(ctx, do)
}

func (s *Store) apply(ctx context.Context, before *manifest, do func(*change) error) error {
	after, err := before.clone()
	if err != nil {
		return err
	}
	c := &change{before: before, pending: map[partKey][]byte{}, written: func() error { return nil }}
	defer func() { _ = c.written() }() // any failure of its own is reported, or follows another
	c.contents = contents{ctx, s, c, after}
	c.manifest.Format = FormatVersion // all that an upgrade needs, since every older layout is still read
	if err := do(c); err != nil {
		return err
	}
	if c.genesChanged || c.manifest.Roster.Parts == 0 {
		if err := c.rebuildCatalog(); err != nil {
			return err
		}
	}
	if err := c.relateDatasets(); err != nil {
		return err
	}
	if err := c.flush(true); err != nil {
		return err
	}
	return c.written()
}

// view lets a change read its own objects, written or not.
func (c *change) view(ctx context.Context, do func(records) error) error {
	if c.store.draft && !c.started {
		return do(func(key partKey) *io.SectionReader { return inMemory(c.pending[key]) })
	}
	if err := c.written(); err != nil {
		return err
	}
	return c.store.view(ctx, func(get records) error {
		return do(func(key partKey) *io.SectionReader {
			if record, ok := c.pending[key]; ok {
				return inMemory(record)
			}
			return get(key)
		})
	})
}

func (c *change) newObject(tag uint32) object {
	c.manifest.LastID++
	return object{ID: c.manifest.LastID, Tag: tag}
}

// appendPart adds a copy of payload to an object that is being made.
func (c *change) appendPart(o *object, payload []byte) error {
	return c.adoptPart(o, sealable(payload))
}

// adoptPart is appendPart for a payload that the caller has no more use for.
func (c *change) adoptPart(o *object, payload []byte) error {
	key := o.key(o.Parts)
	o.Parts++
	c.pending[key] = seal(o.Tag, key[:], payload)
	if c.pendingBytes += len(payload); c.pendingBytes >= min(max(leastBatchBytes, c.flushedBytes/4), batchBytes) {
		return c.flush(false)
	}
	return c.ctx.Err()
}

// putBlob stores bytes as a new object.
func (c *change) putBlob(o *object, blob []byte) error {
	*o = c.newObject(checksum(0, nil, blob))
	for part := range slices.Chunk(blob, partBytes) {
		if err := c.appendPart(o, part); err != nil {
			return err
		}
	}
	return nil
}

// putJSON replaces a document, and keeps the fields that a later release added.
func putJSON[D jsonDocument](c *change, o *object, document D) error {
	blob, err := json.Marshal(document)
	if err != nil {
		return err
	}
	old, err := c.blob(*o)
	if err != nil {
		return err
	}
	if unknown, unread := decodeJSON(old, new(D)); unread == nil {
		if blob, err = unknown.restore(blob); err != nil {
			return err
		}
	}
	return c.putBlob(o, blob)
}
