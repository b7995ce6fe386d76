//: Seen
type Seen = Vec<bool>;

//: mark needs Seen
fn mark(seen: &mut Seen, value: i64) {
    if value as usize >= seen.len() {
        seen.resize(2 * value as usize + 64, false);
    }
    seen[value as usize] = true;
}

//: mex needs Seen
/// The least value that is not marked.
fn mex(seen: &mut Seen) -> i64 {
    seen.iter().take_while(|&&is_marked| is_marked).count() as i64
}

offers!(mark, mex);
