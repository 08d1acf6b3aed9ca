package result

import (
	"bufio"
	"slices"
	"sync"
)

// stretch is some rows that are being put into words.
type stretch struct {
	first, rows int
	cells       []Value
	text        []byte
	worded      sync.WaitGroup
}

// writeRows writes what word appends for each row, given its number from 0, and
// counts the rows. A few stretches of them are worded at once, each on a goroutine,
// since to print numbers costs more than to find them.
func writeRows(out *bufio.Writer, table *Table, word func(text []byte, row []Value, number int) []byte) (count int, _ error) {
	const stretchRows = 128
	var ring [8]stretch
	sent, width := 0, len(table.Columns)
	wordAll := func(s *stretch) {
		for i := range s.rows {
			s.text = word(s.text, s.cells[i*width:][:width], s.first+i)
		}
	}
	write := func(s *stretch) error {
		s.worded.Wait()
		_, err := out.Write(s.text)
		s.first, s.rows, s.cells, s.text = count, 0, s.cells[:0], s.text[:0]
		return err
	}
	s := &ring[0]
	for row, err := range table.Rows {
		if err != nil {
			return count, err
		}
		s.cells = append(slices.Grow(s.cells, (stretchRows-s.rows)*width), row...)
		if count, s.rows = count+1, s.rows+1; s.rows < stretchRows {
			continue
		}
		full := s
		full.worded.Go(func() { wordAll(full) })
		sent++
		s = &ring[sent%len(ring)]
		if err := write(s); err != nil {
			return count, err
		}
	}
	wordAll(s)
	for i := range ring {
		if err := write(&ring[(sent+1+i)%len(ring)]); err != nil {
			return count, err
		}
	}
	return count, nil
}
