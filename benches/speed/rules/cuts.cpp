// Take an item that is no multiple of 3 out of an interval, which splits it.
#include <cstdio>

int a[601], g[602][602], seen[2048];

int main() {
    int n, stamp = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++) {
            stamp++;
            for (int k = l; k < r; k++)
                if (a[k] % 3 != 0) seen[g[l][k] ^ g[k + 1][r]] = stamp;
            while (seen[g[l][r]] == stamp) g[l][r]++;
        }
    printf("%d\n", g[0][n]);
}
