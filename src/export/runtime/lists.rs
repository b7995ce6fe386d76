/// A negative index counts from the end.
fn checked_index(index: i64, length: i64) -> i64 {
    assert!(-length <= index && index < length);
    if index < 0 { index + length } else { index }
}

fn contains<T: PartialEq>(list: &[T], item: T) -> bool {
    list.contains(&item)
}

fn least_of(list: &[i64]) -> i64 {
    *list.iter().min().unwrap()
}

fn greatest_of(list: &[i64]) -> i64 {
    *list.iter().max().unwrap()
}

fn sorted<T: Clone + Ord>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort_unstable();
    list
}

/// The lengths of the longest stretches of `member`.
fn runs_of(list: &[i64], member: i64) -> Vec<i64> {
    let lengths = list.split(|&item| item != member).map(|run| run.len() as i64);
    lengths.filter(|&length| length > 0).collect()
}

/// Python's list[start:end:step].
fn sliced<T: Clone>(list: &[T], start: i64, end: i64, step: i64) -> Vec<T> {
    assert!(step != 0);
    let (length, down) = (list.len() as i64, (step < 0) as i64);
    let place = |i: i64| (if i < 0 { i + length } else { i }).max(-down).min(length - down);
    let (mut at, mut part) = (place(start), Vec::new());
    while (place(end) - at) * step.signum() > 0 {
        part.push(list[at as usize].clone());
        at += step.max(-length).min(length);
    }
    part
}

/// False the first time, and true from then on.
fn follows_another(begun: &mut bool) -> bool {
    std::mem::replace(begun, true)
}
