// Take 1 to 3 from one item; leaving a xor of 0 wins.
int solve(const vector<int>& a) {
    int all = 0;
    for (int x : a) all ^= x;
    if (all == 0) return 0;
    for (size_t i = 0; i < a.size(); i++)
        for (int k = 1; k <= 3 && k <= a[i]; k++) {
            vector<int> b = a;
            b[i] -= k;
            sort(b.begin(), b.end());
            if (!result(b)) return 1;
        }
    return 0;
}
