package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a fault in a config or in an override of it.
type Error struct {
	File   string // the Source's name, or the -set flag at fault
	Line   int    // from 1; 0 where no line is at fault
	Key    string // dotted path; may be empty
	Cause  string
	Remedy string // may be empty
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	if e.Key != "" {
		text += ": " + e.Key
	}
	text += ": " + e.Cause
	if e.Remedy != "" {
		text += "; " + e.Remedy
	}
	return text
}

func (e *Error) advise(remedy string) *Error {
	e.Remedy = remedy
	return e
}

// unknown reports that name, found at n, is not among the valid ones.
func unknown(n *node, what, name string, valid []string) *Error {
	err := n.errorf("unknown %s %q", what, name)
	if len(valid) == 0 {
		return err.advise("there is none to choose from here")
	}
	choices := strings.Join(valid, ", ")
	if near, ok := Nearest(name, valid); ok {
		return err.advise(fmt.Sprintf("did you mean %q? (valid: %s)", near, choices))
	}
	return err.advise("use one of: " + choices)
}

// Nearest returns the candidate closest to name, if a slip could explain the gap.
func Nearest(name string, candidates []string) (best string, ok bool) {
	if len(name) > maxIDBytes {
		return "", false
	}
	name = fold(name)
	least := 0
	for _, c := range candidates {
		folded := fold(c)
		d := levenshtein.ComputeDistance(name, folded)
		if slices.Equal(slices.Sorted(slices.Values([]rune(name))), slices.Sorted(slices.Values([]rune(folded)))) {
			d = min(d, 1) // Swapped letters are one slip.
		}
		related := len(name) > 2 && (strings.Contains(folded, name) || strings.Contains(name, folded))
		if (related || 2*d <= len(name)) && (!ok || d < least) {
			best, least, ok = c, d, true
		}
	}
	return best, ok
}
