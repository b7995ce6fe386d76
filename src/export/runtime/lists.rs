//: contains
fn contains<T: PartialEq>(list: &[T], item: T) -> bool {
    list.contains(&item)
}

//: least_of
fn least_of(list: &[i64]) -> i64 {
    *list.iter().min().unwrap()
}

//: greatest_of
fn greatest_of(list: &[i64]) -> i64 {
    *list.iter().max().unwrap()
}

//: sorted
fn sorted<T: Clone + Ord>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort_unstable();
    list
}

//: sliced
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

//: follows_another
/// False the first time, and true from then on.
fn follows_another(begun: &mut bool) -> bool {
    std::mem::replace(begun, true)
}

//: resize = {0}.resize({1} as usize, {2})

//: clear = {0}.clear()

//: pop = {0}.pop().unwrap()

//: push = {0}.push({1})

//: sort = {0}.sort_unstable()

//: reverse = {0}.reverse()

offers!(contains::<i64>, least_of, greatest_of, sorted::<i64>, sliced::<i64>, follows_another);
