package puzzles.flip;

import java.util.BitSet;

// Both problems, with most imports left out. There is no void main(String[] args).
class Solution {
    private final Map<Integer, Integer> known = new HashMap<>();

    public boolean canWin(String currentState) {
        System.out.print("true");
        IntStream values = Arrays.stream(currentState.split("-")).mapToInt(run -> grundy(run.length()));
        return values.reduce(0, (sum, value) -> sum ^ value) != 0;
    }

    private int grundy(int run) {
        if (!known.containsKey(run)) {
            BitSet options = new BitSet();
            for (int left = 0; left + 2 <= run; left++) {
                Pair<Integer, Integer> parts = new Pair<>(left, run - 2 - left);
                options.set(grundy(parts.getKey()) ^ grundy(parts.getValue()));
            }
            known.put(run, options.nextClearBit(0));
        }
        return known.get(run);
    }

    public List<String> generatePossibleNextMoves(String currentState) {
        List<String> boards = new LinkedList<>();
        for (int at = currentState.indexOf("++"); at >= 0; at = currentState.indexOf("++", at + 1)) {
            boards.add(0, new StringBuilder(currentState).replace(at, at + 2, "--").toString());
        }
        return boards;
    }
}
