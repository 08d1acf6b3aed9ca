// Package input holds what all readers share: the file, the notes on how it
// was read, and the rules for genes' names.
package input

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/tabular"
)

// File is the content of a file, as it would be on disk.
type File struct {
	Name   string // for messages; with no Reader, the path to open, or "-" for standard input
	Reader io.Reader
}

// Given reports whether there is a file at all.
func (f File) Given() bool { return f.Name != "" || f.Reader != nil }

func (f File) open() (*tabular.File, error) {
	if f.Reader == nil {
		return tabular.Open(f.Name)
	}
	return tabular.New(cmp.Or(f.Name, "input"), f.Reader)
}

// Read opens a file, hands it to read, and takes its checksum.
func Read[T any](from File, read func(*tabular.File, *Reading) (T, error)) (none T, reading Reading, err error) {
	file, err := from.open()
	if err != nil {
		return none, Reading{}, err
	}
	defer file.Close()
	value, err := read(file, &reading)
	if err != nil {
		return none, Reading{}, err
	}
	reading.Source, err = file.Source()
	return value, reading, err
}

// Reading says how a file of names, edges or annotations was understood.
type Reading struct {
	Format string         // such as "edge list"
	Layout *grnq.Advice   // which way round it was read; nil if there is only one way
	Notes  []*grnq.Advice // what was set aside or assumed, a sentence each
	Taxon  int            // NCBI id of the organism; 0 if the file does not say
	Source grnq.Source
}

// Note adds a note, which may name settings.
func (r *Reading) Note(format string, args ...any) {
	r.Notes = append(r.Notes, grnq.Advise(format, args...))
}

// Count adds a note of the form "what: 3", unless n is 0.
func (r *Reading) Count(n int, what string, args ...any) {
	if n > 0 {
		r.Note(what+": %d", append(args, n)...)
	}
}

// WithRoom returns a list with room for one more. It doubles a long one, where append
// would add a quarter, and so touch five times the final memory.
func WithRoom[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return append(make([]T, 0, 2*len(list)+1), list...)
}

// Occurrences counts something that a note reports, and keeps the first few.
type Occurrences struct {
	Count int
	First []string
}

const occurrencesShown = 8

// Add counts one more.
func (o *Occurrences) Add(text string) {
	if o.Count++; len(o.First) < occurrencesShown {
		o.First = append(o.First, text)
	}
}

// AddLine counts one more, by its line.
func (o *Occurrences) AddLine(line int) { o.Add(fmt.Sprint("line ", line)) }

// Report adds a note of the form "what: 3 (a, b, c)", unless there were none.
func (o *Occurrences) Report(reading *Reading, what string) {
	if o.Count == 0 {
		return
	}
	list := strings.Join(o.First, ", ")
	if more := o.Count - len(o.First); more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	reading.Note("%s: %d (%s)", what, o.Count, list)
}
