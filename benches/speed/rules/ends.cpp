// Take from either end: the first player's lead.
#include <algorithm>
#include <cstdio>

long long a[3001], lead[3002][3002];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld", &a[i]) != 1) return 1;
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++)
            lead[l][r] = std::max(a[l] - lead[l + 1][r], a[r - 1] - lead[l][r - 1]);
    printf("%lld\n", lead[0][n]);
}
