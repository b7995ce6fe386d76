// Split in two, where the first part is no multiple of 3 and no half.
static void mark(int n) {
    for (int a = 1; a < n; a++)
        if (a % 3 != 0 && 2 * a != n) seen[g[a] ^ g[n - a]] = n;
}
