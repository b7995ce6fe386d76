// Add up to 5, or double, but stay within N. The benchmark defines N.
#include <cstdio>

int g[N + 1];

int main() {
    for (int n = N; n >= 1; n--) {
        unsigned seen = 2 * n <= N ? 1 << g[2 * n] : 0;
        for (int k = 1; k <= 5 && n + k <= N; k++) seen |= 1 << g[n + k];
        g[n] = __builtin_ctz(~seen);
    }
    int cases, piles, n;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &piles, &n) == 2) printf("%d\n", g[n]);
}
