package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq/bench/internal/rig"
)

// lines splits a program's output.
func lines(output string) []string {
	return strings.FieldsFunc(output, func(c rune) bool { return c == '\n' })
}

// body returns the rows of a table, without its header.
func body(table string) []string {
	_, rows, _ := strings.Cut(table, "\n")
	return lines(rows)
}

// ask returns the rows that answer a query.
func ask(r *rig.Rig, query string) ([]string, error) {
	answer, err := r.Output(rig.Grnq("query", query))
	return body(answer), err
}

// agree checks that two tab-separated answers have the same rows, in any order,
// and that they have some. Numbers may differ by a share of their size. A row
// must begin with text that tells it from the others.
func agree(ours, theirs []string, tolerance float64) error {
	if len(ours) != len(theirs) || len(ours) == 0 {
		return fmt.Errorf("grnq gives %d rows, and the peer %d", len(ours), len(theirs))
	}
	ours, theirs = slices.Sorted(slices.Values(ours)), slices.Sorted(slices.Values(theirs))
	same := func(a, b string) bool {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		return a == b || errA == nil && errB == nil && math.Abs(x-y) <= tolerance*math.Abs(x)
	}
	for i := range ours {
		if !slices.EqualFunc(strings.Split(ours[i], "\t"), strings.Split(theirs[i], "\t"), same) {
			return fmt.Errorf("grnq gives the row %q where the peer gives %q", ours[i], theirs[i])
		}
	}
	return nil
}

// contest races grnq's command, which adds to the store, against a peer's.
func contest(r *rig.Rig, entry row, ours, theirs rig.Command) (row, error) {
	err := r.Race(rig.Entrant{Command: ours, Changes: true, Result: &entry.ours}, rig.Entrant{Command: theirs, Result: &entry.theirs})
	return entry, err
}
