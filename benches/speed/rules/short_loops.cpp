// Take up to 3 from one pile, up to 4 from the other, or up to 2 from both.
static void mark(int x, int y) {
    for (int k = 1; k <= 3 && k <= x; k++) seen[g[x - k][y]] = stamp;
    for (int k = 1; k <= 4 && k <= y; k++) seen[g[x][y - k]] = stamp;
    for (int k = 1; k <= 2 && k <= x && k <= y; k++) seen[g[x - k][y - k]] = stamp;
}
