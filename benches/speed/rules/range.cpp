// Take at most half.
static void mark(int n) {
    for (int k = 1; k <= n / 2; k++) seen[g[n - k]] = n;
}
