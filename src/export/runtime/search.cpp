//: Seen needs <vector>
// The values of one position's options. Those below 64 are the bits of a word.
struct Seen {
    u64 small;
    std::vector<char> large;
    Seen() : small(0) {}
};

//: mark needs Seen
inline void mark(Seen& seen, i64 value) {
    if (value < 64) {
        seen.small |= u64(1) << value;
        return;
    }
    if (size_t(value) >= seen.large.size()) seen.large.resize(2 * size_t(value));
    seen.large[size_t(value)] = 1;
}

//: mex needs Seen
// The least value that is not marked.
inline i64 mex(Seen& seen) {
    size_t least = 0;
    while (least < 64 ? (seen.small >> least & 1) != 0 : least < seen.large.size() && seen.large[least]) least++;
    return i64(least);
}
