// Take an item, and score it times one more than its index modulo 3.
int solve(const vector<int>& a) {
    int best = a.empty() ? 0 : -1000000000;
    for (size_t i = 0; i < a.size(); i++) {
        vector<int> b = a;
        b.erase(b.begin() + i);
        best = max(best, a[i] * (int)(i % 3 + 1) - result(b));
    }
    return best;
}
