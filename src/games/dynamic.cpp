// The losing piles first, first + step, ..., until one is above k * step and starts a new run.
struct DynamicRun {
    u64 first, step;
};

DynamicRun dynamic_run_of(const std::vector<DynamicRun>& runs, u64 n) {
    size_t low = 0, high = runs.size();
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (runs[middle].first <= n) low = middle;
        else high = middle;
    }
    return runs[low];
}

// The least winning take, or 0: the last term when n is written greedily in losing piles.
u64 dynamic_take(u64 n, u64 k) {
    DynamicRun last = {1, 1};
    std::vector<DynamicRun> runs(1, last);
    while (last.step <= n / k) {
        const u64 before = last.first + (k * last.step - last.first) / last.step * last.step;
        if (n - before < last.step) break;
        last.first = before + last.step;
        last.step += dynamic_run_of(runs, last.step).step;  // Steps are the losing piles, in order.
        runs.push_back(last);
    }
    u64 term = n;
    for (u64 left = n; left > 0; left -= term) {
        const DynamicRun run = dynamic_run_of(runs, left);
        term = left - (left - run.first) % run.step;
    }
    return term == n ? 0 : term;
}

bool dynamic_first_wins(u64 n, u64 k) {
    return dynamic_take(n, k) != 0;
}
