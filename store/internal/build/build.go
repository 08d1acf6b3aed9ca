// Package build turns the rules that a method found into the records of a stored
// run. A [Buffer] collects them, and a [Builder] grades, orders and ranks them
// and cuts them into tiles. Neither knows where the records are kept.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/tile"
)

// Builder turns collected rules into a stored run. It goes over the targets
// several times, holding only a few in memory: for q-values and to mirror the
// undirected rules, if there are any; to rank the edges; and to write the blocks.
type Builder struct {
	Run grnq.Run // as it will be stored, with its genes sorted

	rules *Buffer
	// original and sorted map gene indexes between the rules' order and the run's.
	original, sorted      []grnq.GeneIndex
	isRegulator, isTarget []bool
	given                 map[grnq.Pair]bool

	// basis is the place among the extras of [grnq.BasisField], or -1, and
	// byAssociation its value for a rule that gives no direction.
	basis         int
	byAssociation float64

	workers  []*worker
	qValues  qTable
	mirrors  spool
	firstID  []uint32 // by target
	rowCount []int    // by target, with any rule that was added twice
	blocks   []tile.Span
	edges    []keyList // by block
	summary  Summary
}

// New prepares to build a run, whose genes may be in any order.
func New(run *grnq.Run, rules *Buffer) (*Builder, error) {
	n := len(run.Genes)
	if rules.count > 0 && int(rules.greatest) >= n {
		return nil, errors.New("a rule names a gene that the run does not list")
	}
	b := &Builder{
		Run: *run, rules: rules, given: map[grnq.Pair]bool{},
		original: make([]grnq.GeneIndex, n), sorted: make([]grnq.GeneIndex, n),
		mirrors: spool{dir: rules.spool.dir, limit: rules.spool.limit},
		firstID: make([]uint32, n), rowCount: make([]int, n),
	}
	for i := range b.original {
		b.original[i] = grnq.GeneIndex(i)
	}
	slices.SortFunc(b.original, func(x, y grnq.GeneIndex) int { return strings.Compare(run.Genes[x], run.Genes[y]) })
	b.Run.Genes = make([]string, n)
	nextID := uint32(0)
	for i, old := range b.original {
		b.sorted[old], b.Run.Genes[i] = grnq.GeneIndex(i), run.Genes[old]
		if b.firstID[i] = nextID; int(old) < len(rules.perTarget) {
			nextID += uint32(rules.perTarget[old].rules)
			b.rowCount[i] = rules.perTarget[old].conditions
		}
		if i > 0 && b.Run.Genes[i-1] == b.Run.Genes[i] {
			return nil, fmt.Errorf("gene %s is listed twice", b.Run.Genes[i])
		}
	}
	b.Run.Regulators, b.Run.Targets = b.renumber(run.Regulators), b.renumber(run.Targets)
	b.isRegulator, b.isTarget = b.Run.Members(b.Run.Regulators), b.Run.Members(b.Run.Targets)
	for _, pair := range run.Given {
		b.given[grnq.Pair{Regulator: b.sorted[pair.Regulator], Target: b.sorted[pair.Target]}] = true
	}
	b.Run.Given = slices.SortedFunc(maps.Keys(b.given), func(x, y grnq.Pair) int {
		return cmp.Or(cmp.Compare(x.Regulator, y.Regulator), cmp.Compare(x.Target, y.Target))
	})
	if b.basis = slices.IndexFunc(run.Extras, func(e grnq.Extra) bool { return e.Name == grnq.BasisField }); b.basis >= 0 {
		b.byAssociation = float64(slices.Index(run.Extras[b.basis].Labels, grnq.ByAssociation))
	}
	b.summary = Summary{Regulators: len(b.Run.Regulators), Targets: len(b.Run.Targets), Pairs: b.Run.Pairs(), Given: len(b.given)}
	return b, nil
}

func (b *Builder) renumber(genes []grnq.GeneIndex) []grnq.GeneIndex {
	list := make([]grnq.GeneIndex, len(genes))
	for i, gene := range genes {
		list[i] = b.sorted[gene]
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// Write passes the run's records to put, in order, and put may keep them. It may
// be called once.
func (b *Builder) Write(ctx context.Context, put func([]byte) error) (_ Summary, err error) {
	defer func() { err = errors.Join(err, b.mirrors.close()) }()
	for range runtime.GOMAXPROCS(0) {
		b.workers = append(b.workers, b.newWorker())
	}
	for _, pass := range []func(context.Context) error{b.findQValues, b.mirror, b.rank} {
		if err := pass(ctx); err != nil {
			return Summary{}, err
		}
	}
	err = b.writeBlocks(ctx, put)
	return b.summary, err
}

// Details encodes the models that the method fitted, by target.
func (b *Builder) Details() []byte {
	var w wire.Writer
	for target, old := range b.original {
		if detail, ok := b.rules.details[old]; ok {
			w.Int(target)
			w.Text(detail)
		}
	}
	return w
}

// each does n pieces of work on all cores. Any worker may be given any piece.
func (b *Builder) each(ctx context.Context, n int, do func(w *worker, piece int) error) error {
	idle := b.workers
	return parallel.Workers(ctx, n, len(idle), func() func(context.Context, int) error {
		w := idle[0]
		idle = idle[1:]
		return func(_ context.Context, piece int) error {
			w.reset()
			return do(w, piece)
		}
	})
}

func (b *Builder) findQValues(ctx context.Context) error {
	if b.Run.Grading.FDR == 0 {
		return nil
	}
	family := max(cmp.Or(b.Run.Grading.Tests, b.summary.Pairs), b.rules.count)
	hopeless, hopeful := b.rules.p.hopeless(family)
	var mu sync.Mutex
	p, targets := make([]float64, 0, hopeful), len(b.Run.Genes)
	if hopeful == 0 {
		targets = 0
	}
	err := b.each(ctx, targets, func(w *worker, target int) (err error) {
		if w.words, err = b.rules.spool.read(w.words, grnq.GeneIndex(target), &w.buffer); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for rule := record(w.words); len(rule) > 0; rule = rule[rule.head().words():] {
			if rule.p() < hopeless {
				p = append(p, rule.p())
			}
		}
		return nil
	})
	b.qValues = newQTable(p, family, b.Run.Grading.FDR)
	return err
}

// directed reports whether a condition says which gene drives which. At lag 0
// it does so only if the target could not have been the regulator.
func (b *Builder) directed(c condition, target grnq.GeneIndex) bool {
	return c.lag() != 0 || !b.isRegulator[target]
}

// onlyAssociates reports whether a rule rests on no more than its genes' varying
// together in steady states, and they could swap places. Unlike a rule at lag 0
// it is not mirrored, since its method scores each direction by itself.
func (b *Builder) onlyAssociates(rule record, target grnq.GeneIndex) bool {
	extras := rule.extras()
	return b.basis < len(extras) && b.isRegulator[target] && math.Float64frombits(extras[b.basis]) == b.byAssociation
}

func (b *Builder) isGiven(r *row, c condition) bool {
	return b.given[grnq.Pair{Regulator: r.regulator, Target: r.target}] ||
		!b.directed(c, r.minedFor()) && b.given[grnq.Pair{Regulator: r.target, Target: r.regulator}]
}

// mirror files each undirected condition under its regulator too, if the run
// tested that direction.
func (b *Builder) mirror(ctx context.Context) error {
	if !b.rules.lagZero {
		return nil
	}
	var mu sync.Mutex
	return b.each(ctx, len(b.Run.Genes), func(w *worker, target int) error {
		err := w.load(grnq.GeneIndex(target))
		w.number()
		mu.Lock()
		defer mu.Unlock()
		for i, at := range w.own {
			err = cmp.Or(err, b.mirrorRule(w.words[at:], grnq.GeneIndex(target), b.firstID[target]+uint32(i)))
		}
		return err
	})
}

func (b *Builder) mirrorRule(rule record, target grnq.GeneIndex, id uint32) error {
	for i := range rule.head().size() {
		c := rule.condition(i)
		if b.directed(c, target) || c.regulator() == target || !b.isTarget[c.regulator()] {
			continue
		}
		words, err := b.mirrors.extend(c.regulator(), 1+rule.head().words())
		if err != nil {
			return err
		}
		words[0] = uint64(newOrigin(target, id, i))
		copy(words[1:], rule)
		b.rowCount[c.regulator()]++
	}
	return nil
}

// rank cuts the targets into blocks, and ranks the edges of them all.
func (b *Builder) rank(ctx context.Context) error {
	rows := 0
	for _, n := range b.rowCount {
		rows += n
	}
	b.blocks = cut(b.rowCount, blockRows(rows))
	b.edges = make([]keyList, len(b.blocks))
	err := b.each(ctx, len(b.blocks), func(w *worker, i int) error {
		w.keys = slices.Grow(w.keys[:0], b.blocks[i].Rows)
		for target := b.blocks[i].First; target <= b.blocks[i].Last; target++ {
			w.reset()
			if err := w.appendEdges(target); err != nil {
				return err
			}
		}
		b.edges[i].keys = slices.Clone(w.keys)
		return nil
	})
	if err != nil {
		return err
	}
	return rankAll(ctx, b.edges)
}
