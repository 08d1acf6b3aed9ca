package query

import (
	"context"
	"slices"

	"github.com/grnq/grnq/query/internal/pairset"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/result"
)

// narrowed returns the set of an output, kept to the genes of its first rows if
// that spares reading large references whole: the rows are few, and evidence is
// only shown, with no part in choosing or ordering them.
func (o *output) narrowed(ctx context.Context, pairs *pairset.Set, limit int) (*pairset.Set, error) {
	s := o.scope
	judged := func(f *schema.Field) bool { return f.Needs.References }
	if limit > schema.FewGenes/2 || !s.HasLargeReferences() || !slices.ContainsFunc(o.selected, judged) ||
		slices.ContainsFunc(o.order, func(key schema.SortKey) bool { return judged(key.Field) }) {
		return pairs, nil
	}
	unjudged := pairs.Unjudged()
	if unjudged == nil {
		return pairs, nil
	}
	first := &output{scope: s, input: unjudged, order: o.order, coded: true}
	first.selected = []*schema.Field{pairs.Of.Find("regulator"), pairs.Of.Find("target")}
	first.layOut()
	narrow := *pairs
	narrow.Within = schema.Reach{Regulators: s.Only(), Targets: s.Only()}
	err := first.page(ctx, 0, limit, func(row []result.Value) bool {
		narrow.Within.Regulators[int(row[0].Number)], narrow.Within.Targets[int(row[1].Number)] = true, true
		return true
	})
	return &narrow, err
}
