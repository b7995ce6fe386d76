// The nim product of numbers of BITS bits, from that on numbers of half as many.
template <int BITS>
u64 corners_product(const std::vector<unsigned char>& table, u64 a, u64 b) {
    const int half = BITS / 2;
    const u64 mask = (u64(1) << half) - 1;
    const u64 low = corners_product<half>(table, a & mask, b & mask);
    const u64 mixed = corners_product<half>(table, (a & mask) ^ (a >> half), (b & mask) ^ (b >> half));
    const u64 high = corners_product<half>(table, a >> half, b >> half);
    return ((mixed ^ low) << half) | (corners_product<half>(table, u64(1) << (half - 1), high) ^ low);
}

template <>
u64 corners_product<1>(const std::vector<unsigned char>&, u64 a, u64 b) {
    return a & b;
}

template <>
u64 corners_product<8>(const std::vector<unsigned char>& table, u64 a, u64 b) {
    return table[size_t(a << 8 | b)];
}

// The nim products of bytes. Build it once.
std::vector<unsigned char> corners_table() {
    std::vector<unsigned char> table(1 << 16);
    for (unsigned a = 0; a < 256; a++) {
        for (unsigned b = 0; b < 256; b++) {
            const u64 low = corners_product<4>(table, a & 15, b & 15);
            const u64 mixed = corners_product<4>(table, (a & 15) ^ (a >> 4), (b & 15) ^ (b >> 4));
            const u64 high = corners_product<4>(table, 8, corners_product<4>(table, a >> 4, b >> 4));
            table[a << 8 | b] = static_cast<unsigned char>(((mixed ^ low) << 4) | (high ^ low));
        }
    }
    return table;
}

// A head is worth the nim product of its coordinates, and heads add by xor.
u64 corners_value(const std::vector<unsigned char>& table, const std::vector<std::pair<u64, u64> >& heads) {
    u64 sum = 0;
    for (size_t i = 0; i < heads.size(); i++) sum ^= corners_product<64>(table, heads[i].first, heads[i].second);
    return sum;
}
