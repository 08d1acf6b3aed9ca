package wire

import (
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unsafe"
)

// Strings is a list of strings held as one text, so that a long list is read
// without an allocation for each.
type Strings struct {
	ends []byte // four for each string
	text string
}

// Pack makes a Strings from a slice.
func Pack(list []string) Strings {
	ends, end := make(Writer, 0, 4*len(list)), 0
	for _, s := range list {
		end += len(s)
		ends.Uint32(uint32(end))
	}
	return Strings{ends, strings.Join(list, "")}
}

// Strings appends the offset at which each string ends, then all their text.
func (w *Writer) Strings(list Strings) {
	w.Int(list.Len())
	*w = append(*w, list.ends...)
	w.Text(list.text)
}

// Strings reads what [Writer.Strings] wrote.
func (r *Reader) Strings() Strings {
	list := r.SharedStrings()
	return Strings{slices.Clone(list.ends), strings.Clone(list.text)}
}

// SharedStrings is [Reader.Strings] with no copy. The record must not change while
// the list, or any string of it, is in use.
func (r *Reader) SharedStrings() Strings {
	ends, text := r.Take(4*r.Count(4)), r.Bytes()
	list := Strings{ends, unsafe.String(unsafe.SliceData(text), len(text))}
	if n := list.Len(); n > 0 && int(list.end(n-1)) != len(text) {
		r.Take(-1)
		return Strings{}
	}
	return list
}

// Len returns the number of strings.
func (s *Strings) Len() int { return len(s.ends) / 4 }

func (s *Strings) end(i int) uint32 { return binary.LittleEndian.Uint32(s.ends[4*i:]) }

// At returns one string.
func (s *Strings) At(i int) string {
	if i == 0 {
		return s.text[:s.end(0)]
	}
	return s.text[s.end(i-1):s.end(i)]
}

// Find returns a string's place in a sorted list.
func (s *Strings) Find(name string) (int, bool) {
	return sort.Find(s.Len(), func(i int) int { return strings.Compare(name, s.At(i)) })
}

// Slice is the inverse of [Pack]. An empty list gives nil.
func (s Strings) Slice() []string {
	if s.Len() == 0 {
		return nil
	}
	list := make([]string, s.Len())
	for i := range list {
		list[i] = s.At(i)
	}
	return list
}
