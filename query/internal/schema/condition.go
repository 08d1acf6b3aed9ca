package schema

import (
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/syntax"
)

// MaxTests is how many conditions on fields a statement may have.
const MaxTests = 1000

// Condition is a checked expression. Every `not` has been moved down into a
// test, where it can leave unknown cells false. The nil condition always holds.
type Condition struct {
	parts []*Condition // unless it is a test
	any   bool         // whether one of the parts is enough

	Field  *Field
	Test   *syntax.Test // nil if the user did not write it
	keep   exec.Filter
	passes []bool // by code, if the field has a domain
}

// Check returns the condition that a table's rows meet all of the expressions that are not nil.
func (s *Scope) Check(t *Table, all ...*syntax.Expr) (both *Condition, _ error) {
	for _, e := range all {
		if e != nil {
			c, err := s.checkExpr(t, e, false)
			if err != nil {
				return nil, err
			}
			both = combine(false, both, c)
		}
	}
	return both, nil
}

// Requiring returns the condition that c holds and a field is true.
func (c *Condition) Requiring(f *Field) *Condition {
	return combine(false, c, &Condition{Field: f, keep: exec.Between(f.Read, 1, 1)})
}

func (s *Scope) checkExpr(t *Table, e *syntax.Expr, negated bool) (*Condition, error) {
	var alternatives []*Condition
	for _, conjunction := range e.Any {
		var terms []*Condition
		for _, term := range conjunction.All {
			c, err := s.checkTerm(t, term, negated != (len(term.Nots)%2 == 1))
			if err != nil {
				return nil, err
			}
			terms = append(terms, c)
		}
		alternatives = append(alternatives, combine(negated, terms...))
	}
	return combine(!negated, alternatives...), nil
}

func (s *Scope) checkTerm(t *Table, term syntax.Term, negated bool) (*Condition, error) {
	if term.Group != nil {
		return s.checkExpr(t, term.Group, negated)
	}
	if s.tests[term.Test] = true; len(s.tests) > MaxTests {
		return nil, syntax.Faultf(term.Test.Field, "%w: a statement may have %d conditions; for many values write `in (a, b)` or `in @FILE`", grnq.ErrLimit, MaxTests)
	}
	f, err := t.Lookup(term.Test.Field)
	if err != nil {
		return nil, err
	}
	return s.checkTest(f, term.Test, negated)
}

// combine joins conditions, of which at least one is not nil. Nil ones are left out.
func combine(anyOne bool, parts ...*Condition) *Condition {
	if parts = slices.DeleteFunc(parts, func(c *Condition) bool { return c == nil }); len(parts) == 1 {
		return parts[0]
	}
	return &Condition{parts: parts, any: anyOne}
}

// Tests returns the condition's tests.
func (c *Condition) Tests() []*Condition {
	if c == nil {
		return nil
	}
	if c.Field != nil {
		return []*Condition{c}
	}
	var tests []*Condition
	for _, part := range c.parts {
		tests = append(tests, part.Tests()...)
	}
	return tests
}

// Mentions reports whether the condition tests a field.
func (c *Condition) Mentions(name string) bool {
	return slices.ContainsFunc(c.Tests(), func(test *Condition) bool { return test.Field.Name == name })
}

// Filter returns the code that applies the condition.
func (c *Condition) Filter() exec.Filter {
	f, _ := c.settle(nil, func(*Field) bool { return false })
	return f
}

// FilterFor is filter for the rules of one run. It settles the tests that
// depend on the run alone, and reports whether any rule could still pass.
func (c *Condition) FilterFor(r *Run) (f exec.Filter, possible bool) {
	return c.settle(r, func(f *Field) bool { return f.OfRun })
}

// Excludes reports whether no row can pass that is like one's only row in the named fields.
func (c *Condition) Excludes(one exec.Batch, fields ...string) bool {
	_, possible := c.settle(one, func(f *Field) bool { return slices.Contains(fields, f.Name) })
	return !possible
}

// settle decides the tests of the fixed fields, whose cells are those of one's only row.
func (c *Condition) settle(one exec.Batch, fixed func(*Field) bool) (f exec.Filter, possible bool) {
	switch {
	case c == nil:
		return nil, true
	case c.Field != nil && fixed(c.Field):
		return nil, len(c.keep(new(exec.Scratch), one, exec.Rows{0})) > 0
	case c.Field != nil:
		return c.keep, true
	}
	var cheap, dear []exec.Filter
	for _, part := range c.parts {
		f, possible := part.settle(one, fixed)
		switch {
		case !possible && !c.any, possible && f == nil && c.any:
			return nil, possible
		case possible && part.isDear():
			dear = append(dear, f)
		case possible:
			cheap = append(cheap, f)
		}
	}
	if c.any {
		return exec.Or(append(cheap, dear...)...), len(cheap)+len(dear) > 0
	}
	return exec.And(append(cheap, dear...)...), true
}

// isDear reports whether the condition is better left until others have thinned the rows.
func (c *Condition) isDear() bool {
	if c.Field != nil {
		return c.Field.Needs.References || c.Field.Read.Text != nil
	}
	return slices.ContainsFunc(c.parts, (*Condition).isDear)
}

// Reach returns the regulators and targets that rows must have to pass.
func (c *Condition) Reach() Reach { return Reach{c.Genes("regulator"), c.Genes("target")} }

// Genes returns the genes that rows must have in a field to pass.
func (c *Condition) Genes(field string) (genes GeneSet) {
	switch {
	case c == nil:
	case c.Field == nil:
		genes = c.parts[0].Genes(field)
		for _, part := range c.parts[1:] {
			if c.any {
				genes = genes.Or(part.Genes(field))
			} else {
				genes = genes.and(part.Genes(field))
			}
		}
	case c.Field.Name == field:
		genes = c.passes
	}
	return genes
}
