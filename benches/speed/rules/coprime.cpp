// Take any k that shares no factor with n.
#include <algorithm>

static void mark(int n) {
    for (int k = 1; k <= n; k++)
        if (std::__gcd(n, k) == 1) seen[g[n - k]] = n;
}
