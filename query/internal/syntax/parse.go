package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"github.com/grnq/grnq"
)

// Error is a fault in a span of a query.
type Error struct {
	Span
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// parser is built on first use, so that other commands do not pay for it. The
// grammar needs no lookahead, and without any a parse stops at the token at fault.
var parser = sync.OnceValue(func() *participle.Parser[Query] {
	return participle.MustBuild[Query](
		participle.Lexer(&stream{}), participle.CaseInsensitive("Word"), participle.UseLookahead(0))
})

// Prepare builds the parser, if that has not been done.
func Prepare() { parser() }

// Parse reads one statement. Its errors are of type [*Error].
func Parse(text string) (*Query, error) {
	tokens, fault := tokenize(text)
	if fault != nil {
		return nil, fault
	}
	query, accepted := parse(tokens)
	if query == nil {
		return nil, explain(tokens, accepted)
	}
	return query, nil
}

// parse returns the statement if the tokens make one, and how many of them can
// begin one.
func parse(tokens []lexer.Token) (query *Query, accepted int) {
	peeker, err := lexer.Upgrade(&stream{tokens, MaxLength + 1})
	if err == nil {
		query, err = parser().ParseFromLexer(peeker)
	}
	if err == nil {
		return query, len(tokens)
	}
	if fault, ok := errors.AsType[participle.Error](err); ok {
		accepted, _ = slices.BinarySearchFunc(tokens, fault.Position().Offset, func(t lexer.Token, offset int) int {
			return t.Pos.Offset - offset
		})
	}
	return nil, accepted
}

// explain words the fault at tokens[at], or at the end if there is no such token.
func explain(tokens []lexer.Token, at int) *Error {
	next := expect(tokens[:at])
	if at == len(tokens) {
		if at == 0 {
			return &Error{Err: grnq.Advise("the query is empty; try `rules limit 10`, or see %s", grnq.HelpQueryAction)}
		}
		end := spanOf(tokens[at-1]).End
		return &Error{Span{end, end}, fmt.Errorf("the query ends too soon: expected %s", next)}
	}
	bad := tokens[at]
	message := fmt.Sprintf("unexpected %q: expected %s", bad.Value, next)
	if advice := advise(tokens[:at], bad, next); advice != "" {
		message = fmt.Sprintf("unexpected %q: %s", bad.Value, advice)
	}
	return &Error{spanOf(bad), errors.New(message)}
}

// advise recognises common slips, for which a list of keywords would not help.
func advise(before []lexer.Token, bad lexer.Token, next Next) string {
	if len(before) == 0 {
		return ""
	}
	last, word := before[len(before)-1], strings.ToLower(bad.Value)
	has := func(keyword string) bool {
		return slices.ContainsFunc(before, func(t lexer.Token) bool { return strings.EqualFold(t.Value, keyword) })
	}
	afterValue := last.Type == wordToken && slices.Contains(next.Keywords, "and")
	switch {
	case strings.EqualFold(before[0].Value, "select"):
		return "a query begins with its table, as in `rules where target=CLN2 select regulator, lag`"
	case afterValue && word == ",":
		return "join conditions with `and`, list values as `in (a, b)`, and put a name that holds a comma in quotes"
	case afterValue && word == "(" && spanOf(last).End == bad.Pos.Offset:
		return `a name that holds a bracket needs quotes, as in "MF(ALPHA)1"`
	case slices.Contains(next.Keywords, "with") || strings.EqualFold(before[0].Value, "compare") && (word == "where" || word == "against"):
		return "write `compare edges|regulators where TEST with TEST [against REFERENCE] [having TEST]`"
	case !next.End:
		return ""
	case (word == "where" || word == "having") && has("against") && !strings.EqualFold(before[0].Value, "score"):
		return "conditions go before `against`, as in `edges where evidence=supportive against kegg`"
	case word == "group":
		return "write `count by FIELD` or `mean(FIELD) by FIELD`"
	case has("top") && (word == "per" || strings.EqualFold(last.Value, "by")):
		return "write `top N by FIELD`"
	case bad.Type == wordToken && slices.Contains([]string{"mean", "median", "min", "max", "sum"}, strings.ToLower(last.Value)) && slices.Contains(next.Keywords, "("):
		return "a summary takes its field in brackets, as in `mean(lag) by run`"
	case word == "where" && slices.Contains(next.Keywords, "ignoring"):
		return "conditions on the reference come straight after its name"
	case slices.Contains([]string{"where", "having", "against", "top", "count", "select", "order", "limit"}, word):
		return "clauses come once each, in the order where, having, against, top, count, select, order by, limit"
	}
	return ""
}
