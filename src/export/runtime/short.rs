//: magnitude = {0}.abs()

//: bitlen = 64 - {0}.leading_zeros() as i64

//: popcount = {0}.count_ones() as i64

//: v2 = {0}.trailing_zeros() as i64 % 64

//: contains = {0}.contains(&{1})

//: least_of = *{0}.iter().min().unwrap()

//: greatest_of = *{0}.iter().max().unwrap()

//: gcd
fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

//: word_of
fn word_of(codes: &[i64]) -> String {
    codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect()
}

offers!(gcd, word_of);
