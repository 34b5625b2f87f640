def wins(board: str) -> bool:
    starts = (at for at in range(len(board)) if board.startswith("++", at))
    return any(not wins(f"{board[:at]}--{board[at + 2 :]}") for at in starts)


print(wins(input()))
