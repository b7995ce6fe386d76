// Lower the first item by one and swap it with another.
int solve(const vector<int>& a) {
    if (a[0] == 0) return 0;
    for (size_t i = 1; i < a.size(); i++) {
        vector<int> b = a;
        b[0]--;
        swap(b[0], b[i]);
        if (!result(b)) return 1;
    }
    return 0;
}
