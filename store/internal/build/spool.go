package build

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/grnq/grnq"
)

const (
	wordBytes = 8
	slabWords = 32 << 10
	// mostSpare bounds the room that a gene takes in advance, when genes take turns.
	mostSpare = 512
)

// spool sorts words by gene in bounded memory. What does not fit goes to a
// temporary file in dir.
type spool struct {
	dir   string
	limit int // in bytes
	genes []shelf

	slabs  [][]uint64 // used again after each spill
	inUse  int
	free   []uint64       // the rest of the last slab in use
	latest grnq.GeneIndex // whose room ends where free begins

	file *os.File
	end  int64
}

// shelf is where one gene's words are, from the oldest.
type shelf struct {
	spilled []extent
	earlier [][]uint64
	last    []uint64
	spare   int // words after last that are kept for it
}

type extent struct{ offset, size int64 }

// extend adds n words to a gene's, for the caller to set.
func (s *spool) extend(gene grnq.GeneIndex, n int) ([]uint64, error) {
	for int(gene) >= len(s.genes) {
		s.genes = append(s.genes, shelf{})
	}
	g := &s.genes[gene]
	if lack := n - g.spare; lack > 0 {
		if gene != s.latest || lack > len(s.free) {
			lack = max(n, min(2*len(g.last), mostSpare))
			if err := s.findRoom(lack); err != nil {
				return nil, fmt.Errorf("cannot set rules aside in a temporary file: %w", err)
			}
			if g.last != nil {
				g.earlier = append(g.earlier, g.last)
			}
			g.last, g.spare, s.latest = s.free[:0], 0, gene
		}
		s.free, g.spare = s.free[lack:], g.spare+lack
	}
	g.last, g.spare = g.last[:len(g.last)+n], g.spare-n
	return g.last[len(g.last)-n:], nil
}

// findRoom makes at least n words free.
func (s *spool) findRoom(n int) error {
	if n <= len(s.free) {
		return nil
	}
	size := min(slabWords, s.limit/wordBytes)
	if s.inUse*size*wordBytes >= s.limit {
		if err := s.spill(); err != nil {
			return err
		}
	}
	if s.inUse == len(s.slabs) {
		s.slabs = append(s.slabs, nil)
	}
	s.slabs[s.inUse] = resize(s.slabs[s.inUse], max(size, n))
	s.free = s.slabs[s.inUse]
	s.inUse++
	return nil
}

func (s *spool) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp(s.dir, ".grnq-*.tmp"); err != nil {
			return err
		}
		if runtime.GOOS != "windows" { // without a name, it goes even if we are killed
			if err := os.Remove(s.file.Name()); err != nil {
				return err
			}
		}
	}
	out := bufio.NewWriterSize(s.file, 1<<20)
	var words []uint64
	var bytes []byte
	for gene := range s.genes {
		g := &s.genes[gene]
		if words = g.appendHeld(words[:0]); len(words) == 0 {
			continue
		}
		bytes = resize(bytes, len(words)*wordBytes)
		for i, word := range words {
			binary.LittleEndian.PutUint64(bytes[i*wordBytes:], word)
		}
		if _, err := out.Write(bytes); err != nil {
			return err
		}
		*g = shelf{spilled: append(g.spilled, extent{s.end, int64(len(bytes))}), earlier: g.earlier[:0]}
		s.end += int64(len(bytes))
	}
	s.inUse, s.free = 0, nil
	return out.Flush()
}

func (g *shelf) appendHeld(words []uint64) []uint64 {
	for _, piece := range g.earlier {
		words = append(words, piece...)
	}
	return append(words, g.last...)
}

// read appends all of a gene's words, using buffer if it must. It may be called
// from several goroutines.
func (s *spool) read(words []uint64, gene grnq.GeneIndex, buffer *[]byte) ([]uint64, error) {
	if int(gene) >= len(s.genes) {
		return words, nil
	}
	for _, e := range s.genes[gene].spilled {
		bytes := resize(*buffer, int(e.size))
		*buffer = bytes
		if _, err := s.file.ReadAt(bytes, e.offset); err != nil {
			return words, err
		}
		for words = slices.Grow(words, len(bytes)/wordBytes); len(bytes) >= wordBytes; bytes = bytes[wordBytes:] {
			words = append(words, binary.LittleEndian.Uint64(bytes))
		}
	}
	return s.genes[gene].appendHeld(words), nil
}

func (s *spool) close() error {
	file := s.file
	*s = spool{}
	switch {
	case file == nil:
		return nil
	case runtime.GOOS == "windows":
		return errors.Join(file.Close(), os.Remove(file.Name()))
	}
	return file.Close()
}

// resize returns a list of n items for the caller to set, in the same memory if they fit.
func resize[T any](list []T, n int) []T {
	if n > cap(list) {
		return make([]T, n, max(n, 2*cap(list)))
	}
	return list[:n]
}
