// The table and the cases of a game on two coordinates. The benchmark defines N, and appends `mark`.
#include <cstdio>

int g[N + 1][N + 1], seen[3 * N + 2], stamp;

// Sets seen[v] = stamp for the value v of each option of (x, y).
static void mark(int x, int y);

int main() {
    for (int x = 0; x <= N; x++)
        for (int y = 0; y <= N; y++) {
            stamp++;
            mark(x, y);
            int mex = 0;
            while (seen[mex] == stamp) mex++;
            g[x][y] = mex;
        }
    int cases, piles, x, y;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d %d", &piles, &x, &y) == 3) printf("%d\n", g[x][y]);
}
