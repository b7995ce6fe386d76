//: Seen needs <vector>
typedef std::vector<char> Seen;

//: mark needs Seen
void mark(Seen& seen, size_t value) {
    if (value >= seen.size()) seen.resize(2 * value + 64);
    seen[value] = 1;
}

//: mex needs Seen <algorithm>
// The least value that is not marked.
i64 mex(Seen& seen) { return std::find(seen.begin(), seen.end(), 0) - seen.begin(); }
