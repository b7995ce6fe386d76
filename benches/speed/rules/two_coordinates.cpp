// The values of Wythoff's game.
static void mark(int x, int y) {
    for (int k = 1; k <= x; k++) seen[g[x - k][y]] = stamp;
    for (int k = 1; k <= y; k++) seen[g[x][y - k]] = stamp;
    for (int k = 1; k <= x && k <= y; k++) seen[g[x - k][y - k]] = stamp;
}
