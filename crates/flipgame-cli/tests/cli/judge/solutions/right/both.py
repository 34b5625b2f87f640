"""Both problems, with no import and no main(), and with debug prints."""


class Solution:
    def canWin(self, currentState: str) -> bool:
        print("false", end="")
        print(currentState, end="", file=sys.stderr)
        return reduce(xor, (grundy(len(run)) for run in re.split("-", currentState))) != 0

    def generatePossibleNextMoves(self, currentState: str) -> List[str]:
        boards: Deque[str] = collections.deque()
        for found in re.finditer(r"(?=\+\+)", currentState):
            boards.appendleft(
                f"{currentState[: found.start()]}--{currentState[found.start() + 2 :]}"
            )
        return list(boards)


@cache
def grundy(run: int) -> int:
    options = {grundy(left) ^ grundy(run - 2 - left) for left in range(run - 1)}
    return next(value for value in count() if value not in options)


if __name__ == "__main__":
    sys.exit("only for a run by hand")
