#include <stdio.h>
#include <string.h>

// <math.h> has this name too, so the program compiles only as it stands.
static char y1[64];

static int wins(void) {
    int won = 0;
    for (char *pair = y1; !won && (pair = strstr(pair, "++")) != NULL; pair++) {
        memset(pair, '-', 2);
        won = !wins();
        memset(pair, '+', 2);
    }
    return won;
}

int main(void) { return scanf("%63s", y1) != 1 || printf("%d", wins()) < 0; }
