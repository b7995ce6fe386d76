// Take the largest digit, or the smallest that is not 0.
static void mark(int n) {
    int most = 0, least = 9;
    for (int rest = n; rest > 0; rest /= 10) {
        int digit = rest % 10;
        if (digit > most) most = digit;
        if (digit > 0 && digit < least) least = digit;
    }
    seen[g[n - most]] = seen[g[n - least]] = n;
}
