//: Seen
/// The values of one position's options: those that are marked with this round.
#[derive(Default)]
struct Seen {
    marks: Vec<u32>,
    rounds: u32,
}

//: mark needs Seen
fn mark(seen: &mut Seen, value: i64) {
    if value as usize >= seen.marks.len() {
        seen.marks.resize(value as usize + 1, 0);
    }
    seen.marks[value as usize] = seen.rounds + 1;
}

//: mex needs Seen
/// The least value that is not marked. It ends the round.
fn mex(seen: &mut Seen) -> i64 {
    seen.rounds += 1;
    seen.marks.iter().take_while(|&&round| round == seen.rounds).count() as i64
}

//: UNKNOWN
const UNKNOWN: i64 = -1;

//: WAITING
const WAITING: i64 = -2;

//: Search
/// A memoised search on a stack of its own. A position that meets unknown ones waits below them,
/// and is tried again.
#[derive(Default)]
struct Search<const N: usize> {
    dense: Vec<i64>,
    sparse: std::collections::BTreeMap<[i64; N], i64>,
    stack: Vec<[i64; N]>,
    height: usize,
    bits: Option<usize>,
}

//: lay_out needs Search
/// Gives every coordinate but the first so many bits of the array's index.
fn lay_out<const N: usize>(search: &mut Search<N>, bits: i64) {
    search.bits = Some(bits as usize);
}

//: memo_of needs Search UNKNOWN
/// Small positions are kept in an array, and others in a map.
fn memo_of<const N: usize>(search: &mut Search<N>, position: [i64; N]) -> &mut i64 {
    let bits = search.bits.unwrap_or(22 / N);
    if position[0] >> (22 - bits * (N - 1)) != 0 || position[1..].iter().any(|&number| number >> bits != 0) {
        return search.sparse.entry(position).or_insert(UNKNOWN);
    }
    let index = position.iter().fold(0, |index, &number| index << bits | number as usize);
    if index >= search.dense.len() {
        search.dense.resize(index + 1, UNKNOWN);
    }
    &mut search.dense[index]
}

//: look_up needs memo_of WAITING
/// The value of a position. If that is unknown, the position goes on the stack and this gives 0.
fn look_up<const N: usize>(search: &mut Search<N>, position: [i64; N]) -> i64 {
    let value = *memo_of(search, position);
    if value >= 0 {
        return value;
    }
    assert!(value != WAITING, "a position can reach itself");
    search.stack.push(position);
    0
}

//: next_position needs memo_of WAITING
/// Brings the next position to try to the top of the stack, if there is one.
fn next_position<const N: usize>(search: &mut Search<N>) -> bool {
    while let Some(&position) = search.stack.last() {
        if *memo_of(search, position) < 0 {
            *memo_of(search, position) = WAITING;
            search.height = search.stack.len();
            return true;
        }
        search.stack.pop();
    }
    false
}

//: coordinate needs Search
fn coordinate<const N: usize>(search: &mut Search<N>, index: i64) -> i64 {
    search.stack[search.height - 1][index as usize]
}

//: must_wait needs Search
fn must_wait<const N: usize>(search: &mut Search<N>) -> bool {
    search.stack.len() > search.height
}

//: settle needs must_wait memo_of
/// Records the value of the position being tried, unless it met unknown ones.
fn settle<const N: usize>(search: &mut Search<N>, value: i64) {
    if !must_wait(search) {
        let position = search.stack[search.height - 1];
        *memo_of(search, position) = value;
    }
}

offers!(mark, mex, lay_out::<1>, look_up::<1>, next_position::<1>, coordinate::<1>, settle::<1>);
