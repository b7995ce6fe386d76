type Pair = [u64; 2];

fn pair_of(a: u64, b: u64) -> Pair {
    [a, b]
}

/// -1 stands for no answer.
fn answer_code<T: Into<i128>>(answer: Option<T>) -> i64 {
    answer.map_or(-1, |answer| answer.into() as i64)
}
