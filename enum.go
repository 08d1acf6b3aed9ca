package grnq

import (
	"fmt"
	"slices"
	"strings"
)

// parseWord finds text, in any letter case, among the words of an enumeration.
// An empty word stands for a value that cannot be typed.
func parseWord[T ~uint8](what, text string, words []string) (T, error) {
	if i := slices.Index(words, text); i >= 0 && text != "" {
		return T(i), nil
	}
	for i, word := range words {
		if word != "" && strings.EqualFold(word, strings.TrimSpace(text)) {
			return T(i), nil
		}
	}
	choices := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == "" })
	return 0, fmt.Errorf("unknown %s %q: use one of %s", what, text, strings.Join(choices, ", "))
}
