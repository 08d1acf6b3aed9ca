package project

import (
	"context"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/store"
)

// ReferenceReport is a reference as it was stored, and how its file was understood.
type ReferenceReport struct {
	ingest.Reading
	Reference grnq.Reference
	// Pairs and Genes count the distinct ones in its edges.
	Pairs, Genes int
	Match        Match
	Replacement
}

// AddReference stores a file of curated edges under a new name.
func (p *Project) AddReference(ctx context.Context, name string, file ingest.Input, options ingest.ReferenceOptions) (ReferenceReport, error) {
	return p.putReference(ctx, name, file, options, false)
}

// ReplaceReference is AddReference, but takes the place of any reference of that name.
func (p *Project) ReplaceReference(ctx context.Context, name string, file ingest.Input, options ingest.ReferenceOptions) (ReferenceReport, error) {
	return p.putReference(ctx, name, file, options, true)
}

func (p *Project) putReference(ctx context.Context, name string, file ingest.Input, options ingest.ReferenceOptions, replace bool) (r ReferenceReport, err error) {
	before, err := p.store.SnapshotOrEmpty(ctx)
	if err != nil {
		return r, err
	}
	options.Known = ownNames(before.Genes(), nil)
	if r.Reference, r.Reading, err = ingest.Reference(file, options); err != nil {
		return r, err
	}
	r.Reference.Name = name
	r.match(before.Genes())
	if !replace {
		return r, orReplace(store.ReferenceKind, name, p.store.AddReference(ctx, &r.Reference))
	}
	_, err = p.store.ReplaceReference(ctx, &r.Reference)
	after, err := p.after(ctx, err)
	if err == nil {
		r.Replacement = replacement(before, after, store.ReferenceKind, name)
	}
	return r, err
}

// match counts the reference's genes, and finds those of its edges and non-edges among a store's.
func (r *ReferenceReport) match(held *grnq.Catalog) {
	names, edges, nonEdges := r.Reference.Numbered()
	regulates, regulated, denied, pairs := make([]bool, len(names)), make([]bool, len(names)), make([]bool, len(names)), make([]int, len(edges))
	for i, edge := range edges {
		regulates[edge.Regulator], regulated[edge.Target], pairs[i] = true, true, int(edge.Regulator)*len(names)+int(edge.Target)
	}
	for _, pair := range nonEdges {
		denied[pair.Regulator], denied[pair.Target] = true, true
	}
	var paired []string
	for gene, name := range names {
		if regulates[gene] || regulated[gene] {
			r.Genes++
		} else if !denied[gene] {
			continue
		}
		paired = append(paired, name)
	}
	slices.Sort(pairs)
	r.Pairs, r.Match = len(slices.Compact(pairs)), matchGenes(held, r.Taxon, slices.Chunk(paired, 1))
	r.Match.countEnds(names, regulates, regulated)
}

// NamesReport is a name table that was added, and what all such tables now cover.
type NamesReport struct {
	ingest.Reading
	Table    grnq.NameTable
	Coverage []Coverage
}

// Coverage says how many genes a dataset has, and which of them no name table lists.
type Coverage struct {
	Dataset string
	Genes   int
	Unnamed []string
}

// AddNames joins a table of gene ids, symbols and aliases to the store's.
func (p *Project) AddNames(ctx context.Context, file ingest.Input) (r NamesReport, err error) {
	if r.Table, r.Reading, err = ingest.Names(file); err != nil {
		return r, err
	}
	snap, err := p.after(ctx, p.store.AddNames(ctx, r.Table))
	if err != nil {
		return r, err
	}
	genes := snap.Genes()
	for _, dataset := range snap.Datasets() {
		names, err := snap.DatasetGenes(dataset.Name)
		if err != nil {
			return r, err
		}
		r.Coverage = append(r.Coverage, Coverage{dataset.Name, len(names), slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			gene, ok := genes.Resolve(name)
			return ok && genes.In(gene, grnq.InNameTable)
		})})
	}
	return r, nil
}

// AnnotationReport is what each file added, and all that the store now holds.
type AnnotationReport struct {
	Files []AnnotationFile
	Held  grnq.Annotations
}

// AnnotationFile is one file of Gene Ontology terms or annotations.
type AnnotationFile struct {
	ingest.Reading
	grnq.Annotations
	Match Match
}

// Annotate joins files of Gene Ontology terms and annotations to the store's.
func (p *Project) Annotate(ctx context.Context, files ...ingest.Input) (r AnnotationReport, err error) {
	var all grnq.Annotations
	for _, input := range files {
		var file AnnotationFile
		if file.Annotations, file.Reading, err = ingest.Annotations(input); err != nil {
			return r, err
		}
		r.Files, all.Terms, all.Genes = append(r.Files, file), append(all.Terms, file.Terms...), append(all.Genes, file.Genes...)
		all.Obsolete = append(all.Obsolete, file.Obsolete...)
	}
	snap, err := p.after(ctx, p.store.AddAnnotations(ctx, all))
	if err != nil {
		return r, err
	}
	for i, file := range r.Files {
		names := make([][]string, len(file.Genes))
		for j, gene := range file.Genes {
			names[j] = gene.Names
		}
		r.Files[i].Match = matchGenes(snap.Genes(), file.Taxon, slices.Values(names))
	}
	r.Held, err = snap.Annotations()
	return r, err
}
