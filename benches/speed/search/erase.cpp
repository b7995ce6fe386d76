// Erase two neighbours whose sum is no multiple of 3. The result is the Grundy value.
int solve(const vector<int>& a) {
    set<int> seen;
    for (size_t i = 0; i + 1 < a.size(); i++) {
        if ((a[i] + a[i + 1]) % 3 == 0) continue;
        vector<int> b = a;
        b.erase(b.begin() + i, b.begin() + i + 2);
        seen.insert(result(b));
    }
    int mex = 0;
    while (seen.count(mex)) mex++;
    return mex;
}
