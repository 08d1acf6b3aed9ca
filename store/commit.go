package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/store/internal/boltpage"
	bolt "go.etcd.io/bbolt"
)

// batch is one transaction of a change. It is worked out before the file is
// opened for writing, so that only the pages which it will rewrite need checking.
type batch struct {
	transaction int
	parts       map[partKey][]byte
	garbage     []boltpage.Span
	cards       map[cardPlace][]byte
	manifest    []byte
	format      int
}

// recordsOf spans the keys of the objects from first to last.
func recordsOf(first, last uint32) boltpage.Span {
	from, to := object{ID: first}.key(0), object{ID: last}.key(math.MaxInt32)
	return boltpage.Span{First: from[:], Last: to[:]}
}

func (p cardPlace) span() boltpage.Span { return boltpage.Span{First: p.key(), Last: p.key()} }

// flush begins to write the pending records in one transaction, and if last, the
// new manifest with them. It first waits for the transaction before.
func (c *change) flush(last bool) error {
	b, err := c.nextBatch(last)
	if err = cmp.Or(c.written(), err); err != nil {
		return err
	}
	c.before.fileTransaction++
	b.transaction, b.parts, c.pending = c.before.fileTransaction, c.pending, map[partKey][]byte{}
	c.flushedBytes, c.pendingBytes, c.started = c.flushedBytes+c.pendingBytes, 0, true
	ctx, outcome := c.ctx, make(chan error, 1)
	go func() { outcome <- c.store.commit(ctx, b) }()
	c.written = sync.OnceValue(func() error { return <-outcome })
	return nil
}

func (s *Store) commit(ctx context.Context, b batch) error {
	if !s.draft {
		rewritten := slices.Clone(b.garbage)
		for place := range b.cards {
			rewritten = append(rewritten, place.span())
		}
		if err := s.checkPages(rewritten); err != nil {
			return err
		}
	}
	err := s.gated(ctx, func() error {
		return s.exclusively(ctx, func(db *bolt.DB) error {
			return db.Update(func(tx *bolt.Tx) error { return s.write(tx, b) })
		})
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case s.draft:
		return fmt.Errorf("cannot write %s, so nothing has changed: %w", s.name, text.WithoutPath(err))
	}
	return fmt.Errorf("cannot write to %s, which still holds all that it did: %w", s.name, text.WithoutPath(err))
}

func (c *change) nextBatch(last bool) (b batch, err error) {
	if !c.started { // what an interrupted change left
		b.garbage = append(b.garbage, recordsOf(c.before.LastID+1, math.MaxUint32))
	}
	if !last && !c.store.draft {
		b.manifest, b.format = c.before.text, c.before.Format
		return b, nil
	}
	if b.cards, err = c.manifest.cardTexts(); err != nil {
		return b, err
	}
	if !last { // a copy's cards go with their objects, and leave no holes
		maps.DeleteFunc(b.cards, func(place cardPlace, _ []byte) bool { return c.pending[object{ID: place[0]}.key(0)] == nil })
		c.before.Cards = slices.AppendSeq(c.before.Cards, maps.Keys(b.cards))
		return b, nil
	}
	c.manifest.Cards = slices.SortedFunc(maps.Keys(b.cards), func(a, b cardPlace) int { return slices.Compare(a[:], b[:]) })
	for _, place := range c.before.Cards {
		if b.cards[place] == nil {
			b.garbage = append(b.garbage, place.span())
		}
		delete(b.cards, place)
	}
	b.garbage = append(b.garbage, c.unreached()...)
	b.format = c.manifest.Format
	b.manifest, err = c.manifest.encode()
	return b, err
}

// unreached spans the objects, old or new, that the new manifest does not list,
// and forgets those of their records that are not written yet.
func (c *change) unreached() (garbage []boltpage.Span) {
	live := c.manifest.objects()
	isLive := func(id uint32) bool {
		_, found := slices.BinarySearchFunc(live, id, func(o object, id uint32) int { return cmp.Compare(o.ID, id) })
		return found
	}
	drop := func(id uint32) {
		if !isLive(id) {
			garbage = append(garbage, recordsOf(id, id))
		}
	}
	if c.before.Format == 0 { // where a copy in format 1 has a spare manifest
		drop(0)
	}
	for _, o := range c.before.objects() {
		drop(o.ID)
	}
	for id := c.before.LastID + 1; c.started && id <= c.manifest.LastID; id++ {
		drop(id)
	}
	maps.DeleteFunc(c.pending, func(key partKey, _ []byte) bool { return !isLive(key.id()) })
	return garbage
}

func (s *Store) write(tx *bolt.Tx, b batch) error {
	// The writer lock goes by the file's name, so it cannot keep out a process
	// that knows the file by another.
	if !s.draft && tx.ID() != b.transaction {
		return errors.New("another process changed it meanwhile, perhaps through a hard link: try again")
	}
	objects, err := tx.CreateBucketIfNotExists(objectsBucket)
	if err != nil {
		return err
	}
	objects.FillPercent = 1 // objects are only ever added at the end
	var garbage [][]byte
	cursor := objects.Cursor()
	for _, span := range b.garbage {
		for key, _ := cursor.Seek(span.First); key != nil && bytes.Compare(key, span.Last) <= 0; key, _ = cursor.Next() {
			garbage = append(garbage, bytes.Clone(key))
		}
	}
	for _, key := range garbage {
		if err := objects.Delete(key); err != nil {
			return err
		}
	}
	records := make(map[string][]byte, len(b.parts)+len(b.cards))
	for key, record := range b.parts {
		records[string(key[:])] = record
	}
	for place, card := range b.cards {
		records[string(place.key())] = seal(0, cardSeal, stamp(card, tx.ID()))
	}
	for _, key := range slices.Sorted(maps.Keys(records)) {
		if err := objects.Put([]byte(key), records[key]); err != nil {
			return err
		}
	}
	if b.manifest == nil { // a draft has none until it is whole
		return nil
	}
	return writeManifest(tx, b.manifest, b.format)
}

// exclusively opens the file for writing. The caller holds the gate.
func (s *Store) exclusively(ctx context.Context, do func(*bolt.DB) error) error {
	db, file, err := s.open(ctx, false)
	if err != nil {
		return err
	}
	db.AllocSize = 16 * boltpage.Size // grow by little more than is needed
	if err = s.guard(func() error { return do(db) }); err != nil {
		// Give back what a failed write took of a full disk, if that can be done.
		if pages, unread := boltpage.ReadHeader(file); unread == nil {
			_ = file.Truncate(pages.Pages * boltpage.Size)
		}
	}
	return errors.Join(err, db.Close())
}
