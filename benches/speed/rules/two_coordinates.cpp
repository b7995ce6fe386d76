// The values of Wythoff's game. The benchmark defines N.
#include <cstdio>

int g[N + 1][N + 1], seen[3 * N + 2];

int main() {
    int stamp = 0;
    for (int x = 0; x <= N; x++)
        for (int y = 0; y <= N; y++) {
            stamp++;
            for (int k = 1; k <= x; k++) seen[g[x - k][y]] = stamp;
            for (int k = 1; k <= y; k++) seen[g[x][y - k]] = stamp;
            for (int k = 1; k <= x && k <= y; k++) seen[g[x - k][y - k]] = stamp;
            int mex = 0;
            while (seen[mex] == stamp) mex++;
            g[x][y] = mex;
        }
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int piles, x, y;
        if (scanf("%d %d %d", &piles, &x, &y) != 3) return 1;
        printf("%d\n", g[x][y]);
    }
}
