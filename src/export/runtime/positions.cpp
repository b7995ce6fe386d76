//: Positions needs <vector>
// Numbers each position, from 0, when it is first met. They lie end to end, and then the one that
// is being put together. A slot of the hash table holds 1 more than a position's number.
struct Positions {
    std::vector<i64> numbers;
    std::vector<size_t> starts;
    std::vector<unsigned> slots;
    Positions() : starts(1) {}
    std::vector<i64>::iterator at(size_t index) { return numbers.begin() + starts[index]; }
};

//: add_number = {0}.numbers.push_back({1}) needs Positions

//: add_list needs Positions
inline void add_list(Positions& positions, const std::vector<i64>& list) {
    positions.numbers.insert(positions.numbers.end(), list.begin(), list.end());
}

//: count_of needs Positions
inline i64 count_of(Positions& positions) { return i64(positions.starts.size()) - 1; }

//: position_at needs Positions
std::vector<i64> position_at(Positions& positions, i64 index) {
    return std::vector<i64>(positions.at(index), positions.at(index + 1));
}

//: slot_of needs Positions <algorithm>
// The slot that holds a position like this one, or else a free one.
size_t slot_of(Positions& positions, size_t index) {
    std::vector<i64>::iterator first = positions.at(index), last = positions.at(index + 1), it;
    u64 hash = 1;
    for (it = first; it != last; ++it) hash = (hash ^ hash >> 32 ^ *it) * (u64(0x9e3779b9u) << 32 | 0x7f4a7c15u);
    for (size_t slot = size_t(hash >> 32);; slot++) {
        size_t held = positions.slots[slot &= positions.slots.size() - 1];
        if (held == 0) return slot;
        it = positions.at(held - 1);
        if (positions.at(held) - it == last - first && std::equal(first, last, it)) return slot;
    }
}

//: number_of needs slot_of
// The number of the position that has been put together.
i64 number_of(Positions& positions) {
    size_t count = positions.starts.size() - 1;
    if (2 * count >= positions.slots.size()) {
        positions.slots.assign(count == 0 ? 16 : 4 * count, 0);
        for (size_t i = 0; i < count; i++) positions.slots[slot_of(positions, i)] = unsigned(i + 1);
    }
    positions.starts.push_back(positions.numbers.size());
    unsigned& held = positions.slots[slot_of(positions, count)];
    if (held == 0) return (held = unsigned(count + 1)) - 1;
    positions.starts.pop_back();
    positions.numbers.resize(positions.starts.back());
    return held - 1;
}
