// An exponential search, on a board that is kept in the 32 bits of an int.
class Solution {
    public boolean canWin(String currentState) {
        int cells = 0;
        for (int at = 0; at < currentState.length(); at++) {
            cells |= currentState.charAt(at) == '+' ? 1 << at : 0;
        }
        return wins(cells, currentState.length());
    }

    private boolean wins(int cells, int length) {
        for (int at = 0; at + 1 < length; at++) {
            int pair = 1 << at | 1 << (at + 1);
            if ((cells & pair) == pair && !wins(cells ^ pair, length)) {
                return true;
            }
        }
        return false;
    }
}
