// Take any k for which n xor k is no multiple of 3. The benchmark defines N.
#include <cstdio>

int g[N + 1], seen[2 * N + 2];

int main() {
    for (int n = 1; n <= N; n++) {
        for (int k = 1; k <= n; k++)
            if ((n ^ k) % 3 != 0) seen[g[n - k]] = n;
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
