// Bit j of `digits[k]` allows "take k and leave exactly j piles". A pile is worth the mex of
// its options, and piles add by xor. `values` is kept from case to case.
u64 octal_value(std::vector<unsigned>& values, const std::vector<unsigned char>& digits,
                const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        for (size_t n = values.size(); n <= piles[i]; n++) {
            // Values stay below a power of two, and so do their xors.
            size_t bound = 1;
            for (size_t a = 0; a < n; a++)
                while (values[a] >= bound) bound *= 2;
            std::vector<int> seen(bound + 1, 0);
            for (size_t take = 0; take < digits.size() && take <= n; take++) {
                size_t left = n - take;
                if ((digits[take] & 1) && left == 0) seen[0] = 1;
                if ((digits[take] & 2) && left > 0) seen[values[left]] = 1;
                if (digits[take] & 4)
                    for (size_t a = 1; 2 * a <= left; a++) seen[values[a] ^ values[left - a]] = 1;
                if (digits[take] & 8)
                    for (size_t a = 1; 3 * a <= left; a++)
                        for (size_t b = a; a + 2 * b <= left; b++)
                            seen[values[a] ^ values[b] ^ values[left - a - b]] = 1;
            }
            unsigned mex = 0;
            while (seen[mex]) mex++;
            values.push_back(mex);
        }
        sum ^= values[size_t(piles[i])];
    }
    return sum;
}
