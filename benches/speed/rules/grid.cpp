// Move a token down, right or both, but not onto a wall.
#include <cstdio>

char s[2002][2002];
int g[2002][2002];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%s", s[r]) != 1) return 1;
    for (int r = n - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--) {
            unsigned seen = 0;
            if (s[r + 1][c] == '.') seen |= 1 << g[r + 1][c];
            if (s[r][c + 1] == '.') seen |= 1 << g[r][c + 1];
            if (s[r + 1][c + 1] == '.') seen |= 1 << g[r + 1][c + 1];
            g[r][c] = __builtin_ctz(~seen);
        }
    printf("%d\n", g[0][0]);
}
