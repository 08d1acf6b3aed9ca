package edges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
)

// curatedList reads a reference from an edge list or from SIF.
type curatedList struct {
	*table

	builder *referenceBuilder
	kind    grnq.EdgeKind // of an edge that states none
	// values is a column of numbers that may be signs, weights, or ones and
	// zeros. Only the whole column tells which, so its rows wait in numbered.
	values   int
	numbered []numberedClaim
	strict   bool            // a type of unknown meaning is a fault, since no header says that the column holds types
	unknown  map[string]bool // words for a type that mean nothing here
	words    input.Occurrences
	// A row of two lists states every pair of them. From the first such row on,
	// rows wait here until all are known to be within the limit.
	waiting      []listedPairs
	waitingPairs int
}

// listedPairs is a claim about each regulator with each target.
type listedPairs struct {
	regulators, targets []grnq.GeneIndex
	claim               listClaim
}

// listClaim is what one row says of its pair.
type listClaim struct {
	interaction

	source string
	value  float64 // from the column of values; unknown without one
}

type numberedClaim struct {
	key    curatedKey
	sign   grnq.Sign
	value  float64
	source string
}

func (l *curatedList) read(reading *input.Reading) error {
	l.unknown = map[string]bool{}
	if err := l.chooseColumns(); err != nil {
		return err
	}
	if err := l.eachPair(l.addRow); err != nil {
		return err
	}
	for _, row := range l.waiting {
		if err := l.addPairs(row); err != nil {
			return err
		}
	}
	if err := l.settleValues(reading); err != nil {
		return err
	}
	l.finish(reading, roleSign, roleKind, roleType, roleEdge, roleScore, roleWeight, roleStimulates, roleInhibits, roleDirected, roleSource)
	if l.shape == foldedShape {
		l.words.Report(reading, "relations of unknown meaning, read as kind other")
	} else {
		l.words.Report(reading, "types of unknown meaning, read as kind "+l.kind.String()+" with no sign")
	}
	if c := &l.columns; c.has(roleStimulates) && !c.has(roleType) && !c.has(roleKind) && l.kind == grnq.Transcription {
		reading.Note("this OmniPath table has no type column, so its edges are read as transcription; for signalling, add %s protein", setting.Kind)
	}
	return nil
}

// chooseColumns settles which column of numbers, if any, speaks of the edges.
func (l *curatedList) chooseColumns() error {
	c := &l.columns
	l.values = -1
	if spare := l.spare(); len(spare) > 0 {
		l.chooseByPosition(spare)
	} else if third := max(c[roleRegulator], c[roleTarget]) + 1; l.header.Width() == third+1 && c.onlyGenes() {
		c[roleType] = third
	}
	if err := l.findSigns(); err != nil || l.shape == foldedShape {
		return err
	}
	for _, role := range []edgeRole{roleEdge, roleType, roleWeight, roleScore} {
		switch {
		case !c.has(role):
		case l.values < 0 && l.holdsNumbers(c[role]) && (role == roleEdge || !c.has(roleSign)):
			l.values = c[role]
			if role == roleType {
				c[roleType], c[roleScore], c[roleWeight] = -1, -1, l.values
				return nil
			}
		case role == roleEdge && !l.holdsFlags(c[roleEdge]), role == roleWeight, role == roleScore:
			c[role] = -1
		}
	}
	return nil
}

// chooseByPosition takes the columns after the genes' for a sign and a source, a
// number and a sign, or a source alone.
func (l *curatedList) chooseByPosition(spare []int) {
	c := &l.columns
	second := append(spare, -1)[1]
	switch {
	case l.holdsWords(spare[0]):
		c[roleType], c[roleSource], l.strict = spare[0], second, true
	case !l.holdsNumbers(spare[0]):
		c[roleSource] = spare[0]
	case slices.ContainsFunc(spare[1:], l.holdsSigns) && !l.holdsWords(second): // findSigns takes them
	case second >= 0 && !l.holdsNumbers(second) && l.holdsWords(second):
		c[roleType], l.strict = second, true
	default:
		c[roleType] = spare[0]
	}
}

func (l *curatedList) addRow() error {
	claim, err := l.claim()
	if err != nil {
		return err
	}
	regulators, targets, err := l.ends()
	if err != nil {
		return err
	}
	row := listedPairs{regulators, targets, claim}
	if l.waiting == nil && min(len(regulators), len(targets)) < 2 {
		return l.Locate(l.addPairs(row))
	}
	if l.waitingPairs += len(regulators) * len(targets); l.builder.statements+l.waitingPairs > MaxReferenceEdges {
		return l.Locate(ErrManyEdges)
	}
	l.waiting = append(l.waiting, row)
	return nil
}

func (l *curatedList) addPairs(row listedPairs) error {
	return l.eachOf(row.regulators, row.targets, func(pair grnq.Pair) error { return l.addClaim(pair, row.claim) })
}

func (l *curatedList) addClaim(pair grnq.Pair, claim listClaim) error {
	key := curatedKey{Pair: pair, kind: claim.kind, undirected: claim.undirected}
	switch {
	case claim.denied:
		l.builder.nonEdges = append(l.builder.nonEdges, pair)
	case !grnq.IsUnknown(claim.value):
		l.numbered = append(l.numbered, numberedClaim{key, claim.sign, claim.value, claim.source})
	default:
		return l.builder.add(key, claim.sign, claim.source)
	}
	return l.builder.countStatements(1)
}

func (l *curatedList) claim() (listClaim, error) {
	c := &l.columns
	claim := listClaim{interaction: interaction{statedKind: statedKind{kind: l.kind}}, value: grnq.Unknown()}
	word, err := signIn(&l.Row, c[roleSign])
	if err != nil {
		return claim, err
	}
	if _, err := signIn(&l.Row, c[roleType]); err != nil && l.strict {
		return claim, err
	}
	claim.include(l.format.states)
	claim.include(word)
	claim.include(l.typeIn(c[roleType]))
	claim.include(l.typeIn(c[roleKind]))
	if source := input.WithoutGuard(l.Cell(c[roleSource])); !tabular.IsMissing(source) {
		claim.source = strings.Clone(source)
	}
	stimulates, err1 := flagIn(&l.Row, c[roleStimulates], false)
	inhibits, err2 := flagIn(&l.Row, c[roleInhibits], false)
	directed, err3 := flagIn(&l.Row, c[roleDirected], !claim.undirected)
	if stimulates {
		claim.sign |= grnq.Positive
	}
	if inhibits {
		claim.sign |= grnq.Negative
	}
	claim.undirected, claim.sign = !directed, cmp.Or(claim.sign, l.regulonSign())
	return claim, cmp.Or(err1, err2, err3, l.readValue(&claim))
}

// readValue reads the cell that may say that the pair is no edge.
func (l *curatedList) readValue(claim *listClaim) error {
	if l.values < 0 {
		isEdge, err := flagIn(&l.Row, l.columns[roleEdge], true)
		claim.denied = claim.denied || !isEdge
		if l.shape == listShape && l.Cell(l.columns[roleType]) == "0" {
			claim.value = 0
		}
		return err
	}
	if word, known := parseInteraction(l.Cell(l.values)); known {
		claim.include(word)
		return nil
	}
	if strings.HasPrefix(l.Cell(l.values), "+") && !l.columns.has(roleEdge) {
		claim.sign |= grnq.Positive
	}
	var err error
	claim.value, err = l.Number(l.values)
	return err
}

func (c *listClaim) include(word interaction) {
	c.sign |= word.sign
	c.undirected, c.denied = c.undirected || word.undirected, c.denied || word.denied
	if word.hasKind {
		c.kind = word.kind
	}
}

// typeIn reads a cell that may hold a sign, a kind, or neither.
func (l *curatedList) typeIn(column int) interaction {
	if word, err := signIn(&l.Row, column); err == nil {
		return word
	}
	if cell := l.Cell(column); !l.unknown[cell] && len(l.unknown) < grnq.MaxGenes {
		l.unknown[strings.Clone(cell)] = true
		l.words.Add(tabular.Quote(cell))
	}
	return interaction{statedKind: statedKind{grnq.OtherKind, l.shape == foldedShape}}
}
