// Both problems, with no #include. A member counts on a new object for each board.
class Solution {
    int sum = 0;

    static int grundy(int run) {
        static unordered_map<int, int> known;
        if (!known.count(run)) {
            bitset<64> options;
            for (int left = 0; left + 2 <= run; left++) {
                options.set(grundy(left) ^ grundy(run - 2 - left));
            }
            known[run] = __builtin_ctzll(~options.to_ullong());
        }
        return known[run];
    }

  public:
    bool canWin(string currentState) {
        cout << R"(" int main() )";
        stringstream cells(currentState);
        for (string run; getline(cells, run, '-');) {
            sum ^= grundy(static_cast<int>(run.size()));
        }
        return sum != 0;
    }

    vector<string> generatePossibleNextMoves(string &currentState) {
        vector<string> boards;
        for (size_t at = 0; (at = currentState.find("++", at)) != string::npos; at++) {
            boards.push_back(string(currentState).replace(at, 2, "--"));
        }
        return boards;
    }
};
