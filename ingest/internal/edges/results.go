package edges

import (
	"cmp"
	"errors"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
)

// EdgeOptions says how to read another tool's edges.
type EdgeOptions struct {
	EdgeLayout

	// Signed takes each score's size as the score and its sign as the edge's. A
	// column of weights or coefficients is read so if it has a negative value.
	Signed bool
	// MinScore, if not nil, makes the edges that reach it at least putative.
	MinScore *float64
	// Step, if not 0, is the minutes that one lag stands for. It gives a lag to
	// a row that has only a delay.
	Step float64
	// Same, if not nil, is told each distinct name in turn. It returns an earlier
	// name for the same gene, or else the name itself.
	Same func(name string) string
	// Progress, if not nil, is told now and then what share of the file is read.
	Progress func(share float64)
}

// Imported sums up a file of edges.
type Imported struct {
	Genes          []string         // by the indexes in its rules
	Regulators     []grnq.GeneIndex // the genes that it tries as regulators, ascending
	Given          []grnq.Pair      // those whose evidence, in grnq's own export, is "given"
	Rows           int64
	SelfPairs      bool     // some gene regulates itself
	MinLag, MaxLag grnq.Lag // grnq.UnknownLag if no row has a lag
	Step           float64  // the minutes in a lag, if the delays give it; else 0
	MixedSteps     bool     // the delays are not one step times the lags
	Scored         bool     // the file ranks its edges
	Signed         bool     // signs were taken from the scores
}

// ErrSigned is the fault of a negative weight after others were read without a sign.
var ErrSigned = errors.New("the weights have signs")

// Read streams the edges of a file to visit, as rules.
func (o EdgeOptions) Read(file *tabular.File, reading *input.Reading, visit func(grnq.GeneIndex, *grnq.Rule) error) (Imported, error) {
	if isMarkup(file.Head()) {
		return Imported{}, file.Errorf("%w; give a table of regulator, target and score", ErrMarkup)
	}
	t, err := openTable(file, o.EdgeLayout)
	if err != nil {
		return Imported{}, err
	}
	t.genes.Same = o.Same
	m := &importer{table: t, file: file, options: o, visit: visit}
	m.summary = Imported{MinLag: grnq.UnknownLag, MaxLag: grnq.UnknownLag, Signed: o.Signed}
	if t.shape == matrixShape {
		err = m.readMatrix(reading)
	} else {
		err = m.readList(reading)
	}
	if err == nil && m.summary.Rows == 0 {
		err = file.Errorf("there are no edges in it")
	}
	m.summary.Genes = t.genes.Names
	for gene, tried := range m.tried {
		if tried {
			m.summary.Regulators = append(m.summary.Regulators, grnq.GeneIndex(gene))
		}
	}
	return m.summary, err
}

// importer turns the rows of a table into rules.
type importer struct {
	*table

	file    *tabular.File
	options EdgeOptions
	visit   func(grnq.GeneIndex, *grnq.Rule) error
	summary Imported
	tried   []bool // by gene, as a regulator

	// The rule in hand waits for the next row, which may be another condition of it.
	rule   grnq.Rule
	target grnq.GeneIndex
	ruleID string

	score       edgeRole // where scores come from
	evidence    int      // its column, or -1
	firstRun    string
	severalRuns bool
	remarks     importRemarks
}

// importRemarks counts the rows that a note must mention.
type importRemarks struct {
	negative, unscored, undirected, delayOnly, denied, parted int
}

// try notes that the tool tried a gene as a regulator.
func (m *importer) try(gene grnq.GeneIndex) {
	for int(gene) >= len(m.tried) {
		m.tried = append(m.tried, false)
	}
	m.tried[gene] = true
}

func (m *importer) readMatrix(reading *input.Reading) error {
	rows := cmp.Or(m.options.Rows, cornerRows(m.header.Cell(0)))
	if rows == RowsUnstated {
		return m.header.Errorf(tabular.WholeRow, "this is a matrix, and tools differ in which way round they write one; "+
			"add %s regulators (as GENIE3 has it) or %s targets (as the Inferelator has it)", setting.Rows, setting.Rows)
	}
	m.spellBySample(rows == TargetRows)
	m.summary.Scored, m.score = true, roleWeight
	for column := 1; column < m.header.Width(); column++ {
		m.summary.Signed = m.summary.Signed || m.holdsNegatives(column)
	}
	counts, err := m.eachCell(rows, func(regulator, target grnq.GeneIndex, x float64) error {
		condition, rule := grnq.Drives(regulator, grnq.UnknownLag, grnq.UnknownSign), grnq.NewRule()
		if err := m.setScore(&rule, &condition, x, tabular.WholeRow); err != nil {
			return err
		}
		return m.add(target, &rule, condition)
	})
	for i, names := range [][]string{counts.rowNames, counts.columnNames} {
		for _, name := range names { // one that has only zeros was tested too
			row := m.header
			row.Cells = []string{name}
			genes, nameErr := m.genesIn(&row, 0)
			err = cmp.Or(err, nameErr)
			for _, gene := range genes {
				if (i == 0) == (rows == RegulatorRows) {
					m.try(gene)
				}
			}
		}
	}
	reading.Layout = counts.describe(rows)
	m.finish(reading)
	m.report(reading)
	return cmp.Or(err, m.flush())
}

func (m *importer) readList(reading *input.Reading) error {
	if err := m.chooseColumns(); err != nil {
		return err
	}
	if !m.columns.has(roleTier) {
		m.spellBySample(false)
	}
	m.evidence = m.header.Find("evidence")
	c := &m.columns
	if err := m.eachPair(m.addRow, c[roleScore], c[roleWeight], c[roleCost], c[roleRank], c[roleLag], c[roleDelay],
		c[roleSupport], c[roleConfidence], c[roleP], c[roleQ], c[roleCut]); err != nil {
		return err
	}
	m.finish(reading, roleScore, roleWeight, roleCost, roleSign, roleType, roleEdge, roleLag, roleDelay,
		roleSupport, roleConfidence, roleP, roleQ, roleTier, roleRank)
	m.report(reading)
	return m.flush()
}

// add starts a rule with a row's condition, or adds it to the rule in hand if
// the row has the same id and target.
func (m *importer) add(target grnq.GeneIndex, rule *grnq.Rule, condition grnq.Condition) error {
	const progressEvery = 1 << 16
	if m.summary.Rows++; m.summary.Rows%progressEvery == 0 && m.options.Progress != nil {
		m.options.Progress(m.file.Share())
	}
	m.summary.SelfPairs = m.summary.SelfPairs || condition.Regulator == target
	if lag := condition.Lag; lag != grnq.UnknownLag {
		if m.summary.MinLag == grnq.UnknownLag || lag < m.summary.MinLag {
			m.summary.MinLag = lag
		}
		m.summary.MaxLag = max(m.summary.MaxLag, lag)
	}
	id := ""
	if m.shape == listShape {
		id = m.Cell(m.columns[roleRule])
	}
	if id == "" || id != m.ruleID || target != m.target || len(m.rule.Conditions) == grnq.MaxConditions {
		if err := m.flush(); err != nil {
			return err
		}
		conditions := m.rule.Conditions[:0]
		m.rule, m.target, m.ruleID = *rule, target, id
		m.rule.Conditions = conditions
	}
	m.rule.Conditions = append(m.rule.Conditions, condition)
	return nil
}

func (m *importer) flush() error {
	if len(m.rule.Conditions) == 0 {
		return nil
	}
	return m.visit(m.target, &m.rule)
}

// setScore gives a rule the score, and perhaps the sign and the tier, that a
// number stands for.
func (m *importer) setScore(rule *grnq.Rule, condition *grnq.Condition, x float64, column int) error {
	switch {
	case grnq.IsUnknown(x):
		m.remarks.unscored++
	case m.score == roleP, m.score == roleQ:
		x = math.Abs(math.Log10(max(x, math.SmallestNonzeroFloat64)))
	case m.score == roleRank:
		x = 1 / max(x, 1)
	case m.score == roleCost:
		x = 0 - x // and never -0
	case m.summary.Signed:
		condition.Sign, x = cmp.Or(condition.Sign, grnq.SignOf(x)), math.Abs(x)
	case x < 0 && m.score == roleWeight:
		return m.Errorf(column, "%w, which the first rows did not show; add %s", ErrSigned, setting.Signed)
	case x < 0:
		m.remarks.negative++
	}
	if rule.Score = x; m.options.MinScore != nil && x >= *m.options.MinScore {
		rule.Tier = max(rule.Tier, grnq.Putative)
	}
	return nil
}

func (m *importer) report(reading *input.Reading) {
	if m.summary.Signed && m.summary.Scored {
		reading.Note("the scores have signs: an edge's score is the size of its number, and a negative one means repression")
	}
	switch {
	case !m.summary.Scored:
	case m.score == roleP, m.score == roleQ:
		reading.Note("there is no score column, so the score is -log10(%s)", m.score)
	case m.score == roleRank:
		reading.Note("there is no score column, so the score is 1/rank")
	case m.score == roleCost:
		reading.Note("a smaller cost is better, so the score is minus the cost")
	}
	reading.Count(m.remarks.negative, "negative scores, ranked below 0 (if they mean repression, add %s)", setting.Signed)
	reading.Count(m.remarks.unscored, "rows with no score, ranked last")
	reading.Count(m.remarks.undirected, "rows with no direction, stored at lag 0")
	reading.Count(m.remarks.delayOnly, "rows with a delay but no lag, stored with neither (%s turns delays into lags)", setting.Step)
	reading.Count(m.remarks.denied, "rows that say there is no edge, left out")
	reading.Count(m.remarks.parted, "rows that are one condition of a larger rule, stored as rules of their own (an export with select * keeps rules whole)")
	if m.severalRuns {
		reading.Note("the rows come from several runs, whose scores are not comparable; export and import one run at a time to keep them apart")
	}
	if m.summary.MixedSteps {
		m.summary.Step = 0
		reading.Note("the delays are not one step times the lags, so only the lags are kept")
	}
}
