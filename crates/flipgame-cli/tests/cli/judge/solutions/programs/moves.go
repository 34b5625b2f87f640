package main

import (
	"fmt"
	"strings"
)

func main() {
	var board string
	fmt.Scan(&board)
	var boards []string
	for at := range board {
		if strings.HasPrefix(board[at:], "++") {
			boards = append(boards, board[:at]+"--"+board[at+2:])
		}
	}
	fmt.Println(boards)
}
