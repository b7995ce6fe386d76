// A pile loses when no take leads to a losing pile. `losing` holds a bit for each pile found
// so far: start it empty for new `takes`, which are in increasing order.
bool subtraction_first_wins(std::vector<u64>& losing, const std::vector<u64>& takes, u64 pile) {
    u64 short_takes = 0;
    for (size_t i = 0; i < takes.size() && takes[i] < 64; i++) short_takes |= u64(1) << takes[i];
    for (size_t word = losing.size(); word <= pile / 64; word++) {
        losing.push_back(0);
        u64 wins = 0;
        for (size_t i = 0; i < takes.size() && takes[i] / 64 <= word && ~wins != 0; i++) {
            size_t from = word - size_t(takes[i] / 64), shift = size_t(takes[i] % 64);
            wins |= losing[from] << shift;
            if (from > 0) wins |= losing[from - 1] >> 1 >> (63 - shift);
        }
        // Within the word, the lowest open pile loses, and settles those a short take above it.
        u64 loses = 0;
        for (u64 open = ~wins; open != 0;) {
            u64 lowest = open & (~open + 1);
            loses |= lowest;
            open &= ~((short_takes | 1) * lowest);
        }
        losing[word] = loses;
    }
    return (losing[size_t(pile / 64)] >> (pile % 64) & 1) == 0;
}
