template <class T, int N>
struct Tuple {
    T items[N];
    T operator[](i64 index) const { return items[index]; }
    bool operator==(const Tuple& other) const { return std::equal(items, items + N, other.items); }
    bool operator<(const Tuple& other) const {
        return std::lexicographical_compare(items, items + N, other.items, other.items + N);
    }
};

// A negative index counts from the end.
i64 checked_index(i64 index, i64 length) {
    require(-length <= index && index < length);
    return index < 0 ? index + length : index;
}

template <class T>
bool contains(const std::vector<T>& list, typename std::vector<T>::value_type item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

i64 least_of(const std::vector<i64>& list) {
    require(!list.empty());
    return *std::min_element(list.begin(), list.end());
}

i64 greatest_of(const std::vector<i64>& list) {
    require(!list.empty());
    return *std::max_element(list.begin(), list.end());
}

template <class T>
std::vector<T> sorted(std::vector<T> list) {
    std::sort(list.begin(), list.end());
    return list;
}

// The lengths of the longest stretches of `member`.
std::vector<i64> runs_of(const std::vector<i64>& list, i64 member) {
    std::vector<i64> lengths;
    for (size_t i = 0; i < list.size(); i++) {
        if (list[i] != member) continue;
        if (i == 0 || list[i - 1] != member) lengths.push_back(0);
        lengths.back()++;
    }
    return lengths;
}

// Python's list[start:end:step].
template <class T>
std::vector<T> sliced(const std::vector<T>& list, i64 start, i64 end, i64 step) {
    require(step != 0);
    i64 length = i64(list.size()), down = step < 0;
    start = min(max(start < 0 ? start + length : start, -down), length - down);
    end = min(max(end < 0 ? end + length : end, -down), length - down);
    std::vector<T> part;
    for (i64 at = start; down ? at > end : at < end; at += min(max(step, -length), length))
        part.push_back(list[at]);
    return part;
}

// False the first time, and true from then on.
bool follows_another(bool& begun) {
    bool had_begun = begun;
    begun = true;
    return had_begun;
}
