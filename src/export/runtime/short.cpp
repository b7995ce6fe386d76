//: min = min({0}, {1}) needs <algorithm>

//: max = max({0}, {1}) needs <algorithm>

//: sort = sort({0}.begin(), {0}.end()) needs <algorithm>

//: reverse = reverse({0}.begin(), {0}.end()) needs <algorithm>

//: resize = {0}.resize({1}, {2})

//: lengthen = {0}.resize({1}, {2})

//: number_follows = (cin >> ws).good()

//: word_follows = (cin >> ws).good()

//: name_follows
bool name_follows() { return (cin >> ws).good(); }

//: count_follows = isdigit((cin >> ws).peek()) needs <cctype>

//: read_text needs <string>
std::string read_text() {
    std::string text;
    cin >> text;
    return text;
}

//: has_key = {0}.count({1})

//: value_at = {0}[{1}]

//: remember = {0}[{1}] = {2}

//: gcd needs magnitude
i64 gcd(i64 a, i64 b) { return b == 0 ? magnitude(a) : gcd(b, a % b); }

//: isqrt needs <cmath>
i64 isqrt(i64 n) {
    i64 root = std::sqrt((double)n) + 1;
    while (root > 0 && root > n / root) root--;
    return root;
}

//: word_of needs <string> <vector>
std::string word_of(const std::vector<i64>& codes) { return std::string(codes.begin(), codes.end()); }
