package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/grnq/grnq/bench/internal/rig"
)

// question is one query in both languages, with its target against each peer that is asked.
type question struct {
	work, grnq, sql string
	sqlite, duckdb  *goal
	toFile          bool // the answer is written to a file, by DuckDB's COPY
}

const (
	ruleFields = " select regulator, target, run, lag, sign, score, support, confidence, p order by score desc"
	namedRules = "SELECT r.name, t.name, 'run' || run, lag, sign, score, support, confidence, p FROM %s AS x" +
		" JOIN genes r ON r.id = regulator JOIN genes t ON t.id = target %s ORDER BY score DESC"
)

func atLeast(ratio float64) *goal { return &goal{ratio: ratio} }

func topHundred(rules string) question {
	return question{
		work: rules + " rules: top 100", sqlite: atLeast(8), duckdb: atLeast(2),
		grnq: "rules" + ruleFields + " limit 100", sql: fmt.Sprintf(namedRules, "(SELECT * FROM rules ORDER BY score DESC LIMIT 100)", ""),
	}
}

func questions(c *rig.Corpus) []question {
	const (
		all = "10 million rules: "
		// Each run has a series of its own, and the weight of an import. It finds less than
		// a hundredth of its pairs, so that rank is worth a half.
		consensusSQL = `SELECT r.name, t.name, support / (1 + support) AS score, experiments FROM (
			SELECT regulator, target, sum(0.06 / (1 + 100.0 * rank / %d)) AS support, sum(found) AS experiments
			FROM rules GROUP BY target, regulator HAVING sum(found) >= 2 %s
		) AS x JOIN genes r ON r.id = regulator JOIN genes t ON t.id = target ORDER BY score DESC`
		consensus = "consensus having experiments>=2 select regulator, target, score, experiments"
		summary   = "SELECT name, x FROM (SELECT regulator, %s(score) AS x FROM rules GROUP BY regulator) JOIN genes ON id = regulator ORDER BY name"
		// DuckDB finds the best few of each group with lists.
		bestThree = "(SELECT regulator, unnest(arg_max(target, score, 3)) AS target, unnest(max(score, 3)) AS score FROM rules GROUP BY regulator)"
	)
	target, regulator, pairs := c.Genes[len(c.Genes)/2], c.Regulator(c.Regulators/3), c.Regulators*(len(c.Genes)-1)
	return []question{
		{
			work: all + "one target", sqlite: atLeast(0.5), duckdb: atLeast(2),
			grnq: "rules where target=" + target + ruleFields, sql: fmt.Sprintf(namedRules, "rules", "WHERE t.name = '"+target+"'"),
		},
		{
			work: all + "one regulator", sqlite: atLeast(1), duckdb: atLeast(2),
			grnq: "rules where regulator=" + regulator + ruleFields, sql: fmt.Sprintf(namedRules, "rules", "WHERE r.name = '"+regulator+"'"),
		},
		{
			work: all + "filter and count", sqlite: atLeast(4), duckdb: atLeast(2),
			grnq: "rules where lag<=2 and sign=+ and confidence>=0.9 count",
			sql:  "SELECT count(*) FROM rules WHERE lag <= 2 AND sign = '+' AND confidence >= 0.9",
		},
		topHundred("10 million"),
		{
			work: all + "best 100 of the consensus", sqlite: atLeast(10), duckdb: atLeast(10),
			grnq: consensus + " limit 100", sql: fmt.Sprintf(consensusSQL, pairs, "ORDER BY 3 DESC LIMIT 100"),
		},
		{work: all + "consensus with no limit", duckdb: atLeast(2), grnq: consensus, sql: fmt.Sprintf(consensusSQL, pairs, "")},
		{
			work: all + "top 3 by regulator", duckdb: atLeast(2),
			grnq: "rules order by score desc top 3 by regulator select regulator, target, score",
			sql:  "SELECT r.name, t.name, score FROM " + bestThree + " JOIN genes r ON r.id = regulator JOIN genes t ON t.id = target ORDER BY score DESC",
		},
		{work: all + "mean by regulator", duckdb: atLeast(2), grnq: "rules mean(score) by regulator", sql: fmt.Sprintf(summary, "avg")},
		{work: all + "median by regulator", duckdb: atLeast(2), grnq: "rules median(score) by regulator", sql: fmt.Sprintf(summary, "median")},
		{
			work: "1.8 million edges to a TSV file", duckdb: atLeast(1), toFile: true,
			grnq: "edges where run=run1 and confidence>=0.55" + ruleFields, sql: fmt.Sprintf(namedRules, "rules", "WHERE run = 1 AND confidence >= 0.55"),
		},
		manyPatterns(c),
	}
}

// manyPatterns searches the words of the rules for the first 1,000 targets of one run.
func manyPatterns(c *rig.Corpus) question {
	const patterns, targets = 990, 1000
	var likes []string
	for i := range patterns {
		likes = append(likes, fmt.Sprintf("rule like '*%s(t-%d)*'", c.Regulator(i), 1+i%4))
	}
	either, genes := strings.Join(likes, " or "), "'"+strings.Join(c.Genes[:targets], "', '")+"'"
	return question{
		work: "990 `like` conditions on 100,000 rules", duckdb: &goal{time: time.Second},
		grnq: "rules where run=run1 and target in (" + genes + ") and (" + either + ") count",
		sql: "WITH worded AS MATERIALIZED (SELECT r.name || '(t-' || lag || ') => ' || t.name || '(t)' AS rule FROM rules" +
			" JOIN genes r ON r.id = regulator JOIN genes t ON t.id = target WHERE run = 1 AND t.name IN (" + genes + "))" +
			" SELECT count(*) FROM worded WHERE " + strings.ReplaceAll(either, "*", "%"),
	}
}

const sqliteFile = "rules.sqlite"

func sqlite(statements ...string) rig.Command {
	return append(rig.Command{"sqlite3", "-bail", "-tabs", sqliteFile}, statements...)
}

func duckdb(arguments ...string) rig.Command {
	return append(rig.Command{"duckdb", "-bail", "-list", "-noheader", "-separator", "\t", "rules.duckdb"}, arguments...)
}

func (b *bench) queries(r *rig.Rig) (rows []row, _ error) {
	if err := b.prepare(r, "sqlite3", "duckdb"); err != nil {
		return nil, err
	}
	measure := func(list ...question) error {
		for _, q := range list {
			more, err := q.measure(r)
			if err != nil {
				return fmt.Errorf("%s: %w", q.work, err)
			}
			rows = append(rows, more...)
		}
		return nil
	}
	corpus, err := r.NewCorpus(20_000, 1600, 100)
	if err == nil {
		err = load(r, corpus, func() error { return measure(topHundred("2 million")) })
	}
	if err == nil {
		err = measure(questions(corpus)...)
	}
	if err != nil {
		return rows, err
	}
	ours, ourErr := r.Size(rig.Store)
	theirs, theirErr := r.Size(sqliteFile)
	rules := float64(corpus.Rules())
	size := row{work: "Bytes per rule", peer: "SQLite", bytes: [2]float64{float64(ours) / rules, float64(theirs) / rules}, goal: goal{bytes: 40}}
	return append(rows, size), errors.Join(ourErr, theirErr)
}

// load gives the same files to all three, and calls withOneRun when they hold the
// first. DuckDB numbers the genes and ranks the rules for SQLite too.
func load(r *rig.Rig, corpus *rig.Corpus, withOneRun func() error) error {
	if err := errors.Join(r.WriteLines("genes.txt", corpus.Genes), r.Do(duckdb(".read tables.sql"), sqlite(".read tables.sql"))); err != nil {
		return err
	}
	err := r.StoreCorpus(corpus, func(run int) error {
		err := r.Do(duckdb(fmt.Sprintf("SET VARIABLE run = %d", run), ".read load-duckdb.sql"), sqlite(".import ranked.tsv rules"))
		if err != nil || run > 1 {
			return err
		}
		if err := r.Do(sqlite(".import genes.tsv genes")); err != nil {
			return err
		}
		return withOneRun()
	})
	if err != nil {
		return err
	}
	return r.Do(sqlite(".read finish-sqlite.sql"))
}

func (q question) measure(r *rig.Rig) (rows []row, _ error) {
	const ourFile, theirFile = "grnq.tsv", "duckdb.tsv"
	command, sql := rig.Grnq("query", q.grnq), q.sql
	if q.toFile {
		command, sql = rig.Grnq("query -o "+ourFile, q.grnq), "COPY ("+q.sql+") TO '"+theirFile+"' (DELIMITER '\t', HEADER false)"
	}
	var ours, duck, plain, mapped rig.Result
	entrants := []rig.Entrant{{Command: command, Result: &ours}, {Command: duckdb("-readonly", sql), Result: &duck}}
	if q.sqlite != nil {
		// SQLite is measured with and without mapping its file, and the quicker counts.
		entrants = append(entrants, rig.Entrant{Command: sqlite(sql), Result: &plain},
			rig.Entrant{Command: sqlite(".output /dev/null", "PRAGMA mmap_size = 2000000000", ".output", sql), Result: &mapped})
	}
	if err := r.Race(entrants...); err != nil {
		return nil, err
	}
	if q.toFile {
		ourText, ourErr := os.ReadFile(r.Path(ourFile))
		theirText, theirErr := os.ReadFile(r.Path(theirFile))
		if err := errors.Join(ourErr, theirErr); err != nil {
			return nil, err
		}
		ours.Output, duck.Output = string(ourText), string(theirText)
	}
	if q.sqlite != nil {
		if mapped.Time < plain.Time {
			plain = mapped
		}
		rows = append(rows, row{work: q.work, peer: "SQLite", ours: ours, theirs: plain, goal: *q.sqlite})
	}
	rows = append(rows, row{work: q.work, peer: "DuckDB", ours: ours, theirs: duck, goal: *q.duckdb})
	for _, entry := range rows {
		if err := agree(body(ours.Output), lines(entry.theirs.Output), 1e-9); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.peer, err)
		}
	}
	return rows, nil
}
