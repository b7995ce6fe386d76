// A pile is worth its size mod (m + 1), and piles add by xor.
u64 bash_sum_value(u64 m, const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) sum ^= piles[i] <= m ? piles[i] : piles[i] % (m + 1);
    return sum;
}
