// The values of one set of takes, kept from case to case.
struct SubtractionTable {
    std::vector<u64> given, takes;
    std::vector<unsigned> values;
    size_t period;  // 0 until a period is proved
    SubtractionTable() : period(0) {}
};

// The least shift by which the last `tail` values repeat earlier ones, by a rolling hash; or 0.
size_t repeat_of_tail(const std::vector<unsigned>& values, size_t tail) {
    const u64 base = (u64(0x9e3779b9u) << 32) | 0x7f4a7c15u;
    size_t start = values.size() - tail;
    u64 wanted = 0, oldest = 1;
    for (size_t i = values.size(); i-- > start;) {
        wanted = wanted * base + values[i];
        oldest *= base;
    }
    u64 hash = wanted;
    for (size_t from = start; from-- > 0;) {
        hash = hash * base + values[from] - oldest * values[from + tail];
        if (hash == wanted && std::equal(values.begin() + start, values.end(), values.begin() + from))
            return start - from;
    }
    return 0;
}

// Doubles the table, but not past `pile`. A value depends only on the window of values that
// the largest take spans, so a repeated window proves a period.
void grow_subtraction_table(SubtractionTable& table, u64 pile) {
    const std::vector<u64>& takes = table.takes;
    std::vector<unsigned>& values = table.values;
    size_t old = values.size(), full = 1, usable = 0;
    while (full <= old) full *= 2;
    size_t len = pile < full ? size_t(pile) + 1 : full;
    std::vector<size_t> seen(takes.size() + 1, size_t(-1));
    for (size_t n = old; n < len; n++) {
        while (usable < takes.size() && takes[usable] <= n) usable++;
        for (size_t i = 0; i < usable; i++) seen[values[n - size_t(takes[i])]] = n;
        unsigned mex = 0;
        while (seen[mex] == n) mex++;
        values.push_back(mex);
    }
    u64 window = takes.empty() ? 0 : takes.back();
    if (len == full && window < len) table.period = repeat_of_tail(values, size_t(window));
}

// A pile is worth the mex of the piles that a take leaves, and piles add by xor.
u64 subtraction_value(SubtractionTable& table, const std::vector<u64>& takes,
                      const std::vector<u64>& piles) {
    if (table.given != takes) {
        table.given = table.takes = takes;
        std::sort(table.takes.begin(), table.takes.end());
        table.values.clear();
        table.period = 0;
    }
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        u64 pile = piles[i];
        while (table.period == 0 && pile >= table.values.size()) grow_subtraction_table(table, pile);
        u64 len = table.values.size();
        if (pile >= len) pile = len - table.period + (pile - len) % table.period;
        sum ^= table.values[size_t(pile)];
    }
    return sum;
}
