import sys


def generatePossibleNextMoves(board: str) -> list[str]:
    starts = (at for at in range(len(board)) if board.startswith("++", at))
    return [f"{board[:at]}--{board[at + 2 :]}" for at in starts]


if __name__ == "__main__":
    print(generatePossibleNextMoves(sys.stdin.read().strip()))
