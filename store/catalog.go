package store

import (
	"context"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// AddNames joins a name table to the store's; see [grnq.NameTable.Merge]. A table
// that states no species is the user's own, and settles ambiguous names.
func (s *Store) AddNames(ctx context.Context, table grnq.NameTable) error {
	if table.Taxon == 0 {
		table = table.Preferring()
	}
	return s.update(ctx, func(c *change) error {
		held, err := c.nameTable()
		if err != nil {
			return err
		}
		return c.putNames(held, table)
	})
}

func (c *change) putNames(older, newer grnq.NameTable) error {
	table, err := older.Merge(newer)
	if err != nil {
		return err
	}
	var w wire.Writer
	w.Int(table.Taxon)
	w.Int(len(table.Genes))
	for _, gene := range table.Genes {
		w.Text(gene.ID)
		w.Text(gene.Symbol)
		w.Strings(wire.Pack(gene.OtherIDs))
		w.Strings(wire.Pack(gene.Aliases))
	}
	for _, gene := range table.Genes {
		w.Strings(wire.Pack(gene.Preferred))
	}
	c.genesChanged, c.namesLoaded = true, true
	return c.putBlob(&c.manifest.Names, w)
}

func (c contents) nameTable() (table grnq.NameTable, err error) {
	err = c.decode(c.manifest.Names, func(r *wire.Reader) {
		table.Taxon = r.Int()
		table.Genes = make([]grnq.Gene, r.Count(6))
		for i := range table.Genes {
			table.Genes[i] = grnq.Gene{ID: r.Text(), Symbol: r.Text(), OtherIDs: r.Strings().Slice(), Aliases: r.Strings().Slice()}
		}
		for i := 0; i < len(table.Genes) && r.More(); i++ { // not in format 1
			table.Genes[i].Preferred = r.Strings().Slice()
		}
	})
	return table, err
}

// readCatalog reads the stored catalog, which is empty in a store with no genes.
func (c contents) readCatalog() (*grnq.Catalog, error) {
	catalog := new(grnq.Catalog)
	blob, err := c.blob(c.manifest.Catalog)
	if err != nil || blob == nil {
		return catalog, err
	}
	return catalog, c.explain(c.manifest.Catalog, catalog.Adopt(blob))
}

// rebuildCatalog stores all that is derived from the lists of genes, so that a
// query need not work it out.
func (c *change) rebuildCatalog() error {
	if err := c.indexReferences(); err != nil {
		return err
	}
	r, err := c.currentRoster()
	if err == nil && c.namesLoaded {
		err = c.keepCuratedRows(r)
	}
	if err != nil {
		return err
	}
	blob, err := r.Catalog().MarshalBinary()
	if err == nil {
		err = c.putRoster(r)
	}
	if err != nil {
		return err
	}
	return c.putBlob(&c.manifest.Catalog, blob)
}
