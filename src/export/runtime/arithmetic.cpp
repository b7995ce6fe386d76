//: LARGEST
const i64 LARGEST = i64(~u64(0) >> 1);

//: min
i64 min(i64 a, i64 b) { return a < b ? a : b; }

//: max
i64 max(i64 a, i64 b) { return a > b ? a : b; }

//: wrapping_mul = {0} * {1}

//: checked_add needs require LARGEST
i64 checked_add(i64 a, i64 b) {
    require(b < 0 ? a >= -LARGEST - 1 - b : a <= LARGEST - b);
    return a + b;
}

//: checked_sub needs require LARGEST
i64 checked_sub(i64 a, i64 b) {
    require(b < 0 ? a <= LARGEST + b : a >= -LARGEST - 1 + b);
    return a - b;
}

//: checked_mul needs require LARGEST
i64 checked_mul(i64 a, i64 b) {
    u64 x = a < 0 ? 0 - u64(a) : u64(a), y = b < 0 ? 0 - u64(b) : u64(b);
    require((x | y) >> 31 == 0 || y == 0 || x <= (u64(LARGEST) + ((a ^ b) < 0)) / y);
    return a * b;
}

//: shift_left needs require checked_mul
i64 shift_left(i64 a, i64 bits) {
    require(bits >= 0);
    if (bits < 63) return checked_mul(a, i64(1) << bits);
    return checked_mul(shift_left(a, 62), bits == 63 ? 2 : 4);
}

//: gcd needs magnitude
i64 gcd(i64 a, i64 b) { return b == 0 ? magnitude(a) : gcd(b, b == -1 ? 0 : a % b); }

//: isqrt needs require <cmath>
i64 isqrt(i64 n) {
    require(n >= 0);
    u64 root = u64(std::sqrt(double(n))) + 1;
    while (root * root > u64(n)) root--;
    return i64(root);
}

//: bitlen
i64 bitlen(i64 n) {
    i64 length = 0;
    for (; n >= 16; n >>= 4) length += 4;
    return length + (n >= 1) + (n >= 2) + (n >= 4) + (n >= 8);
}

//: popcount
i64 popcount(i64 n) {
    i64 ones = 0;
    for (; n != 0; n &= n - 1) ones++;
    return ones;
}

//: v2
// The trailing zero bits of n, or 0 for 0.
i64 v2(i64 n) {
    i64 zeros = 0;
    for (; n != 0 && n % 2 == 0; n /= 2) zeros++;
    return zeros;
}
