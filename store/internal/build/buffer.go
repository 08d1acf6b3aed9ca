package build

import (
	"errors"
	"fmt"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// Buffer collects the rules of a run, in any order and in bounded memory. It is
// not safe for concurrent use, and must be closed.
type Buffer struct {
	spool      spool
	count      int64 // of rules
	conditions int64
	words      int64
	perTarget  []tally
	greatest   grnq.GeneIndex // the greatest gene index seen
	p          pCounts
	lagZero    bool
	details    map[grnq.GeneIndex]string
	null       map[grnq.GeneIndex][][]int32

	saving []uint64 // scratch for Save
	saved  wire.Writer
}

type tally struct{ rules, conditions int }

// NewBuffer returns an empty buffer that holds about so many bytes in memory,
// and the rest in a temporary file in dir.
func NewBuffer(dir string, memory int) *Buffer {
	return &Buffer{
		spool:   spool{dir: dir, limit: memory},
		details: map[grnq.GeneIndex]string{}, null: map[grnq.GeneIndex][][]int32{},
	}
}

// Add copies in one rule. Its genes are indexes into the Genes of the run that
// it will be stored with.
func (b *Buffer) Add(target grnq.GeneIndex, rule *grnq.Rule) error {
	if err := b.note(target, rule); err != nil {
		return err
	}
	h := headOf(rule)
	b.conditions, b.words = b.conditions+int64(h.size()), b.words+int64(h.words())
	words, err := b.spool.extend(target, h.words())
	if err == nil {
		record(words).set(h, rule)
	}
	return err
}

// note checks and counts a rule.
func (b *Buffer) note(target grnq.GeneIndex, rule *grnq.Rule) error {
	if b.count++; b.count > grnq.MaxRules {
		return fmt.Errorf("a run of more than %d rules is %w: keep fewer", grnq.MaxRules, grnq.ErrLimit)
	}
	if len(rule.Conditions) == 0 || len(rule.Conditions) > grnq.MaxConditions {
		return fmt.Errorf("a rule needs 1 to %d conditions, not %d", grnq.MaxConditions, len(rule.Conditions))
	}
	if math.IsInf(rule.Score, 0) {
		return errors.New("a rule's score must be finite")
	}
	least := target
	b.greatest = max(b.greatest, target)
	for i := range rule.Conditions {
		c := &rule.Conditions[i]
		if c.Lag < grnq.UnknownLag || c.Lag > grnq.MaxLag {
			return fmt.Errorf("a lag must be from 0 to %d, not %d", grnq.MaxLag, c.Lag)
		}
		least, b.greatest = min(least, c.Regulator), max(b.greatest, c.Regulator)
		b.lagZero = b.lagZero || c.Lag == 0
	}
	if least < 0 || b.greatest >= grnq.MaxGenes {
		return fmt.Errorf("a run of more than %d genes is %w", grnq.MaxGenes, grnq.ErrLimit)
	}
	for int(target) >= len(b.perTarget) {
		b.perTarget = append(b.perTarget, tally{})
	}
	b.p.add(rule.P)
	b.perTarget[target].rules++
	b.perTarget[target].conditions += len(rule.Conditions)
	return nil
}

// AddTarget copies in all that a method said of one target.
func (b *Buffer) AddTarget(t *grnq.TargetRules) error {
	if t.Detail != "" {
		b.details[t.Target] = t.Detail
	}
	if t.Null != nil {
		b.null[t.Target] = t.Null
	}
	for i := range t.Rules {
		if err := b.Add(t.Target, &t.Rules[i]); err != nil {
			return err
		}
	}
	return nil
}

// Close frees the buffer's memory and temporary file.
func (b *Buffer) Close() error { return b.spool.close() }
