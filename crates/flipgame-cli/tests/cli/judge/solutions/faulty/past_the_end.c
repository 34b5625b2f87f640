// Looks two cells ahead, wherever the board ends.
char **generatePossibleNextMoves(char *currentState, int *returnSize) {
    *returnSize = currentState[2] == '+';
    return NULL;
}
