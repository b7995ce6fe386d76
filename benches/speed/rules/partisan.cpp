// Each player takes from a pile of their own, or one from both. The benchmark defines N.
#include <cstdio>

bool wins[N + 1][N + 1][2];

int main() {
    for (int x = 0; x <= N; x++)
        for (int y = 0; y <= N; y++)
            for (int turn = 0; turn < 2; turn++) {
                bool can = x > 0 && y > 0 && !wins[x - 1][y - 1][!turn];
                for (int k = 1; k <= 3 && k <= x && turn == 0; k++) can |= !wins[x - k][y][1];
                for (int k = 2; k <= 4 && k <= y && turn == 1; k++) can |= !wins[x][y - k][0];
                wins[x][y][turn] = can;
            }
    int cases, piles, x, y;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d %d", &piles, &x, &y) == 3) puts(wins[x][y][0] ? "First" : "Second");
}
