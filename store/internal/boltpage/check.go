package boltpage

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"slices"
)

// HasMagic reports whether either meta page is marked as bbolt's.
func HasMagic(file io.ReaderAt) bool {
	var magic [4]byte
	for _, offset := range []int64{pageHeader, Size + pageHeader} {
		if _, err := file.ReadAt(magic[:], offset); err == nil && le.Uint32(magic[:]) == boltMagic {
			return true
		}
	}
	return false
}

// File is a file as its newest meta page describes it.
type File struct {
	Transaction int
	Pages       int64

	file           *os.File
	root, freelist int64
	seen           []uint64 // a bit for each page that has an owner
	free           []uint64 // and for each that is free
	leaves         []leaf   // of the bucket being checked
	buckets        map[string]*Bucket
	spare          []*page // walked already, so that a large tree needs no more memory than a small one
}

// ReadHeader requires both meta pages to be intact, because bbolt would answer a
// damaged newer one by silently going back to the change before.
func ReadHeader(file *os.File) (*File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < 2*Size {
		return nil, fmt.Errorf("it is cut short, at %d bytes", info.Size())
	}
	var newest *File
	for id := range int64(2) {
		meta, err := ReadMeta(file, id)
		if err != nil {
			return nil, err
		}
		if newest != nil && meta.Transaction == newest.Transaction {
			return nil, errors.New("one header page has been written over the other")
		}
		if newest == nil || meta.Transaction > newest.Transaction {
			newest = meta
		}
	}
	if size := newest.Pages * Size; info.Size() < size {
		return nil, fmt.Errorf("it is cut short, at %d of %d bytes", info.Size(), size)
	}
	return newest, nil
}

// ReadMeta describes the file by one of its two meta pages, 0 or 1.
func ReadMeta(file *os.File, id int64) (*File, error) {
	var meta [64]byte
	if _, err := file.ReadAt(meta[:], id*Size+pageHeader); err != nil {
		return nil, fmt.Errorf("header page %d cannot be read: %w", id, err)
	}
	sum := fnv.New64a()
	_, _ = sum.Write(meta[:56]) // never fails
	if sum.Sum64() != le.Uint64(meta[56:]) || le.Uint32(meta[8:]) != Size {
		return nil, fmt.Errorf("header page %d fails its checksum", id)
	}
	word := func(at int) int64 { return int64(le.Uint64(meta[at:])) }
	return &File{file: file, root: word(16), freelist: word(32), Pages: word(40), Transaction: int(word(48))}, nil
}

// Span is the keys from First to Last. A nil Last is the end.
type Span struct{ First, Last []byte }

// AllKeys spans every key.
func AllKeys() []Span { return []Span{{}} }

// leaf is a leaf page, and the key that its parent gives it.
type leaf struct {
	id    int64
	first []byte
}

// Check requires that the pages form trees that share no page with each other
// or with the free list. It reads every branch page, which is enough for a
// reader, since records carry their own checksums. Of the leaves it reads those
// that a write to the given keys would rely on.
func (f *File) Check(keys []Span) error {
	slices.SortFunc(keys, func(a, b Span) int { return bytes.Compare(a.First, b.First) })
	f.seen = make([]uint64, f.Pages/64+1)
	if err := f.claimFree(); err != nil {
		return err
	}
	f.free = slices.Clone(f.seen)
	f.buckets = map[string]*Bucket{}
	var buckets [][]leaf
	root, err := f.page(f.root)
	if err != nil {
		return err
	}
	elements, err := root.elements()
	if err != nil {
		return err
	}
	for _, e := range elements {
		if !e.bucket || e.size < bucketHeader {
			continue // another program's file, or a loss that the missing bucket will show
		}
		entry, err := root.read(e.key, e.value+e.size-e.key)
		if err != nil {
			return err
		}
		name, value, b := entry[:e.value-e.key], entry[e.value-e.key:], &Bucket{file: f.file}
		if id := int64(le.Uint64(value)); id == 0 {
			b.inline = root.inlinePage(e, value)
			b.inline.entries, err = b.inline.elements()
		} else {
			f.leaves = nil
			_, err = f.walk(id, 0, nil, len(keys) > 0)
			b.leaves, buckets = f.leaves, append(buckets, f.leaves)
		}
		if err != nil {
			return err
		}
		f.buckets[string(name)] = b
	}
	for i := 0; i < len(buckets) && len(keys) > 0 && err == nil; i++ {
		err = f.checkLeaves(buckets[i], keys)
	}
	return err
}

// walk checks a subtree's branches and returns its height, which is 1 for a leaf.
// Given the height to expect, it need not read a leaf at all. first is the key
// that the parent gives the subtree.
func (f *File) walk(id int64, expected int, first []byte, writing bool) (height int, err error) {
	if err := f.claim(id, 1); err != nil {
		return 0, err
	}
	var p *page
	if expected != 1 {
		if p, err = f.read(id); err != nil {
			return 0, err
		}
		defer func() { f.spare = append(f.spare, p) }()
	}
	if p == nil || p.flags() == leafPage {
		f.leaves = append(f.leaves, leaf{id, bytes.Clone(first)})
		return 1, nil
	}
	elements, err := f.contents(p)
	if err == nil && writing {
		err = checkKeys(p, elements, first, nil)
	}
	if err != nil {
		return 0, err
	}
	below := max(0, expected-1)
	for _, e := range elements {
		key, err := p.read(e.key, e.value-e.key)
		if err != nil {
			return 0, err
		}
		h, err := f.walk(e.child, below, key, writing)
		if err != nil {
			return 0, err
		}
		if below != 0 && h != below {
			return 0, fmt.Errorf("page %d is out of place", e.child)
		}
		below = h
	}
	return below + 1, nil
}

// checkLeaves reads the leaves that hold the keys, their neighbours, with which
// bbolt may join them, and any leaf that might run on into a page listed as free.
func (f *File) checkLeaves(leaves []leaf, keys []Span) error {
	first := func(i int) []byte { // nil beyond either end
		if i <= 0 || i >= len(leaves) {
			return nil
		}
		return leaves[i].first
	}
	for i, l := range leaves {
		if next := first(i + 1); next != nil && bytes.Compare(l.first, next) >= 0 {
			return fmt.Errorf("page %d has a key out of place", l.id)
		}
		for len(keys) > 0 && keys[0].Last != nil && bytes.Compare(keys[0].Last, first(i-1)) < 0 {
			keys = keys[1:]
		}
		near := len(keys) > 0 && (first(i+2) == nil || bytes.Compare(keys[0].First, first(i+2)) <= 0)
		if !near && !f.freeAfter(l.id) {
			continue
		}
		p, err := f.read(l.id)
		if err != nil {
			return err
		}
		elements, err := f.contents(p)
		if err == nil && p.flags() != leafPage {
			err = fmt.Errorf("page %d is out of place", l.id)
		}
		if err == nil {
			err = checkKeys(p, elements, l.first, first(i+1))
		}
		if err != nil {
			return err
		}
		f.spare = append(f.spare, p)
	}
	return nil
}

// freeAfter reports whether the next page that has an owner is a free one.
func (f *File) freeAfter(id int64) bool {
	for id++; id < f.Pages && !has(f.seen, id); {
		id++
	}
	return has(f.free, id)
}

func has(pages []uint64, id int64) bool { return pages[id/64]&(1<<(id%64)) != 0 }

// checkKeys requires a page to begin with the key that its parent gives it, and
// its keys to ascend and stay below the next page's. A write finds a page's entry
// in its parent by that key, and would otherwise free a page that is still pointed to.
func checkKeys(p *page, elements []element, first, next []byte) error {
	var last []byte
	for i, e := range elements {
		key, err := p.read(e.key, e.value-e.key)
		if err != nil {
			return err
		}
		if i == 0 && first != nil && !bytes.Equal(key, first) || bytes.Compare(key, last) <= 0 || next != nil && bytes.Compare(key, next) >= 0 {
			return fmt.Errorf("page %d has a key out of place", p.id)
		}
		last = key
	}
	return nil
}

func (f *File) claimFree() error {
	p, err := f.page(f.freelist)
	if err != nil {
		return err
	}
	first, count := int64(pageHeader), p.count()
	if count == 0xFFFF {
		first, count = first+8, int64(le.Uint64(p.head[pageHeader:]))
	}
	if p.flags() != freelistPage || count < 0 || count > f.Pages {
		return errors.New("the list of free pages cannot be read")
	}
	list, err := p.read(first, 8*count)
	for ; err == nil && len(list) > 0; list = list[8:] {
		err = f.claim(int64(le.Uint64(list)), 1)
	}
	return err
}

// claim gives n pages an owner.
func (f *File) claim(id, n int64) error {
	if id < 2 || id >= f.Pages || id+n > f.Pages {
		return fmt.Errorf("page %d lies outside the file", uint64(id))
	}
	for ; n > 0; id, n = id+1, n-1 {
		if has(f.seen, id) {
			return fmt.Errorf("page %d is used twice", id)
		}
		f.seen[id/64] |= 1 << (id % 64)
	}
	return nil
}

// page reads and claims a page with its overflow.
func (f *File) page(id int64) (p *page, err error) {
	if err := f.claim(id, 1); err != nil {
		return nil, err
	}
	if p, err = f.read(id); err != nil {
		return nil, err
	}
	return p, f.claimOverflow(p)
}

func (f *File) read(id int64) (*page, error) {
	n := len(f.spare)
	if n == 0 {
		return readPage(f.file, id)
	}
	p := f.spare[n-1]
	f.spare = f.spare[:n-1]
	return p, p.turnTo(id)
}

func (f *File) claimOverflow(p *page) error {
	if p.size == Size {
		return nil
	}
	return f.claim(p.id+1, p.size/Size-1)
}

// contents claims the rest of a branch or leaf, and lists its entries.
func (f *File) contents(p *page) ([]element, error) {
	if err := f.claimOverflow(p); err != nil {
		return nil, err
	}
	return p.elements()
}
