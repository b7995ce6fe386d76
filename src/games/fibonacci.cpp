// The least winning take, or 0: the last term when n is written greedily in Fibonacci numbers.
u64 fibonacci_take(u64 n) {
    u64 previous = 1, term = 1;
    while (term < n && previous <= n - term) {
        term += previous;
        previous = term - previous;
    }
    u64 left = term >= n ? 0 : n;
    while (left != 0 && left != term) {
        if (term < left) left -= term;
        previous = term - previous;
        term -= previous;
    }
    return left;
}

bool fibonacci_first_wins(u64 n) {
    return fibonacci_take(n) != 0;
}
