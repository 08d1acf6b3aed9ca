package tabular

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/grnq/grnq"
)

const blockSize = 256 << 10

// textBuffer holds decoded input as blocks of whole lines. A block is one string, so
// lines and cells cost no allocation, and a copy can look ahead.
type textBuffer struct {
	source  io.Reader    // nil once it is used up
	rest    string       // unread lines, each ending in "\n"
	partial bytes.Buffer // read, but not yet a whole line
	size    int64
	err     error
}

// fillHead reads enough lines to tell what kind of table they form.
func (t *textBuffer) fillHead() {
	const lines, size = 32, 4 << 20
	for t.fill() {
		if len(t.rest) > size || strings.Count(t.rest, "\n") > lines {
			return
		}
	}
}

// fill appends at least one line to rest, and reports whether there was one.
func (t *textBuffer) fill() bool {
	for t.source != nil {
		start := max(0, t.partial.Len()-1)
		t.readBlock()
		// A carriage return waits for the next block, which may start with its line feed.
		fresh := bytes.TrimSuffix(t.partial.Bytes()[start:], []byte("\r"))
		if end := bytes.LastIndexAny(fresh, "\r\n"); end >= 0 {
			block := t.partial.Next(start + end + 1)
			lines := string(block)
			if !isASCII(block) {
				// NFC gives an accented letter one form, since macOS stores another.
				lines = norm.NFC.String(strings.ToValidUTF8(lines, "\uFFFD"))
			}
			t.rest += strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\r", "\n")
			return true
		}
		if t.partial.Len() > MaxLine {
			t.fail(fmt.Errorf("%w: a line is longer than %d MiB; put each row on a line of its own", grnq.ErrLimit, MaxLine>>20))
		}
	}
	return false
}

// isASCII looks at eight bytes at a time, and so saves a fifth of the time to read a table.
func isASCII(text []byte) bool {
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64(text)
	}
	for _, b := range text {
		bits |= uint64(b)
	}
	return bits&highBits == 0
}

func (t *textBuffer) readBlock() {
	n, err := io.CopyN(&t.partial, t.source, blockSize)
	switch t.size += n; {
	case t.size > MaxText:
		t.fail(fmt.Errorf("%w: the text is larger than %d GiB; split the file", grnq.ErrLimit, MaxText>>30))
	case errors.Is(err, io.EOF):
		t.source = nil
		if t.partial.Len() > 0 && !bytes.HasSuffix(t.partial.Bytes(), []byte("\n")) {
			t.partial.WriteByte('\n')
		}
	case err != nil:
		t.fail(readError(err))
	}
}

func (t *textBuffer) fail(err error) { t.source, t.err = nil, err }

// line returns the next line without its end.
func (t *textBuffer) line() (string, bool) {
	if t.rest == "" && !t.fill() {
		return "", false
	}
	end := strings.IndexByte(t.rest, '\n')
	line := t.rest[:end]
	t.rest = t.rest[end+1:]
	return line, true
}
