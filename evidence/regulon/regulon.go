package regulon

import (
	"slices"

	"github.com/grnq/grnq"
)

const (
	// MinTargets is the least number of measured targets that gives a regulator an activity.
	MinTargets = 5
	// FDR is the q below which an effect counts as shown.
	FDR = 0.05
)

// Regulon is a regulator and its known targets, each list in order.
type Regulon struct {
	Regulator grnq.GeneID
	Raised    []grnq.GeneID // with those whose sign is unknown or disputed
	Lowered   []grnq.GeneID
	Signed    bool // any target has a sign
}

// Regulons returns, in order of regulator, those with at least [MinTargets]
// directed edges of transcription in all the references together.
func Regulons(genes *grnq.Catalog, references ...*grnq.Reference) []Regulon {
	const signBits = 2
	targets := make([][]int64, genes.Len()) // by regulator, each with its sign in the lowest bits
	resolveRegulator, resolveTarget := resolver(genes), resolver(genes)
	for _, reference := range references {
		for i := range reference.Edges {
			edge := &reference.Edges[i]
			if edge.Kind != grnq.Transcription || edge.Undirected {
				continue
			}
			regulator, known := resolveRegulator(edge.Regulator)
			if target, alsoKnown := resolveTarget(edge.Target); known && alsoKnown {
				targets[regulator] = append(targets[regulator], int64(target)<<signBits|int64(edge.Sign))
			}
		}
	}
	var regulons []Regulon
	for regulator, stated := range targets {
		slices.Sort(stated)
		r, sign := Regulon{Regulator: grnq.GeneID(regulator)}, grnq.UnknownSign
		for i, edge := range stated {
			if sign |= grnq.Sign(edge) & grnq.BothSigns; i+1 == len(stated) || stated[i+1]>>signBits != edge>>signBits {
				r.add(grnq.GeneID(edge>>signBits), sign)
				sign = grnq.UnknownSign
			}
		}
		if len(r.Raised)+len(r.Lowered) >= MinTargets {
			regulons = append(regulons, r)
		}
	}
	return regulons
}

func (r *Regulon) add(target grnq.GeneID, sign grnq.Sign) {
	if sign == grnq.Negative {
		r.Lowered = append(r.Lowered, target)
	} else {
		r.Raised = append(r.Raised, target)
	}
	r.Signed = r.Signed || sign == grnq.Negative || sign == grnq.Positive
}

// resolver is [grnq.Catalog.Resolve] for names that repeat.
func resolver(genes *grnq.Catalog) func(name string) (grnq.GeneID, bool) {
	resolved := map[string]grnq.GeneID{}
	return func(name string) (grnq.GeneID, bool) {
		gene, known := resolved[name]
		if !known {
			if gene, known = genes.Resolve(name); known {
				resolved[name] = gene
			}
		}
		return gene, known
	}
}
