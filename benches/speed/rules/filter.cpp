// Take any k for which n xor k is no multiple of 3.
static void mark(int n) {
    for (int k = 1; k <= n; k++)
        if ((n ^ k) % 3 != 0) seen[g[n - k]] = n;
}
