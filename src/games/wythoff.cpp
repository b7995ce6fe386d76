// floor(n / phi), from 192 bits of 1 / phi. That is exact, since n / phi is never within
// 1 / (3 n) of a whole number.
u64 wythoff_over_phi(u64 n) {
    static const u64 limbs[6] = {0xf3a27251u, 0x1082276bu, 0x5cedc834u, 0xf39cc060u, 0x7f4a7c15u, 0x9e3779b9u};
    const u64 low = n & 0xffffffffu, high = n >> 32;
    u64 carry = 0;
    for (int i = 0; i < 6; i++) {
        const u64 bottom = low * limbs[i] + (carry & 0xffffffffu);
        carry = high * limbs[i] + (carry >> 32) + (bottom >> 32);
    }
    return carry;
}

// The losing pairs are (floor(d * phi), floor(d * phi) + d) for the golden ratio phi.
bool wythoff_first_wins(u64 a, u64 b) {
    const u64 smaller = a < b ? a : b, difference = a < b ? b - a : a - b;
    return smaller < difference || smaller - difference != wythoff_over_phi(difference);
}
