// Take from either end. Whoever leaves two equal ends wins.
#include <cstdio>

int a[3001];
bool wins[3002][3002];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    for (int l = n - 1; l >= 0; l--)
        for (int r = l + 1; r <= n; r++) wins[l][r] = a[l] != a[r - 1] && (!wins[l + 1][r] || !wins[l][r - 1]);
    printf("%d\n", wins[0][n] ? 1 : -1);
}
