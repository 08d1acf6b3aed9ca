package edges

import (
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

// interaction is what a word such as "activates" or "pp" says of an edge.
type interaction struct {
	sign       grnq.Sign
	statedKind // which leaves four fields, the most that the compiler keeps in registers
	undirected bool
	denied     bool // it says that there is no edge
}

type statedKind struct {
	kind    grnq.EdgeKind
	hasKind bool
}

// parseInteraction reads a sign or a type of interaction, and reports whether it
// knows the word.
func parseInteraction(cell string) (interaction, bool) {
	switch strings.ReplaceAll(input.WithoutGuard(cell), "\u2212", "-") {
	case "+", "->", "-->":
		return interaction{sign: grnq.Positive}, true
	case "-", "\u2013", "-|", "--|":
		return interaction{sign: grnq.Negative}, true
	case "+/-", "-/+", "+-", "-+", "±":
		return interaction{sign: grnq.BothSigns}, true
	case "", "?", "+?", "-?":
		return interaction{}, true
	}
	key := tabular.Key(cell)
	switch key {
	case "activation", "activates", "pos", "plus", "up", "promotes":
		return interaction{sign: grnq.Positive}, true
	case "repression", "represses", "inhibits", "neg", "minus", "down":
		return interaction{sign: grnq.Negative}, true
	case "noregulation", "nointeraction", "noedge", "noeffect", "notregulated":
		return interaction{denied: true}, true
	case "undirected":
		return interaction{undirected: true}, true
	case "both", "dual", "mixed", "ambiguous":
		return interaction{sign: grnq.BothSigns}, true
	case "unknown", "unsigned", "regulates", "regulation", "directed":
		return interaction{}, true
	case "transcription", "transcriptional", "pd", "proteindna", "gerel", "expression", "controlsexpressionof",
		"tftarget", "mirnatranscriptional":
		return interaction{statedKind: statedKind{grnq.Transcription, true}}, true
	case "protein", "posttranslational", "pprel", "phosphorylation", "phosphorylates", "dephosphorylation",
		"ubiquitination", "controlsstatechangeof", "controlsphosphorylationof":
		return interaction{statedKind: statedKind{grnq.Protein, true}}, true
	case "pp", "ppi", "proteinprotein", "physical", "interacts", "interactswith", "incomplexwith", "complex":
		return binding, true
	case "other", "posttranscriptional", "lncrnaposttranscriptional", "smallmoleculeprotein", "pr", "rc", "cr", "pm", "mp":
		return interaction{statedKind: statedKind{grnq.OtherKind, true}}, true
	case "correlates":
		return interaction{sign: grnq.Positive, statedKind: statedKind{grnq.OtherKind, true}, undirected: true}, true
	case "anticorrelates":
		return interaction{sign: grnq.Negative, statedKind: statedKind{grnq.OtherKind, true}, undirected: true}, true
	case "gl", "genetic", "associates", "coexpression", "coexpressed":
		return association, true
	}
	sign := signOfPhrase(cell, key)
	return interaction{sign: sign}, sign != grnq.UnknownSign || tabular.IsMissing(cell)
}

var (
	activatingStems = []string{"activat", "positive", "upregulat", "induce", "induct", "stimula"}
	repressingStems = []string{"repress", "inhibit", "negative", "downregulat", "suppress"}
	// turningWords undo a stem, or make another gene the one that acts.
	turningWords = text.Regexp(`(?i)\b(no|not|non|anti)\b|(de|in|un|non|anti)-?(activat|repress|inhibit)|ed[ _-]?by\b`)
)

// signOfPhrase reads a few words such as "negative regulation" or "autorepression".
func signOfPhrase(cell, key string) (sign grnq.Sign) {
	const mostSpaces = 3
	has := func(stem string) bool { return strings.Contains(key, stem) }
	if slices.ContainsFunc(activatingStems, has) {
		sign |= grnq.Positive
	}
	if slices.ContainsFunc(repressingStems, has) {
		sign |= grnq.Negative
	}
	if sign == grnq.UnknownSign || strings.Count(cell, " ") > mostSpaces || turningWords().MatchString(cell) ||
		sign == grnq.BothSigns && !strings.ContainsAny(cell, "/,;|&") && !has("and") {
		return grnq.UnknownSign
	}
	return sign
}

// signIn reads a cell that must hold a sign, as a word or as a number.
func signIn(row *tabular.Row, column int) (interaction, error) {
	switch cell := row.Cell(column); {
	case cell == "":
		return interaction{}, nil
	case len(cell) == 1 && (cell[0]-'+')&^2 == 0: // + or -, with no branch on which, since that is a coin toss
		return interaction{sign: grnq.Positive + grnq.Sign(cell[0]-'+')/2}, nil
	}
	if row.IsNumber(column) {
		x, err := row.Value(column)
		return interaction{sign: grnq.SignOf(x)}, err
	}
	word, known := parseInteraction(row.Cell(column))
	if !known {
		return word, row.Errorf(column, "%s is not a sign; write +, -, activation or repression, or leave the cell empty",
			tabular.Quote(row.Cell(column)))
	}
	return word, nil
}

// flagIn reads a cell that says yes or no. An empty one gives otherwise.
func flagIn(row *tabular.Row, column int, otherwise bool) (bool, error) {
	if tabular.IsMissing(row.Cell(column)) {
		return otherwise, nil
	}
	yes, known := parseFlag(row.Cell(column))
	if x, _ := row.Value(column); !known && row.IsNumber(column) && (x == 0 || x == 1) {
		return x == 1, nil
	}
	if !known {
		return false, row.Errorf(column, "%s is neither true nor false; write 1 or 0", tabular.Quote(row.Cell(column)))
	}
	return yes, nil
}

func parseFlag(cell string) (yes, known bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "true", "t", "yes", "y", "directed":
		return true, true
	case "0", "0.0", "false", "f", "no", "n", "undirected":
		return false, true
	}
	return false, false
}

// lagIn reads a lag, which is unknown if the cell is empty.
func lagIn(row *tabular.Row, column int) (grnq.Lag, error) {
	x, err := row.Number(column)
	switch {
	case err != nil:
		return 0, err
	case grnq.IsUnknown(x):
		return grnq.UnknownLag, nil
	case x > grnq.MaxLag:
		return 0, row.Errorf(column, "the lag %s is %w of %d; a lag counts steps, not time", row.Cell(column), grnq.ErrLimit, grnq.MaxLag)
	case x < 0 || x != float64(int(x)):
		return 0, row.Errorf(column, "%s is not a lag; write a whole number of steps from 0", tabular.Quote(row.Cell(column)))
	}
	return grnq.Lag(x), nil
}
