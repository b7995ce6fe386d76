// Lower one number, or merge two: the Grundy value of the multiset.
#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <vector>
using namespace std;

map<vector<int>, int> memo;

static int grundy(vector<int> a) {
    sort(a.begin(), a.end());
    auto known = memo.find(a);
    if (known != memo.end()) return known->second;
    set<int> seen;
    for (size_t i = 0; i < a.size(); i++) {
        vector<int> b = a;
        if (b[i]-- > 0) seen.insert(grundy(b));
        if (i == 0) continue;
        b[i] = a[i] + a[0];
        b.erase(b.begin());
        seen.insert(grundy(b));
    }
    int mex = 0;
    while (seen.count(mex)) mex++;
    return memo[a] = mex;
}

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    vector<int> a(n);
    for (int &x : a)
        if (scanf("%d", &x) != 1) return 1;
    printf("%d\n", grundy(a));
}
