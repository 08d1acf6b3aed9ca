// Package boltpage reads the pages of a bbolt file, of version 2, without bbolt.
//
// bbolt trusts its pages: a wrong pointer can send it round a loop, and a wrong
// free list makes it write over live data. [File.Check] finds such faults before
// bbolt follows them, and [Search] finds the records of a file that has them.
// A [Bucket] finds those of an intact file.
package boltpage

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// Size is the size of a store's pages, in bytes.
const Size = 4096

const (
	pageHeader  = 16 // id, flags, count, overflow
	elementSize = 16
	boltMagic   = 0xED0CDAED

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketFlag   = 0x01 // on a leaf element
	bucketHeader = 16   // root page, sequence
)

var le = binary.LittleEndian

// page is one bbolt page, of which the head has been read.
type page struct {
	file        io.ReaderAt
	id          int64
	start, size int64
	head        []byte
	entries     []element // scratch for elements
}

func readPage(file io.ReaderAt, id int64) (*page, error) {
	p := &page{file: file, head: make([]byte, Size)}
	return p, p.turnTo(id)
}

// turnTo reads another page into the same memory.
func (p *page) turnTo(id int64) error {
	p.id, p.start = id, id*Size
	if _, err := p.file.ReadAt(p.head, p.start); err != nil {
		return fmt.Errorf("page %d cannot be read: %w", id, err)
	}
	if int64(le.Uint64(p.head)) != id {
		return fmt.Errorf("page %d has the wrong number", id)
	}
	p.size = (int64(le.Uint32(p.head[12:])) + 1) * Size
	return nil
}

// inlinePage returns the page that a small bucket keeps inside its value.
func (p *page) inlinePage(bucket element, value []byte) *page {
	head := append(bytes.Clone(value[bucketHeader:]), make([]byte, pageHeader)...)
	return &page{head: head, start: p.start + bucket.value + bucketHeader, size: bucket.size - bucketHeader}
}

func (p *page) flags() uint16 { return le.Uint16(p.head[8:]) }
func (p *page) count() int64  { return int64(le.Uint16(p.head[10:])) }

func (p *page) read(offset, n int64) ([]byte, error) {
	if offset+n > p.size {
		return nil, fmt.Errorf("page %d points past its end", p.id)
	}
	if offset+n <= int64(len(p.head)) {
		return p.head[offset : offset+n], nil
	}
	b := make([]byte, n)
	_, err := p.file.ReadAt(b, p.start+offset)
	return b, err
}

// element is one entry of a branch or leaf page. Its offsets are from the page's start.
type element struct {
	key, value, size int64 // the key runs up to the value
	child            int64
	bucket           bool
}

// elements lists a page's entries, as far as they lie end to end.
func (p *page) elements() ([]element, error) {
	leaf := p.flags() == leafPage
	if !leaf && (p.flags() != branchPage || p.count() == 0) {
		return nil, fmt.Errorf("page %d is of no known kind", p.id)
	}
	table, err := p.read(pageHeader, elementSize*p.count())
	if err != nil {
		return nil, err
	}
	p.entries = slices.Grow(p.entries[:0], int(p.count()))
	elements := p.entries[:p.count()]
	end := pageHeader + int64(len(table))
	for i := range elements {
		raw, at := table[elementSize*i:], int64(pageHeader+elementSize*i)
		word := func(n int) int64 { return int64(le.Uint32(raw[4*n:])) }
		e := element{key: at + word(0), value: at + word(0) + word(1), child: int64(le.Uint64(raw[8:]))}
		if leaf {
			e = element{key: at + word(1), value: at + word(1) + word(2), size: word(3), bucket: word(0)&bucketFlag != 0}
		}
		if e.key != end || e.value == e.key || e.value+e.size > p.size {
			return elements[:i], fmt.Errorf("page %d has a broken table of contents", p.id)
		}
		elements[i], end = e, e.value+e.size
	}
	return elements, nil
}

// Search passes to found the key and the place in the file of each record that
// a page holds, if it is a leaf. It follows no pointer to another page, but does
// look into the named bucket where that is small enough to lie in the leaf.
func Search(file io.ReaderAt, fileSize, id int64, bucket []byte, found func(key []byte, offset, size int64)) {
	if p, err := readPage(file, id); err == nil && p.flags() == leafPage {
		p.size = fileSize - p.start // its own word for its size may be the damage
		p.search(bucket, found)
	}
}

func (p *page) search(bucket []byte, found func(key []byte, offset, size int64)) {
	elements, _ := p.elements() // those before a fault are still good
	for _, e := range elements {
		key, err := p.read(e.key, e.value-e.key)
		if err != nil {
			continue
		}
		if !bytes.Equal(key, bucket) || e.size <= bucketHeader {
			found(key, p.start+e.value, e.size)
		} else if value, err := p.read(e.value, e.size); err == nil {
			p.inlinePage(e, value).search(bucket, found)
		}
	}
}
