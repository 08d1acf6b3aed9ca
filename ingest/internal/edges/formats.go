package edges

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

// listFormat is an edge list whose headings do not say all that its makers mean.
type listFormat struct {
	title    string
	headings string                         // the keys that mark it, all of them
	columns  map[edgeRole]string            // for each role, keys of which the first present counts
	states   interaction                    // of every edge
	mend     func(header, row *tabular.Row) // of a fault that its makers leave in the rows
}

var (
	association = interaction{statedKind: statedKind{grnq.OtherKind, true}, undirected: true}
	binding     = interaction{statedKind: statedKind{grnq.Protein, true}, undirected: true}
)

var listFormats = []listFormat{
	// A regulator with no gene is a compound.
	{title: "RegulonDB", headings: "regulatorgenename regulatedname function",
		columns: map[edgeRole]string{roleRegulator: "regulatorgenename", roleTarget: "regulatedname", roleType: "function"}},
	{title: "AtRegNet", headings: "tflocus targetlocus", columns: map[edgeRole]string{roleRegulator: "tflocus", roleTarget: "targetlocus"}, mend: rejoinCommas},
	{title: "OmniPath", headings: "sourcegenesymbol targetgenesymbol",
		columns: map[edgeRole]string{roleRegulator: "sourcegenesymbol", roleTarget: "targetgenesymbol"}},
	// Its edges lead from a gene to an attribute, which here is the gene's regulator.
	{title: "Harmonizome", headings: "source sourcedesc sourceid target targetdesc targetid", columns: map[edgeRole]string{roleRegulator: "target", roleTarget: "source"}},
	{title: "SINCERITIES", headings: "sourcegenes targetgenes interaction edges", columns: map[edgeRole]string{roleScore: "interaction", roleType: "edges"}},
	{title: "ARACNe3", headings: "regulatorvalues targetvalues mivalues",
		columns: map[edgeRole]string{roleRegulator: "regulatorvalues", roleTarget: "targetvalues", roleScore: "mivalues"}},
	{title: "seidr", headings: "source target type", columns: map[edgeRole]string{roleScore: "irpscore bordascore top1score top2score"}},
	{title: "STRING", headings: "node1 node2 combinedscore", states: binding},
	{title: "STRING", headings: "protein1 protein2 combinedscore", states: binding},
	{title: "STRING", headings: "preferrednamea preferrednameb score", states: binding,
		columns: map[edgeRole]string{roleRegulator: "preferrednamea", roleTarget: "preferrednameb"}},
	// Its Score is each paper's own measure, and no sign.
	{title: "BioGRID", headings: "officialsymbolinteractora officialsymbolinteractorb", states: association,
		columns: map[edgeRole]string{roleType: "experimentalsystemtype", roleScore: noColumn}},
}

// findListFormat returns the format that a header marks, or else one that says nothing.
func findListFormat(header *tabular.Row) (found listFormat, columns edgeColumns) {
	keys := make([]string, len(header.Cells))
	for i, cell := range header.Cells {
		keys[i] = headingKey(cell)
	}
	for _, format := range listFormats {
		columns = noEdgeColumns()
		fits := !slices.ContainsFunc(strings.Fields(format.headings), func(key string) bool { return !slices.Contains(keys, key) })
		for role, choices := range format.columns {
			if choices == noColumn {
				columns[role] = declined
				continue
			}
			for _, key := range slices.Backward(strings.Fields(choices)) {
				if column := slices.Index(keys, key); column >= 0 {
					columns[role] = column
				}
			}
			fits = fits && (columns.has(role) || format.states.hasKind)
		}
		if fits {
			return format, columns
		}
	}
	return listFormat{}, noEdgeColumns()
}

// rejoinCommas mends a row of AtRegNet, which does not quote the commas in a
// target's name or in a citation.
func rejoinCommas(header, row *tabular.Row) {
	surplus := row.Width() - header.Width()
	if surplus <= 0 {
		return
	}
	rejoin := func(column, commas int) {
		if column >= 0 && commas > 0 {
			row.Cells = slices.Replace(row.Cells, column, column+commas+1, strings.Join(row.Cells[column:column+commas+1], ","))
		}
	}
	locus := header.Find("TargetLocus")
	inName := max(0, slices.IndexFunc(row.Cells[locus:locus+surplus+1], arabidopsisLocus().MatchString))
	rejoin(locus-1, inName)
	rejoin(header.Find("Reference"), surplus-inName)
}

var arabidopsisLocus = text.Regexp(`(?i)^AT[1-5CM]G\d{5}`)

// hasRanks reports whether a row is seidr's, with "score;rank" in each later cell.
func hasRanks(row *tabular.Row) bool {
	return tabular.Among(row.Cell(2), "directed undirected") && strings.Contains(row.Cell(3), ";")
}

func dropRanks(row *tabular.Row) {
	for column := 3; column < len(row.Cells); column++ {
		row.Cells[column], _, _ = strings.Cut(row.Cells[column], ";")
	}
}

// foldedFormat has a regulator and all its targets in one row.
type foldedFormat struct {
	title, layout string
	extension     string
	scored        bool
	// fits judges the first rows. named is whether the file has the extension.
	fits func(rows []tabular.Row, named bool) bool
	// unfold calls emit for each edge of a row.
	unfold func(header, row *tabular.Row, emit func(regulator, relation, target, score string))
}

var foldedFormats = []*foldedFormat{
	{title: "ARACNe adjacency list", layout: "regulator in column 1, then each target and its score", extension: ".adj",
		scored: true, fits: isAdjacency, unfold: unfoldAdjacency},
	{title: "GMT", layout: "regulator at the start of column 1, targets from column 3", extension: ".gmt", fits: isGMT, unfold: unfoldGMT},
}

var regulonsFormat = &foldedFormat{title: "pySCENIC regulons", layout: "regulator under TF, targets and their importances under TargetGenes",
	scored: true, unfold: unfoldRegulon}

var sifFormat = runFormat("SIF", "regulator in column 1, relation in column 2, targets after it", 0, 1, 2)

// runFormat has targets from one column to the end of the row.
func runFormat(title, layout string, regulator, relation, targets int) *foldedFormat {
	return &foldedFormat{title: title, layout: layout, unfold: func(_, row *tabular.Row, emit func(_, _, _, _ string)) {
		if row.Width() == targets && relation >= 0 { // a relation to nothing
			emit(row.Cell(regulator), "", "", "")
		}
		for column := targets; column < row.Width(); column++ {
			emit(row.Cell(regulator), row.Cell(relation), row.Cell(column), "")
		}
	}}
}

// listedFormat has all of a regulator's targets in one cell, as Python prints a list.
func listedFormat(regulator, targets int) *foldedFormat {
	return &foldedFormat{title: "lists of targets", layout: fmt.Sprintf("regulator in column %d, its targets in column %d", regulator+1, targets+1),
		unfold: func(_, row *tabular.Row, emit func(_, _, _, _ string)) {
			name := setSuffix().ReplaceAllString(row.Cell(regulator), "")
			for _, match := range quotedName().FindAllStringSubmatch(row.Cell(targets), -1) {
				emit(name, "", match[1]+match[2], "")
			}
		}}
}

var quotedName = text.Regexp(`'([^']*)'|"([^"]*)"`)

func isPythonList(cell string) bool {
	return len(cell) > 1 && strings.ContainsAny(cell[:1], "[{") && strings.ContainsAny(cell[1:2], `'"`)
}

// findRegulons notices pySCENIC's table, and moves past its header. That has up
// to three rows, of which the lowest cell that is filled names a column.
func (t *table) findRegulons(rows []tabular.Row) bool {
	const deepest = 12
	first := slices.IndexFunc(rows[:min(len(rows), deepest)], func(row tabular.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.HasPrefix(cell, "[(") })
	})
	if first < 1 {
		return false
	}
	header := rows[first-1].Clone()
	for column, cell := range header.Cells {
		header.Cells[column] = cmp.Or(cell, rows[max(0, first-2)].Cell(column))
	}
	if header.Find("TF") < 0 || header.Find("TargetGenes") < 0 {
		return false
	}
	t.Skip(first)
	t.header, t.folded = header, regulonsFormat
	return true
}

// regulonTarget matches a pair as Python prints it, with or without NumPy's types.
var regulonTarget = text.Regexp(`\((?:np\.\w+\()?(?:'([^']*)'|"([^"]*)")\)?, *(?:np\.\w+\()?([^()]*)\)`)

func unfoldRegulon(header, row *tabular.Row, emit func(_, _, _, _ string)) {
	regulator, relation := row.Cell(header.Find("TF")), ""
	for _, word := range []string{"activating", "repressing"} {
		if strings.Contains(row.Cell(header.Find("Context")), word) {
			relation = word
		}
	}
	for _, match := range regulonTarget().FindAllStringSubmatch(row.Cell(header.Find("TargetGenes")), -1) {
		emit(regulator, relation, match[1]+match[2], match[3])
	}
}

func isAdjacency(rows []tabular.Row, named bool) bool {
	known := map[string]bool{}
	for i := range rows {
		row := &rows[i]
		known[row.Cell(0)], known[row.Cell(1)] = true, true
		for column := 1; column < row.Width(); column += 2 {
			if !row.IsNumber(column+1) || !named && !isName(row.Cell(column)) {
				return false
			}
		}
	}
	widest := tabular.Widest(rows)
	return widest > 1 && named || widest > 3 && (isUneven(rows) || tabular.CountCells(rows, 3, func(cell string) bool { return known[cell] }) > 0)
}

func unfoldAdjacency(_, row *tabular.Row, emit func(_, _, _, _ string)) {
	for column := 1; column < row.Width(); column += 2 {
		emit(row.Cell(0), "", row.Cell(column), row.Cell(column+1))
	}
}

// isGMT looks for a description between the name of each set and its genes.
func isGMT(rows []tabular.Row, named bool) bool {
	uneven := isUneven(rows)
	return named || tabular.MostRows(rows, func(row *tabular.Row) bool {
		description := row.Cell(1)
		return row.Width() > 2 && (strings.HasPrefix(description, "http") || namesFrom(row, 2) && !isInteraction(row.Cell(2)) &&
			(tabular.IsMissing(description) || uneven && (description == row.Cell(0) || strings.Contains(description, " ") && !isInteraction(description))))
	})
}

// setSuffix is what MSigDB, Enrichr and SCENIC put after a regulator in the name of its set.
var setSuffix = text.Regexp(`(?i)(\s.*|_?\([+-]\)|_(target_genes|targets|regulon|encode|chea|archs4_\w+))$`)

func unfoldGMT(_, row *tabular.Row, emit func(_, _, _, _ string)) {
	regulator := setSuffix().ReplaceAllString(row.Cell(0), "")
	for column := 2; column < row.Width(); column++ {
		emit(regulator, "", strings.TrimSuffix(row.Cell(column), ",1.0"), "") // Enrichr's degree of membership
	}
}
