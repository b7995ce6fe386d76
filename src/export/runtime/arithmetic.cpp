const i64 LARGEST = i64(~u64(0) >> 1);

i64 min(i64 a, i64 b) { return a < b ? a : b; }

i64 max(i64 a, i64 b) { return a > b ? a : b; }

// A crash is better than a wrong answer.
inline void require(bool condition) {
    if (!condition) std::exit(1);
}

inline i64 natural(i64 number) {
    if (number < 0) std::exit(1);
    return number;
}

i64 checked_add(i64 a, i64 b) {
    require(b < 0 ? a >= -LARGEST - 1 - b : a <= LARGEST - b);
    return a + b;
}

i64 checked_sub(i64 a, i64 b) {
    require(b < 0 ? a <= LARGEST + b : a >= -LARGEST - 1 + b);
    return a - b;
}

i64 checked_mul(i64 a, i64 b) {
    u64 x = a < 0 ? 0 - u64(a) : u64(a), y = b < 0 ? 0 - u64(b) : u64(b);
    require((x | y) >> 31 == 0 || y == 0 || x <= (u64(LARGEST) + ((a ^ b) < 0)) / y);
    return a * b;
}

i64 magnitude(i64 a) { return a < 0 ? checked_sub(0, a) : a; }

i64 floor_div(i64 a, i64 b) {
    require(b != 0);
    return b == -1 ? checked_sub(0, a) : a / b - (a % b != 0 && (a ^ b) < 0);
}

// Has the sign of b.
i64 floor_mod(i64 a, i64 b) {
    require(b != 0);
    i64 rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

i64 checked_pow(i64 base, i64 exponent) {
    i64 power = 1;
    for (i64 left = min(natural(exponent), 64 + exponent % 2); left > 0; left--)
        power = checked_mul(power, base);
    return power;
}

i64 shift_left(i64 a, i64 bits) {
    if (natural(bits) < 63) return checked_mul(a, i64(1) << bits);
    return checked_mul(shift_left(a, 62), bits == 63 ? 2 : 4);
}

i64 shift_right(i64 a, i64 bits) { return a >> min(natural(bits), 63); }

i64 gcd(i64 a, i64 b) {
    for (; b != 0; std::swap(a, b)) a = b == -1 ? 0 : a % b;
    return magnitude(a);
}

i64 isqrt(i64 n) {
    u64 root = u64(std::sqrt(double(natural(n)))) + 1;
    while (root * root > u64(n)) root--;
    return i64(root);
}

i64 bitlen(i64 n) {
    i64 length = 0;
    for (n = natural(n); n >= 16; n >>= 4) length += 4;
    return length + (n >= 1) + (n >= 2) + (n >= 4) + (n >= 8);
}

i64 popcount(i64 n) {
    i64 count = 0;
    for (n = natural(n); n != 0; n &= n - 1) count++;
    return count;
}

// The trailing zero bits of n, or 0 for 0.
i64 v2(i64 n) {
    i64 count = 0;
    for (; n != 0 && n % 2 == 0; n /= 2) count++;
    return count;
}

bool is_square(i64 n) { return n > 0 && isqrt(n) * isqrt(n) == n; }

std::vector<i64> fibonacci_to(i64 limit) {
    std::vector<i64> list;
    for (i64 previous = 1, member = 1; member <= limit; previous = member - previous) {
        list.push_back(member);
        if (previous > limit - member) break;
        member += previous;
    }
    return list;
}

bool is_fibonacci(i64 n) { return n > 0 && fibonacci_to(n).back() == n; }

std::vector<i64> powers_to(i64 base, i64 limit) {
    require(base >= 1);
    std::vector<i64> list;
    for (i64 power = 1; power <= limit; power *= base) {
        list.push_back(power);
        if (base == 1 || power > limit / base) break;
    }
    return list;
}

bool is_power(i64 n, i64 base) { return n > 0 && powers_to(base, n).back() == n; }

// The most significant first.
std::vector<i64> digits_of(i64 n, i64 base) {
    require(n >= 0 && base >= 2);
    std::vector<i64> list(1, n % base);
    while (n /= base) list.push_back(n % base);
    std::reverse(list.begin(), list.end());
    return list;
}
