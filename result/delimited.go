package result

import (
	"bufio"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/grnq/grnq"
)

func writeTSV(out *bufio.Writer, table *Table) error {
	return writeDelimited(out, table, '\t')
}

func writeCSV(out *bufio.Writer, table *Table) error {
	return writeDelimited(out, table, ',')
}

// writeDelimited quotes as RFC 4180 does, for tabs as well as commas, which is
// what R, pandas and spreadsheets expect. It does not use encoding/csv, whose
// rows of strings would cost an allocation for every number.
func writeDelimited(out *bufio.Writer, table *Table, separator byte) error {
	var line []byte
	for i, column := range table.Columns {
		if i > 0 {
			line = append(line, separator)
		}
		line = appendField(line, column.Name, separator)
	}
	if _, err := out.Write(append(line, '\n')); err != nil {
		return err
	}
	_, err := writeRows(out, table, func(text []byte, row []Value, _ int) []byte {
		return appendDelimited(text, table.Columns, row, separator)
	})
	return err
}

func appendDelimited(text []byte, columns []Column, row []Value, separator byte) []byte {
	start := len(text)
	for i := range row {
		if i > 0 {
			text = append(text, separator)
		}
		switch value, kind := &row[i], columns[i].Kind; {
		case !value.Known:
		case kind == Text:
			text = appendField(text, value.Text, separator)
		default:
			text = appendValue(text, kind, *value)
		}
	}
	if len(text) == start {
		text = append(text, `""`...) // readers skip a blank line
	}
	return append(text, '\n')
}

func appendField(line []byte, text string, separator byte) []byte {
	text = defused(text)
	for i := range len(text) {
		if c := text[i]; c <= ',' && (c == separator || c == '"' || c < ' ') {
			line = append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...)
			return append(line, '"')
		}
	}
	return append(line, text...)
}

// defused returns text that a spreadsheet will not run.
func defused(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// looksLikeFormula reports whether a spreadsheet might run text on opening the
// file. Signs and numbers are harmless, and programs need them unchanged.
func looksLikeFormula(text string) bool {
	if text == "" || 'A' <= text[0] && text[0] < utf8.RuneSelf {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	switch first {
	case '+', '-':
		if len(text) == 1 || text == grnq.BothSigns.String() {
			return false
		}
		_, err := strconv.ParseFloat(text, 64)
		return err != nil || strings.Trim(text, "+-.0123456789eE") != ""
	case '=', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠':
		return true
	}
	return false
}
