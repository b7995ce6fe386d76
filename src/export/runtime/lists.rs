//: contains = {0}.contains(&{1})

//: least_of
fn least_of(list: &[i64]) -> i64 {
    *list.iter().min().unwrap()
}

//: greatest_of
fn greatest_of(list: &[i64]) -> i64 {
    *list.iter().max().unwrap()
}

//: count_in_order
fn count_in_order<T: Ord>(list: &[T], item: T) -> i64 {
    (list.partition_point(|it| *it <= item) - list.partition_point(|it| *it < item)) as i64
}

//: count_below
fn count_below(list: &[i64], item: i64) -> i64 {
    list.partition_point(|&it| it < item) as i64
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

//: same = {0}[..] == {1}[..]

//: append
/// Adds source[from..to], if that is not empty.
fn append<T: Clone>(list: &mut Vec<T>, source: &[T], from: i64, to: i64) {
    if from < to {
        list.extend_from_slice(&source[from as usize..to as usize]);
    }
}

//: without
fn without<T: Clone>(list: &[T], index: i64) -> Vec<T> {
    [&list[..index as usize], &list[index as usize + 1..]].concat()
}

//: set_of
/// The different items, ascending.
fn set_of<T: Clone + Ord>(list: &[T]) -> Vec<T> {
    let mut set = list.to_vec();
    set.sort_unstable();
    set.dedup();
    set
}

//: resize = {0}.resize({1} as usize, {2})

//: lengthen = {0}.resize({1} as usize, {2})

//: reserve = {0}.reserve({1})

//: drop_last = {0}.pop()

//: clear = {0}.clear()

//: pop = {0}.pop().unwrap()

//: push = {0}.push({1})

//: sort = {0}.sort_unstable()

//: reverse = {0}.reverse()

offers!(count_in_order::<i64>);
offers!(least_of, greatest_of, sliced::<i64>, append::<i64>, without::<i64>, set_of::<i64>);
