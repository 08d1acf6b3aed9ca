package store

import (
	"cmp"
	"errors"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// heldList is an object that begins with a list of genes.
type heldList struct {
	object
	origin grnq.Origin
}

func compareLists(a, b heldList) int { return cmp.Compare(a.ID, b.ID) }

// heldLists returns the lists from which genes have their identity, oldest first.
func (m *manifest) heldLists() (lists []heldList) {
	add := func(o object, origin grnq.Origin) {
		lists = append(lists, heldList{object{ID: o.ID, Parts: o.Parts, Tag: o.Tag}, origin})
	}
	for i := range m.Datasets {
		add(m.Datasets[i].GeneList, grnq.InDataset)
	}
	for i := range m.Runs {
		if m.ownsGenes(&m.Runs[i].RunInfo) {
			add(m.Runs[i].Tested, grnq.InImport)
		}
	}
	for i := range m.References {
		add(m.References[i].Body, grnq.InReference)
	}
	slices.SortFunc(lists, compareLists)
	return lists
}

// without returns those of some lists that are not among others, which are in order.
func without(lists, others []heldList) []heldList {
	return slices.DeleteFunc(slices.Clone(lists), func(list heldList) bool {
		i, found := slices.BinarySearchFunc(others, list, compareLists)
		return found && others[i] == list
	})
}

// roster is a [grnq.Roster], with what it was made from.
type roster struct {
	*grnq.Roster
	names   uint32     // the id of the name table
	counted []heldList // oldest first
}

// readRoster reads the stored roster. Format 1 has none, and one may be damaged,
// and then the stored catalog says which names are one gene.
func (c *change) readRoster() (*roster, error) {
	table, err := c.nameTable()
	if err != nil {
		return nil, err
	}
	r := &roster{names: c.manifest.Names.ID}
	var spellings []byte
	err = c.decode(c.manifest.Roster, func(in *wire.Reader) {
		r.names = in.Uint32()
		for range in.Count(10) {
			r.counted = append(r.counted, heldList{object{ID: in.Uint32(), Parts: in.Int(), Tag: in.Uint32()}, grnq.Origin(in.Byte())})
		}
		spellings = in.Bytes()
	})
	outdated := c.namesLoaded || r.names != c.manifest.Names.ID
	if r.Roster = grnq.NewRoster(grnq.NameTable{}); !outdated {
		r.Roster = grnq.NewRoster(table)
	}
	if err == nil && c.manifest.Roster.Parts > 0 {
		err = r.UnmarshalBinary(spellings)
	} else if err == nil || isDamage(err) {
		var catalog *grnq.Catalog
		if catalog, err = c.readCatalog(); err == nil {
			r.Adopt(catalog)
		} else if isDamage(err) {
			err = nil
		}
	}
	if outdated {
		r.Roster, r.names, r.counted = r.WithTable(table), c.manifest.Names.ID, nil
	}
	return r, err
}

func (c *change) putRoster(r *roster) error {
	var w wire.Writer
	w.Uint32(r.names)
	w.Int(len(r.counted))
	for _, list := range r.counted {
		w.Uint32(list.ID)
		w.Int(list.Parts)
		w.Uint32(list.Tag)
		w.Byte(byte(list.origin))
	}
	spellings, err := r.MarshalBinary()
	w.Bytes(spellings)
	return errors.Join(err, c.putBlob(&c.manifest.Roster, w))
}

// currentRoster brings the stored roster up to date, reading only the lists that
// have come or gone.
func (c *change) currentRoster() (r *roster, err error) {
	if r, err = c.readRoster(); err != nil {
		return nil, err
	}
	held := c.manifest.heldLists()
	for _, list := range without(r.counted, held) {
		genes, err := c.geneList(list.object)
		if isDamage(err) { // so count the others afresh
			r.Clear()
			r.counted = nil
			break
		} else if err != nil {
			return nil, err
		}
		r.Remove(list.origin, genes)
	}
	for _, list := range without(held, r.counted) {
		genes, err := c.geneList(list.object)
		if err != nil {
			return nil, err
		}
		r.Add(list.origin, genes)
	}
	r.counted = held
	return r, nil
}

func isDamage(err error) bool {
	_, damaged := errors.AsType[*DamageError](err)
	return damaged
}
