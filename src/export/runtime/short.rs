//: magnitude = {0}.abs()

//: least_of = *{0}.iter().min().unwrap()

//: greatest_of = *{0}.iter().max().unwrap()

//: has_key = {0}.contains_key({1})

//: value_at = {0}[{1}]

//: remember = {0}.insert({1}, {2})

//: gcd
fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

//: word_of
fn word_of(codes: &[i64]) -> String {
    codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect()
}

offers!(gcd, word_of);
