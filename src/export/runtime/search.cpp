//: Seen needs <vector>
// The values of one position's options: those that are marked with this round.
struct Seen {
    std::vector<unsigned> marks;
    size_t round;
    Seen() : round(1) {}
};

//: mark needs Seen
inline void mark(Seen& seen, i64 value) {
    if (size_t(value) >= seen.marks.size()) seen.marks.resize(size_t(value) + 1);
    seen.marks[size_t(value)] = unsigned(seen.round);
}

//: mex needs Seen
// The least value that is not marked. It ends the round.
inline i64 mex(Seen& seen) {
    size_t least = 0;
    while (least < seen.marks.size() && seen.marks[least] == seen.round) least++;
    seen.round++;
    return i64(least);
}

//: UNKNOWN
const i64 UNKNOWN = -1;

//: WAITING
const i64 WAITING = -2;

//: Search needs Tuple <map> <vector>
// A memoised search on a stack of its own. A position that meets unknown ones waits below them,
// and is tried again.
template <int N>
struct Search {
    std::vector<i64> dense;
    std::map<Tuple<i64, N>, i64> sparse;
    std::vector<Tuple<i64, N> > stack;
    size_t height;
    int bits;
    Search() : height(0), bits(22 / N) {}
};

//: lay_out needs Search
// Gives every coordinate but the first so many bits of the array's index.
template <int N>
void lay_out(Search<N>& search, i64 bits) {
    search.bits = int(bits);
}

//: memo_of needs Search UNKNOWN <utility>
// Small positions are kept in an array, and others in a map.
template <int N>
inline i64& memo_of(Search<N>& search, const Tuple<i64, N>& position) {
    const int bits = search.bits;
    size_t index = 0;
    for (int i = 0; i < N; i++) {
        if (position[i] >> (i > 0 ? bits : 22 - bits * (N - 1)) != 0)
            return search.sparse.insert(std::make_pair(position, UNKNOWN)).first->second;
        index = index << bits | size_t(position[i]);
    }
    if (index >= search.dense.size()) search.dense.resize(index + 1, UNKNOWN);
    return search.dense[index];
}

//: look_up needs memo_of require WAITING
// The value of a position. If that is unknown, the position goes on the stack and this gives 0.
template <int N>
inline i64 look_up(Search<N>& search, const Tuple<i64, N>& position) {
    i64 value = memo_of(search, position);
    if (value >= 0) return value;
    require(value != WAITING);  // or a position can reach itself
    search.stack.push_back(position);
    return 0;
}

//: next_position needs memo_of WAITING
// Brings the next position to try to the top of the stack, if there is one.
template <int N>
bool next_position(Search<N>& search) {
    for (; !search.stack.empty(); search.stack.pop_back()) {
        i64& value = memo_of(search, search.stack.back());
        if (value >= 0) continue;
        value = WAITING;
        search.height = search.stack.size();
        return true;
    }
    return false;
}

//: coordinate needs Search
template <int N>
i64 coordinate(Search<N>& search, i64 index) {
    return search.stack[search.height - 1][index];
}

//: must_wait needs Search
template <int N>
bool must_wait(Search<N>& search) {
    return search.stack.size() > search.height;
}

//: settle needs must_wait memo_of
// Records the value of the position being tried, unless it met unknown ones.
template <int N>
void settle(Search<N>& search, i64 value) {
    if (!must_wait(search)) memo_of(search, search.stack.back()) = value;
}
