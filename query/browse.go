package query

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/store"
)

// View is a part of a statement's rows, perhaps in another order.
type View struct {
	// SortBy, if set, names the column to sort by. It never changes which rows
	// there are, even under a limit, and ties keep the statement's order.
	SortBy     string
	Descending bool
	Skip, Rows int // how many rows to pass over, and the most to give after them
}

// Browse is [Run] for a reader that sorts and pages.
func Browse(ctx context.Context, snap *store.Snapshot, text string, options Options, view View) (*result.Table, error) {
	out, err := checkStatement(newScope(snap, options), text)
	if err != nil {
		return nil, locate(text, err)
	}
	shown := out
	if view.SortBy != "" {
		column := slices.IndexFunc(out.selected, func(f *schema.Field) bool { return f.Name == view.SortBy })
		if column < 0 {
			return nil, locate(text, syntax.Faultf(syntax.Span{End: len(text)}, "the query has no column %q to sort by", view.SortBy))
		}
		if out.limit != exec.NoLimit {
			if shown, err = checkOutput(out.scope, cut(out), new(syntax.Query)); err != nil {
				return nil, err
			}
		}
		shown.order = slices.Insert(shown.order, 0, schema.SortKey{Field: shown.selected[column], Descending: view.Descending})
	}
	return out.result(text, func(yield func([]result.Value) bool) error {
		return shown.page(ctx, view.Skip, min(shown.limit, view.Skip+view.Rows), yield)
	}), nil
}

// Count returns how many rows a statement has, without making or sorting them.
func Count(ctx context.Context, snap *store.Snapshot, text string, options Options) (n int, err error) {
	defer func() { err = locate(text, err) }()
	q, err := syntax.Parse(text)
	if err != nil {
		return 0, err
	}
	s := newScope(snap, options)
	rows, err := checkRows(s, q)
	if err != nil {
		return 0, err
	}
	out, err := checkClauses(s, rows, q)
	if err != nil {
		return 0, err
	}
	var total atomic.Int64
	err = out.input.Scan(ctx, func() schema.Sink {
		return schema.Sink{Add: func(_ exec.Batch, rows exec.Rows) error {
			total.Add(int64(len(rows)))
			return nil
		}}
	})
	return min(out.limit, int(total.Load())), err
}

type cutRow struct {
	cells []result.Value
	place int
}

// cut returns the rows that an output gives, so that they can be sorted again
// once its limit has chosen them.
func cut(from *output) schema.Relation {
	from.coded = true
	place := schema.NumberOf("", result.Integer, "", func(r *cutRow) float64 { return float64(r.place) })
	t := &schema.Table{Order: []schema.SortKey{{Field: place}}}
	for i, f := range from.selected {
		again := schema.NumberOf(f.Name, f.Kind, f.Doc, func(r *cutRow) float64 {
			if !r.cells[i].Known {
				return grnq.Unknown()
			}
			return r.cells[i].Number
		}).In(f.Domain)
		if f.Read.Text != nil {
			again = schema.TextOf(f.Name, f.Doc, func(r *cutRow) string { return r.cells[i].Text })
		}
		t.Fields, t.Shown = append(t.Fields, again), append(t.Shown, f.Name)
	}
	return schema.Streamed(t, func(ctx context.Context, emit schema.Emit) (failure error) {
		one := make(schema.Items[cutRow], 1)
		err := from.page(ctx, 0, from.limit, func(row []result.Value) bool {
			one[0] = cutRow{row, one[0].place + 1}
			failure = emit(one, nil)
			return failure == nil
		})
		return cmp.Or(failure, err)
	})
}
