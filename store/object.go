package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/grnq/grnq/internal/wire"
)

var (
	rootBucket    = []byte("grnq")
	objectsBucket = []byte("objects")

	le         = binary.LittleEndian
	castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })
)

// object is an immutable sequence of records, called its parts. The zero object
// has none.
type object struct {
	ID    uint32 `json:"id"`
	Parts int    `json:"parts"`
	// Tag comes from the content and enters each part's checksum, so that a
	// part left by an interrupted change can never pass for one of these.
	Tag uint32 `json:"tag"`
	// Layout says how the parts are to be read. Each kind of object numbers its
	// own, and 0 is that of format 1.
	Layout int `json:"layout,omitempty"`
}

// partKey is an object's id and a part's number, both big-endian.
type partKey [8]byte

func (o object) key(part int) (key partKey) {
	binary.BigEndian.PutUint32(key[:], o.ID)
	binary.BigEndian.PutUint32(key[4:], uint32(part))
	return key
}

func (k partKey) id() uint32 { return binary.BigEndian.Uint32(k[:]) }

const sealSize = 4

func checksum(tag uint32, key, payload []byte) uint32 {
	return crc32.Update(crc32.Update(tag, castagnoli(), key), castagnoli(), payload)
}

// sealable returns a copy of a payload, with room for its checksum.
func sealable(payload []byte) []byte {
	return append(make([]byte, 0, len(payload)+sealSize), payload...)
}

// seal appends a payload's checksum to it.
func seal(tag uint32, key, payload []byte) []byte {
	return le.AppendUint32(payload, checksum(tag, key, payload))
}

// unseal returns a record's payload, if its checksum holds.
func unseal(tag uint32, key, record []byte) ([]byte, bool) {
	n := len(record) - sealSize
	if n < 0 || checksum(tag, key, record[:n]) != le.Uint32(record[n:]) {
		return nil, false
	}
	return record[:n], true
}

// records gives a reader of the record under a key, or nil. It lasts only as long as
// the call that was given it.
type records func(partKey) *io.SectionReader

// inMemory returns a reader of a record that is at hand, or nil if that is.
func inMemory(record []byte) *io.SectionReader {
	if record == nil {
		return nil
	}
	return io.NewSectionReader(bytes.NewReader(record), 0, int64(len(record)))
}

// source is where a snapshot finds its records: the store itself, a change in
// progress, or what could be found in a damaged file.
type source interface {
	view(ctx context.Context, do func(records) error) error
}

func (s *Store) view(ctx context.Context, do func(records) error) error {
	return s.leased(ctx, func() error {
		if s.lease.objects == nil {
			return s.damage("its records cannot be found")
		}
		return s.lease.objects.Read(func(get func([]byte) *io.SectionReader) error {
			return do(func(key partKey) *io.SectionReader { return get(key[:]) })
		})
	})
}

// badPart is the error for a part that is missing or fails its checksum.
type badPart struct{ missing bool }

func (e badPart) Error() string {
	if e.missing {
		return "a record is missing"
	}
	return "a record fails its checksum"
}

// part returns the verified payload of one part.
func (get records) part(o object, part int) ([]byte, error) { return get.appendPart(nil, o, part) }

// appendPart appends it to a buffer.
func (get records) appendPart(buffer []byte, o object, part int) ([]byte, error) {
	record, err := get.raw(o, part)
	if err != nil {
		return nil, err
	}
	start, size, key := len(buffer), int(record.Size()), o.key(part)
	buffer = slices.Grow(buffer, size)[:start+size]
	if _, err := record.ReadAt(buffer[start:], 0); err != nil {
		return nil, fmt.Errorf("%w: %w", wire.ErrMalformed, err)
	}
	if _, ok := unseal(o.Tag, key[:], buffer[start:]); !ok {
		return nil, badPart{}
	}
	return buffer[:len(buffer)-sealSize], nil
}

// raw returns a reader of one part's record, unverified.
func (get records) raw(o object, part int) (*io.SectionReader, error) {
	record := get(o.key(part))
	if record == nil || record.Size() < sealSize {
		return nil, badPart{missing: record == nil}
	}
	return record, nil
}
