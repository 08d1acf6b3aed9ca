package messages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/ui/describe"
	"github.com/grnq/grnq/project"
)

// namesShown is how many names a message lists.
const namesShown = 6

// Reference sums up a reference that was added.
func (p Printer) Reference(r project.ReferenceReport) {
	p.reading(r.Reading)
	reference := &r.Reference
	var kinds [grnq.OtherKind + 1]int
	var signs [grnq.BothSigns + 1]int
	undirected := 0
	for _, edge := range reference.Edges {
		kinds[edge.Kind]++
		signs[edge.Sign]++
		if edge.Undirected {
			undirected++
		}
	}
	edges := text.Count(len(reference.Edges), "edge")
	if r.Pairs < len(reference.Edges) {
		edges += " over " + text.Count(r.Pairs, "distinct pair")
	}
	p.Say("%s reference %s: %s, %s, %s", addedOrReplaced(r.Replacement), reference.Name, edges,
		text.Count(r.Match.Regulators.Names, "regulator"), text.Count(r.Genes, "gene"))
	p.Say("  kinds: %s", tally(kinds[:], "transcription", "protein", "other"))
	p.Say("  signs: %s", tally(signs[:], "unknown", "activating", "repressing", "both"))
	if also := tally([]int{undirected, len(reference.NonEdges), len(reference.Complexes)},
		"of the edges with no direction", "stated non-edges", "complexes"); also != "" {
		p.Say("  %s", also)
	}
	if kinds[grnq.Transcription] == 0 {
		p.Say("  note: no edge is transcription, so this reference can make a rule predictive but never supportive")
	}
	p.match(r.Match)
	p.replacement(r.Replacement)
}

// Names sums up a name table that was added, and what it covers.
func (p Printer) Names(r project.NamesReport) {
	p.reading(r.Reading)
	symbols, aliases := 0, 0
	for _, gene := range r.Table.Genes {
		symbols += min(1, len(gene.Symbol))
		aliases += len(gene.Aliases)
	}
	p.Say("added names for %s (symbols: %d, aliases: %d)", text.Count(len(r.Table.Genes), "gene"), symbols, aliases)
	for _, c := range r.Coverage {
		p.Say("dataset %s: %d of %s matched", c.Dataset, c.Genes-len(c.Unnamed), text.Count(c.Genes, "gene"))
		p.some("not matched, and kept as ingested", c.Unnamed)
		if len(c.Unnamed) == c.Genes {
			p.Say("warning: the table may be for another organism than %s, or lack the kind of name that it uses", c.Dataset)
		}
	}
}

// Annotations sums up the Gene Ontology files that were added, and what is still lacking.
func (p Printer) Annotations(r project.AnnotationReport) {
	for _, file := range r.Files {
		p.reading(file.Reading)
		terms, annotations := text.Count(len(file.Terms), "term"), 0
		if len(file.Genes) == 0 {
			p.Say("added %s", terms)
			continue
		}
		for _, gene := range file.Genes {
			annotations += len(gene.Terms)
		}
		p.Say("added %s of %s with %s", text.Count(annotations, "annotation"), text.Count(len(file.Genes), "gene"), terms)
		p.match(file.Match)
	}
	if len(r.Held.Genes) == 0 {
		p.Say("note: no gene has a term yet; add a GAF file or a GO slim mapping")
	} else if !slices.ContainsFunc(r.Held.Terms, func(term grnq.Term) bool { return term.Name != "" }) {
		p.Say("note: the terms have no names or parents yet; add an OBO file, such as go-basic.obo")
	}
}

// Import sums up another tool's run that was added.
func (p Printer) Import(r project.ImportReport) {
	p.reading(r.Reading)
	run, summary := &r.Run, &r.Run.Summary
	p.Say("added run %s: %s from %s, over %s and %s tested", run.Name, text.Count(summary.AllEdges(), "edge"), text.Count(r.Rows, "row"),
		text.Count(r.Extent.Targets, "gene"), text.Count(r.Extent.Pairs, "pair"))
	if summary.Regulators < summary.Targets {
		p.Say("  tested as regulators: %s; if the tool tried others, list them all with --regulators", text.Count(summary.Regulators, "gene"))
	}
	if len(r.Skipped) > 0 {
		p.Say("  note: %s skipped, as in neither the file nor the dataset (%s)", text.Count(len(r.Skipped), "listed regulator"), text.Some(r.Skipped, 3))
	}
	if summary.Given > 0 {
		p.Say("  given: %s, for which the run gets no credit", text.Count(summary.Given, "pair"))
	}
	p.Say("  tiers: %s", tally([]int{int(summary.Edges[grnq.Confident]), int(summary.Edges[grnq.Putative]), int(summary.Edges[grnq.Candidate])},
		"confident", "putative", "candidate"))
	p.Say("  weight: %s", describe.Weight(run))
	if top := min(run.Grading.Top, summary.AllEdges()); summary.FoundEdges() < top {
		p.Say("  note: a tie goes past place %d, so none of its edges is within --top; --min-score X takes a tie whole", top)
	} else if summary.FoundEdges() == 0 {
		p.Say("  note: candidates are ranked and scored, but none counts as found; --top N or --min-score X says which do")
	}
	switch {
	case run.MaxLag <= 0:
	case run.Step > 0 && run.Unit != grnq.NoUnit:
		p.Say("  lags %d to %d, in steps of %s", run.MinLag, run.MaxLag, run.Unit.Format(run.Step))
	default:
		p.Say("  lags %d to %d; delays are unknown without --step", run.MinLag, run.MaxLag)
	}
	if run.Dataset == "" {
		p.Say("  note: all imports with no --dataset count as one experiment in the consensus")
	}
	p.match(r.Match)
}

func (p Printer) reading(reading ingest.Reading) {
	p.Say("read %s: %s", reading.Source.File, reading.Format)
	if reading.Layout != nil {
		p.Say("  %s", reading.Layout)
	}
	for _, note := range reading.Notes {
		p.Say("  note: %s", note)
	}
}

// match warns where a file seems to be about other genes than the store is.
func (p Printer) match(m project.Match) {
	if m.Held == 0 {
		p.Say("the store has no genes yet to match these %s against; they will match as data and names are added", text.Count(m.Names, "name"))
		return
	}
	line := fmt.Sprintf("%d of %s matched the store's genes", m.Names-len(m.Unmatched)-len(m.Ambiguous), text.Count(m.Names, "name"))
	if m.Held&grnq.InDataset != 0 && m.Held != grnq.InDataset {
		line += fmt.Sprintf(", and %d are in a dataset", m.Measured)
	}
	p.Say("%s", line)
	if m.Regulators.Names > 0 {
		p.Say("  regulators: %d of %d; targets: %d of %d", m.Regulators.Matched, m.Regulators.Names, m.Targets.Matched, m.Targets.Names)
	}
	p.some("not matched", m.Unmatched)
	p.some("ambiguous, so matched to no gene", m.Ambiguous)
	switch {
	case m.Poor && m.Taxon != 0 && m.StoreTaxon != 0 && m.Taxon != m.StoreTaxon:
		p.Say("warning: this file is for another organism (%s) than the store (%s); keep each organism in its own store (--db)",
			organism(m.Taxon), organism(m.StoreTaxon))
	case m.Poor:
		p.Say("warning: few names matched, so the file may be for another organism, or use another kind of name; " +
			"'grnq names' adds a table that joins ids and symbols")
	case m.Regulators.FarBelow(m.Targets) || m.Targets.FarBelow(m.Regulators):
		p.Say("warning: one end of the edges hardly matched, so it may use another kind of name, or come from the wrong column; see 'grnq names' and --columns")
	}
}

func (p Printer) some(label string, names []string) {
	if len(names) > 0 {
		p.Say("  %s: %s", label, text.Some(names, namesShown))
	}
}

func organism(taxon int) string {
	name, known := map[int]string{
		559292: "budding yeast", 4896: "fission yeast", 9606: "human", 10090: "mouse", 10116: "rat",
		7955: "zebrafish", 7227: "fruit fly", 6239: "C. elegans", 3702: "Arabidopsis",
	}[taxon]
	if !known {
		return fmt.Sprint("taxon ", taxon)
	}
	return fmt.Sprintf("%s, taxon %d", name, taxon)
}

// tally lists the counts that are not 0, each with its label.
func tally(counts []int, labels ...string) string {
	var parts []string
	for i, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", labels[i]))
		}
	}
	return strings.Join(parts, ", ")
}
