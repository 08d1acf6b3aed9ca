package boltpage

import (
	"bytes"
	"io"
	"sort"
	"sync"
)

// Bucket finds the records of one bucket, for as long as no one writes to the
// file. It is safe for concurrent use.
//
// bbolt would find them through its map of the file, where to touch a page maps
// in its neighbours too. That costs more than to read a small record, and counts
// as the process's memory.
type Bucket struct {
	file   io.ReaderAt
	leaves []leaf // in order of key
	inline *page  // its one leaf, if that lies inside its parent
}

// Bucket returns a bucket that [File.Check] has passed, or nil if there is none of the name.
func (f *File) Bucket(name []byte) *Bucket { return f.buckets[string(name)] }

var sparePages = sync.Pool{New: func() any { return &page{head: make([]byte, Size)} }}

// Read gives do a function that returns the value under a key, or nil if there is none
// or its page is damaged. That function is for one goroutine, until do returns.
func (b *Bucket) Read(do func(get func(key []byte) *io.SectionReader) error) error {
	if b.inline != nil {
		return do(func(key []byte) *io.SectionReader { return b.value(b.inline, key) })
	}
	p := sparePages.Get().(*page)
	defer sparePages.Put(p)
	p.file, p.id = b.file, 0
	return do(func(key []byte) *io.SectionReader {
		at := sort.Search(len(b.leaves)-1, func(i int) bool { return bytes.Compare(b.leaves[i+1].first, key) > 0 })
		if id := b.leaves[at].id; id != p.id {
			if p.entries = p.entries[:0]; p.turnTo(id) == nil && p.flags() == leafPage {
				p.entries, _ = p.elements() // those before a fault are still good
			}
		}
		return b.value(p, key)
	})
}

// value searches a leaf whose entries have been listed. It goes from the first, since
// a key that follows a long value takes a read of its own.
func (b *Bucket) value(p *page, key []byte) *io.SectionReader {
	for _, e := range p.entries {
		if other, err := p.read(e.key, e.value-e.key); err == nil && bytes.Equal(key, other) {
			return io.NewSectionReader(b.file, p.start+e.value, e.size)
		}
	}
	return nil
}
