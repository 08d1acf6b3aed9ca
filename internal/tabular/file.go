package tabular

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/text"
)

// Limits on files.
const (
	MaxLine     = 16 << 20  // bytes in a line
	MaxColumns  = 1 << 20   // cells in a row
	MaxText     = 16 << 30  // bytes in a file, once decompressed
	MaxWorkbook = 512 << 20 // bytes in a workbook, once decompressed
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is an open text file or workbook. Read a text file once, either as
// plain text through [File.Read] or as a table through [File.Rows].
type File struct {
	Name string // as the user gave it, for messages

	raw  io.Reader // the bytes as given, which feed sum
	sum  hash.Hash
	disk *os.File // nil unless it was opened by its path
	text textBuffer
	book *excelize.File // nil for a text file
}

// Open opens the file at path, or standard input for [Stdin].
func Open(path string) (*File, error) {
	if path == Stdin {
		return New("standard input", os.Stdin)
	}
	source, err := os.Open(path)
	if err != nil {
		return nil, &Error{File: path, Err: text.WithoutPath(err)}
	}
	file, err := New(path, source)
	if err != nil {
		return nil, errors.Join(err, source.Close())
	}
	file.disk = source
	return file, nil
}

// New reads a file from r. Its content, never its name, decides how.
func New(name string, r io.Reader) (*File, error) {
	f := &File{Name: name, sum: sha256.New()}
	f.raw = io.TeeReader(r, f.sum)
	if err := f.unpack(); err != nil {
		return nil, &Error{File: name, Err: text.WithoutPath(err)}
	}
	return f, nil
}

func (f *File) unpack() error {
	content := bufio.NewReaderSize(f.raw, 64<<10)
	magic, err := content.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.HasPrefix(magic, []byte("\x1f\x8b")) {
		inflated, err := inflate(content)
		if err != nil {
			return readError(err)
		}
		content = bufio.NewReaderSize(inflated, 64<<10)
	}
	start, err := content.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return readError(err)
	}
	if err := refuseOtherFormat(f.Name, start); err != nil {
		return err
	}
	if bytes.HasPrefix(start, []byte("PK\x03\x04")) {
		f.book, err = openWorkbook(content)
		return err
	}
	f.text.source = transform.NewReader(content, unicode.BOMOverride(transform.Nop))
	f.text.fillHead()
	if strings.Contains(f.text.rest[:min(len(f.text.rest), 1024)], "\x00") {
		return errors.New("this is neither text (it has NUL bytes) nor an xlsx workbook; " +
			"unpack it, or save it as xlsx or as CSV in UTF-8")
	}
	return f.text.err
}

// Head returns the start of the text, for telling formats apart: whole lines,
// each ending in "\n". It is empty for a workbook. Call it before reading.
func (f *File) Head() string { return f.text.rest }

// Read implements [io.Reader] over the decoded text, with "\n" as the line end.
func (f *File) Read(p []byte) (int, error) {
	if f.text.rest == "" && !f.text.fill() {
		if f.text.err != nil {
			return 0, f.text.err
		}
		return 0, io.EOF
	}
	n := copy(p, f.text.rest)
	f.text.rest = f.text.rest[n:]
	return n, nil
}

// Share returns how much of the file has been read, from 0 to 1. It is 0 if that
// is unknown, as for a pipe or a workbook.
func (f *File) Share() float64 {
	if f.disk == nil || f.book != nil {
		return 0
	}
	info, statErr := f.disk.Stat()
	at, seekErr := f.disk.Seek(0, io.SeekCurrent)
	if statErr != nil || seekErr != nil || info.Size() == 0 {
		return 0
	}
	return float64(at) / float64(info.Size())
}

// Source returns the file's name and checksum. Call it after reading, since it
// consumes whatever is left.
func (f *File) Source() (grnq.Source, error) {
	if _, err := io.Copy(io.Discard, f.raw); err != nil {
		return grnq.Source{}, f.Errorf("%w", text.WithoutPath(err))
	}
	return grnq.Source{File: filepath.Base(f.Name), Checksum: grnq.Checksum(f.sum.Sum(nil))}, nil
}

// Errorf returns an error about the file as a whole.
func (f *File) Errorf(format string, args ...any) error {
	return &Error{File: f.Name, Err: grnq.Advise(format, args...)}
}

// Close releases the file. Nothing was written, so there is no error to report.
func (f *File) Close() {
	if f.book != nil {
		_ = f.book.Close()
	}
	if f.disk != nil {
		_ = f.disk.Close()
	}
}

func readError(err error) error {
	if errors.Is(err, grnq.ErrLimit) {
		return err
	}
	return fmt.Errorf("the file is damaged or cut short (%w); copy or download it again", text.WithoutPath(err))
}

// Past freelyInflated bytes, a gzip stream may grow at most maxInflation times.
// Real tables shrink about tenfold, and a stream that would take minutes to
// reach MaxText is refused in a second.
const (
	freelyInflated = 1 << 30
	maxInflation   = 100
)

type countingReader struct {
	io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	return n, err
}

type inflater struct{ packed, text countingReader }

func inflate(source io.Reader) (_ io.Reader, err error) {
	f := &inflater{packed: countingReader{Reader: source}}
	f.text.Reader, err = gzip.NewReader(&f.packed)
	return f, err
}

func (f *inflater) Read(p []byte) (int, error) {
	if f.text.count > max(freelyInflated, maxInflation*f.packed.count) {
		return 0, fmt.Errorf("%w: it unpacks to over %d GiB, and over %d times its size; if it is a real table, unpack it first",
			grnq.ErrLimit, freelyInflated>>30, maxInflation)
	}
	return f.text.Read(p)
}
