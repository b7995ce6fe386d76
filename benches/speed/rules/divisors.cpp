// Take a proper divisor. Divisors come from a sieve of smallest factors.
int factor[N + 1], divisors[1024] = {1};

static void sieve() {
    for (int p = 2; p <= N; p++)
        if (!factor[p])
            for (int m = p; m <= N; m += p)
                if (!factor[m]) factor[m] = p;
}

static void mark(int n) {
    if (n == 1) sieve();
    int count = 1;
    for (int rest = n; rest > 1;) {
        int p = factor[rest], before = count;
        for (int power = 1; rest % p == 0; rest /= p) {
            power *= p;
            for (int i = 0; i < before; i++) divisors[count++] = divisors[i] * power;
        }
    }
    for (int i = 0; i < count; i++)
        if (divisors[i] < n) seen[g[n - divisors[i]]] = n;
}
