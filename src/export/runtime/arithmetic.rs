//: min needs std::cmp::min

//: max needs std::cmp::max

//: require = assert!({0})

//: wrapping_mul = {0}.wrapping_mul({1})

//: checked_add
fn checked_add(a: i64, b: i64) -> i64 {
    a.checked_add(b).unwrap()
}

//: checked_sub
fn checked_sub(a: i64, b: i64) -> i64 {
    a.checked_sub(b).unwrap()
}

//: checked_mul
fn checked_mul(a: i64, b: i64) -> i64 {
    a.checked_mul(b).unwrap()
}

//: shift_left
fn shift_left(a: i64, bits: i64) -> i64 {
    assert!(bits >= 0);
    let shifted = (a as i128) << bits.min(64);
    assert!(shifted == shifted as i64 as i128);
    shifted as i64
}

//: gcd needs magnitude
fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { magnitude(a) } else { gcd(b, a.wrapping_rem(b)) }
}

//: isqrt
fn isqrt(n: i64) -> i64 {
    assert!(n >= 0);
    let mut root = (n as f64).sqrt() as u64 + 1;
    while root * root > n as u64 {
        root -= 1;
    }
    root as i64
}

//: bitlen = 64 - {0}.leading_zeros() as i64

//: popcount = {0}.count_ones() as i64

//: v2 = {0}.trailing_zeros() as i64 % 64

offers!(checked_add, shift_left, gcd);
