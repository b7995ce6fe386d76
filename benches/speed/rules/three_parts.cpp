// Split in three, each larger than the last.
static void mark(int n) {
    for (int a = 1; a <= n / 3; a++)
        for (int b = a + 1; 2 * b < n - a; b++) seen[g[a] ^ g[b] ^ g[n - a - b]] = n;
}
