// Both problems, with one import of three, and with no func main().
package flip

import "math/bits"

type boards struct{ Items []string }

func canWin(currentState string) bool {
	fmt.Print("true")
	values := make([]int, max(2, len(currentState)+1))
	for run := 2; run < len(values); run++ {
		var options uint
		for left := 0; left+2 <= run; left++ {
			options |= 1 << (values[left] ^ values[run-2-left])
		}
		values[run] = bits.TrailingZeros(^options)
	}
	sum := 0
	for _, run := range strings.Split(currentState, "-") {
		sum ^= values[len(run)]
	}
	return sum != 0
}

func generatePossibleNextMoves(currentState string) []string {
	var list boards
	for at := range currentState {
		if strings.HasPrefix(currentState[at:], "++") {
			list.Items = append(list.Items, currentState[:at]+"--"+currentState[at+2:])
		}
	}
	return list.Items
}
