// Take a proper divisor; divisors come from a sieve of smallest factors. The benchmark defines N.
#include <cstdio>

int g[N + 1], factor[N + 1], seen[1024], divisors[1024];

int main() {
    for (int p = 2; p <= N; p++)
        if (!factor[p])
            for (int m = p; m <= N; m += p)
                if (!factor[m]) factor[m] = p;
    for (int n = 1; n <= N; n++) {
        int count = 1;
        divisors[0] = 1;
        for (int rest = n; rest > 1;) {
            int p = factor[rest], before = count;
            for (int power = 1; rest % p == 0; rest /= p) {
                power *= p;
                for (int i = 0; i < before; i++) divisors[count++] = divisors[i] * power;
            }
        }
        for (int i = 0; i < count; i++)
            if (divisors[i] < n) seen[g[n - divisors[i]]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        g[n] = mex;
    }
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int piles, n;
        if (scanf("%d %d", &piles, &n) != 2) return 1;
        printf("%d\n", g[n]);
    }
}
