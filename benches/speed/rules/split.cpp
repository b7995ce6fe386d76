// Split off at most a third. The benchmark defines N.
#include <cstdio>

int g[N + 1], seen[2 * N + 2];

int main() {
    for (int n = 1; n <= N; n++) {
        for (int a = 1; a <= n / 3; a++) seen[g[a] ^ g[n - a]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        g[n] = mex;
    }
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int piles, n;
        if (scanf("%d %d", &piles, &n) != 2) return 1;
        printf("%d\n", g[n]);
    }
}
