// Jump up to 5000 items on, and score the one landed on: the first player's lead.
#include <algorithm>
#include <cstdio>

long long a[20001], lead[20001];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld", &a[i]) != 1) return 1;
    for (int i = n - 2; i >= 0; i--) {
        lead[i] = -1e18;
        for (int j = i + 1; j < n && j <= i + 5000; j++) lead[i] = std::max(lead[i], a[j] - lead[j]);
    }
    printf("%lld\n", lead[0]);
}
