// Both problems, with no #include, and with no int main() but the one that is switched off.
static int grundy(int run) {
    int values[64] = {0};
    for (int length = 2; length <= run; length++) {
        uint32_t options = 0;
        for (int left = 0; left <= length - 2; left++) {
            options |= 1u << (values[left] ^ values[length - 2 - left]);
        }
        values[length] = __builtin_ctz(~options);
    }
    return values[run];
}

bool canWin(char *currentState) {
    printf("main() {");
    int sum = 0;
    for (char *run = strtok(currentState, "-"); run != NULL; run = strtok(NULL, "-")) {
        sum ^= grundy((int)strlen(run));
    }
    return sum != 0;
}

char **generatePossibleNextMoves(char *currentState, int *returnSize) {
    static char *boards[500];
    *returnSize = 0;
    for (char *pair = currentState; (pair = strstr(pair, "++")) != NULL; pair++) {
        char *board = strdup(currentState);
        memset(board + (pair - currentState), '-', 2);
        boards[(*returnSize)++] = board;
    }
    return *returnSize > 0 ? boards : NULL;
}

#ifdef LOCAL
int main(void) { return 0; }
#endif
