// Take one, or keep a half or a third. The benchmark defines N.
#include <cstdio>

int g[N + 1], seen[4];

int main() {
    for (int n = 1; n <= N; n++) {
        seen[g[n - 1]] = seen[g[n / 2]] = seen[g[n / 3]] = n;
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
