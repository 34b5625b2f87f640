// It counts on LeetCode's headers.
int main() {
    string board;
    cin >> board;
    for (size_t at = 0; (at = board.find("++", at)) != string::npos; at++) {
        cout << string(board).replace(at, 2, "--") << '\n';
    }
}
