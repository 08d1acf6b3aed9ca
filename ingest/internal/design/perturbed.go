package design

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// The headings of the genes that were perturbed and of what was done to them, and
// the words for nothing, each as its [tabular.Key].
const (
	perturbedNames    = "perturbed perturbedgene perturbedgenes"
	perturbationNames = "perturbation perturbations perturbationtype perturbationkind"
	unperturbedWords  = "none wt wildtype control ctrl unperturbed"
)

var kindWords = [...]string{
	grnq.Knockout:       "knockout knockouts knockedout ko deletion deletions deleted del delta δ null crisprko",
	grnq.Knockdown:      "knockdown knockdowns knockeddown kd rnai sirna shrna crispri morpholino silenced silencing depleted depletion",
	grnq.Overexpression: "overexpression overexpressions overexpressed overexpress overexpressor oe ox oex induction induced crispra",
}

// parseKind returns 0 for a word that leaves open what was done, as mutant and CRISPR do.
func parseKind(word string) grnq.PerturbationKind {
	return grnq.PerturbationKind(max(0, slices.IndexFunc(kindWords[:], func(words string) bool { return tabular.Among(word, words) })))
}

// parsePerturbed reads a list of genes, and one kind for all of them or one for each.
func parsePerturbed(geneCell, kindCell string) ([]grnq.Perturbation, error) {
	const mostGenes = 1000
	noKind := tabular.IsMissing(kindCell) || tabular.Among(kindCell, unperturbedWords)
	switch {
	case tabular.Among(geneCell, unperturbedWords), noKind && tabular.IsMissing(geneCell):
		return nil, nil
	case noKind && parseKind(kindCell) == 0:
		return nil, fmt.Errorf("it is not said what was done to %s; write knockout, knockdown or overexpression in a column called perturbation", tabular.Quote(geneCell))
	}
	genes := slices.DeleteFunc(input.SplitNames(geneCell, ";| \t\n\u00a0"), func(name string) bool {
		return input.IsNoGene(name) || name == "and" || name == "&" || name == "+"
	})
	kinds := strings.Split(strings.ReplaceAll(kindCell, ";", ","), ",")
	switch {
	case len(genes) == 0:
		return nil, fmt.Errorf("the perturbation %s has no gene; name it under perturbed, or write none there", tabular.Quote(kindCell))
	case len(genes) > mostGenes:
		return nil, fmt.Errorf("%w: more than %d genes are perturbed in one sample; list those that were changed directly", grnq.ErrLimit, mostGenes)
	case len(kinds) != 1 && len(kinds) != len(genes):
		return nil, errors.New("the perturbations do not pair with the perturbed genes; write one for all, or one for each")
	}
	perturbed := make([]grnq.Perturbation, len(genes))
	for i, gene := range genes {
		word := kinds[i%len(kinds)]
		if perturbed[i] = (grnq.Perturbation{Gene: strings.Clone(input.WithoutGuard(gene)), Kind: parseKind(word)}); perturbed[i].Kind == 0 {
			return nil, fmt.Errorf("the perturbation %s is unclear; write knockout, knockdown or overexpression", tabular.Quote(word))
		}
		if err := input.CheckNameLength(gene); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(perturbed, func(a, b grnq.Perturbation) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Gene), strings.ToLower(b.Gene)), cmp.Compare(a.Kind, b.Kind))
	})
	return slices.Compact(perturbed), nil
}

// strain names what was perturbed in a sample, as in CLB1_CLB2_knockout.
func (d *description) strain() string {
	if d == nil || len(d.perturbed) == 0 {
		return "unperturbed"
	}
	var words []string
	for i, change := range d.perturbed {
		if words = append(words, change.Gene); i+1 == len(d.perturbed) || d.perturbed[i+1].Kind != change.Kind {
			words = append(words, change.Kind.String())
		}
	}
	return join(words...)
}

// divideByStrain divides each series whose samples were perturbed differently,
// if that leaves time courses. Any other is refused when it is described.
func (p *planner) divideByStrain(places []place) {
	type strain struct {
		name   string
		start  float64
		course bool
	}
	strains := map[string]map[string]*strain{}
	for _, at := range places {
		if strains[at.series] == nil {
			strains[at.series] = map[string]*strain{}
		}
		name := at.about.strain()
		s := cmp.Or(strains[at.series][strings.ToLower(name)], &strain{name: name, start: p.minutes(at)})
		s.course = s.course || p.minutes(at) != s.start
		strains[at.series][strings.ToLower(name)] = s
	}
	for series, found := range strains {
		for _, s := range found {
			if !s.course || len(found) == 1 {
				delete(strains, series)
			}
		}
	}
	for i, at := range places {
		if found := strains[at.series]; found != nil {
			places[i].series = join(at.series, found[strings.ToLower(at.about.strain())].name)
		}
	}
}

// settlePerturbed gives each steady state its own perturbations, and a time course
// those of all its samples.
func (s *Series) settlePerturbed() error {
	first := s.Members[0].about
	for i, member := range s.Members {
		switch about := member.about; {
		case !s.Steady && !strings.EqualFold(about.strain(), first.strain()):
			where := cmp.Or(about, first)
			return where.table.errorf(where.Line, "series %s has both %s and %s samples, and a time course is perturbed throughout; "+
				"write the same in each of its rows, or give them different series", tabular.Quote(s.Name), tabular.Quote(first.strain()), tabular.Quote(about.strain()))
		case about == nil:
		case s.Steady:
			s.Members[i].Perturbed = about.perturbed
		case i == 0:
			s.Perturbed = about.perturbed
		}
	}
	return nil
}
