package store

import (
	"cmp"
	"slices"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// side is the gene under which a reference's index files an edge.
type side int

const (
	byRegulator side = iota
	byTarget
)

// indexPageBytes is the size at which a page of an index takes no further gene.
const indexPageBytes = 3 << 10

// indexReferences indexes the references that came from format 1.
func (c *change) indexReferences() error {
	for i := range c.manifest.References {
		entry := &c.manifest.References[i]
		if entry.Index.Parts > 0 {
			continue
		}
		var ref grnq.Reference
		err := c.decode(entry.Body, func(r *wire.Reader) { decodeReference(r, &ref) })
		if err == nil {
			err = c.indexReference(entry, numberReference(&ref))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// indexReference gives an entry its checksum and its index by gene.
func (c *change) indexReference(entry *referenceEntry, ref numberedReference) error {
	var hashing sync.WaitGroup
	hashing.Go(func() { entry.Checksum = referenceChecksum(ref.Reference) })
	parts := ref.encodeIndex()
	hashing.Wait()
	entry.Index = c.newObject(entry.Body.Tag)
	for _, part := range parts {
		if err := c.adoptPart(&entry.Index, part); err != nil {
			return err
		}
	}
	return nil
}

// encodeIndex returns a directory, and then the pages of each side.
func (ref numberedReference) encodeIndex() [][]byte {
	parts := [][]byte{nil}
	var directory wire.Writer
	for _, by := range []side{byRegulator, byTarget} {
		// The edges of each gene form a chain, by their places counted from 1.
		first, next := make([]int32, len(ref.genes)), make([]int32, len(ref.edges))
		for i, pair := range slices.Backward(ref.edges) {
			gene := [2]grnq.GeneIndex{pair.Regulator, pair.Target}[by]
			first[gene], next[i] = int32(i+1), first[gene]
		}
		var firstGenes []string
		var filed wire.Writer
		for i, gene := range ref.genes {
			filed = filed[:0]
			for at := first[i]; at > 0; at = next[at-1] {
				e := &ref.Edges[at-1]
				filed.Text([2]string{e.Target, e.Regulator}[by])
				filed.Byte(edgeBits(*e))
				filed.Text(e.Source)
			}
			if len(filed) == 0 {
				continue
			}
			if firstGenes == nil || len(parts[len(parts)-1]) >= indexPageBytes {
				parts, firstGenes = append(parts, nil), append(firstGenes, gene)
			}
			page := (*wire.Writer)(&parts[len(parts)-1])
			page.Text(gene)
			page.Bytes(filed)
		}
		directory.Strings(wire.Pack(firstGenes))
	}
	encodeComplexes(&directory, ref.Complexes)
	parts[0] = directory
	return parts
}

// ReferencesAround reads, of each named reference, only the edges that it states
// from one of the regulators or to one of the targets, and all its complexes. An
// undirected edge counts the way round that the file had it. The cost follows
// the number of genes asked for, and not the size of the references.
func (s *Snapshot) ReferencesAround(names []string, regulators, targets []grnq.GeneID) ([]grnq.Reference, error) {
	wanted := [2][]string{s.catalog.Spellings(regulators), s.catalog.Spellings(targets)}
	references := make([]grnq.Reference, len(names))
	for i, name := range names {
		at, err := find(s.manifest.References, "reference", name)
		if err != nil {
			return nil, err
		}
		entry, ref := &s.manifest.References[at], &references[i]
		ref.Name, ref.Source = entry.Name, entry.Source
		if entry.Index.Parts > 0 {
			err = s.read(entry.Index, func(get records) error { return readIndex(get, entry.Index, wanted, ref) })
		} else { // format 1
			err = s.decode(entry.Body, func(r *wire.Reader) { decodeReference(r, ref) })
			ref.NonEdges, ref.Edges = nil, slices.DeleteFunc(ref.Edges, func(e grnq.CuratedEdge) bool {
				return !holds(wanted[byRegulator], e.Regulator) && !holds(wanted[byTarget], e.Target)
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return references, nil
}

func holds[T cmp.Ordered](sorted []T, item T) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

// readIndex adds to ref the edges filed under the wanted names, which are sorted.
func readIndex(get records, index object, wanted [2][]string, ref *grnq.Reference) error {
	payload, err := get.part(index, 0)
	if err != nil {
		return err
	}
	directory, part := wire.NewReader(payload), 0
	for by, genes := range wanted {
		firstGenes := directory.Strings()
		for next := 1; next <= firstGenes.Len(); next++ {
			n := len(genes)
			if next < firstGenes.Len() {
				n, _ = slices.BinarySearch(genes, firstGenes.At(next))
			}
			if part++; n == 0 {
				continue
			}
			page, err := get.part(index, part)
			if err == nil {
				err = readIndexPage(page, side(by), genes[:n], func(e grnq.CuratedEdge) {
					if side(by) == byRegulator || !holds(wanted[byRegulator], e.Regulator) {
						ref.Edges = append(ref.Edges, e)
					}
				})
			}
			if err != nil {
				return err
			}
			genes = genes[n:]
		}
	}
	ref.Complexes = decodeComplexes(directory)
	return directory.Err()
}

func readIndexPage(payload []byte, by side, genes []string, add func(grnq.CuratedEdge)) error {
	page := wire.NewReader(payload)
	for page.More() && len(genes) > 0 {
		gene, filed := page.Bytes(), page.Bytes()
		for len(genes) > 1 && genes[0] < string(gene) {
			genes = genes[1:]
		}
		if genes[0] != string(gene) {
			continue
		}
		edges := wire.NewReader(filed)
		for edges.More() {
			var ends [2]string
			ends[by], ends[1-by] = genes[0], edges.Text()
			add(curatedEdge(ends[byRegulator], ends[byTarget], edges.Byte(), edges.Text()))
		}
		if genes = genes[1:]; edges.Err() != nil {
			return edges.Err()
		}
	}
	return page.Err()
}
