// Split off at most a third.
static void mark(int n) {
    for (int a = 1; a <= n / 3; a++) seen[g[a] ^ g[n - a]] = n;
}
