// Package project is what a user does with grnq, as typed calls on one store.
// Each call returns a report, and none prints.
package project

import (
	"context"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer/methods"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/query"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/store"
)

// Project is one store, and all that can be done with it. A call that fails
// leaves the store as it was.
type Project struct {
	// Spell, if set, words the notes of a query that name a [grnq.Setting].
	Spell func(note error) string
	store *store.Store
}

// Open returns the project kept in the file at path, which its first change creates.
func Open(path string, options store.Options) *Project {
	return &Project{store: store.New(path, options)}
}

// Store returns the project's store, for what no call here covers.
func (p *Project) Store() *store.Store { return p.store }

// Close releases the store's file.
func (p *Project) Close() error { return p.store.Close() }

// RequestError marks a request that is wrong as it stands, as opposed to a
// fault in a file or in the store.
type RequestError struct{ Err error }

func (e RequestError) Error() string { return e.Err.Error() }
func (e RequestError) Unwrap() error { return e.Err }

func wrongRequest(template string, args ...any) error {
	return RequestError{grnq.Advise(template, args...)}
}

// Answer is the result of a query.
type Answer struct {
	*result.Table
	Files []string // the lists of genes that the query named with @FILE
}

// Query answers a query, which may read lists of genes from any file. A fault in
// the query is a [*query.Error].
func (p *Project) Query(ctx context.Context, text string) (Answer, error) {
	return p.QueryFor(ctx, text, result.Format{})
}

// QueryFor is [Project.Query] for an answer that will be written in a format,
// which may need fields that the query does not select.
func (p *Project) QueryFor(ctx context.Context, text string, format result.Format) (answer Answer, err error) {
	query.Prepare()
	snap, err := p.store.Snapshot(ctx)
	if err == nil {
		options := p.QueryOptions(&answer.Files)
		options.Drawn = format.Network
		answer.Table, err = query.Run(ctx, snap, text, options)
	}
	return answer, err
}

// QueryOptions lets a query name any method, and read lists of genes from
// files, whose paths it adds to files.
func (p *Project) QueryOptions(files *[]string) query.Options {
	options := query.Options{Spell: p.Spell, ReadGenes: func(path string) ([]string, error) {
		*files = append(*files, path)
		genes, _, err := ingest.GeneList(path)
		return genes, err
	}}
	for _, method := range methods.All() {
		options.Methods = append(options.Methods, method.Info().Name)
	}
	return options
}

// after returns the store as a change left it, or the change's failure. Once a
// change is stored, it is too late to cancel.
func (p *Project) after(ctx context.Context, failure error) (*store.Snapshot, error) {
	if failure != nil {
		return nil, failure
	}
	return p.store.Snapshot(context.WithoutCancel(ctx))
}
