// Take a number from either end; the score is the first player's sum less the second's.
#include <algorithm>
#include <iostream>
using namespace std;

long long a[3000], best[3001][3001];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++)
            best[l][r] = max(a[l] - best[l + 1][r], a[r - 1] - best[l][r - 1]);
    cout << best[0][n] << "\n";
}
