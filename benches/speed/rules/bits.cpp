// Take the count of 1 bits, or one of those bits.
static void mark(int n) {
    seen[g[n - __builtin_popcount(n)]] = n;
    for (int i = 0; i <= 21; i++)
        if (n >> i & 1) seen[g[n - (1 << i)]] = n;
}
