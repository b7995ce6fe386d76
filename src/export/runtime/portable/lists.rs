/// A negative index counts from the end.
fn checked_index(index: i64, length: i64) -> i64 {
    require(-length <= index && index < length);
    if index < 0 { index + length } else { index }
}

/// The lengths of the longest stretches of `member`.
fn runs_of(items: &[i64], member: i64) -> Vec<i64> {
    let mut lengths: Vec<i64> = Vec::new();
    let mut length: i64 = 0;
    for i in 0..=items.len() {
        if i < items.len() && items[i] == member {
            length += 1;
        } else if length > 0 {
            lengths.push(length);
            length = 0;
        }
    }
    lengths
}

fn all_natural(items: &[i64]) -> bool {
    for &item in items.iter() {
        if item < 0 {
            return false;
        }
    }
    true
}

offers!(all_natural, checked_index, runs_of);
