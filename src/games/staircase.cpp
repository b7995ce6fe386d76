// Nim on steps 1, 3, 5, ...
u64 staircase_value(const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i += 2) sum ^= piles[i];
    return sum;
}
