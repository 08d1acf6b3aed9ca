package edges

import (
	"cmp"
	"math"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
)

// This file reads the columns and rows of a list of another tool's edges.

func (m *importer) addRow() error {
	regulators, targets, err := m.ends()
	if err != nil {
		return err
	}
	return m.eachOf(regulators, targets, m.addPair)
}

func (m *importer) addPair(pair grnq.Pair) error {
	c := &m.columns
	m.try(pair.Regulator)
	word, err := signIn(&m.Row, c[roleSign])
	if err != nil {
		return err
	}
	if typed, err := signIn(&m.Row, c[roleType]); err == nil {
		word.sign, word.undirected, word.denied = cmp.Or(word.sign, typed.sign), word.undirected || typed.undirected, word.denied || typed.denied
	}
	if isEdge, err := flagIn(&m.Row, c[roleEdge], true); err != nil || !isEdge || word.denied {
		m.remarks.denied++
		return err
	}
	if m.evidence >= 0 && strings.EqualFold(m.Cell(m.evidence), grnq.Given.String()) {
		m.summary.Given = append(m.summary.Given, pair)
	}
	condition, err := m.condition(pair, word)
	if err != nil {
		return err
	}
	rule := grnq.NewRule()
	if err := m.readQuantities(&rule); err != nil {
		return err
	}
	if m.summary.Scored {
		x, err := m.Number(c[m.score])
		if err == nil {
			err = m.setScore(&rule, &condition, x, c[m.score])
		}
		if err != nil {
			return err
		}
	}
	if err := m.readThreshold(&rule, &condition); err != nil {
		return err
	}
	if size := m.Cell(c[roleSize]); size != "" && size != "1" && c.has(roleTier) && !c.has(roleRule) {
		m.remarks.parted++
	}
	if run := m.Cell(c[roleRun]); m.firstRun == "" {
		m.firstRun = run
	} else if run != m.firstRun {
		m.severalRuns = true
	}
	return m.add(pair.Target, &rule, condition)
}

func (m *importer) condition(pair grnq.Pair, word interaction) (grnq.Condition, error) {
	c := &m.columns
	if word.sign = cmp.Or(word.sign, m.regulonSign()); word.sign == grnq.BothSigns {
		word.sign = grnq.UnknownSign
	}
	directed, flagErr := flagIn(&m.Row, c[roleDirected], !word.undirected && !m.format.states.undirected)
	lag, lagErr := lagIn(&m.Row, c[roleLag])
	if flagErr != nil || lagErr != nil {
		return grnq.Condition{}, cmp.Or(flagErr, lagErr)
	}
	lag, err := m.readDelay(lag)
	if !directed && lag == grnq.UnknownLag {
		lag = 0
		m.remarks.undirected++
	}
	if lag == 0 && (!directed || !c.has(roleDirected)) { // either gene may be the regulator
		m.try(pair.Target)
	}
	return grnq.Drives(pair.Regulator, lag, word.sign), err
}

// readDelay learns the step from a row's delay and lag, or else gives it the lag
// that its delay comes to.
func (m *importer) readDelay(lag grnq.Lag) (grnq.Lag, error) {
	const tolerance = 1e-4 // delays are printed to a few digits
	column := m.columns[roleDelay]
	if column < 0 {
		return lag, nil
	}
	delay, err := m.Number(column)
	if minutes, _, timeErr := grnq.ParseTime(m.Cell(column)); err != nil && timeErr == nil {
		delay, err = minutes, nil
	}
	switch step := m.options.Step; {
	case err != nil || grnq.IsUnknown(delay):
	case delay < 0:
		err = m.Errorf(column, "%s is not a delay; write minutes from 0", tabular.Quote(m.Cell(column)))
	case lag == grnq.UnknownLag && delay == 0:
		lag = 0
	case lag == grnq.UnknownLag && step == 0:
		m.remarks.delayOnly++
	case lag == grnq.UnknownLag && math.Round(delay/step) > grnq.MaxLag:
		err = m.Errorf(column, "the delay is %w of %d steps; give a longer %s", grnq.ErrLimit, grnq.MaxLag, setting.Step)
	case lag == grnq.UnknownLag:
		if lag = grnq.Lag(math.Round(delay / step)); math.Abs(float64(lag)*step-delay) > tolerance*delay {
			err = m.Errorf(column, "the delay %s is not a whole number of steps of %g min; change %s or leave it out", m.Cell(column), step, setting.Step)
		}
	case m.summary.Step == 0 && lag > 0:
		m.summary.Step = grnq.RoundTime(delay / float64(lag))
	case math.Abs(float64(lag)*m.summary.Step-delay) > tolerance*delay:
		m.summary.MixedSteps = true
	}
	return lag, err
}

// readQuantities reads a rule's tier, support, confidence, p and q.
func (m *importer) readQuantities(rule *grnq.Rule) error {
	c := &m.columns
	if !m.summary.Scored {
		rule.Tier = grnq.Putative
	}
	if cell := m.Cell(c[roleTier]); !tabular.IsMissing(cell) {
		tier, err := grnq.ParseTier(cell)
		if err != nil {
			return m.Errorf(c[roleTier], "%w", err)
		}
		rule.Tier = tier
	}
	support, supportErr := m.quantity(roleSupport, math.MaxInt32)
	if support == math.Trunc(support) { // a fraction is another tool's notion of support
		rule.Support = int32(support)
	}
	var pErr, qErr, confidenceErr error
	rule.P, pErr = m.quantity(roleP, 1)
	rule.Q, qErr = m.quantity(roleQ, 1)
	if c.has(roleConfidence) {
		// Some tools call any score a confidence. Only a share is kept as one.
		if rule.Confidence, confidenceErr = m.Number(c[roleConfidence]); rule.Confidence < 0 || rule.Confidence > 1 {
			rule.Confidence = grnq.Unknown()
		}
	}
	return cmp.Or(supportErr, pErr, qErr, confidenceErr)
}

var states = map[string]grnq.State{grnq.Up.String(): grnq.Up, grnq.Down.String(): grnq.Down}

// readThreshold reads the states and the cut of one of grnq's own rules.
func (m *importer) readThreshold(rule *grnq.Rule, condition *grnq.Condition) (err error) {
	if m.columns.has(roleState) {
		condition.State, rule.Outcome = states[m.Cell(m.columns[roleState])], states[m.Cell(m.columns[roleOutcome])]
		condition.Cut, err = m.Number(m.columns[roleCut])
	}
	return err
}

// quantity reads a number from 0 to most, which is unknown without a column.
func (m *importer) quantity(role edgeRole, most float64) (float64, error) {
	if !m.columns.has(role) {
		return grnq.Unknown(), nil
	}
	x, err := m.Number(m.columns[role])
	if x < 0 || x > most {
		return 0, m.Errorf(m.columns[role], "%s must be from 0 to %.0f, not %s; correct the cell or rename the column", role, most, m.Cell(m.columns[role]))
	}
	return x, err
}
