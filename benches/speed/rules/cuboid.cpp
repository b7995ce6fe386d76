// Take a cell out of a cuboid, with the three planes through it. The benchmark defines N.
#include <cstdio>

int g[N + 1][N + 1][N + 1], seen[1 << 17];

int main() {
    int stamp = 0;
    for (int x = 0; x <= N; x++)
        for (int y = 0; y <= N; y++)
            for (int z = 0; z <= N; z++) {
                stamp++;
                for (int i = 0; 2 * i < x; i++)
                    for (int j = 0; 2 * j < y; j++)
                        for (int k = 0; 2 * k < z; k++) {
                            int a = x - 1 - i, b = y - 1 - j, c = z - 1 - k;
                            seen[g[i][j][k] ^ g[i][j][c] ^ g[i][b][k] ^ g[i][b][c] ^ g[a][j][k] ^
                                 g[a][j][c] ^ g[a][b][k] ^ g[a][b][c]] = stamp;
                        }
                int mex = 0;
                while (seen[mex] == stamp) mex++;
                g[x][y][z] = mex;
            }
    int cases, piles, x, y, z;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d %d %d", &piles, &x, &y, &z) == 4) printf("%d\n", g[x][y][z]);
}
