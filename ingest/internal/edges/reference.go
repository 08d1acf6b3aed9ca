package edges

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/wire"
)

// MaxReferenceEdges is the most edges and non-edges in a reference, repeats
// included.
const MaxReferenceEdges = 10_000_000

// Faults of files that may be of another kind than they were taken for.
var (
	ErrMeasurements = errors.New("it holds measurements or scores, not curated edges")
	ErrManyEdges    = fmt.Errorf("the number of edges is %w of %d; keep the edges that matter", grnq.ErrLimit, MaxReferenceEdges)
	ErrMarkup       = errors.New("this is XML or JSON")
)

// ReferenceOptions settles what a file of curated edges leaves open.
type ReferenceOptions struct {
	EdgeLayout

	Kind grnq.EdgeKind // of the edges that do not state their own
}

// Read reads curated edges in whichever format they have.
func (o ReferenceOptions) Read(file *tabular.File, reading *input.Reading) (grnq.Reference, error) {
	b := &referenceBuilder{positions: map[uint64]int{}}
	t := newTable(o.EdgeLayout) // KGML has none of its own
	var err error
	switch {
	case strings.HasPrefix(strings.TrimSpace(file.Head()), "<") && isMarkup(file.Head()):
		err = readKGML(file, b, reading)
	case isMarkup(file.Head()):
		err = file.Errorf("this is JSON; give KGML, SIF, a matrix or a table of regulators and targets")
	default:
		if t, err = openTable(file, o.EdgeLayout); err == nil {
			err = o.readTable(t, b, reading)
		}
	}
	if err != nil {
		return grnq.Reference{}, err
	}
	if len(b.edges) == 0 {
		return grnq.Reference{}, file.Errorf("there are no regulatory edges in it")
	}
	if b, err = b.respell(t, reading); err != nil {
		return grnq.Reference{}, file.Errorf("%w", err)
	}
	return b.reference(reading), nil
}

func (o ReferenceOptions) readTable(t *table, b *referenceBuilder, reading *input.Reading) error {
	b.genes = &t.genes
	if t.shape == matrixShape {
		return o.readMatrix(t, b, reading)
	}
	list := curatedList{table: t, builder: b, kind: o.Kind}
	return list.read(reading)
}

// readMatrix takes targets to be the rows, as gold standards have them, unless
// something says otherwise. Signs count only if some value is negative.
func (o ReferenceOptions) readMatrix(t *table, b *referenceBuilder, reading *input.Reading) error {
	const manyColumns = 50
	rows, signed := cmp.Or(o.Rows, cornerRows(t.header.Cell(0))), false
	counts, err := t.eachCell(rows, func(regulator, target grnq.GeneIndex, x float64) error {
		signed = signed || x < 0
		key := curatedKey{Pair: grnq.Pair{Regulator: regulator, Target: target}, kind: o.Kind}
		return t.Locate(b.add(key, grnq.SignOf(x), ""))
	})
	switch {
	case err != nil:
		return err
	case 2*counts.fractions > counts.rows*counts.columns:
		return t.header.Errorf(tabular.WholeRow, "most cells of this matrix are fractions, so %w", ErrMeasurements)
	case rows == RowsUnstated && counts.columns >= manyColumns && counts.columns > 2*counts.rows:
		return t.header.Errorf(tabular.WholeRow, "the matrix has %d rows and %d columns, and does not say which are the regulators; "+
			"add %s regulators or %s targets", counts.rows, counts.columns, setting.Rows, setting.Rows)
	}
	if !signed {
		for i := range b.edges {
			b.edges[i].sign = grnq.UnknownSign
		}
	}
	if reading.Layout = counts.describe(rows); rows == RowsUnstated {
		reading.Layout = grnq.Advise("%s (the header does not say; %s regulators turns it round)", reading.Layout, setting.Rows)
	}
	t.finish(reading)
	return nil
}

// curatedKey is what makes two statements the same edge.
type curatedKey struct {
	grnq.Pair

	kind       grnq.EdgeKind
	undirected bool
}

// packed returns the key as one number, which a map hashes faster.
func (k curatedKey) packed() uint64 {
	return uint64(k.Regulator)<<35 | uint64(k.Target)<<3 | uint64(k.kind)<<1 | uint64(wire.Bit[byte](k.undirected, 1))
}

type curatedEdge struct {
	curatedKey

	sign    grnq.Sign
	sources []string
}

// referenceBuilder gathers a reference, and joins repeats.
type referenceBuilder struct {
	genes      *input.NameIndex
	edges      []curatedEdge
	positions  map[uint64]int // by packed key
	nonEdges   []grnq.Pair
	complexes  [][]string
	statements int
	repeats    int
}

// countStatements counts statements against the limit.
func (b *referenceBuilder) countStatements(statements int) error {
	if b.statements += statements; b.statements > MaxReferenceEdges {
		return ErrManyEdges
	}
	return nil
}

func (b *referenceBuilder) add(key curatedKey, sign grnq.Sign, source string) error {
	at, repeated := b.positions[key.packed()]
	if repeated {
		b.repeats++
	} else {
		at, b.edges = len(b.edges), append(input.WithRoom(b.edges), curatedEdge{curatedKey: key})
		b.positions[key.packed()] = at
	}
	edge := &b.edges[at]
	edge.sign |= sign
	if source != "" {
		edge.sources = append(edge.sources, source)
	}
	return b.countStatements(1)
}

func (b *referenceBuilder) reference(reading *input.Reading) grnq.Reference {
	names := b.genes.Names
	reference := grnq.Reference{Edges: make([]grnq.CuratedEdge, len(b.edges)), Complexes: b.complexes}
	for i, edge := range b.edges {
		reference.Edges[i] = grnq.CuratedEdge{
			Regulator: names[edge.Regulator], Target: names[edge.Target],
			Sign: edge.sign, Kind: edge.kind, Undirected: edge.undirected, Source: joinSources(edge.sources),
		}
	}
	reading.Count(b.repeats, "repeats of an edge, joined to it")
	listed := map[grnq.Pair]bool{}
	var contradicted input.Occurrences
	for _, pair := range b.nonEdges {
		if b.states(pair) {
			contradicted.Add(names[pair.Regulator] + " to " + names[pair.Target])
		} else if !listed[pair] {
			listed[pair] = true
			reference.NonEdges = append(reference.NonEdges, grnq.NamedPair{Regulator: names[pair.Regulator], Target: names[pair.Target]})
		}
	}
	contradicted.Report(reading, "pairs listed as both an edge and a non-edge, kept as edges")
	return reference
}

// states reports whether there is a directed edge of any kind for a pair.
func (b *referenceBuilder) states(pair grnq.Pair) bool {
	return slices.ContainsFunc([]grnq.EdgeKind{grnq.Transcription, grnq.Protein, grnq.OtherKind}, func(kind grnq.EdgeKind) bool {
		_, found := b.positions[curatedKey{Pair: pair, kind: kind}.packed()]
		return found
	})
}

// joinSources makes one list, split by semicolons, of several such lists.
func joinSources(lists []string) string {
	if len(lists) < 2 {
		return strings.Join(lists, "")
	}
	sources := strings.Split(strings.Join(lists, ";"), ";")
	slices.Sort(sources)
	return strings.Join(slices.Compact(sources), ";")
}

// isMarkup reports whether text starts as XML or JSON does.
func isMarkup(text string) bool {
	text = strings.TrimSpace(text)
	if rest, found := strings.CutPrefix(text, "["); found {
		text = strings.TrimSpace(rest)
	}
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<NA>")
}
