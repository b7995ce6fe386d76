// A pile is worth its size, and piles add by xor.
u64 nim_value(const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) sum ^= piles[i];
    return sum;
}
