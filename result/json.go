package result

import (
	"bufio"
	"encoding/json"
)

// writeJSON writes one array, with an object on each line.
func writeJSON(out *bufio.Writer, table *Table) error {
	count, err := writeObjects(out, table, "[\n", ",\n", "")
	if count == 0 {
		_, _ = out.WriteString("[]\n")
	} else {
		_, _ = out.WriteString("\n]\n")
	}
	return err
}

func writeJSONLines(out *bufio.Writer, table *Table) error {
	_, err := writeObjects(out, table, "", "", "\n")
	return err
}

// writeObjects writes an object for each row, with what goes before the first,
// between two, and after each.
func writeObjects(out *bufio.Writer, table *Table, before, between, after string) (count int, err error) {
	keys := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		keys[i] = string(appendJSONString(nil, column.Name)) + ":"
	}
	return writeRows(out, table, func(text []byte, row []Value, number int) []byte {
		if number == 0 {
			text = append(text, before...)
		} else {
			text = append(text, between...)
		}
		text = append(text, '{')
		for i, value := range row {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendJSONValue(append(text, keys[i]...), table.Columns[i].Kind, value)
		}
		return append(append(text, '}'), after...)
	})
}

func appendJSONValue(line []byte, kind Kind, value Value) []byte {
	switch {
	case !value.Known:
		return append(line, "null"...)
	case kind == Text:
		return appendJSONString(line, value.Text)
	}
	return appendValue(line, kind, value)
}

// appendJSONString leaves all but plain ASCII to encoding/json, which also
// escapes <, > and &, so that the text is safe inside a web page.
func appendJSONString(line []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // a string always has a JSON form
			return append(line, quoted...)
		}
	}
	return append(append(append(line, '"'), text...), '"')
}
