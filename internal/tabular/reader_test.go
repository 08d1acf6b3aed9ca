package tabular

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(content string, options Options) (*Reader, error) {
	file, err := New("t.txt", strings.NewReader(content))
	if err != nil {
		return nil, err
	}
	return file.Rows(options)
}

// readAll returns the header and the rows, without trailing empty cells.
func readAll(content string) ([][]string, error) {
	r, err := open(content, Options{})
	if err != nil {
		return nil, err
	}
	header, err := r.Header()
	if err != nil {
		return nil, err
	}
	rows := [][]string{header.Cells}
	for r.Next() {
		rows = append(rows, r.Clone().Cells[:r.Width()])
	}
	return rows, r.Err()
}

func zipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(content)))
	must(0, w.Close())
	return packed.String()
}

type sheet struct {
	name, corner string
	rows         [][]any
}

func workbook(sheets ...sheet) string {
	book := excelize.NewFile()
	for _, s := range sheets {
		must(book.NewSheet(s.name))
		column, row, err := excelize.CellNameToCoordinates(s.corner)
		must(0, err)
		for i := range s.rows {
			must(0, book.SetSheetRow(s.name, must(excelize.CoordinatesToCellName(column, row+i)), &s.rows[i]))
		}
	}
	return must(book.WriteToBuffer()).String()
}

const clean = "gene\ta\tb\nCLN2\t1\t2\nARG5,6\t3\t4\n"

func TestAsSaved(t *testing.T) {
	want := [][]string{{"gene", "a", "b"}, {"CLN2", "1", "2"}, {"ARG5,6", "3", "4"}}
	cells := [][]any{{"gene", "a", "b"}, {"CLN2", 1, 2}, {"ARG5,6", 3, 4}}
	for name, content := range map[string]string{
		"clean":            clean,
		"commas":           "gene,a,b\nCLN2,1,2\n\"ARG5,6\",3,4\n",
		"semicolons":       strings.ReplaceAll(clean, "\t", ";"),
		"spaces":           strings.ReplaceAll(clean, "\t", "   "),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline":  strings.TrimSpace(clean),
		"byte-order mark":  "\uFEFF" + clean,
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"gzip":             zipped(clean),
		"title":            "My data\t\t\n\n" + clean,
		"comments":         "# made today\n#\n" + clean + "# the end\n",
		"commented header": "# made today\n#" + clean,
		"code fence":       "```tsv\n" + clean + "```\n",
		"empty rows":       strings.ReplaceAll(clean, "\n", "\n\t\t\n  \n"),
		"empty columns":    strings.ReplaceAll(clean, "\n", "\t\t\n"),
		"stray spaces":     "\"gene\" , a, b \n CLN2\u00a0, 1, 2\n \"ARG5,6\", 3, \"4\"\n",
		"separator hint":   "sep=|\n" + strings.ReplaceAll(clean, "\t", "|"),
		"workbook":         workbook(sheet{"notes", "A1", [][]any{{"Read me"}}}, sheet{"data", "C3", cells}),
	} {
		if got, err := readAll(content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRows(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		want    [][]string
	}{
		"R's header":         {"a,b\nx,1,2\ny,3,4\n", [][]string{{"", "a", "b"}, {"x", "1", "2"}, {"y", "3", "4"}}},
		"R's one column":     {"a\nx,1\ny,3\n", [][]string{{"", "a"}, {"x", "1"}, {"y", "3"}}},
		"doubled quotes":     {"a,b\n\"x \"\"y\"\"\",1\n", [][]string{{"a", "b"}, {`x "y"`, "1"}}},
		"line break in cell": {"a,b\n\"x\ny\",1\nz,2\n", [][]string{{"a", "b"}, {"x\ny", "1"}, {"z", "2"}}},
		"stray quotes":       {"a\tb\n\"x\t1\ny\"\t2\n", [][]string{{"a", "b"}, {`"x`, "1"}, {`y"`, "2"}}},
		"quoted first word":  {"a\tb\n\"x\" y\t1\n", [][]string{{"a", "b"}, {`"x" y`, "1"}}},
		"one column":         {"CLN1\nARG5,6\nCLN2\n", [][]string{{"CLN1"}, {"ARG5,6"}, {"CLN2"}}},
		"lists in a CSV":     {"a,b\nx,1;2\ny,3;4\n", [][]string{{"a", "b"}, {"x", "1;2"}, {"y", "3;4"}}},
		"decimal commas":     {"a;b\nx;1,5\ny;2,5\n", [][]string{{"a", "b"}, {"x", "1,5"}, {"y", "2,5"}}},
		"quoted tabs":        {"gene,note\nA,\"x\ty\"\nB,\"x\ty\"\n", [][]string{{"gene", "note"}, {"A", "x\ty"}, {"B", "x\ty"}}},
		"quoted semicolons":  {"gene,note\nA,\"x;y\"\nB,\"x;y\"\n", [][]string{{"gene", "note"}, {"A", "x;y"}, {"B", "x;y"}}},
		"tabs and quotes":    {"gene;note\nA;\"x\t\"\"y\"\nB;\"x\t\"\"y\"\n", [][]string{{"gene", "note"}, {"A", "x\t\"y"}, {"B", "x\t\"y"}}},
		"inches":             {"gene\tnote\nA\t5\" x\nB\t5\" x\n", [][]string{{"gene", "note"}, {"A", `5" x`}, {"B", `5" x`}}},
		"unclosed quotes":    {"a\tb\n5\"\t1\n6\"\t2\n", [][]string{{"a", "b"}, {`5"`, "1"}, {`6"`, "2"}}},
		"error value":        {"a,b\n#N/A,1\n", [][]string{{"a", "b"}, {"#N/A", "1"}}},
	} {
		if got, err := readAll(c.content); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	long := zipped(strings.Repeat(clean, 20000))
	table := [][]any{{"a", "b"}}
	for want, content := range map[string]string{
		"no rows":                "\n# nothing\n",
		"NUL bytes":              "\x01\x02\x00\x00",
		"older xls format":       "\xd0\xcf\x11\xe0\x00\x00",
		"x <- readRDS(":          zipped("X\n\x00\x00\x00\x03"),
		"an HDF5 file":           "\x89HDF\r\n\x1a\n\x00\x00",
		"tar -xf":                zipped(strings.Repeat("\x00", 257) + "ustar"),
		"cut short":              long[:len(long)-20],
		"longer than 16 MiB":     strings.Repeat("x", MaxLine+2*blockSize),
		"with Sheet: one, other": workbook(sheet{"one", "A1", table}, sheet{"other", "A1", table}),
	} {
		if _, err := readAll(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := readAll(strings.Repeat(",", MaxColumns+1)); !errors.Is(err, grnq.ErrLimit) {
		t.Errorf("a row of too many cells gave %v", err)
	}
}

func TestPlacesAcrossBlocks(t *testing.T) {
	const rows = 100_000
	r := must(open("a,b\r\n"+strings.Repeat("\"x\r\ny\",1\r\n", rows)+"\r\nz,oops", Options{}))
	n := 0
	for r.Next() && r.Cell(0) != "z" {
		n++
	}
	_, err := r.Number(1)
	if n != rows+1 || !r.AfterGap || err == nil || !strings.HasPrefix(err.Error(), `t.txt, line 200003, column 2: "oops" is not a number`) {
		t.Errorf("%d rows, gap %v, error %v", n, r.AfterGap, err)
	}
}

func TestSourceIsOfTheRawBytes(t *testing.T) {
	content := zipped(clean)
	got := must(must(New("folder/t.gz", strings.NewReader(content))).Source())
	if want := (grnq.Source{File: "t.gz", Checksum: sha256.Sum256([]byte(content))}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRealQuotes(t *testing.T) {
	for name, want := range map[string][2]int{
		"names/SGD_features.tab":                      {16450, 16},
		"references/omnipath-subset_networks_100.tsv": {101, 36},
	} {
		file := must(Open(testenv.Path(t, name)))
		r, rows := must(file.Rows(Options{})), 0
		for ; r.Next(); rows++ {
			if len(r.Cells) != want[1] {
				t.Fatalf("%s, line %d: %d cells", name, r.Line, len(r.Cells))
			}
		}
		file.Close()
		if rows != want[0] {
			t.Errorf("%s: %d rows", name, rows)
		}
	}
}

func BenchmarkEdgeList(b *testing.B) {
	content := strings.Repeat("YPL256C\tYDR146C\t0.0123456\n", 1_000_000)
	b.SetBytes(int64(len(content)))
	b.ReportAllocs()
	for b.Loop() {
		for r := must(open(content, Options{})); r.Next(); {
			must(r.Number(2))
		}
	}
}
