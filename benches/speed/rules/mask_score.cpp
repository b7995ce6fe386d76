// Take any card, and score it times the count of cards taken before: the first player's lead.
#include <algorithm>
#include <cstdio>

long long a[20], lead[1 << 20];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld", &a[i]) != 1) return 1;
    for (int m = (1 << n) - 2; m >= 0; m--) {
        lead[m] = -1e18;
        for (int i = 0; i < n; i++)
            if (!(m >> i & 1)) lead[m] = std::max(lead[m], a[i] * __builtin_popcount(m) - lead[m | 1 << i]);
    }
    printf("%lld\n", lead[0]);
}
