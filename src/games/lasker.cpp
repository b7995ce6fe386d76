// A pile is worth its size, but 4k + 3 and 4k + 4 trade values. These are the low 64 bits.
u64 lasker_value(const std::vector<u64>& piles) {
    u64 sum = 0;
    for (size_t i = 0; i < piles.size(); i++) {
        const u64 pile = piles[i];
        if (pile > 0) sum ^= pile % 4 == 0 ? pile - 1 : pile % 4 == 3 ? pile + 1 : pile;
    }
    return sum;
}

// The 65th bit of the value: a pile of 2^64 - 1 is worth 2^64.
bool lasker_carry(const std::vector<u64>& piles) {
    bool carry = false;
    for (size_t i = 0; i < piles.size(); i++) carry = carry != (piles[i] + 1 == 0);
    return carry;
}

bool lasker_first_wins(const std::vector<u64>& piles) {
    return lasker_value(piles) != 0 || lasker_carry(piles);
}
