// Take one, or divide by a prime factor. Factors come from a sieve.
int factor[N + 1];

static void mark(int n) {
    for (int p = 2; n == 1 && p <= N; p++)
        if (!factor[p])
            for (int m = p; m <= N; m += p) factor[m] = p;
    seen[g[n - 1]] = n;
    for (int rest = n; rest > 1; rest /= factor[rest]) seen[g[n / factor[rest]]] = n;
}
