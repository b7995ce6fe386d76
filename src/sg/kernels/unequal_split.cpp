// A pile is worth the mex of its splits into two unequal parts, and piles add by xor.
// `values` is kept from case to case.
u64 unequal_split_value(std::vector<unsigned>& values, const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        for (size_t n = values.size(); n <= piles[i]; n++) {
            // No value exceeds half its pile, so no xor of two exceeds half of n.
            std::vector<char> seen(n / 2 + 2, 0);
            for (size_t a = 1; 2 * a < n; a++) seen[values[a] ^ values[n - a]] = 1;
            unsigned mex = 0;
            while (seen[mex]) mex++;
            values.push_back(mex);
        }
        sum ^= values[size_t(piles[i])];
    }
    return sum;
}
