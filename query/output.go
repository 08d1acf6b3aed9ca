package query

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/pairset"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
)

// output is the last step of every statement: some fields of a relation, in order.
type output struct {
	scope    *schema.Scope
	input    schema.Relation
	selected []*schema.Field
	asked    int // how many of those the statement selects; the rest are hidden
	order    []schema.SortKey
	limit    int
	coded    bool // rows hold the codes of words, not the words

	fields []*schema.Field // those selected or sorted by, once each
	layout *exec.Layout
}

// checkOutput checks what follows a statement's rows.
func checkOutput(s *schema.Scope, rows schema.Relation, q *syntax.Query) (*output, error) {
	o, err := checkClauses(s, rows, q)
	if err == nil {
		o.layOut()
	}
	return o, err
}

// layOut has the input load the fields that are selected or sorted by.
func (o *output) layOut() {
	for _, key := range o.order {
		o.fields = appendNew(o.fields, key.Field)
	}
	o.fields = appendNew(o.fields, o.selected...)
	o.layout = exec.NewLayout(schema.Mapped(o.fields, o.input.Column))
}

func checkSelect(t *schema.Table, items []syntax.Item) (selected []*schema.Field, err error) {
	if len(items) == 0 {
		return schema.Mapped(t.Shown, t.Find), nil
	}
	for _, item := range items {
		if item.Name.Text() == "*" {
			selected = appendNew(selected, t.Fields...)
			continue
		}
		f, err := lookupItem(t, item)
		if err != nil {
			return nil, err
		}
		selected = appendNew(selected, f)
	}
	return selected, nil
}

// appendNew appends the fields that the list lacks.
func appendNew(list []*schema.Field, fields ...*schema.Field) []*schema.Field {
	for _, f := range fields {
		if !slices.Contains(list, f) {
			list = append(list, f)
		}
	}
	return list
}

func wholeNumber(word syntax.Word, least int) (int, error) {
	n, err := strconv.Atoi(word.Text())
	if err != nil || n < least {
		return 0, syntax.Faultf(word, "expected a whole number of at least %d, not %q", least, word.Token.Value)
	}
	return n, nil
}

func (o *output) columns() []result.Column {
	columns := make([]result.Column, len(o.selected))
	for i, f := range o.selected {
		columns[i] = result.Column{Name: f.Name, Kind: f.Kind, Doc: f.Doc, Hidden: i >= o.asked}
	}
	return columns
}

// firstPage is how many rows are found before a long sort is begun, which is
// enough to fill a pager or end a pipe to head.
const firstPage = 4096

// errStopped ends the rows because the reader wants no more.
var errStopped = errors.New("stopped")

// each passes the rows to yield until it returns false.
func (o *output) each(ctx context.Context, yield func([]result.Value) bool) error {
	p := &pager{limit: o.limit, yield: yield}
	if pairs, ok := o.input.(*pairset.Set); ok && o.limit > firstPage && pairs.IsLarge() {
		p.limitIfMany = firstPage
	}
	if err := o.feed(ctx, p); err != nil || p.limit == o.limit {
		return err
	}
	return o.page(ctx, p.seen, o.limit, yield)
}

// page yields the rows after the first skip, up to limit.
func (o *output) page(ctx context.Context, skip, limit int, yield func([]result.Value) bool) error {
	return o.feed(ctx, &pager{skip: skip, limit: limit, yield: yield})
}

// feed gives a pager the rows in order, as far as its limit.
func (o *output) feed(ctx context.Context, p *pager) (err error) {
	if p.limit <= p.skip {
		return nil
	}
	p.columns = schema.Mapped(o.selected, func(f *schema.Field) exec.Column { return f.Read })
	if t := o.input.Table(); t.ScannedInOrder && len(o.order) == len(t.Order) {
		p.domains = o.domains()
		err = o.input.Scan(ctx, func() schema.Sink { return schema.Sink{Add: p.add} })
	} else {
		err = o.sort(ctx, p)
	}
	if errors.Is(err, errFull) {
		return nil
	}
	return err
}

// sort is feed for rows that a scan does not give in order.
func (o *output) sort(ctx context.Context, p *pager) (err error) {
	limit := p.limit
	keys := schema.Mapped(o.order, func(key schema.SortKey) exec.Key {
		return exec.Key{Column: slices.Index(o.fields, key.Field), Descending: key.Descending}
	})
	sorter := exec.NewSorter(o.layout, keys, limit, o.scope.MemoryEach())
	if p.limitIfMany > 0 {
		sorter.LimitIfMore(p.limitIfMany, o.scope.LongSort/4/o.scope.Threads)
	}
	defer func() {
		if closing := sorter.Close(); closing != nil && (err == nil || errors.Is(err, errFull)) {
			err = closing
		}
	}()
	input := o.input
	if pairs, ok := input.(*pairset.Set); ok {
		if pairs.Ranked, pairs.Best = limit != exec.NoLimit || p.limitIfMany > 0, 0; o.order[0].Field.Name == "score" && o.order[0].Descending {
			pairs.Best = limit
		}
		if input, err = o.narrowed(ctx, pairs, limit); err != nil {
			return err
		}
	}
	if err := input.Scan(ctx, func() schema.Sink {
		feed := sorter.NewFeed()
		return schema.Sink{Add: feed.Add, Floor: func(r *schema.Run) float64 { return o.floor(feed, r) }}
	}); err != nil {
		return err
	}
	for i, f := range o.selected {
		p.columns[i] = exec.Copied(f.Read, slices.Index(o.fields, f))
	}
	p.domains, p.limit = o.domains(), sorter.Limit()
	return sorter.Batches(ctx, func(b *exec.Records) error { return schema.Sink{Add: p.add}.AddAll(&p.scratch, b, nil) })
}

// floor returns the score that a run's rules need to get past a feed's cutoff.
// There can be one if the order goes by falling score, perhaps after run and falling tier.
func (o *output) floor(feed *exec.SortFeed, r *schema.Run) float64 {
	none, all := math.Inf(1), math.Inf(-1)
	cutoff, ok := feed.Cutoff()
	if !ok {
		return all
	}
	for _, key := range o.order {
		if key.Field.Read.Text != nil {
			break
		}
		last := o.layout.Number(cutoff, slices.Index(o.fields, key.Field))
		var best float64 // the cell of the run's first rule in this key's order
		switch name := key.Field.Name; {
		case grnq.IsUnknown(last):
			return all
		case name == "score" && key.Descending:
			return last
		case name == "tier" && key.Descending:
			best = float64(bestTier(r))
		case name == "run":
			best = r.NameCode
		default:
			return all
		}
		if best != last && best > last == key.Descending {
			return all
		} else if best != last {
			return none
		}
	}
	return all
}

func bestTier(r *schema.Run) grnq.Tier {
	tier := grnq.Confident
	for tier > grnq.Candidate && r.Summary.Edges[tier] == 0 {
		tier--
	}
	return tier
}

// domains returns, for each selected field, the words that its cells stand for, or nil.
func (o *output) domains() []*schema.Domain {
	return schema.Mapped(o.selected, func(f *schema.Field) *schema.Domain {
		if f.Domain == nil || o.coded {
			return nil
		}
		return f.Domain(o.scope)
	})
}
