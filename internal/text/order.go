package text

import (
	"slices"
	"strings"
)

// Order returns the places of some strings, from the least by its bytes, and equal ones as they
// come. It is a radix sort, which for many names is several times quicker than comparing them.
func Order(list []string) []int32 {
	order := make([]int32, len(list))
	for i := range order {
		order[i] = int32(i)
	}
	orderFrom(0, list, order, make([]int32, len(list)))
	return order
}

// orderFrom sorts the places of strings that agree in their first depth bytes.
func orderFrom(depth int, list []string, order, room []int32) {
	const few, deepest = 24, 128
	if len(order) <= few || depth == deepest {
		slices.SortStableFunc(order, func(a, b int32) int { return strings.Compare(list[a][depth:], list[b][depth:]) })
		return
	}
	bucket := func(place int32) int {
		if depth == len(list[place]) {
			return 0
		}
		return 1 + int(list[place][depth])
	}
	var next [1 + 256]int32
	for _, place := range order {
		next[bucket(place)]++
	}
	start := int32(0)
	for i, size := range &next {
		next[i], start = start, start+size
	}
	for _, place := range order {
		at := &next[bucket(place)]
		room[*at] = place
		*at++
	}
	copy(order, room)
	for i, end := range next[1:] {
		if end-next[i] > 1 {
			orderFrom(depth+1, list, order[next[i]:end], room)
		}
	}
}

// InOrder returns the items at some places.
func InOrder[T any](items []T, order []int32) []T {
	ordered := make([]T, len(order))
	for i, place := range order {
		ordered[i] = items[place]
	}
	return ordered
}
