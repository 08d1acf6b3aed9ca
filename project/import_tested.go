package project

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/store"
)

const settingRegulators = infer.SettingRegulators

// readLists reads the regulators that the tool tried, and the priors that it had or may have had.
func (m *importer) readLists(snap *store.Snapshot) (err error) {
	for _, item := range m.Regulators {
		names := splitNames([]string{item}, func(name string) bool { return len(m.genes.Matches(name)) > 0 })
		if info, missing := os.Stat(item); item == "-" || missing == nil && !info.IsDir() {
			if names, _, err = ingest.GeneList(item); err != nil {
				return grnq.Advise("%s: %w", settingRegulators, err)
			}
		} else if len(names) == 0 || len(names) == 1 && looksLikePath(item) {
			return wrongRequest("%s needs genes or a file of them, and there is no file %q", settingRegulators, item)
		}
		m.listed = append(m.listed, names...)
	}
	m.aided = slices.DeleteFunc(slices.Clone(snap.Runs()), func(r *store.Run) bool { return r.Summary.Given == 0 || r.Name == m.Name })
	if m.Prior != "" {
		m.prior, err = snap.Reference(m.Prior)
	}
	return err
}

// runGenes numbers the genes of an import, each once however it is spelled.
type runGenes struct {
	names    []string
	identify func(name string) (grnq.GeneID, bool)
	byName   map[string]grnq.GeneIndex // as spelled, and else in upper case
	byID     map[grnq.GeneID]grnq.GeneIndex
}

func (g *runGenes) find(name string) (grnq.GeneIndex, bool) {
	if index, ok := g.byName[name]; ok {
		return index, true
	}
	if gene, known := g.identify(name); known {
		index, ok := g.byID[gene]
		return index, ok
	}
	index, ok := g.byName[strings.ToUpper(name)]
	return index, ok
}

func (g *runGenes) add(name string) grnq.GeneIndex {
	index := grnq.GeneIndex(len(g.names))
	g.names, g.byName[name] = append(g.names, name), index
	if gene, known := g.identify(name); known {
		g.byID[gene] = index
	} else if _, taken := g.byName[strings.ToUpper(name)]; !taken {
		g.byName[strings.ToUpper(name)] = index
	}
	return index
}

// tested pairs each regulator with each gene of the file or the dataset. A gene
// that the two spell differently is listed once, as the file has it. regulating
// holds the regulators that have an edge, if some are listed.
func (m *importer) tested(edges *ingest.Imported, regulating map[grnq.GeneIndex]bool, origins []*store.Run) (t grnq.Tested, skipped []string, _ error) {
	genes := runGenes{identify: m.identify, byName: make(map[string]grnq.GeneIndex, len(edges.Genes)), byID: make(map[grnq.GeneID]grnq.GeneIndex, len(m.measured))}
	for _, name := range edges.Genes {
		genes.add(name)
	}
	for _, name := range m.measured {
		if index, ok := genes.find(name); !ok || int(index) >= len(edges.Genes) {
			genes.add(name)
		}
	}
	t = grnq.Tested{Regulators: edges.Regulators, SelfPairs: edges.SelfPairs, Given: slices.Clone(edges.Given)}
	if m.listed != nil {
		listed := map[grnq.GeneIndex]bool{}
		for _, name := range m.listed {
			if index, ok := genes.find(name); ok {
				listed[index] = true
			} else if m.Dataset == "" {
				listed[genes.add(name)] = true
			} else {
				skipped = append(skipped, name)
			}
		}
		var unlisted []string
		for _, regulator := range edges.Regulators {
			if regulating[regulator] && !listed[regulator] {
				unlisted = append(unlisted, edges.Genes[regulator])
			}
		}
		if unlisted != nil {
			return t, nil, grnq.Advise("%s has edges from %s that %s does not list (%s): list all that the tool tried, or leave %[3]s out",
				m.file.Name, text.Count(len(unlisted), "gene"), settingRegulators, firstFew(unlisted))
		}
		t.Regulators = slices.Sorted(maps.Keys(listed))
	}
	t.Genes = genes.names
	for gene := range grnq.GeneIndex(len(t.Genes)) {
		t.Targets = append(t.Targets, gene)
	}
	given, err := givenTo(origins)
	if m.prior != nil {
		given = append(given, m.prior.Edges...)
	}
	t.Given = append(t.Given, genes.pairsIn(given, t.Members(t.Regulators))...)
	return t, skipped, err
}

// pairsIn returns the edges that lead from some regulators to other genes.
func (g *runGenes) pairsIn(edges []grnq.CuratedEdge, regulates []bool) (pairs []grnq.Pair) {
	for _, edge := range edges {
		from, known := g.find(edge.Regulator)
		if to, also := g.find(edge.Target); known && also && from != to {
			if regulates[from] {
				pairs = append(pairs, grnq.Pair{Regulator: from, Target: to})
			}
			if edge.Undirected && regulates[to] {
				pairs = append(pairs, grnq.Pair{Regulator: to, Target: from})
			}
		}
	}
	return pairs
}
