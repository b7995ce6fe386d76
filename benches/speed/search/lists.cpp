// The frame of a memoised search over lists. Each workload defines solve.
#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <vector>
using namespace std;

map<vector<int>, int> memo;
int solve(const vector<int>& a);

int result(const vector<int>& a) {
    auto known = memo.find(a);
    if (known != memo.end()) return known->second;
    int found = solve(a);
    return memo[a] = found;
}

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& x : a) cin >> x;
    cout << result(a) << "\n";
}
