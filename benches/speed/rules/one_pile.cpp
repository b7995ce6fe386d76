// The table and the cases of a game on one pile. The benchmark defines N, and appends `mark`.
#include <cstdio>

int g[N + 1], seen[2 * N + 2];

// Sets seen[v] = n for the value v of each option of n.
static void mark(int n);

int main() {
    for (int n = 1; n <= N; n++) {
        mark(n);
        int mex = 0;
        while (seen[mex] == n) mex++;
        g[n] = mex;
    }
    int cases, piles, n;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &piles, &n) == 2) printf("%d\n", g[n]);
}
