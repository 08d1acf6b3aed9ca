package store

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/wire"
)

// ReferenceListing describes a stored reference without its edges.
type ReferenceListing struct {
	Name     string      `json:"name"`
	Edges    int         `json:"edges"`
	NonEdges int         `json:"non_edges,omitempty"`
	Genes    int         `json:"genes"` // names as spelled
	Source   grnq.Source `json:"source"`
	// Checksum is of what it states, in whatever order. It is zero in format 1.
	Checksum grnq.Checksum `json:"checksum,omitzero"`
}

// Ref is what a run that reads the reference records of it.
func (r ReferenceListing) Ref() grnq.ReferenceRef {
	return grnq.ReferenceRef{Name: r.Name, Checksum: r.Checksum}
}

type referenceEntry struct {
	optional
	ReferenceListing
	Body  object `json:"body"`
	Index object `json:"index,omitzero"` // derived from the body
}

func (e referenceEntry) name() string { return e.Name }
func (e *referenceEntry) item() item {
	return item{"reference " + e.Name, []*object{&e.Body, &e.Index}}
}

// AddReference stores a reference.
func (s *Store) AddReference(ctx context.Context, ref *grnq.Reference) error {
	return s.update(ctx, func(c *change) error { return c.addReference(ref) })
}

func (c *change) addReference(ref *grnq.Reference) error {
	if err := checkName(c.manifest.References, "reference", ref.Name); err != nil {
		return err
	}
	numbered := numberReference(ref)
	entry := referenceEntry{ReferenceListing: ReferenceListing{
		Name: ref.Name, Edges: len(ref.Edges), NonEdges: len(ref.NonEdges), Genes: len(numbered.genes), Source: ref.Source,
	}}
	err := c.putBlob(&entry.Body, numbered.encode())
	if err == nil {
		err = c.indexReference(&entry, numbered)
	}
	c.manifest.References, c.genesChanged = insert(c.manifest.References, entry), true
	return err
}

// referenceChecksum leaves out the sources, which no run reads.
func referenceChecksum(ref *grnq.Reference) grnq.Checksum {
	lines := make([]string, 0, len(ref.Edges)+len(ref.NonEdges))
	for _, e := range ref.Edges {
		lines = append(lines, "edge\t"+e.Regulator+"\t"+e.Target+"\t"+strconv.Itoa(int(edgeBits(e))))
	}
	for _, p := range ref.NonEdges {
		lines = append(lines, "none\t"+p.Regulator+"\t"+p.Target)
	}
	for _, members := range ref.Complexes {
		lines = append(lines, "complex\t"+strings.Join(slices.Sorted(slices.Values(members)), "\t"))
	}
	return sha256.Sum256([]byte(strings.Join(slices.Compact(text.InOrder(lines, text.Order(lines))), "\n")))
}

// numberedReference is a reference with what [grnq.Reference.Numbered] gives.
type numberedReference struct {
	*grnq.Reference
	genes           []string
	edges, nonEdges []grnq.Pair
}

func numberReference(ref *grnq.Reference) numberedReference {
	genes, edges, nonEdges := ref.Numbered()
	return numberedReference{ref, genes, edges, nonEdges}
}

const undirectedBit = 1 << 4

func edgeBits(e grnq.CuratedEdge) byte {
	return byte(e.Sign) | byte(e.Kind)<<2 | wire.Bit[byte](e.Undirected, undirectedBit)
}

func curatedEdge(regulator, target string, bits byte, source string) grnq.CuratedEdge {
	return grnq.CuratedEdge{
		Regulator: regulator, Target: target, Source: source,
		Sign: grnq.Sign(bits & 3), Kind: grnq.EdgeKind(bits >> 2 & 3), Undirected: bits&undirectedBit != 0,
	}
}

func (ref numberedReference) encode() (w wire.Writer) {
	places := map[string]int{}
	for i := range ref.Edges {
		places[ref.Edges[i].Source] = 0
	}
	sources := slices.Sorted(maps.Keys(places))
	for i, source := range sources {
		places[source] = i
	}
	w.Strings(wire.Pack(ref.genes))
	w.Strings(wire.Pack(sources))
	w.Int(len(ref.Edges))
	for i, e := range ref.Edges {
		w.Int(int(ref.edges[i].Regulator))
		w.Int(int(ref.edges[i].Target))
		w.Int(places[e.Source])
		w.Byte(edgeBits(e))
	}
	w.Int(len(ref.nonEdges))
	for _, p := range ref.nonEdges {
		w.Int(int(p.Regulator))
		w.Int(int(p.Target))
	}
	encodeComplexes(&w, ref.Complexes)
	return w
}

func encodeComplexes(w *wire.Writer, complexes [][]string) {
	w.Int(len(complexes))
	for _, members := range complexes {
		w.Strings(wire.Pack(members))
	}
}

func decodeComplexes(r *wire.Reader) (complexes [][]string) {
	for range r.Count(2) {
		complexes = append(complexes, r.Strings().Slice())
	}
	return complexes
}

func decodeReference(r *wire.Reader, ref *grnq.Reference) {
	genes, sources := r.Strings(), r.Strings()
	n := r.Count(4)
	ref.Edges = slices.Grow(ref.Edges, n)
	for range n {
		regulator, target, source := genes.At(r.Int()), genes.At(r.Int()), sources.At(r.Int())
		ref.Edges = append(ref.Edges, curatedEdge(regulator, target, r.Byte(), source))
	}
	for range r.Count(2) {
		ref.NonEdges = append(ref.NonEdges, grnq.NamedPair{Regulator: genes.At(r.Int()), Target: genes.At(r.Int())})
	}
	ref.Complexes = decodeComplexes(r)
}

// References lists the references in order of name.
func (s *Snapshot) References() []ReferenceListing {
	return listOf(s.manifest.References, func(e referenceEntry) ReferenceListing { return e.ReferenceListing })
}

// ReferenceNames returns the names of the references, in order.
func (s *Snapshot) ReferenceNames() []string { return namesOf(s.manifest.References) }

// Reference reads a reference. An unknown name gives a [*grnq.NotFoundError].
func (s *Snapshot) Reference(name string) (*grnq.Reference, error) {
	i, err := find(s.manifest.References, "reference", name)
	if err != nil {
		return nil, err
	}
	entry := s.manifest.References[i]
	ref := &grnq.Reference{Name: entry.Name, Source: entry.Source}
	return ref, s.decode(entry.Body, func(r *wire.Reader) { decodeReference(r, ref) })
}
