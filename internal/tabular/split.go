package tabular

import "strings"

// noSeparator is the separator of a table with one column: no line holds it
// outside quotes.
const noSeparator = '\n'

// split appends the cells of one record. A space as the separator stands for
// any run of spaces. It stops one cell past MaxColumns.
func split(cells []string, record string, separator byte) []string {
	if separator == ' ' {
		record = strings.TrimSpace(record)
	}
	for more := true; more && len(cells) <= MaxColumns; {
		// Most cells have no quotes or spaces, and are too short to be worth a call.
		end := 0
		for end+8 <= len(record) {
			bytes := firstByte(word(record[end:]), separator)
			if end += bytes; bytes < 8 {
				break
			}
		}
		if end > 0 && end < len(record) && record[end] == separator && record[0] != '"' && isVisible(record[0]) && isVisible(record[end-1]) {
			cells, record = append(cells, record[:end]), record[end+1:]
			continue
		}
		var cell string
		cell, record, more = cutCell(record, separator)
		cells = append(cells, cell)
	}
	return cells
}

// cutCell returns the first cell of a record, and whether a separator follows it.
func cutCell(record string, separator byte) (cell, rest string, more bool) {
	if len(record) > 0 && (record[0] == '"' || record[0] == ' ') {
		record = strings.TrimLeft(record, " ")
		if cell, rest, ok := cutQuoted(record, separator); ok {
			return cell, rest[min(1, len(rest)):], rest != ""
		}
	}
	end := strings.IndexByte(record, separator)
	if end < 0 {
		return trim(record), "", false
	}
	return trim(record[:end]), record[end+1:], true
}

// cutQuoted reads a cell in quotes at the start of text; rest is empty or starts
// with the separator or a line end. A quote that is not closed just before one
// of those is plain text.
func cutQuoted(text string, separator byte) (cell, rest string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", "", false
	}
	for at := 1; ; {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return "", "", false
		}
		at += next + 1
		if rest = text[at:]; strings.HasPrefix(rest, `"`) {
			at++
			continue
		}
		if separator != ' ' {
			rest = strings.TrimLeft(rest, " ")
		}
		if rest != "" && rest[0] != separator && rest[0] != '\n' {
			return "", "", false
		}
		return trim(strings.ReplaceAll(text[1:at-1], `""`, `"`)), rest, true
	}
}

// openQuote returns the place of a quote that starts a cell and has no partner
// in the record, or -1.
func openQuote(record string, separator byte) int {
	if strings.Count(record, `"`)%2 == 0 {
		return -1
	}
	for rest := record; ; {
		rest = strings.TrimLeft(rest, " ")
		if _, after, ok := cutQuoted(rest, separator); ok {
			rest = after
		} else if strings.HasPrefix(rest, `"`) {
			return len(record) - len(rest)
		}
		end := strings.IndexByte(rest, separator)
		if end < 0 {
			return -1
		}
		rest = rest[end+1:]
	}
}

func trim(cell string) string {
	if n := len(cell); n == 0 || isVisible(cell[0]) && isVisible(cell[n-1]) {
		return cell
	}
	return strings.TrimSpace(strings.Trim(cell, "\uFEFF\u200B\x00"))
}

func isVisible(c byte) bool { return c > ' ' && c < 0x7f }

// findSeparator chooses the separator that divides the lines most evenly. A tab
// is never an accident, so it wins if half of the lines have one; spaces count
// only if nothing else does.
func findSeparator(lines []string) byte {
	best, bestEven := byte(noSeparator), 0
	var cells []string
	for _, separator := range []byte("\t;, ") {
		var widths []int
		for _, line := range lines {
			if cells = split(cells[:0], line, separator); len(cells) > 1 && outsideQuotes(line, separator) {
				widths = append(widths, len(cells))
			}
		}
		_, even := commonest(widths)
		switch {
		case len(widths) == 0 || 2*len(widths) < len(lines):
		case separator == '\t':
			return separator
		case separator == ' ':
			if best == noSeparator && 2*even >= len(lines) && len(widths) > len(lines)/2 {
				return separator
			}
		case even > bestEven:
			best, bestEven = separator, even
		}
	}
	return best
}

// outsideQuotes reports whether a line has the separator other than between a pair of quotes.
func outsideQuotes(line string, separator byte) bool {
	for line != "" {
		before, rest, _ := strings.Cut(line, `"`)
		quoted, after, closed := strings.Cut(rest, `"`)
		if strings.IndexByte(before, separator) >= 0 || !closed && strings.IndexByte(quoted, separator) >= 0 {
			return true
		}
		line = after
	}
	return false
}

// commonest returns the most frequent value, the larger on a tie, and its count.
func commonest(values []int) (value, count int) {
	counts := map[int]int{}
	for _, v := range values {
		counts[v]++
		if n := counts[v]; n > count || n == count && v > value {
			value, count = v, n
		}
	}
	return value, count
}
