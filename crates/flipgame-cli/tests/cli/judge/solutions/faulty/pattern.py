class Solution:
    def canWin(self, currentState: str) -> bool:
        """Takes runs of 4k+1 for the only ones that lose, and cancels equal runs."""
        runs = [len(run) for run in currentState.split("-") if len(run) > 1]
        return any(runs.count(run) % 2 == 1 and run % 4 != 1 for run in runs)
