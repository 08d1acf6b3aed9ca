package pairset

import (
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/result"
)

// unionTable returns the first source's table, made to read rows of the others
// too. They lend the fields that have the same name, and the rest are unknown.
func (s *Set) unionTable() *schema.Table {
	left := s.Sources[0].of
	t := &schema.Table{Name: left.Name, Shown: left.Shown, Elsewhere: left.Elsewhere}
	for _, f := range left.Fields {
		t.Fields = append(t.Fields, s.unionField(f))
	}
	if slices.ContainsFunc(s.Givers(), func(src *Source) bool { return src.of.Name != left.Name }) {
		// Their scores mean different things, so each table's rows stay together.
		t.Order = []schema.SortKey{{Field: &schema.Field{Read: exec.Column{Numbers: func(b exec.Batch, _ exec.Rows, out []float64) {
			schema.Fill(out, float64(b.(Sided).Source))
		}}}}}
	}
	for _, key := range left.Order {
		if key.Field.Name != "" {
			key.Field = t.Find(key.Field.Name)
		} else {
			key.Field = s.unionField(key.Field)
		}
		t.Order = append(t.Order, key)
	}
	return t
}

func (s *Set) unionField(left *schema.Field) *schema.Field {
	f := *left
	reads := make([]exec.Column, len(s.Sources))
	for i, src := range s.Sources {
		own := left
		if src.of.Name != s.Sources[0].of.Name {
			if own = src.of.Find(left.Name); own == nil || left.Name == "" || !standsFor(own, left) {
				continue
			}
		}
		reads[i] = own.Read
		if f.Needs.Add(own.Needs); own.Kind == result.Number {
			f.Kind = result.Number
		}
	}
	if left.Read.Text != nil {
		f.Read.Text = func(batch exec.Batch, row int32) string {
			if b := batch.(Sided); reads[b.Source].Text != nil {
				return reads[b.Source].Text(b.Batch, row)
			}
			return ""
		}
		return &f
	}
	f.Read = exec.Column{Numbers: func(batch exec.Batch, rows exec.Rows, out []float64) {
		if b := batch.(Sided); reads[b.Source].Numbers != nil {
			reads[b.Source].Numbers(b.Batch, rows, out)
		} else {
			schema.Fill(out, grnq.Unknown())
		}
	}}
	return &f
}

// standsFor reports whether a field's cells can be shown as another's.
func standsFor(f *schema.Field, other *schema.Field) bool {
	numeric := func(k result.Kind) bool { return k == result.Integer || k == result.Number }
	return f.Kind == other.Kind && (f.Domain == nil) == (other.Domain == nil) || numeric(f.Kind) && numeric(other.Kind)
}
