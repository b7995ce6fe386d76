// Take one, or keep a half or a third.
static void mark(int n) {
    seen[g[n - 1]] = seen[g[n / 2]] = seen[g[n / 3]] = n;
}
