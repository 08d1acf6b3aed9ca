package input

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

const (
	// MaxNamesOfGene bounds the aliases, and the other ids, of one gene.
	MaxNamesOfGene = 1000
	// BuddingYeast is NCBI's id for Saccharomyces cerevisiae S288C.
	BuddingYeast = 559292
)

// NameIndex numbers the gene names of one file in order of appearance. It holds
// them to the limits, and notes those that a spreadsheet has damaged.
type NameIndex struct {
	Names []string
	// Same, if not nil, is asked of each new name. It returns an earlier name for
	// the same gene, whose number the new one then takes, or else the name itself.
	Same func(name string) string

	isDated []bool
	indexes map[string]grnq.GeneIndex
	dated   Occurrences
}

// Index returns the number of a name that was read on a line.
func (r *NameIndex) Index(name string, line int) (grnq.GeneIndex, error) {
	name = Name(name)
	gene, known := r.indexes[name]
	if !known && r.Same != nil {
		name = strings.Clone(name)
		if gene, known = r.indexes[r.Same(name)]; known {
			r.indexes[name] = gene
		}
	}
	if !known {
		if err := CheckNameLength(name); err != nil {
			return 0, err
		}
		if len(r.Names) == grnq.MaxGenes {
			return 0, fmt.Errorf("the number of genes is %w of %d; check which columns hold the genes", grnq.ErrLimit, grnq.MaxGenes)
		}
		if r.indexes == nil {
			r.indexes = map[string]grnq.GeneIndex{}
		}
		name, gene = strings.Clone(name), grnq.GeneIndex(len(r.Names))
		r.indexes[name] = gene
		r.Names, r.isDated = append(WithRoom(r.Names), name), append(r.isDated, LooksLikeDate(name))
	}
	if r.isDated[gene] {
		r.dated.Add(fmt.Sprintf("%s on line %d", name, line))
	}
	return gene, nil
}

// Cell returns the number of the name in a cell.
func (r *NameIndex) Cell(row *tabular.Row, column int) (grnq.GeneIndex, error) {
	gene, err := r.Index(row.Cell(column), row.Line)
	if err != nil {
		return 0, row.Errorf(column, "%w", err)
	}
	return gene, nil
}

// Report notes the names that look like dates.
func (r *NameIndex) Report(reading *Reading) {
	for _, gene := range DatesAmong(r.Names) {
		if !r.isDated[gene] { // a count of days, which only the other names show
			r.dated.Add(r.Names[gene])
		}
	}
	r.dated.Report(reading, "names that a spreadsheet seems to have turned into dates, as it does SEPT7 or DEC1, kept as written")
}

// CheckNameLength refuses a name that a store could not hold.
func CheckNameLength(name string) error {
	if len(name) > grnq.MaxNameLength {
		return fmt.Errorf("the name %s is %w of %d bytes; check the file's separator", tabular.Quote(name), grnq.ErrLimit, grnq.MaxNameLength)
	}
	return nil
}

// Name returns the name in a cell, on one line and with plain spaces. Every reader
// spells genes through it, so that one cell is the same gene in any kind of file.
func Name(cell string) string {
	if strings.Contains(cell, "\t") || strings.Contains(cell, "\n") || strings.Contains(cell, "\u00a0") {
		cell = strings.Join(strings.Fields(cell), " ")
	}
	return WithoutGuard(cell)
}

// WithoutGuard removes the apostrophe that keeps a spreadsheet from taking text
// for a formula. grnq's own TSV and CSV have it.
func WithoutGuard(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexAny(cell[1:], "=+-@＝＋－＠") == 0 && !strings.HasSuffix(cell, "'") {
		return cell[1:]
	}
	return cell
}

// IsNoGene reports whether a cell says that there is no name. It is narrower
// than tabular.IsMissing, because flies have genes called nan and na.
func IsNoGene(cell string) bool {
	switch cell {
	case "", "-", "NA", "N/A", "#N/A", "<NA>":
		return true
	}
	return false
}

// SplitNames divides a cell at the marks and at commas, but not at the comma of
// ARG5,6 or the semicolon of CYCB1;1.
func SplitNames(cell, marks string) []string {
	const lookAhead = 8 // bytes, which is more than either test reads
	var names []string
	start := 0
	for i, r := range cell + "," {
		if r != ',' && !strings.ContainsRune(marks, r) {
			continue
		}
		after := cell[min(i+utf8.RuneLen(r), len(cell)):]
		after = after[:min(len(after), lookAhead)]
		if end := strings.IndexAny(after, marks); end >= 0 {
			after = after[:end]
		}
		if before := cell[start:i]; r == ',' && CommaInName(before, after) || r == ';' && numbersFamily(before, after) {
			continue
		}
		if name := strings.TrimSpace(cell[start:i]); name != "" {
			names = append(names, name)
		}
		start = i + utf8.RuneLen(r)
	}
	return names
}

// familyNumber is how plant genes are numbered within a family: PHT1;10 or PIP2;1a.
var familyNumber = text.Regexp(`^\d\d?[A-Za-z]?\s*(,|$)`)

func numbersFamily(family, number string) bool {
	return familyNumber().MatchString(number) && strings.ContainsFunc(family, unicode.IsLetter)
}

// CommaInName reports whether the comma between two pieces of text stands
// between a digit and a lone digit.
func CommaInName(before, after string) bool {
	digit := func(c byte) bool { return '0' <= c && c <= '9' }
	return before != "" && after != "" && digit(before[len(before)-1]) && digit(after[0]) &&
		(len(after) == 1 || after[1] == ',')
}
