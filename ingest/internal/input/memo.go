package input

// Memo holds a value for each of some cells. Tables are seldom shuffled: a column repeats a
// cell, or runs through the same list again. So it first tries the cell that came next last time.
type Memo[V any] struct {
	places  map[string]int32
	entries []memoEntry[V]
	current [2]int32 // by column
}

type memoEntry[V any] struct {
	cell  string
	next  [2]int32
	value V
}

// Len returns the number of cells.
func (m *Memo[V]) Len() int { return len(m.entries) }

// Get returns the value of a cell. Two columns may share a memo, as 0 and 1.
func (m *Memo[V]) Get(column int, cell string) (value V, found bool) {
	if m.entries == nil {
		return value, false
	}
	next := &m.entries[m.current[column]].next[column]
	if m.entries[*next].cell != cell {
		place, found := m.places[cell]
		if !found {
			return value, false
		}
		*next = place
	}
	m.current[column] = *next
	return m.entries[*next].value, true
}

// Put sets the value of a new cell, and keeps the string.
func (m *Memo[V]) Put(cell string, value V) {
	if m.places == nil {
		m.places = map[string]int32{}
	}
	m.places[cell], m.entries = int32(len(m.entries)), append(WithRoom(m.entries), memoEntry[V]{cell: cell, value: value})
}
