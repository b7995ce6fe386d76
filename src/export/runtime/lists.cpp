//: Tuple needs <algorithm>
template <class T, int N>
struct Tuple {
    T items[N];
    explicit Tuple(T a = 0, T b = 0, T c = 0, T d = 0) {
        const T given[4] = {a, b, c, d};
        for (int i = 0; i < N; i++) items[i] = i < 4 ? given[i] : 0;
    }
    // A wider one takes its numbers in turn.
    Tuple put(T last) const {
        Tuple next;
        for (int i = 0; i < N; i++) next.items[i] = i + 1 < N ? items[i + 1] : last;
        return next;
    }
    T operator[](i64 index) const { return items[index]; }
    bool operator==(const Tuple& other) const { return std::equal(items, items + N, other.items); }
    bool operator<(const Tuple& other) const {
        return std::lexicographical_compare(items, items + N, other.items, other.items + N);
    }
};

//: contains needs <algorithm> <vector>
template <class T>
bool contains(const std::vector<T>& list, typename std::vector<T>::value_type item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

//: least_of needs require <algorithm> <vector>
i64 least_of(const std::vector<i64>& list) {
    require(!list.empty());
    return *std::min_element(list.begin(), list.end());
}

//: greatest_of needs require <algorithm> <vector>
i64 greatest_of(const std::vector<i64>& list) {
    require(!list.empty());
    return *std::max_element(list.begin(), list.end());
}

//: count_in_order needs <algorithm> <vector>
template <class T>
i64 count_in_order(const std::vector<T>& list, const typename std::vector<T>::value_type& item) {
    return std::upper_bound(list.begin(), list.end(), item) - std::lower_bound(list.begin(), list.end(), item);
}

//: count_below needs <algorithm> <vector>
i64 count_below(const std::vector<i64>& list, i64 item) {
    return std::lower_bound(list.begin(), list.end(), item) - list.begin();
}

//: sliced needs require min max <vector>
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

//: same = {0} == {1}

//: append needs <vector>
// Adds source[from..to), if that is not empty.
template <class T>
void append(std::vector<T>& list, const std::vector<T>& source, i64 from, i64 to) {
    if (from < to) list.insert(list.end(), source.begin() + from, source.begin() + to);
}

//: without needs <vector>
template <class T>
std::vector<T> without(const std::vector<T>& list, i64 index) {
    std::vector<T> rest = list;
    rest.erase(rest.begin() + index);
    return rest;
}

//: set_of needs <algorithm> <vector>
// The different items, ascending.
template <class T>
std::vector<T> set_of(std::vector<T> list) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
}

//: resize = {0}.resize(size_t({1}), {2})

//: lengthen = {0}.resize(size_t({1}), {2})

//: reserve = {0}.reserve({1})

//: drop_last = {0}.pop_back()

//: clear = {0}.clear()

//: pop needs <vector>
template <class T>
T pop(std::vector<T>& list) {
    T last = list.back();
    list.pop_back();
    return last;
}

//: push = {0}.push_back({1})

//: sort = std::sort({0}.begin(), {0}.end()) needs <algorithm>

//: reverse = std::reverse({0}.begin(), {0}.end()) needs <algorithm>
