package flip

import "strings"

// Takes an odd number of separate pairs for a win.
func canWin(currentState string) bool {
	return strings.Count(currentState, "++")%2 == 1
}
