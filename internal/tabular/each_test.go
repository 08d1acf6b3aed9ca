package tabular

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEachGivesWhatNextDoes(t *testing.T) {
	var text strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&text, []string{"g%d,0.25,-3\n", "\n\"two\nlines\",%d,NA\n", "# a comment\nshort%d\n", "g,%de-2,oops,more\n"}[i%4], i)
	}
	reader := func() *Reader { // whose file fails at its end
		return must(must(New("t", io.MultiReader(strings.NewReader(text.String()), iotest.ErrReader(errors.New("lost"))))).Rows(Options{Separator: ','}))
	}
	describe := func(row *Row) string {
		x, xErr := row.Number(1)
		y, yErr := row.Number(2)
		return fmt.Sprint(row.Cells, row.Line, x, xErr, y, yErr)
	}
	plain, shared := reader(), reader()
	err := shared.Each(func() error {
		if !plain.Next() || describe(&shared.Row) != describe(&plain.Row) {
			return fmt.Errorf("got %s, want %s", describe(&shared.Row), describe(&plain.Row))
		}
		return nil
	}, -1, 1, 2)
	if plain.Next() || plain.Line < 30_000 || err == nil || err.Error() != fmt.Sprint(plain.Err()) {
		t.Errorf("at line %d it ended with %v, want %v", plain.Line, err, plain.Err())
	}
	for _, from := range []int{1, plain.Line} { // the fault of a row comes before those of later rows, and the file's
		early := reader()
		err := early.Each(func() error {
			if early.Line < from {
				return nil
			}
			return early.Errorf(WholeRow, "bad")
		})
		if want := fmt.Sprintf("t, line %d: bad", from); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
