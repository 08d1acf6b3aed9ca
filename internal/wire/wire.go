// Package wire writes and reads the primitive values of grnq's binary records:
// little-endian numbers, varints, and lists of them and of strings.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrMalformed means that a record ended before its contents did.
var ErrMalformed = errors.New("malformed record")

// Writer is a record being written.
type Writer []byte

// Byte appends one byte.
func (w *Writer) Byte(b byte) { *w = append(*w, b) }

// Int appends a number that is not negative, as a varint.
func (w *Writer) Int(n int) { *w = binary.AppendUvarint(*w, uint64(n)) }

// Uint32 appends four bytes.
func (w *Writer) Uint32(n uint32) { *w = binary.LittleEndian.AppendUint32(*w, n) }

// Float appends an IEEE 754 double.
func (w *Writer) Float(x float64) { *w = binary.LittleEndian.AppendUint64(*w, math.Float64bits(x)) }

// Bytes appends a length and then the bytes.
func (w *Writer) Bytes(b []byte) {
	w.Int(len(b))
	*w = append(*w, b...)
}

// Text appends a length and then the string.
func (w *Writer) Text(s string) {
	w.Int(len(s))
	*w = append(*w, s...)
}

// Uint32s appends a count and then four bytes for each number.
func (w *Writer) Uint32s(list []uint32) {
	w.Int(len(list))
	for _, n := range list {
		w.Uint32(n)
	}
}

// Reader reads a record. After a failure every method returns a zero value,
// so one look at Err at the end is enough.
type Reader struct {
	rest []byte
	err  error
}

// NewReader reads from a record.
func NewReader(record []byte) *Reader { return &Reader{rest: record} }

// Err returns ErrMalformed if any read failed.
func (r *Reader) Err() error { return r.err }

// More reports whether any bytes are left.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Take returns the next n bytes, which share the record's memory.
func (r *Reader) Take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.rest, r.err = nil, ErrMalformed
		return nil
	}
	b := r.rest[:n]
	r.rest = r.rest[n:]
	return b
}

// Byte reads what [Writer.Byte] wrote.
func (r *Reader) Byte() byte {
	if b := r.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// Int reads what [Writer.Int] wrote.
func (r *Reader) Int() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > math.MaxInt {
		r.Take(-1)
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// Count reads the length of a list whose items take at least size bytes each,
// and fails if the record is too short to hold them.
func (r *Reader) Count(size int) int {
	n := r.Int()
	if n > len(r.rest)/size {
		r.Take(-1)
		return 0
	}
	return n
}

// Uint32 reads what [Writer.Uint32] wrote.
func (r *Reader) Uint32() uint32 {
	if b := r.Take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Float reads what [Writer.Float] wrote.
func (r *Reader) Float() float64 {
	if b := r.Take(8); b != nil {
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
	return 0
}

// Bytes reads what [Writer.Bytes] wrote. It shares the record's memory.
func (r *Reader) Bytes() []byte { return r.Take(r.Int()) }

// Text reads what [Writer.Text] wrote.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Uint32s reads what [Writer.Uint32s] wrote.
func (r *Reader) Uint32s() []uint32 {
	list := make([]uint32, r.Count(4))
	b := r.Take(4 * len(list))
	for i := range list {
		list[i] = binary.LittleEndian.Uint32(b[4*i:])
	}
	return list
}

// Bit returns value if set, and otherwise 0, for packing flags.
func Bit[T ~uint8 | ~uint16](set bool, value T) T {
	if set {
		return value
	}
	return 0
}
