package query

import (
	"context"
	"errors"

	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/store"
)

// Limits on a statement.
const (
	MaxLength  = syntax.MaxLength  // bytes
	MaxNesting = syntax.MaxNesting // parentheses within parentheses
	MaxTests   = schema.MaxTests   // conditions on fields
	MaxSources = 64                // tables joined by set operators
	MaxClauses = 16                // top, summaries, select and order by
)

// Options adjusts how a statement is run. The zero value is ready to use.
type Options struct {
	// ReadGenes reads the names in the file of an `in @FILE`. If it is nil, no
	// statement can read a file.
	ReadGenes func(path string) ([]string, error)
	// Methods lists names that are valid methods even if no stored run has them.
	Methods []string
	// Drawn gives rows that are edges those of [result.DrawnFields] that they
	// lack, as hidden columns, so that no select changes how they are drawn.
	Drawn bool
	// Threads is the most goroutines to read with; all cores if 0.
	Threads int
	// Spell words a note that names a [grnq.Setting] or a [grnq.Action]. If it is nil, Error does.
	Spell func(note error) string
}

// Quote writes any name so that a statement reads it as one value.
func Quote(name string) string { return syntax.Quote(name) }

// Prepare starts in the background on what a program's first statement would
// wait for. It is never needed, but saves time if called before the snapshot is taken.
func Prepare() { go syntax.Prepare() }

// Run checks a statement against a snapshot and prepares its answer. A fault in
// the statement is an [*Error].
func Run(ctx context.Context, snap *store.Snapshot, text string, options Options) (*result.Table, error) {
	return answerIn(ctx, newScope(snap, options), text)
}

func answerIn(ctx context.Context, s *schema.Scope, text string) (*result.Table, error) {
	out, err := checkStatement(s, text)
	if err != nil {
		return nil, locate(text, err)
	}
	return out.result(text, func(yield func([]result.Value) bool) error { return out.each(ctx, yield) }), nil
}

// result makes a table of the rows that each yields, with the output's columns and notes.
func (o *output) result(text string, each func(yield func([]result.Value) bool) error) *result.Table {
	rows := func(yield func([]result.Value, error) bool) {
		err := each(func(row []result.Value) bool { return yield(row, nil) })
		if err == nil {
			err = o.remark()
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, locate(text, err))
		}
	}
	return &result.Table{Columns: o.columns(), Rows: rows, Notes: o.scope.TakenNotes}
}

func checkStatement(s *schema.Scope, text string) (*output, error) {
	q, err := syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	rows, err := checkRows(s, q)
	if err != nil {
		return nil, err
	}
	return checkOutput(s, rows, q)
}

func newScope(snap *store.Snapshot, options Options) *schema.Scope {
	s := schema.NewScope(snap, options.Threads, options.Methods)
	s.ReadGenes, s.Drawn, s.Spell = options.ReadGenes, options.Drawn, options.Spell
	return s
}
