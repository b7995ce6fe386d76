// The mover loses when the ones in every binary column number a multiple of k + 1.
bool moore_first_wins(u64 k, const std::vector<u64>& piles) {
    for (int bit = 0; bit < 64; bit++) {
        u64 ones = 0;
        for (size_t i = 0; i < piles.size(); i++) ones += (piles[i] >> bit) & 1;
        if ((ones <= k ? ones : ones % (k + 1)) != 0) return true;
    }
    return false;
}
