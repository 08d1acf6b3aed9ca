package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/store"
)

func smallStore(t testing.TB) *store.Snapshot {
	f := newFixture(t)
	f.add("dataset yeast genes=CLN1,CLN2,MF(ALPHA)1,SWI4 series=alpha", nil)
	f.add("run first method=tarm dataset=yeast series=alpha step=7 modes=shifted", []string{
		"SWI4 1 + => CLN1 score=3", "SWI4 1 + => MF(ALPHA)1 score=2", "SWI4 0 - & CLN1 2 + => CLN2 score=1",
	})
	f.add("values heat H1=0,5 H2=0,4 H3=1,6 H4=0,3 H5=0,4 X1=1,0 X2=0,1", nil)
	f.add("reference kegg", []string{
		"SWI4 CLN1 +", "SWI4 CLN2 +", "CLN1 MF(ALPHA)1 ? protein", "X1 H1 +", "X1 H2 +", "X1 H3 +", "X1 H4 +", "X1 H5 +",
	})
	f.add("terms", []string{"GO:0000001 budding CLN1 CLN2"})
	return f.snapshot()
}

func TestComplete(t *testing.T) {
	snap := smallStore(t)
	for _, c := range []struct{ text, want string }{ // | is the cursor
		{"r|", "rules regulators runs references"},
		{"sc|", "score"},
		{"rules w|", "where"},
		{"rules where ta|get=CLN2", "target"},
		{"rules where |target=CLN2", "target"},
		{"rules where target=CL|N2 limit 1", "CLN2"},
		{`rules where target in ("MF|(ALPHA)1")`, `"MF(ALPHA)1"`},
		{"runs where note|", "note notes"},
		{"regulators order by |delay", "delay delays"},
		{"consensus having sign|", "sign sign_agreement"},
		{"score edges against kegg select p|", "p positives precision"},
		{"rules where mo|", "mode"},
		{"rules where target=cl|", "CLN1 CLN2"},
		{`rules where target not in (CLN1, "mf|`, `"MF(ALPHA)1"`},
		{"rules where (run=|", "first"},
		{"rules where target=not and tier>=p|", "putative"},
		{"rules where lag<|", ""},
		{"rules where lag=1 o|", "or order"},
		{"consensus where me|", "method"},
		{"consensus where lag=1 having me|", "methods"},
		{"runs union edges where ra|", "rank"},
		{"edges except curated order by ra|", "rank"},
		{"score edges against |", "kegg"},
		{"score edges against kegg where kind=|", "transcription protein other"},
		{"score edges against kegg select au|", "aupr auroc"},
		{"regulators where direction=|", "up + down -"},
		{"activity where series=s against |", "kegg"},
		{"compare |", "edges regulators"},
		{"compare edges where series=s w|", "with"},
		{"compare edges where series=s with |", "dataset series ( not"},
		{"compare regulators where series=s with series=alpha having change=|", "lost gained kept undecided"},
		{"paths from SW|", "SWI4"},
		{"paths from SWI4 to CLN2 where ti|", "tier"},
		{"rules wher x |", ""},
	} {
		cursor := strings.Index(c.text, "|")
		text := strings.Replace(c.text, "|", "", 1)
		offered := Complete(snap, text, cursor)
		word, rest := text[offered.Start:offered.End], text[offered.End:]
		if got := strings.Join(offered.Words, " "); got != c.want || strings.ContainsAny(word, " =") || rest != "" && !strings.ContainsAny(rest[:1], " =)") {
			t.Errorf("%s: offered %q in place of %q, want %q", c.text, got, word, c.want)
		}
	}
	if words := Complete(nil, "edges where ran", 99).Words; !slices.Equal(words, []string{"rank"}) {
		t.Errorf("with no store: offered %q", words)
	}
}

func TestCurves(t *testing.T) {
	snap := smallStore(t)
	curves := must(Curves(t.Context(), snap, "score edges against kegg where kind=transcription over all", Options{}))
	// Of 12 pairs, 2 are positives: the first, and one in a tie of three.
	want := []evidence.CurvePoint{
		{Recall: 0.5, Precision: 1}, {Recall: 0.5, Precision: 0.5, FalsePositiveRate: 0.1},
		{Recall: 1, Precision: 0.4, FalsePositiveRate: 0.3}, {Recall: 1, Precision: 2.0 / 12, FalsePositiveRate: 1},
	}
	if len(curves) != 1 || curves[0].Label != "first" || curves[0].AUPR != 0.7 || !slices.Equal(curves[0].Points, want) {
		t.Errorf("got %+v", curves)
	}
	if _, err := Curves(t.Context(), snap, "edges", Options{}); !errors.As(err, new(*Error)) {
		t.Errorf("curves of a plain table: got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	snap := smallStore(t)
	for _, text := range []string{
		"rules where lag=1" + strings.Repeat(" or lag=1", MaxTests),
		"rules" + strings.Repeat(" union rules", MaxSources),
		"rules where " + strings.Repeat("(", MaxNesting+1),
		strings.Repeat("é", MaxLength),
	} {
		var fault *Error
		if _, err := Run(t.Context(), snap, text, Options{}); !errors.Is(err, grnq.ErrLimit) || !errors.As(err, &fault) {
			t.Errorf("%.30s: got %v", text, err)
		} else if len([]rune(fault.Caret())) > 400 {
			t.Errorf("%.30s: the caret repeats too much of the query", text)
		}
	}
	if _, err := Run(t.Context(), snap, "rules where target in @genes.txt", Options{}); err == nil || !strings.Contains(err.Error(), "cannot be read here") {
		t.Errorf("a file was allowed by default: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	result := must(Run(ctx, snap, "consensus", Options{}))
	cancel()
	if _, err := answer(result, 4); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func TestCaretCountsCharacters(t *testing.T) {
	_, err := Run(t.Context(), smallStore(t), "rules where note=\"é\"\nand lga=1", Options{})
	var fault *Error
	if want := "rules where note=\"é\" and lga=1\n                         ^^^"; !errors.As(err, &fault) || fault.Caret() != want {
		t.Errorf("got %v", err)
	}
}

// A long result comes as a first page and then the rest, which must fit together.
func TestLongResultsContinueAfterTheFirstPage(t *testing.T) {
	f := newFixture(t)
	addRandomRuns(f, 3*firstPage, 2)
	const text = "edges select run, regulator, target"
	want := must(answer(must(Run(t.Context(), f.snapshot(), text, Options{})), 4))
	for _, threads := range []int{1, 3} {
		for _, long := range []int{0, len(want) - 1} {
			s := newScope(f.snapshot(), Options{Threads: threads})
			s.LongSort = long
			if got := must(answer(must(answerIn(t.Context(), s, text)), 4)); len(want) <= firstPage || !slices.Equal(got, want) {
				t.Errorf("%d threads, long from %d: %d rows in pages differ from %d at once", threads, long, len(got), len(want))
			}
		}
	}
}

// TestEveryFieldCanBeReadAlone finds a field that relies on a column that only
// another field asks the store for, also across a union of two tables.
func TestEveryFieldCanBeReadAlone(t *testing.T) {
	snap := smallStore(t)
	statements := map[string]string{
		"score": "score rules union consensus against kegg", "paths": "paths from SWI4 to CLN2", "enrich": "enrich targets of curated union edges",
		"compare edges": "compare edges where dataset=yeast with dataset=heat", "compare regulators": "compare regulators where series=s with series=alpha",
	}
	for _, left := range []string{"rules", "edges", "consensus", "curated"} {
		for _, right := range []string{"rules", "edges", "consensus", "curated"} {
			statements[left+" "+right] = left + " where target=CLN1 union " + right
		}
	}
	for _, name := range tableNames() {
		statements[name] = name
	}
	statements["cycles"] = "cycles where period=40min"
	for key, statement := range statements {
		for _, column := range must(Run(t.Context(), snap, statement+" select *", Options{})).Columns {
			texts := []string{statement + " select " + column.Name, statement + " count by " + column.Name}
			if key == statement {
				texts = append(texts, fmt.Sprintf("%s having %s is unknown or %[2]s is not unknown count", statement, column.Name))
			}
			for _, text := range texts {
				if rows, err := answer(must(Run(t.Context(), snap, text, Options{})), 4); err != nil || len(rows) == 0 || rows[0] == "0" && strings.HasSuffix(text, "count") {
					t.Errorf("%s: got %q, %v", text, rows, err)
				}
			}
		}
	}
}

// FuzzRun checks that any statement gives rows or a fault that can be shown.
func FuzzRun(f *testing.F) {
	for _, text := range helpQueries() {
		f.Add(text)
	}
	f.Add("enrich regulators of curated union consensus where mode like s* having delay>1min order by q desc")
	f.Add("paths from SWI4 to CLN2 within 2 where not (p is unknown or tier<confident) count by sign select *")
	snap := smallStore(f)
	f.Fuzz(func(t *testing.T, text string) {
		Complete(snap, text, len(text)/2)
		result, err := Run(t.Context(), snap, text, Options{})
		if err == nil {
			_, err = answer(result, 4)
		}
		var fault *Error
		if err != nil && (!errors.As(err, &fault) || strings.Count(fault.Caret(), "\n") != 1) {
			t.Fatal(err)
		}
	})
}

// Explain must agree with the tables, for pairs with rules, without, and untested.
func TestExplainAgreesWithTheTables(t *testing.T) {
	f := newFixture(t)
	f.add("dataset d genes=A,B,C series=s,t", nil)
	f.add("run weak method=m dataset=d series=s step=10", []string{"A 1 + => B score=1 tier=candidate"})
	f.add("run strong method=n dataset=d series=t step=10", []string{"A 1 + => B score=2", "A 2 + => B score=3", "C 1 - => B score=4"})
	f.add("run given method=m dataset=d series=t step=10 given=A>B", nil)
	f.add("run other method=m dataset=d series=s step=10 regulators=C", nil)
	f.add("reference r", []string{"A B -"})
	e := must(Explain(t.Context(), f.snapshot(), "a", "B"))
	var runs []string
	for _, r := range e.Runs {
		runs = append(runs, fmt.Sprintln(r.Name, r.Rank, len(r.Rules), r.Given))
	}
	if got := strings.Join(runs, ""); got != "strong 2 2 false\nweak 1 1 false\ngiven 0 0 true\n" || e.Runs[0].Rules[0].Lag != 2 {
		t.Errorf("runs:\n%s", got)
	}
	if !slices.Equal(e.Untested, []string{"other"}) || len(e.Links) != 1 {
		t.Errorf("untested %v, links %v", e.Untested, e.Links)
	}
	c := e.Consensus
	got := fmt.Sprint(c.Experiments, c.Tested, c.Score, c.Sign, c.Delay, e.Category, e.Conflict)
	const row = "consensus where regulator=A and target=B select experiments, tested, score, sign, delay, evidence, conflict"
	if want := must(answer(must(Run(t.Context(), f.snapshot(), row, Options{})), -1)); got != want[0] {
		t.Errorf("consensus is %s, and in the table %s", got, want)
	}
	if e = must(Explain(t.Context(), f.snapshot(), "B", "A")); e.Consensus != nil || len(e.Runs) != 3 {
		t.Errorf("a pair with no rule has consensus %v and %d runs", e.Consensus, len(e.Runs))
	}
}
