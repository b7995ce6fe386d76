//: Seen
/// The values of one position's options. Those below 64 are the bits of a word.
#[derive(Default)]
struct Seen {
    small: u64,
    large: Vec<bool>,
}

//: mark needs Seen
fn mark(seen: &mut Seen, value: i64) {
    if value < 64 {
        seen.small |= 1 << value;
        return;
    }
    if value as usize >= seen.large.len() {
        seen.large.resize(2 * value as usize, false);
    }
    seen.large[value as usize] = true;
}

//: mex needs Seen
/// The least value that is not marked.
fn mex(seen: &mut Seen) -> i64 {
    let mut least = seen.small.trailing_ones() as usize;
    while least >= 64 && least < seen.large.len() && seen.large[least] {
        least += 1;
    }
    least as i64
}

offers!(mark, mex);
