package query

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grnq/grnq/query/internal/schema"
)

// The oracle keeps every row in a plain list, and answers by looking at each.
// It shares no code with the store or the planner.

const oracleGenes = 40

type plainRow struct {
	run, regulator, target, lag, size, tier, rank int
	score, p                                      float64 // p is -1 if unknown
	sign                                          string
	mirrored                                      bool
	names                                         [2]string // the pair as the run spells it
}

func (r plainRow) pair() [2]int { return [2]int{r.regulator, r.target} }

type plainRun struct {
	method, series string
	regulators     int // it tests the genes below this number with all the others
	rules, edges   []plainRow
}

func symbolOf(gene int) string { return fmt.Sprintf("G%02d", gene) }

// idOf sorts the genes in another order than their symbols do.
func idOf(gene int) string { return fmt.Sprintf("Y%02d", gene*7%oracleGenes) }

func betterRow(a, b plainRow) bool { return cmp.Or(a.tier-b.tier, cmp.Compare(a.score, b.score)) > 0 }

func bestBy[K comparable](rows []plainRow, key func(plainRow) K) map[K]plainRow {
	best := map[K]plainRow{}
	for _, row := range rows {
		if other, ok := best[key(row)]; !ok || betterRow(row, other) {
			best[key(row)] = row
		}
	}
	return best
}

// addRandomRun stores a run of several blocks. Run 0 names genes by id, run 1 by
// symbol, and run 2 has both names of its first genes.
func addRandomRun(f *fixture, random *rand.Rand, number int) plainRun {
	run := plainRun{method: fmt.Sprint("m", random.IntN(2)), series: fmt.Sprint("s", number), regulators: oracleGenes - 10*random.IntN(2)}
	spellings := func(gene int) []string {
		if number == 2 && gene < 3 {
			return []string{idOf(gene), symbolOf(gene)}
		}
		return []string{[]func(int) string{idOf, symbolOf}[number%2](gene)}
	}
	spell := func(gene int) string { return spellings(gene)[random.IntN(len(spellings(gene)))] }
	var genes, regulators, lines []string
	for gene := range oracleGenes {
		if genes = append(genes, spellings(gene)...); gene < run.regulators {
			regulators = slices.Clone(genes)
		}
	}
	used := map[[3]int]bool{} // no two rules of a pair tie
	for range 1500 + random.IntN(1500) {
		rule := plainRow{run: number, target: random.IntN(oracleGenes), tier: random.IntN(2 + number%2), score: float64(random.IntN(50)), p: float64(random.IntN(5) - 1)}
		var rows []plainRow
		var conditions []string
		target := spell(rule.target)
		for _, regulator := range random.Perm(run.regulators)[:1+random.IntN(2)] {
			key := [3]int{min(regulator, rule.target), max(regulator, rule.target), int(rule.score)}
			if regulator != rule.target && !used[key] {
				used[key], rule.regulator, rule.lag, rule.sign = true, regulator, random.IntN(4), []string{"+", "-", "?"}[random.IntN(3)]
				rule.names = [2]string{spell(regulator), target}
				rows, conditions = append(rows, rule), append(conditions, fmt.Sprint(rule.names[0], " ", rule.lag, " ", rule.sign))
			}
		}
		for _, row := range rows {
			row.size = len(rows)
			if run.rules = append(run.rules, row); row.lag == 0 && row.target < run.regulators {
				row.regulator, row.target, row.names, row.mirrored = row.target, row.regulator, [2]string{row.names[1], row.names[0]}, true
				run.rules = append(run.rules, row)
			}
		}
		if len(rows) > 0 {
			line := fmt.Sprintf("%s => %s score=%v tier=%s p=%v", strings.Join(conditions, " & "), target, rule.score, tierNames[rule.tier], rule.p)
			lines = append(lines, strings.TrimSuffix(line, "p=-1"))
		}
	}
	f.add(fmt.Sprintf("dataset d%d genes=%s series=%s", number, strings.Join(genes, ","), run.series), nil)
	f.add(fmt.Sprintf("run r%d method=%s dataset=d%[1]d series=%[3]s step=10 regulators=%s", number, run.method, run.series, strings.Join(regulators, ",")), lines)
	run.rank()
	return run
}

var tierNames = []string{"candidate", "putative", "confident"}

func (run *plainRun) rank() {
	best, withScore := bestBy(run.rules, func(r plainRow) [2]string { return r.names }), map[float64]int{}
	for _, row := range best {
		withScore[row.score]++
	}
	for i := range run.rules {
		row := &run.rules[i]
		row.rank = 0
		for score, n := range withScore {
			if score >= best[row.names].score {
				row.rank += n
			}
		}
	}
	for _, row := range bestBy(run.rules, plainRow.pair) {
		run.edges = append(run.edges, row)
	}
}

// plainTest is a condition in SQL's logic: 1 is true, -1 false and 0 unknown.
type plainTest struct {
	text  string
	truth func(plainRow) int
}

func sure(is bool) int { return int(2*schema.Truth(is)) - 1 }

func randomTest(random *rand.Rand, depth int) plainTest {
	n, gene := random.IntN(4), random.IntN(oracleGenes)
	if depth > 0 && random.IntN(3) > 0 {
		a, b := randomTest(random, depth-1), randomTest(random, depth-1)
		return []plainTest{
			{"(" + a.text + " and " + b.text + ")", func(r plainRow) int { return min(a.truth(r), b.truth(r)) }},
			{"(" + a.text + " or " + b.text + ")", func(r plainRow) int { return max(a.truth(r), b.truth(r)) }},
			{"not " + a.text, func(r plainRow) int { return -a.truth(r) }},
		}[random.IntN(3)]
	}
	tests := []plainTest{
		{fmt.Sprint("lag<=", n), func(r plainRow) int { return sure(r.lag <= n) }},
		{fmt.Sprintf("delay>%d0min", n), func(r plainRow) int { return sure(r.lag > n) }},
		{fmt.Sprint("score>=", gene), func(r plainRow) int { return sure(r.score >= float64(gene)) }},
		{fmt.Sprint("p!=", n), func(r plainRow) int { return sure(r.p != float64(n)) * int(schema.Truth(r.p >= 0)) }},
		{fmt.Sprint("p<", n), func(r plainRow) int { return sure(r.p < float64(n)) * int(schema.Truth(r.p >= 0)) }},
		{"p is unknown", func(r plainRow) int { return sure(r.p < 0) }},
		{"sign=-", func(r plainRow) int { return sure(r.sign == "-") * int(schema.Truth(r.sign != "?")) }},
		{"tier>candidate", func(r plainRow) int { return sure(r.tier > 0) }},
		{"size=2", func(r plainRow) int { return sure(r.size == 2) }},
		{"target=" + idOf(gene), func(r plainRow) int { return sure(r.target == gene) }},
		{fmt.Sprintf("target like G%d?", n), func(r plainRow) int { return sure(r.target/10 == n) }},
		{fmt.Sprintf("regulator in (%s, G01)", symbolOf(gene)), func(r plainRow) int { return sure(r.regulator == gene || r.regulator == 1) }},
		{fmt.Sprint("run=r", n%3), func(r plainRow) int { return sure(r.run == n%3) }},
	}
	return tests[random.IntN(len(tests))]
}

func randomSource(random *rand.Rand, runs []plainRun) (text string, rows []plainRow) {
	table, test := []string{"rules", "edges"}[random.IntN(2)], randomTest(random, 3)
	for _, run := range runs {
		for _, row := range map[string][]plainRow{"rules": run.rules, "edges": run.edges}[table] {
			if test.truth(row) > 0 && (table == "edges" || !row.mirrored) {
				rows = append(rows, row)
			}
		}
	}
	return table + " where " + test.text, rows
}

func randomSet(random *rand.Rand, runs []plainRun) (text string, rows []plainRow) {
	text, rows = randomSource(random, runs)
	for random.IntN(3) == 0 {
		operator := []string{"union", "intersect", "except"}[random.IntN(3)]
		rightText, right := randomSource(random, runs)
		text += " " + operator + " " + rightText
		if inLeft, inRight := bestBy(rows, plainRow.pair), bestBy(right, plainRow.pair); operator == "union" {
			rows = append(rows, slices.DeleteFunc(right, func(r plainRow) bool { _, in := inLeft[r.pair()]; return in })...)
		} else {
			rows = slices.DeleteFunc(rows, func(r plainRow) bool { _, in := inRight[r.pair()]; return in == (operator == "except") })
		}
	}
	return text, rows
}

func listQuestion(random *rand.Rand, runs []plainRun) (text string, want []string) {
	text, rows := randomSet(random, runs)
	orders := []struct {
		text    string
		compare func(a, b plainRow) int
	}{
		{"run, score desc", func(a, b plainRow) int { return cmp.Or(a.run-b.run, cmp.Compare(b.score, a.score)) }},
		{"run desc, score desc", func(a, b plainRow) int { return cmp.Or(b.run-a.run, cmp.Compare(b.score, a.score)) }},
		{"tier desc, run, score desc", func(a, b plainRow) int { return cmp.Or(b.tier-a.tier, a.run-b.run, cmp.Compare(b.score, a.score)) }},
		{"score desc, run", func(a, b plainRow) int { return cmp.Or(cmp.Compare(b.score, a.score), a.run-b.run) }},
		{"lag, score, run", func(a, b plainRow) int { return cmp.Or(a.lag-b.lag, cmp.Compare(a.score, b.score), a.run-b.run) }},
	}
	order, limit := orders[random.IntN(len(orders))], []int{1, 30, 1 << 30}[random.IntN(3)]
	slices.SortFunc(rows, func(a, b plainRow) int {
		return cmp.Or(order.compare(a, b), a.regulator-b.regulator, a.target-b.target)
	})
	for _, r := range rows[:min(limit, len(rows))] {
		want = append(want, fmt.Sprintf("r%d %s %s %d %s %v", r.run, symbolOf(r.regulator), symbolOf(r.target), r.lag, r.sign, r.score))
	}
	return fmt.Sprintf("%s select run, regulator, target, lag, sign, score order by %s, regulator, target limit %d", text, order.text, limit), want
}

func countQuestion(random *rand.Rand, runs []plainRun) (text string, want []string) {
	text, rows := randomSet(random, runs)
	counts := map[string]int{}
	for _, r := range rows {
		counts[fmt.Sprint(symbolOf(r.target), " ", r.lag, " ", r.sign)]++
	}
	for group, n := range counts {
		want = append(want, fmt.Sprint(group, " ", n))
	}
	slices.Sort(want)
	return text + " count by target, lag, sign", want
}

// consensusQuestion leaves out run 2, whose ranks are out of its names and not its genes.
func consensusQuestion(random *rand.Rand, runs []plainRun) (text string, want []string) {
	test := plainTest{"lag>=0", func(plainRow) int { return 1 }}
	if text = "consensus where run!=r2"; random.IntN(3) > 0 {
		for test = randomTest(random, 2); strings.Contains(test.text, "run"); {
			test = randomTest(random, 2)
		}
		text += " and " + test.text
	}
	type outcome struct {
		found int
		worth float64
	}
	outcomes := map[[2]int]outcome{}
	for _, run := range runs[:2] {
		passing := slices.DeleteFunc(slices.Clone(run.rules), func(r plainRow) bool { return test.truth(r) <= 0 })
		found := len(slices.DeleteFunc(slices.Clone(run.edges), func(r plainRow) bool { return r.tier == 0 }))
		for pair, best := range bestBy(passing, plainRow.pair) {
			worth := 0.06 * float64(found) / float64(found+best.rank) // each run finds far more than a hundredth of its pairs
			outcomes[pair] = outcome{outcomes[pair].found + min(best.tier, 1), outcomes[pair].worth + worth}
		}
	}
	pairs := slices.SortedFunc(maps.Keys(outcomes), func(a, b [2]int) int {
		worthOf := func(pair [2]int) float64 { return math.Round(outcomes[pair].worth * 1e12) }
		return cmp.Or(cmp.Compare(worthOf(b), worthOf(a)), slices.Compare(a[:], b[:]))
	})
	limit := []int{1, 30, 1 << 30}[random.IntN(3)] // with a few, most pairs are sieved out uncounted
	for _, pair := range pairs[:min(limit, len(pairs))] {
		o := outcomes[pair]
		tested := schema.Truth(pair[0] < runs[0].regulators) + schema.Truth(pair[0] < runs[1].regulators)
		want = append(want, fmt.Sprintf("%s %s %d %v %.5g", symbolOf(pair[0]), symbolOf(pair[1]), o.found, tested, o.worth/(1+o.worth)))
	}
	return fmt.Sprint(text, " select regulator, target, experiments, tested, score limit ", limit), want
}

func TestAnswersAgreeWithLookingAtEveryRow(t *testing.T) {
	for seed := range uint64(3) {
		f, random := newFixture(t), rand.New(rand.NewPCG(seed, 1))
		var names []string
		for gene := range oracleGenes {
			names = append(names, idOf(gene)+" "+symbolOf(gene))
		}
		runs := []plainRun{addRandomRun(f, random, 0), addRandomRun(f, random, 1), addRandomRun(f, random, 2)}
		f.add("names", names)
		snap, answered := f.snapshot(), 0
		for i := range 150 {
			text, want := []func(*rand.Rand, []plainRun) (string, []string){listQuestion, listQuestion, countQuestion, consensusQuestion}[i%4](random, runs)
			s := newScope(snap, Options{Threads: 1 + random.IntN(4)})
			if random.IntN(2) == 0 { // many parts, and temporary files
				s.Memory, s.PartRows, s.LargePartRows = 100_000, 500, 500
			}
			s.LongSort = []int{s.LongSort, 2000, 0}[i%3] // a first page that holds all, or only some
			result, err := answerIn(t.Context(), s, text)
			f.check(err)
			got := must(answer(result, 5))
			if !slices.Equal(got, want) {
				at := 0
				for at < min(len(got), len(want)) && got[at] == want[at] {
					at++
				}
				t.Fatalf("seed %d: %s\n%d rows, want %d; row %d is %q, want %q", seed, text, len(got), len(want), at, append(got, "")[at], append(want, "")[at])
			}
			answered += min(1, len(got))
		}
		if answered < 100 {
			t.Errorf("seed %d: only %d questions had any rows", seed, answered)
		}
	}
}
