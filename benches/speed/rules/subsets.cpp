// Take a card, or two whose sum is a multiple of 3: the Grundy value of all the cards.
#include <cstdio>
#include <cstring>

int n, a[20];
signed char memo[1 << 20];

static int grundy(int left) {
    if (memo[left] >= 0) return memo[left];
    unsigned long long seen = 0;
    for (int i = 0; i < n; i++) {
        if (!(left >> i & 1)) continue;
        seen |= 1ULL << grundy(left ^ 1 << i);
        for (int j = 0; j < i; j++)
            if (left >> j & 1 && (a[i] + a[j]) % 3 == 0) seen |= 1ULL << grundy(left ^ 1 << i ^ 1 << j);
    }
    return memo[left] = __builtin_ctzll(~seen);
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    memset(memo, -1, sizeof memo);
    printf("%d\n", grundy((1 << n) - 1));
}
