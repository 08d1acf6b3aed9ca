package grnq

import (
	"slices"

	"github.com/grnq/grnq/internal/text"
)

// EdgeKind says what sort of link a curated edge is.
type EdgeKind uint8

// The kinds of curated edge.
const (
	Transcription EdgeKind = iota
	Protein
	OtherKind
)

var edgeKindWords = []string{"transcription", "protein", "other"}

func (k EdgeKind) String() string { return edgeKindWords[k] }

// ParseEdgeKind is the inverse of [EdgeKind.String].
func ParseEdgeKind(text string) (EdgeKind, error) {
	return parseWord[EdgeKind]("kind", text, edgeKindWords)
}

// Reference is a set of curated edges, with genes named as its file named them.
type Reference struct {
	Name     string
	Edges    []CuratedEdge
	NonEdges []NamedPair // pairs that it states are not edges
	// Complexes lists genes that it groups without stating edges among them.
	// They count as undirected links for evidence categories, and are not scored.
	Complexes [][]string
	Source    Source
}

// Numbered returns all the names in the reference, sorted, and its edges and non-edges by their places among them.
func (r *Reference) Numbered() (genes []string, edges, nonEdges []Pair) {
	places := map[string]GeneIndex{}
	number := func(name string) GeneIndex {
		place, seen := places[name]
		if !seen {
			place = GeneIndex(len(genes))
			places[name], genes = place, append(genes, name)
		}
		return place
	}
	pairs := make([]Pair, 0, len(r.Edges)+len(r.NonEdges))
	for i := range r.Edges {
		pairs = append(pairs, Pair{Regulator: number(r.Edges[i].Regulator), Target: number(r.Edges[i].Target)})
	}
	for _, p := range r.NonEdges {
		pairs = append(pairs, Pair{Regulator: number(p.Regulator), Target: number(p.Target)})
	}
	for _, name := range slices.Concat(r.Complexes...) {
		number(name)
	}
	order, sorted := text.Order(genes), make([]GeneIndex, len(genes))
	for i, place := range order {
		sorted[place] = GeneIndex(i)
	}
	for i, p := range pairs {
		pairs[i] = Pair{Regulator: sorted[p.Regulator], Target: sorted[p.Target]}
	}
	return text.InOrder(genes, order), slices.Clip(pairs[:len(r.Edges)]), pairs[len(r.Edges):]
}

// CuratedEdge is one link that a reference states.
type CuratedEdge struct {
	Regulator, Target string
	Sign              Sign
	Kind              EdgeKind
	Undirected        bool
	Source            string // where the claim comes from, such as PubMed ids or a pathway
}

// NamedPair is an ordered pair of gene names.
type NamedPair struct{ Regulator, Target string }

// Category says what the references know of an edge.
type Category uint8

// The evidence categories. The zero Category is none at all.
const (
	Hypothetical Category = iota + 1 // they say nothing
	Predictive                       // they imply it without stating it
	Supportive                       // one holds it as transcription
	Given                            // the run had it as a prior, so agreement shows nothing
)

var categoryWords = []string{"", "hypothetical", "predictive", "supportive", "given"}

func (c Category) String() string { return categoryWords[c] }

// ParseCategory is the inverse of [Category.String].
func ParseCategory(text string) (Category, error) {
	return parseWord[Category]("category", text, categoryWords)
}

// Curation is a user's own verdict on an edge. It overrides the references.
type Curation struct {
	Regulator string   `json:"regulator"`
	Target    string   `json:"target"`
	Verdict   Category `json:"verdict"`
	Note      string   `json:"note,omitempty"`
}
