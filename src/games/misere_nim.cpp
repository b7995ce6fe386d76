// As in Nim, but reversed when no pile exceeds 1.
bool misere_nim_first_wins(const std::vector<u64>& piles) {
    u64 sum = 0;
    bool some_exceed_one = false;
    for (size_t i = 0; i < piles.size(); i++) {
        sum ^= piles[i];
        if (piles[i] > 1) some_exceed_one = true;
    }
    return (sum != 0) == some_exceed_one;
}
