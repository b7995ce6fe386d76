// A pile is worth (its size mod (l + r)) / l, and piles add by xor.
u64 range_value(u64 l, u64 r, const std::vector<u64>& piles) {
    const u64 period = l + r;
    const bool overflowed = period < r;
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) sum ^= (overflowed ? piles[i] : piles[i] % period) / l;
    return sum;
}
