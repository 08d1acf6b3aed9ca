package store

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"regexp"
	"slices"

	"github.com/grnq/grnq/store/internal/boltpage"
)

// remains is what a search of a damaged file found, following no pointer from one
// page to another. Freed pages are searched too, so a key may have several
// records, of which the checksum picks the right one.
type remains struct {
	file            *os.File
	manifest        *manifest // the newest that is whole
	reader          manifestReader
	cards           []*manifest
	lastTransaction int // by the headers; 0 if they are lost
	places          map[partKey][]extent
	tags            map[uint32]uint32 // by object id
}

type extent struct{ offset, size int64 }

func searchFile(ctx context.Context, file *os.File) (*remains, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	r := &remains{file: file, places: map[partKey][]extent{}, tags: map[uint32]uint32{}}
	for id := range int64(2) {
		if meta, err := boltpage.ReadMeta(file, id); err == nil {
			r.lastTransaction = max(r.lastTransaction, meta.Transaction)
		}
	}
	window, start := make([]byte, boltpage.Size+len(manifestStart)-1), regexp.MustCompile(regexp.QuoteMeta(manifestStart))
	for id := int64(2); id*boltpage.Size < info.Size(); id++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n, _ := file.ReadAt(window, id*boltpage.Size) // what cannot be read is lost, and the search goes on
		for _, found := range start.FindAllIndex(window[:n], -1) {
			r.tryManifest(id*boltpage.Size + int64(found[0]))
		}
		boltpage.Search(file, info.Size(), id, objectsBucket, func(key []byte, offset, size int64) {
			if len(key) == len(partKey{}) {
				r.places[partKey(key)] = append(r.places[partKey(key)], extent{offset, size})
			}
		})
	}
	return r, nil
}

// listAll brings the newest manifest up to date by the cards written after it.
// The first sign of a later format is returned as it is.
func (r *remains) listAll() *manifest {
	m := cmp.Or(r.manifest, new(manifest))
	slices.SortStableFunc(r.cards, func(a, b *manifest) int { return cmp.Compare(a.Transaction, b.Transaction) })
	for _, card := range r.cards {
		if card.Format > FormatVersion {
			return card
		}
		if card.Transaction > m.Transaction {
			m.admitCard(card)
		}
	}
	m.tidyUnfinished()
	for _, o := range m.objects() {
		r.tags[o.ID] = o.Tag
	}
	return m
}

func (r *remains) tryManifest(offset int64) {
	var text json.RawMessage
	if json.NewDecoder(io.NewSectionReader(r.file, offset, math.MaxInt32)).Decode(&text) != nil {
		return
	}
	record := r.read(extent{offset, int64(len(text)) + sealSize})
	if card, ok := r.reader.decode(cardSeal, record); ok {
		r.cards = append(r.cards, card)
	}
	for _, key := range manifestKeys {
		if m, ok := r.reader.decode(key, record); ok && (r.manifest == nil || m.Transaction > r.manifest.Transaction) {
			r.manifest = m
		}
	}
}

func (r *remains) read(place extent) []byte {
	record := make([]byte, place.size)
	if _, err := r.file.ReadAt(record, place.offset); err != nil {
		return nil
	}
	return record
}

func (r *remains) view(ctx context.Context, do func(records) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return do(func(key partKey) *io.SectionReader {
		var record []byte
		for _, place := range r.places[key] {
			record = r.read(place)
			if _, ok := unseal(r.tags[key.id()], key[:], record); ok {
				break
			}
		}
		return inMemory(record)
	})
}
